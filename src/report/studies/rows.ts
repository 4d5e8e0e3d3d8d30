// Studies as rows of CSV.

import type { Change, Changes } from '../../studies/changes.js';
import type { Variants } from '../../studies/variants.js';
import { editsText, valueLabel } from './labels.js';

/** One row for each variant, with a column for each path that was varied. */
export function variantRows({ variants, partial }: Variants): Record<string, unknown>[] {
  return variants.map(({ set, result: { sides, draws, timeouts, rounds, trials, seed } }) => ({
    ...Object.fromEntries(
      Object.entries(set).map(([path, value]) => [path, typeof value === 'number' ? value : valueLabel(value)]),
    ),
    ...Object.fromEntries(
      Object.entries(sides).flatMap(([id, { winRate, interval }]) => [
        [`sides.${id}.winRate`, winRate],
        [`sides.${id}.low`, interval[0]],
        [`sides.${id}.high`, interval[1]],
      ]),
    ),
    draws: draws / trials,
    timeouts: timeouts / trials,
    'rounds.mean': rounds.mean,
    trials,
    seed,
    partial,
    ...Object.fromEntries(Object.entries(sides).map(([id, { score }]) => [`sides.${id}.score`, score])),
    'rounds.low': rounds.interval?.[0],
    'rounds.high': rounds.interval?.[1],
  }));
}

/** One row for each change. `more` gives the study's own columns. */
export function changeRows<C extends Change>(
  { side, baseline, changes, partial }: Changes<C>,
  more: (change: C) => Record<string, unknown> = () => ({}),
): Record<string, unknown>[] {
  return changes.map((change) => ({
    set: editsText(change.set),
    side,
    baseline: baseline.sides[side].winRate,
    winRate: change.winRate,
    difference: change.difference,
    low: change.interval[0],
    high: change.interval[1],
    clear: change.clear,
    favours: change.favours,
    identical: change.identical,
    margin: change.margin.difference,
    marginLow: change.margin.interval[0],
    marginHigh: change.margin.interval[1],
    ...more(change),
    trials: change.trials,
    seed: baseline.seed,
    partial,
    score: change.score,
    scoreChange: change.scoreChange.difference,
    draws: change.draws,
    timeouts: change.timeouts,
  }));
}
