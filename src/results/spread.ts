import { sum } from 'simple-statistics';
import { countsOf, type Totals } from '../engine/tally.js';
import type { Spread } from './result.js';

/** The lowest value that this share of the counts is at or below. */
export function quantileOf(counts: readonly number[], share: number): number {
  const wanted = share * sum(counts);
  let seen = 0;
  return counts.findIndex((count) => {
    seen += count;
    return seen >= wanted && count > 0;
  });
}

/** The histograms of these names, added together. */
export function spreadOf(totals: Totals, names: readonly string[]): Spread & { counts: number[] } {
  const length = Math.max(...names.map((name) => totals.counts[name]?.length ?? 0));
  const counts = new Array<number>(length).fill(0);
  const firstTrials: Record<string, number> = {};
  for (const name of names) {
    for (const [value, count] of countsOf(totals, name, length).entries()) {
      if (count === 0) continue;
      counts[value] += count;
      firstTrials[value] = Math.min(firstTrials[value] ?? Number.POSITIVE_INFINITY, totals.firsts[name][value] - 1);
    }
  }
  return {
    mean: sum(counts.map((count, value) => count * value)) / sum(counts),
    median: quantileOf(counts, 0.5),
    histogram: Object.fromEntries(Object.keys(firstTrials).map((value) => [value, counts[Number(value)]])),
    firstTrials,
    counts,
  };
}
