# A shelf of abilities for LARA, none of them from its published rules. Use them with:
#   include: [garage/lara.yaml, garage/lara-abilities.yaml]
# The costs are a first guess, to be tested. docs/abilities.md explains the keys.
ruleset: lara

abilities:
  # Mods: name them in a vehicle's `mods`, or in a unit's `with`.
  crumple-zones:
    name: Crumple zones
    description: Twice a fight, a blow of 8 or more does 5 less.
    cost: 15
    add: { damage-taken: -5 }
    if: amount >= 8
    uses: 2
  roll-cage:
    name: Roll cage
    description: +2 on the wreck table, which saves the crew and not the fight.
    cost: 5
    add: { wreck: 2 }
  mesh-windows:
    name: Mesh windows
    description: +2 Protect, but its own crew shoot at people at −1.
    cost: 5
    add: { protect: 2, personal-weapon: -1 }
  live-wire:
    name: Live wire
    description: One time in three, whoever rams it has their driver stunned.
    cost: 10
    when: rammed
    chance: 1/3
    to: target
    stun: true
  scrap-magnet:
    name: Scrap magnet
    description: After a ram, it regains 1 HP for every 4 that it dealt.
    cost: 15
    when: ram
    heal: 1
    per: amount / 4
  sealant:
    name: Self-sealing tanks
    description: Below half its HP, it regains 1 at the end of a round, six times a fight.
    cost: 15
    when: round-end
    if: self.hp < 50%
    heal: 1
    uses: 6
  ammo-locker:
    name: Ammo locker
    description: Once a fight, as its action, it puts two shots back in each weapon.
    cost: 10
    when: action
    reload: 2
    uses: 1
  searchlight:
    name: Searchlight
    description: Twice a fight, as its boost, it dazzles an enemy for that round.
    cost: 15
    when: boost
    to: target
    give: dazzled
    rounds: 1
    uses: 2
  tall-gears:
    name: Tall gears
    description: +2 to manoeuvre while it is disengaged.
    cost: 10
    add: { manoeuvre: 2 }
    if: self.disengaged
  courier-kit:
    name: Courier kit
    description: Tall gears and a roll cage.
    with: [tall-gears, roll-cage]

  # Skills: name them in a character's `skills`.
  field-medic:
    name: Field medic
    description: Twice a fight, as the vehicle's action, each of the crew who is not down regains 1d6+2 HP.
    cost: 10
    when: action
    treat: 1d6+2
    uses: 2
  short-fuse:
    name: Short fuse
    description: When a shot hurts their vehicle or crew, it sees red for the next two rounds.
    cost: 10
    when: struck
    if: amount > 0
    give: seeing-red
    rounds: 2
  vulture:
    name: Vulture
    description: An attack does 1d6 more to a vehicle that is below a third of its HP.
    cost: 10
    add: { attack-damage: 1d6 }
    if: target.hp < target.maxHp / 3
  road-captain:
    name: Road captain
    description: Once a fight, as a boost, every other vehicle of the side gains 2 tokens.
    cost: 10
    when: boost
    if: allies > 0
    to: allies
    tokens: 2
    uses: 1

  # Traits: name them in a weapon's `traits`.
  corrosive:
    name: Corrosive
    description: A vehicle that it hits in an attack is corroded for the rest of the fight.
    cost: 15
    when: hit
    if: during.attack
    to: target
    give: corroded
  buckshot:
    name: Buckshot
    description: A miss on a roll of 5 or more still takes 1d3 HP off the vehicle, whatever its Reduce.
    cost: 10
    when: miss
    if: natural >= 5
    to: target
    damage: 1d3
  concussive:
    name: Concussive
    description: A hit of 6 or more costs the target 2 tokens.
    cost: 5
    when: hit
    if: amount >= 6
    to: target
    tokens: -2
  home-made:
    name: Home-made
    description: A miss on a roll of 4 or less jams all the vehicle's guns for the next two rounds.
    cost: 0
    when: miss
    if: natural <= 4
    give: jammed
    rounds: 2

  # House rules: name them in a scenario's `house-rules`.
  limping:
    name: Limping
    description: −1 to manoeuvre below a quarter of its HP.
    add: { manoeuvre: -1 }
    if: self.hp < 25%
  sandstorm:
    name: Sandstorm
    description: From round 20, every vehicle loses 1 HP a round for each 10 rounds played.
    when: round-end
    if: round >= 20
    damage: 1
    per: round / 10

  # Statuses, which the abilities above give.
  dazzled:
    name: Dazzled
    description: −3 to manoeuvre and to attack.
    add: { manoeuvre: -3, attack: -3 }
  seeing-red:
    name: Seeing red
    description: Its attacks and rams do 2 more.
    add: { attack-damage: 2, ram-damage: 2 }
  corroded:
    name: Corroded
    description: Its Reduce is halved.
    multiply: { reduce: 0.5 }
  jammed:
    name: Jammed
    description: It cannot shoot.
    forbid: [attack, personal-weapon]
