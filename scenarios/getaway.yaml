# yaml-language-server: $schema=scenario.schema.json
# A side whose goal is to escape wins when its first-listed unit gets away. Its other units are escorts.
name: The courier's getaway
ruleset: lara
include: [garage/lara.yaml]

sides:
  couriers:
    name: Couriers
    goal: escape # with no policy given, such a side plays "evasive"
    units:
      pickup: { vehicle: pickup, crew: [trucker] }
      outrider: { vehicle: scout-bike, crew: [scout] }
  war-boys:
    name: War Boys
    units:
      buggy: { vehicle: nux-buggy, crew: [war-boy, war-boy], count: 2 }
