# yaml-language-server: $schema=scenario.schema.json
# A fight that either side can win, so tactics matter. To try the example plugin:
#   --set haulers.policy=./policies/finisher.ts
name: Bike vs pickup
ruleset: lara
include: [garage/lara.yaml]

sides:
  scouts:
    name: Scouts
    policy: { priority: [attack] }
    units:
      bike: { vehicle: scout-bike, crew: [scout] }
  haulers:
    name: Haulers
    policy: { priority: [ram, close] }
    units:
      pickup: { vehicle: pickup, crew: [trucker] }
