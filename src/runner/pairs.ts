// Two scenarios played on the same trial numbers, and so on the same dice. What differs is tallied fight by fight.

import type { Scenario } from '../engine/scenario.js';
import { countsOf, type Tally, type Totals } from '../engine/tally.js';
import type { Sums } from '../results/spread.js';
import { type Ends, figuresOf, type Layout, type Rows, widthOf } from './ends.js';

// Squares are added up in two parts, so that neither outgrows the whole numbers that a double holds exactly.
const [CHANGED, SUM, LOW_SQUARES, HIGH_SQUARES] = [0, 1, 2, 3];
const COLUMNS = 4;
const SPLIT = 2 ** 20;
const rowOf = (figure: string): string => `pairs.${figure}`;

/** Returns what tallies the differences of a variant's row from the baseline's at that place in the range. */
export function pairing({ layout: old, rows }: Ends, layout: Layout, tally: Tally): (own: Rows, place: number) => void {
  const figures = figuresOf(old);
  const shared = [...figuresOf(layout)].flatMap(([name, after]) => {
    const before = figures.get(name);
    return before ? [{ before, after, row: tally.row(rowOf(name), COLUMNS) }] : [];
  });
  const width = widthOf(old);
  const isAlike = JSON.stringify(old) === JSON.stringify(layout);
  return (own, place) => {
    const at = place * width;
    // Most small changes leave most fights as they were.
    let same = 0;
    while (isAlike && same < width && own[same] === rows[at + same]) same++;
    if (same === width) return;
    for (const { before, after, row } of shared) {
      // The difference in the figure, times both counts of parts so that it stays whole.
      const difference = after.read(own, 0) * before.parts - before.read(rows, at) * after.parts;
      if (difference === 0) continue;
      const square = difference * difference;
      const high = Math.floor(square / SPLIT);
      row[CHANGED]++;
      row[SUM] += difference;
      row[LOW_SQUARES] += square - high * SPLIT;
      row[HIGH_SQUARES] += high;
    }
  };
}

/** The differences in one figure, variant less baseline. */
export type Pairs = Sums;

/** For a unit's figure, `scale` is its count in the baseline times its count in the variant. */
export function pairsOf(totals: Totals, figure: string, scale = 1): Pairs {
  const row = countsOf(totals, rowOf(figure), COLUMNS);
  const squares = row[HIGH_SQUARES] * SPLIT + row[LOW_SQUARES];
  return { trials: totals.trials, changed: row[CHANGED], sum: row[SUM] / scale, squares: squares / scale ** 2 };
}

export function scorePairs(totals: Totals, side: string, baseline: Scenario, variant = baseline): Pairs {
  return pairsOf(totals, `sides.${side}.score`, Object.keys(baseline.sides).length * Object.keys(variant.sides).length);
}

/** Whether every fight had the same winner, length, vehicle HP and casualties in both. */
export function endedAlike({ counts }: Totals): boolean {
  return !Object.keys(counts).some((name) => name.startsWith(rowOf('')));
}
