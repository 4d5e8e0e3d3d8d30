export const starter = `# A chaselab scenario. Change a number, save, and run it again.
name: Interceptor vs raiders
ruleset: lara

vehicles:
  interceptor:
    name: Interceptor
    def: 8        # an attack needs 2d6 + gunner + Combat to reach this
    hp: 42
    physical: 4   # a ram deals this many d6
    combat: 1     # added to its attacks
    move: 2       # added to its manoeuvre rolls
    reduce: 2     # taken off each hit
    protect: 2    # added to its crew's DEF
    weapons:      # these attack vehicles
      harpoon: { damage: 3d6, ammo: 3 }
    personal-weapons:   # these shoot the other crew, from close by
      pistol: { damage: 1d6 }
  dune-buggy:
    name: Dune buggy
    def: 8
    hp: 20
    physical: 2
    move: 1
    weapons:
      crossbow: { damage: 2d6+2 }   # no ammo means unlimited

characters:
  ranger: { name: Ranger, hp: 18, def: 7, combat: 2, skills: { drive: 1, gunner: 1 } }
  raider: { name: Raider, hp: 10, def: 7, skills: { drive: 1, gunner: 1 } }

sides:
  law:
    name: The law
    policy: aggressive    # "chaselab list" explains the others
    units:
      interceptor: { vehicle: interceptor, crew: [ranger] }   # the driver comes first
  raiders:
    name: Raiders
    # goal: escape        # they would win by getting away
    policy:
      priority:           # the first entry that is legal is taken
        - escape
        - { do: disengage, if: self.hp < 4 }
        - attack
    units:
      buggy: { vehicle: dune-buggy, crew: [raider], count: 2 }

# rulings:                # other readings of the rules: see "chaselab list"
#   ties: nobody
`;
