// The checks of a unit's `start` that need its stat blocks worked out.

import { fightsOf } from '../engine/campaign/encounters.js';
import { UNLIMITED } from '../engine/cells.js';
import { Pieces, type Unit } from '../engine/pieces.js';
import { hasDriver, type Ruleset } from '../engine/ruleset.js';
import type { Scenario, Start } from '../engine/scenario.js';
import { mostAmmo, startKey } from '../engine/start.js';
import { Table } from '../engine/table.js';
import { type Path, type Problem, valueAt } from './mapping.js';
import { fightOf, unitPaths } from './owners.js';

export function startFaults(ruleset: Ruleset, scenario: Scenario): Problem[] {
  return unitPaths(scenario).flatMap((owner) => {
    const path = [...owner, 'start'];
    const start = valueAt(scenario, path) as Start | undefined;
    if (!start) return [];
    const fight = fightsOf(scenario)[fightOf(scenario, owner)];
    const hasLosses = Object.values(start.crew ?? {}).includes(0);
    // A table is slow to set up, and is needed only to ask the rules.
    const table = hasLosses ? new Table(ruleset, fight) : null;
    const unit = (table ?? new Pieces(ruleset, fight, false)).units.find(({ group }) => group === owner.at(-1));
    if (!unit) return [];
    const isDriverless = table && !hasDriver(table, unit);
    return [
      ...aboveMaximum(ruleset, unit, start, path),
      ...(isDriverless ? [{ path: [...path, 'crew'], message: 'this leaves the unit with no driver' }] : []),
    ];
  });
}

function aboveMaximum({ terms }: Ruleset, unit: Unit, { hp, crew = {}, ammo = {} }: Start, path: Path): Problem[] {
  const over = (keys: Path, value: unknown, most: number, what: string): Problem[] =>
    typeof value === 'number' && most !== UNLIMITED && value > most
      ? [{ path: [...path, ...keys], message: `${value} is above the maximum: ${what}` }]
      : [];
  return [
    ...over(['hp'], hp, unit.maxHp, `this vehicle has ${unit.maxHp} ${terms.hp}`),
    ...unit.crew.flatMap((character) => {
      const { name, maxHp } = character;
      const key = startKey(character, crew);
      return key === undefined ? [] : over(['crew', key], crew[key], maxHp, `${name} has ${maxHp} ${terms.crewHp}`);
    }),
    ...unit._weapons.flatMap((weapon) =>
      over(['ammo', weapon.id], ammo[weapon.id], mostAmmo(weapon), `the ammo of ${weapon.name} is ${mostAmmo(weapon)}`),
    ),
  ];
}
