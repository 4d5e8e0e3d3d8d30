import { FATE, RUNNING } from '../../engine/cells.js';
import type { Unit } from '../../engine/pieces.js';
import type { Table } from '../../engine/table.js';

/** What the whole way out is worth to a unit, where 1 is as much as putting every enemy out. At 0 it stays. */
export type Exit = (unit: Unit) => number;

export const STAYS: Exit = () => 0;

/** For a side on that table that plays to its goal. */
export function getaway(table: Table, side: number): Exit {
  const { cells, ruleset, scenario } = table;
  const { goal, forbid } = Object.values(scenario.sides)[side];
  if (goal === 'defeat' || forbid?.actions?.includes('escape')) return STAYS;
  const own = table.units.filter((unit) => unit.side === side);
  const escaped = ruleset.fates.indexOf('escaped');
  const fateOf = ({ _at }: Unit): number => cells[_at + FATE];
  const exits = new Float64Array(table.units.length);

  function reckon(): void {
    const runners = own.filter((unit) => table.mustEscape(unit));
    const left = runners.filter((unit) => fateOf(unit) === RUNNING);
    // With one lost, a side that needs them all out can win only by outlasting its enemies.
    const isLost = runners.some((unit) => fateOf(unit) !== RUNNING && fateOf(unit) !== escaped);
    exits.fill(0);
    for (const { index } of left) exits[index] = goal === 'escape' ? 1 : isLost ? 0 : 1 / left.length;
  }

  let running: readonly Unit[] | null = null;
  return ({ index }) => {
    if (running !== table.running) reckon();
    running = table.running;
    return exits[index];
  };
}
