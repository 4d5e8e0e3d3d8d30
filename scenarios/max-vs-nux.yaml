# yaml-language-server: $schema=scenario.schema.json
# With nobody to take the wheel, one good shot can end the fight. So Max goes for the driver.
name: Max vs Nux, alone
ruleset: lara
include: [garage/lara.yaml]

sides:
  max:
    name: Max
    policy: sniper
    units:
      rig: { vehicle: war-rig, crew: max }
  nux:
    name: Nux
    policy: cautious # he breaks off when he is losing, which counts as a win for Max
    units:
      buggy: { vehicle: nux-buggy, crew: nux }
