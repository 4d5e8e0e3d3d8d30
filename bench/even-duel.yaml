# Short enough to play thousands of times over, with draws, and solved in a moment.
name: An even duel
ruleset: lara
vehicles:
  van: { def: 7, hp: 10, physical: 2 }
  car: { def: 7, hp: 10, physical: 2 }
characters:
  driver: { hp: 50, def: 7 }
sides:
  red: { policy: { priority: [ram, close] }, units: { van: { vehicle: van, crew: [driver] } } }
  blue: { policy: { priority: [ram, close] }, units: { car: { vehicle: car, crew: [driver] } } }
