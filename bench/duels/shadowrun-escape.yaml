# A getaway small enough for "solve --best".
name: Shadowrun escape
ruleset: shadowrun
vehicles:
  van: { handling: 4, speed: 120, body: 4 }
  cruiser: { handling: 4, speed: 120, body: 3 }
characters:
  runner: { reaction: 5, body: 4, skills: { vehicle: 5 } }
  officer: { reaction: 4, body: 4, skills: { vehicle: 5 } }
sides:
  runaway: { goal: escape, units: { van: { vehicle: van, crew: runner } } }
  pursuer: { units: { cruiser: { vehicle: cruiser, crew: officer } } }
