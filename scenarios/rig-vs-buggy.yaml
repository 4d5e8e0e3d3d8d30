# yaml-language-server: $schema=scenario.schema.json
# The published matchup, with full crews. Try:  --set buggy.count=5
name: War Rig vs Nux Buggy
description: Max and Furiosa in the War Rig against Nux and Slick in their buggy, with the published stats.
ruleset: lara

# The stat blocks are in the garage. One of the same id defined here would replace it.
include: [garage/lara.yaml]

sides:
  runaways:
    name: Runaways
    policy: aggressive # "chaselab list" explains the others
    units:
      rig: { vehicle: war-rig, crew: [max, furiosa] } # the driver comes first
  war-boys:
    name: War Boys
    policy: aggressive
    units:
      buggy: { vehicle: nux-buggy, crew: [nux, slick] }

# "chaselab check" tests these, so that an edit to the garage cannot spoil the scene unnoticed.
expect:
  wins: { runaways: at least 99% } # one buggy is a warm-up
  rounds: 8..16
  down: { furiosa: at most 1% }
  timeouts: at most 0.1%
