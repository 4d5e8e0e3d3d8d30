# yaml-language-server: $schema=scenario.schema.json
# Two equal crews, so that only the vehicles differ. This plays every vehicle in the garage against every other:
#
#   chaselab sweep scenarios/garage-matchups.yaml \
#     --vary first.vehicle=war-rig,gun-truck,nux-buggy,interceptor,pickup,scout-bike \
#     --vary second.vehicle=war-rig,gun-truck,nux-buggy,interceptor,pickup,scout-bike
name: Garage matchups
description: One vehicle a side, each with two War Boys aboard.
ruleset: lara
include: [garage/lara.yaml]
trials: 10_000

sides:
  home:
    name: Home
    units:
      first: { vehicle: nux-buggy, crew: [war-boy, war-boy] }
  away:
    name: Away
    units:
      second: { vehicle: nux-buggy, crew: [war-boy, war-boy] }

# The same vehicle on both sides should favour neither. A few fights are draws.
expect:
  wins: { home: 43%..52%, away: 43%..52% }
  timeouts: at most 1%
