# Stat blocks for LARA scenarios. Use them with:  include: [garage/lara.yaml]
ruleset: lara

vehicles:
  # Published in "LARA Vehicle Combat Rules", Experimental Playground, 30 August 2016:
  # https://experimentalplayground.blogspot.com/2016/08/lara-vehicle-combat-rules.html
  war-rig:
    name: War Rig
    def: 9
    hp: 65
    combat: 1
    physical: 6
    move: 0
    reduce: 10
    protect: 3
    personal-weapons:
      guns: { name: Guns, damage: 1d6 }
      shotgun: { name: Shotgun, damage: 2d6 }
      flaregun: { name: Flaregun, damage: 1d6, stun: true }
  nux-buggy:
    name: Nux Buggy
    def: 8
    hp: 40
    combat: 1
    physical: 3
    move: 2
    reduce: 3
    protect: 2
    weapons:
      thunderstick: { name: Thunderstick, damage: 3d6, ammo: 6 }
    mods: { nitrobooster: true }

  # Ours, not from the published rules.
  scout-bike:
    name: Scout bike
    def: 8
    hp: 18
    combat: 1
    physical: 2
    move: 2
    weapons:
      rocket: { name: Rocket, damage: 3d6, ammo: 2 }
      carbine: { name: Carbine, damage: 1d6+1 }
    mods: { nitrobooster: true }
  pickup:
    name: Pickup
    def: 8
    hp: 26
    physical: 4
    move: 1
    reduce: 1
    weapons:
      harpoon: { name: Harpoon, damage: 3d6, ammo: 2 }
  interceptor:
    name: Interceptor
    def: 9
    hp: 36
    combat: 1
    physical: 3
    move: 3
    reduce: 2
    protect: 2
    personal-weapons:
      sawn-off: { name: Sawn-off, damage: 2d6, ammo: 4 }
  gun-truck:
    name: Gun truck
    def: 7
    hp: 50
    combat: 2
    physical: 4
    move: -1
    reduce: 4
    protect: 2
    weapons:
      cannon: { name: Cannon, damage: 5d6, ammo: 4 }
      machine-gun: { name: Machine gun, damage: 2d6+1 }

characters:
  # Published in the same post.
  max:
    {
      name: Max Rockatansky,
      physical: 4,
      mental: 2,
      combat: 4,
      social: 1,
      hp: 25,
      def: 7,
      skills: { ace-driver: true, drive: 2 },
    }
  furiosa:
    {
      name: Imperator Furiosa,
      physical: 2,
      mental: 3,
      combat: 3,
      social: 2,
      hp: 18,
      def: 7,
      skills: { drive: 2, sharpeyes: true },
    }
  nux: { name: Nux, physical: 1, mental: 3, combat: 1, social: 1, hp: 12, def: 7, skills: { drive: 1 } }
  slick: { name: Slick, physical: 1, mental: 2, combat: 1, social: 1, hp: 12, def: 7 }

  # Ours.
  war-boy: { name: War Boy, physical: 1, combat: 1, hp: 10, def: 7, skills: { drive: 1 } }
  scout: { name: Scout, hp: 12, def: 7, skills: { drive: 1 } }
  trucker: { name: Trucker, hp: 14, def: 7, skills: { drive: 1, gunner: 1 } }
