# yaml-language-server: $schema=../scenario.schema.json
# Parts to price, with a first guess at their costs: chaselab price scrapyard.yaml --budget 350
name: The scrapyard
description: Five vehicles, four weapons and three mods, for gangs of one to three.
ruleset: lara

vehicles: vehicles.csv
weapons: weapons.csv
characters:
  driver: { name: Driver, hp: 14, def: 7, skills: { drive: 1, gunner: 1 } }

abilities:
  plating: { name: Plating, add: { reduce: 2 }, cost: 15 }
  gun-sights: { name: Gun Sights, add: { attack: 1 }, cost: 20 }
  skull-paint: { name: Skull Paint, cost: 10 }

catalogue:
  vehicles: all
  weapons: all
  mods: [plating, gun-sights, skull-paint]
  crew: [driver]
  force: 1..3
