// What paired fights say about a difference, and how surely.

import { mean as average } from 'simple-statistics';
import { edgeOf, signTest, threeWayInterval } from '../results/rates.js';
import type { Interval } from '../results/result.js';
import { meanInterval } from '../results/spread.js';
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

/** Stakes to bet against a mean with. One of them is about right for any size of effect. */
const STAKES = [0.9, ...Array.from({ length: 11 }, (_, halvings) => 0.5 / 2 ** halvings)];

/**
 * An interval that holds the mean at every look at once, 95% of the time, however often one looks and whenever one
 * stops. A mean is ruled out once betting against it would have multiplied a purse by 40, which fair bets do at most one
 * time in 40 (Ville's inequality). The purse has a lower bound that needs only the sum and the squares (Fan's).
 */
export function runningInterval({ trials, sum, squares }: Pairs, most = 1): Interval {
  const lowEnd = (total: number): number => {
    const fits = (mean: number): boolean => {
      // Scaled so that no fight loses more than the stake.
      const lead = (total - trials * mean) / (most + mean);
      const scatter = (squares - 2 * mean * total + trials * mean ** 2) / (most + mean) ** 2;
      return average(STAKES.map((stake) => Math.exp(stake * lead + (Math.log1p(-stake) + stake) * scatter))) < 40;
    };
    return edgeOf(total / trials, -most, fits);
  };
  return [lowEnd(sum), -lowEnd(-sum)];
}

/** How a study gets its intervals. For a mean, `most` is the most that one fight can differ by. */
export type Intervals = (pairs: Pairs, most?: number) => Interval;

/** For trials whose number does not hang on which way the result points. */
export const fixedInterval: Intervals = (pairs, most) =>
  most === undefined ? scoreInterval(pairs) : meanInterval(pairs, most);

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
