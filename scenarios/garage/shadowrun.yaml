# Stat blocks for Shadowrun scenarios. Use them with:  include: [garage/shadowrun.yaml]
#
# The vehicles' Handling (on the road), Speed, Body and Armor, and the weapons' damage codes, are Shadowrun, Third
# Edition stock numbers, from the data of https://github.com/criticalfault/Shadowrun-Character-Generator
# Which vehicle or character carries which weapon, ammo, modifiers and all the characters are ours.
ruleset: shadowrun

vehicles:
  americar: { name: Ford Americar, handling: 4, speed: 105, body: 3, armor: 0 }
  westwind: { name: Eurocar Westwind 2000, handling: 3, speed: 210, body: 3, armor: 0 }
  bulldog: { name: GMC Bulldog, handling: 4, speed: 85, body: 4, armor: 2 }
  rapier: { name: Yamaha Rapier, handling: 3, speed: 195, body: 2, armor: 0 }
  scorpion: { name: Harley Scorpion, handling: 4, speed: 120, body: 2, armor: 1 }
  patrol-1:
    name: Chrysler-Nissan Patrol-1
    handling: 4
    speed: 180
    body: 3
    armor: 2
    weapons:
      valiant: { name: Ingram Valiant LMG, damage: 7S, ammo: 10 }
  citymaster:
    name: Ares Citymaster
    handling: 5
    speed: 120
    body: 5
    armor: 10
    weapons:
      valiant: { name: Ingram Valiant LMG, damage: 7S }

characters:
  rigger: { name: Rigger, reaction: 4, body: 3, vcr: 1, armor: 2, skills: { vehicle: 5 } }
  swat-rigger: { name: SWAT rigger, reaction: 4, body: 3, vcr: 2, armor: 3, skills: { vehicle: 6 } }
  wheelman: { name: Wheelman, reaction: 5, body: 4, armor: 2, skills: { vehicle: 6 } }
  officer: { name: Officer, reaction: 4, body: 4, armor: 3, skills: { vehicle: 5 } }
  partner: { name: Partner, reaction: 4, body: 4, armor: 3, combat-pool: 5, skills: { gunnery: 4 } }
  samurai:
    name: Samurai
    reaction: 7
    initiative-dice: 2
    body: 6
    armor: 3
    combat-pool: 6
    skills: { firearms: 5 }
    weapons:
      shotgun: { name: Defiance T-250, damage: 10S, modifier: -2, ammo: 5 } # the modifier is a smartlink
  ganger:
    name: Ganger
    reaction: 4
    body: 4
    armor: 2
    combat-pool: 4
    skills: { vehicle: 4, firearms: 3 }
    weapons:
      predator: { name: Ares Predator, damage: 9M, ammo: 15 }
  rocketeer:
    name: Rocketeer
    reaction: 4
    body: 4
    armor: 2
    combat-pool: 4
    skills: { firearms: 4 }
    weapons:
      rocket: { name: Anti-vehicle rocket, damage: 16D, anti-vehicle: true, ammo: 1 }
  guard:
    name: Guard
    reaction: 4
    body: 4
    armor: 4
    combat-pool: 5
    skills: { vehicle: 3, firearms: 4 }
    weapons:
      hk227: { name: HK227, damage: 7M, ammo: 28 }
  mercenary:
    name: Mercenary
    reaction: 5
    body: 5
    armor: 4
    combat-pool: 6
    skills: { gunnery: 4, firearms: 5 }
    weapons:
      ak-97: { name: AK-97, damage: 8M, ammo: 38 }
  troll:
    name: Troll
    reaction: 3
    body: 9
    armor: 5
    combat-pool: 4
    skills: { firearms: 4 }
    weapons:
      assault-cannon: { name: Assault cannon, damage: 18D, ammo: 22 }
