# A getaway small enough for "solve --best", in which running and fighting are about as good as each other.
name: LARA escape
ruleset: lara
vehicles:
  van: { def: 8, hp: 16, physical: 3, move: 1, weapons: { gun: { damage: 1d6+1 } } }
  bike: { def: 8, hp: 14, combat: 1, physical: 2, move: 2, weapons: { carbine: { damage: 2d6 } } }
characters:
  driver: { hp: 12, def: 7, skills: { drive: 1 } }
sides:
  runaway: { goal: escape, units: { van: { vehicle: van, crew: driver } } }
  pursuer: { units: { bike: { vehicle: bike, crew: driver } } }
