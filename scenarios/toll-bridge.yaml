# yaml-language-server: $schema=scenario.schema.json
# Abilities from the shelf, a house rule, and two pickups that share a stat block and are fitted out apart.
name: The toll bridge
description: Two collectors in pickups stop a smuggler who will not pay.
ruleset: lara
include: [garage/lara.yaml, garage/lara-abilities.yaml]

house-rules: [limping]

weapons:
  acid-gun: { name: Acid gun, damage: 2d6, ammo: 6, traits: [corrosive], cost: 20 }
  pipe-gun: { name: Pipe gun, damage: 2d6, traits: [buckshot, home-made], cost: 15 }

characters:
  smuggler: { name: Smuggler, hp: 14, def: 7, skills: { drive: 1, gunner: 1, short-fuse: true } }

sides:
  smugglers:
    name: Smugglers
    units:
      runner:
        vehicle: interceptor
        crew: [smuggler]
        weapons: [pipe-gun]
        with: [crumple-zones, sealant, live-wire]
        stats: { hp: 34, move: 2 }
  collectors:
    name: Collectors
    units:
      spotter:
        vehicle: pickup
        crew: [trucker]
        weapons: [acid-gun]
        with: [searchlight]
        stats: { name: Spotter }
      bruiser:
        vehicle: pickup
        crew: [war-boy]
        with: [scrap-magnet]
        stats: { name: Bruiser, hp: 40, physical: 5 }
