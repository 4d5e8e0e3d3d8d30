# yaml-language-server: $schema=scenario.schema.json
# A campaign. Try:  chaselab sweep scenarios/road-to-the-coast.yaml --vary canyon.rest.repair=0..30
name: The road to the coast
description: A gun truck and two pickups have three fights between them and the sea, and little time to mend.
ruleset: lara
include: [garage/lara.yaml]

# A campaign has one side here, the party.
sides:
  convoy:
    name: The convoy
    units:
      truck: { vehicle: gun-truck, crew: [trucker, furiosa], start: { hp: 44, ammo: { cannon: 3 } } }
      escort: { vehicle: pickup, crew: [scout], count: 2 }

encounters:
  ambush:
    name: Dust Flats
    sides:
      scouts: { name: Scouts, units: { bike: { vehicle: scout-bike, crew: [war-boy], count: 3 } } }
  canyon:
    name: Rock Canyon
    rest: { repair: 2d6, heal: 1d6 } # before this encounter
    sides:
      war-boys: { name: War Boys, units: { buggy: { vehicle: nux-buggy, crew: [nux, slick] } } }
  bridge:
    name: Salt Bridge
    rest: { repair: 1d6, reload: true }
    goal: escape # the truck has to get away, or an escort if the truck is lost
    sides:
      guards: { name: Bridge guards, units: { rider: { vehicle: scout-bike, crew: [war-boy], count: 2 } } }
