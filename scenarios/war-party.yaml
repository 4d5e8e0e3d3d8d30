# yaml-language-server: $schema=scenario.schema.json
# Several kinds of unit on one side, copies of a unit, and a priority list.
name: The Rig against a war party
ruleset: lara
include: [garage/lara.yaml]

sides:
  runaways:
    name: Runaways
    policy:
      # At each decision, the first entry that is legal and whose condition holds is taken.
      priority:
        - ram
        - { do: close, target: truck } # the cannon is the real danger
        - close
    units:
      rig: { vehicle: war-rig, crew: [max, furiosa] }
  war-boys:
    name: War Boys
    units:
      # A stat block is a template: the second war-boy in a crew is known as war-boy-2.
      buggy: { vehicle: nux-buggy, crew: [war-boy, war-boy], count: 3 }
      truck: { vehicle: gun-truck, crew: [nux, slick] }
