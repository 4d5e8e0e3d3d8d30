import { sum } from 'simple-statistics';
import { countsOf, type Totals } from '../engine/tally.js';
import { Z95 } from './rates.js';
import type { Interval, Spread } from './result.js';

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

/** A figure, or a difference in one, added up over some trials. */
export interface Sums {
  trials: number;
  /** In how many of them it was not 0. */
  changed: number;
  sum: number;
  squares: number;
}

/**
 * The normal interval of a mean, widened as Wilson's is by the few fights that a sample may have missed. Those are
 * taken to be as far from 0 as the ones seen are or, if none was seen, the `most` that one can be.
 */
export function meanInterval({ trials, changed, sum, squares }: Sums, most: number): Interval {
  const scatter = Math.max(0, squares - sum ** 2 / trials);
  const missed = Z95 ** 2 * (changed > 0 ? squares / changed : most ** 2);
  const reach = (Z95 * Math.sqrt(scatter + missed)) / trials;
  return [sum / trials - reach, sum / trials + reach];
}

/** Of a histogram whose values lie between two ends. Copies in one fight are not independent, and count as one trial. */
export function meanOf(
  histogram: Spread['histogram'],
  trials: number,
  [least, most]: readonly [number, number],
): { mean: number; interval: Interval } {
  const total = (of: (value: number) => number): number =>
    sum(Object.entries(histogram).map(([value, count]) => count * of(Number(value))));
  const copies = total(() => 1) / trials;
  const [changed, all, squares] = [Math.sign, Number, (value: number) => value ** 2].map((of) => total(of) / copies);
  const [low, high] = meanInterval({ trials, changed, sum: all, squares }, most);
  return { mean: all / trials, interval: [Math.max(least, low), Math.min(most, high)] };
}
