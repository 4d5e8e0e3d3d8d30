// Points, as the designer has set them.

import { sum } from 'simple-statistics';
import { bundled } from '../engine/abilities/written.js';
import type { Group } from '../engine/roster.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { entriesIn, isMapping, itemsIn, type Mapping } from '../scenario/mapping.js';

/** Of these units, with their copies, crews, weapons, mods, skills and traits. House rules and statuses are free. */
export function costOf({ game }: Ruleset, { abilities = {} }: Scenario, units: readonly Group[]): number {
  const blockCost = (
    kind: 'vehicle' | 'character' | 'weapon',
    stats: unknown,
    added: readonly string[] = [],
  ): number => {
    const block = stats as Mapping;
    // A game's own stat of that name may mean anything.
    const own = Object.hasOwn(game[kind] ?? {}, 'cost') ? 0 : Number(block.cost ?? 0);
    const levels = new Map([...entriesIn(block.mods), ...entriesIn(block.skills)].filter(([, level]) => level));
    const ids = bundled([...levels.keys(), ...(itemsIn(block.traits) as string[]), ...added], abilities);
    // One that is a number, such as Drive, costs that much for each point.
    const times = (level: unknown): number => (typeof level === 'number' ? level : 1);
    const weapons = entriesIn(block).flatMap(([key, all]) =>
      key.endsWith('weapons') && isMapping(all) ? Object.values(all) : [],
    );
    return sum([
      own,
      ...[...ids].map((id) => (abilities[id].cost ?? 0) * times(levels.get(id))),
      ...weapons.map((weapon) => blockCost('weapon', weapon)),
    ]);
  };
  const each = ({ stats, with: added, crew }: Group): number =>
    blockCost('vehicle', stats, added) + sum(crew.map((member) => blockCost('character', member.stats)));
  // So that 0.1 and 0.2 come to 0.3.
  return Number(sum(units.map((unit) => unit.count * each(unit))).toPrecision(15));
}
