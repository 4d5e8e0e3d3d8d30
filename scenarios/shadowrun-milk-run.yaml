# yaml-language-server: $schema=scenario.schema.json
# A campaign: the van's damage, the crew's wounds and the shells in the shotgun carry on from one fight to the next.
name: A milk run
description: The van has to get past a go-gang on the way out, and away from Lone Star on the way home.
ruleset: shadowrun
include: [garage/shadowrun.yaml]
setting: { range: short, barrier: 6 }

sides:
  runners:
    name: Runners
    units:
      van: { vehicle: bulldog, crew: [rigger, samurai, guard] }

encounters:
  go-gang:
    name: Route 405
    sides:
      gang: { name: Gangers, units: { bike: { vehicle: rapier, crew: [ganger], count: 2 } } }
  pickup:
    name: Tacoma Docks
    setting: { range: medium } # the rest is as above
    sides:
      security: { name: Security, units: { car: { vehicle: americar, crew: [wheelman, guard] } } }
  way-home:
    name: Downtown
    rest: { repair: 1d3, heal: 1d3, reload: true } # boxes
    goal: escape
    sides:
      lone-star: { name: Lone Star, units: { cruiser: { vehicle: patrol-1, crew: [officer, partner] } } }
