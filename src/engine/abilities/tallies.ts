// What abilities came to, between a table's counts and the rows that batches are merged by.

import type { Table } from '../table.js';
import { countsOf, type Tally, type Totals } from '../tally.js';
import { COUNTED, type Counts } from './holding.js';

export interface AbilityTally extends Counts {
  /** By each value that it adds to or multiplies: how often it did, and the changes added up. */
  changes: Record<string, { times: number; total: number }>;
}

/** What its damage is tallied under. An ability may be named like one of the game's own causes. */
export const causeOf = (id: string): string => `${id} (ability)`;

const rowOf = (group: string, id: string): string => `units.${group}.abilities.${id}`;

export function addAbilities({ abilities }: Table, tally: Tally): void {
  const add = (name: string, figures: readonly number[]): void => {
    const row = tally.row(name, figures.length);
    for (const [place, figure] of figures.entries()) row[place] += figure;
  };
  for (const { unit, holdings } of abilities?.holders ?? []) {
    for (const { ability, counts, changes } of holdings.values()) {
      const name = rowOf(unit.group, ability.id);
      add(
        name,
        COUNTED.map((key) => counts[key]),
      );
      for (const [value, { times, total }] of changes) add(`${name}.${value}`, [times, total]);
    }
  }
}

/** Of all the copies of a unit, in all fights. `values` are those that the ability adds to or multiplies. */
export function abilityTally(totals: Totals, group: string, id: string, values: readonly string[]): AbilityTally {
  const row = countsOf(totals, rowOf(group, id), COUNTED.length);
  const changes = values.map((value) => {
    const [times, total] = countsOf(totals, `${rowOf(group, id)}.${value}`, 2);
    return [value, { times, total }];
  });
  const counts = Object.fromEntries(COUNTED.map((key, place) => [key, row[place]]));
  return { ...(counts as unknown as Counts), changes: Object.fromEntries(changes) };
}
