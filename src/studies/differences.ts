// What paired fights say about a difference, and how surely.

import { signTest, threeWayInterval, Z95 } from '../results/rates.js';
import type { Interval } from '../results/result.js';
import type { Pairs } from '../runner/pairs.js';

export interface Difference {
  /** The variant's figure less the baseline's. */
  difference: number;
  interval: Interval;
  /** It is more than noise, even allowing for how many differences the study looked at. */
  clear: boolean;
  /** In how many fights the figure was not the same. */
  changed: number;
}

/** Tango's score interval for two paired rates, which keeps its width when few fights differ, or none. */
export function rateInterval({ trials, changed, sum }: Pairs): Interval {
  const [low, high] = threeWayInterval((changed + sum) / 2, trials - changed, trials, 0.5);
  return [2 * low - 1, 2 * high - 1];
}

/** Where no draw or timeout came or went, a difference of scores is one of rates. */
export function scoreInterval(pairs: Pairs): Interval {
  return pairs.squares === pairs.changed ? rateInterval(pairs) : meanInterval(pairs, 1);
}

/**
 * The normal interval of a mean, widened as Wilson's is by the few fights that a sample may have missed. Those are
 * taken to differ as much as the ones seen do or, if none was seen, by the `most` that one can.
 */
export function meanInterval({ trials, changed, sum, squares }: Pairs, most: number): Interval {
  const scatter = Math.max(0, squares - sum ** 2 / trials);
  const missed = Z95 ** 2 * (changed > 0 ? squares / changed : most ** 2);
  const reach = (Z95 * Math.sqrt(scatter + missed)) / trials;
  return [sum / trials - reach, sum / trials + reach];
}

/**
 * `family` is all that the study compared. Of 60 stats that do nothing, three would pass a 95% test, so the 5% is
 * shared among them (Bonferroni). Those in which no fight changed cannot pass, and take no share.
 */
export function differenceOf(pairs: Pairs, interval: Interval, family: readonly Pairs[]): Difference {
  const tests = Math.max(1, family.filter(({ changed }) => changed > 0).length);
  const { trials, changed, sum, squares } = pairs;
  // For wins and losses this is McNemar's exact test. A mean's lead is counted in differences of the usual size.
  const standsOut = changed > 0 && signTest(changed, sum / Math.sqrt(squares / changed)) < 0.05 / tests;
  return { difference: sum / trials, interval, clear: standsOut && interval[0] * interval[1] > 0, changed };
}
