# yaml-language-server: $schema=scenario.schema.json
# What is a Vehicle Control Rig worth? The cars are the same and unarmed, and the wheelman is the better driver.
# Try it without the rig:  --set rigger.vcr=0
name: Rigger vs wheelman
ruleset: shadowrun
include: [garage/shadowrun.yaml]

sides:
  rigged:
    name: The rigger
    units:
      rigged-car: { vehicle: americar, crew: [rigger] }
  unaugmented:
    name: The wheelman
    units:
      stock-car: { vehicle: americar, crew: [wheelman] }
