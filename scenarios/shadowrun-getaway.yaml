# yaml-language-server: $schema=scenario.schema.json
# The van has to flee from both cars, stay clear of them into the next turn, and then beat both again to escape.
name: The van's getaway
ruleset: shadowrun
include: [garage/shadowrun.yaml]
setting: { range: short, barrier: 6 }

sides:
  runners:
    name: Runners
    goal: escape
    # At each phase, the first entry that is legal is taken. Only the driver can manoeuvre, and only once a turn.
    policy: { priority: [escape, flee, attack] }
    units:
      van: { vehicle: bulldog, crew: [rigger, samurai] }
  lone-star:
    name: Lone Star
    policy: { priority: [pursue, ram, attack] }
    units:
      cruiser: { vehicle: patrol-1, crew: [officer, partner], count: 2 }
