# yaml-language-server: $schema=scenario.schema.json
# What is a Vehicle Control Rig worth? Neither car is armed, and the wheelman has the better car and more skill.
# Try it without the rig:  --set rigger.vcr=0
name: Rigger vs wheelman
ruleset: shadowrun
include: [garage/shadowrun.yaml]

sides:
  rigged:
    name: Rigged
    units:
      sedan: { vehicle: americar, crew: [rigger] }
  unaugmented:
    name: Unaugmented
    units:
      coupe: { vehicle: westwind, crew: [wheelman] }
