# yaml-language-server: $schema=scenario.schema.json
# Pistols cannot scratch Armor 10, so the gang has one rocket, and after that only its bikes to throw at it.
# Try it without the rocket:  --set rocket.ammo=0
name: A bike gang against a Citymaster
ruleset: shadowrun
include: [garage/shadowrun.yaml]
setting: { range: long, barrier: 8 } # reinforced walls

sides:
  gang:
    name: Go-gang
    units:
      hog: { vehicle: scorpion, crew: [ganger, rocketeer] }
      racer: { vehicle: rapier, crew: [ganger], count: 3 }
  lone-star:
    name: Lone Star
    units:
      citymaster: { vehicle: citymaster, crew: [swat-rigger, partner] }
