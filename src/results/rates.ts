import { gammaln, probit } from 'simple-statistics';
import { percent, whole } from '../words.js';
import type { Interval } from './result.js';

export const Z95 = probit(0.975);

/** Wilson's score interval, which stays honest at 0% and 100%. */
export function wilson(count: number, trials: number): Interval {
  const centre = (count + Z95 ** 2 / 2) / (trials + Z95 ** 2);
  const reach = (Z95 * Math.sqrt((count * (trials - count)) / trials + Z95 ** 2 / 4)) / (trials + Z95 ** 2);
  return [count === 0 ? 0 : centre - reach, count === trials ? 1 : centre + reach];
}

/**
 * The score interval of a mean of ones, zeros and one `middle` value. With no middles it is Wilson's, and with a middle
 * of a half it is Tango's for paired rates. It keeps a width even if every trial gave the same value.
 */
export function threeWayInterval(ones: number, middles: number, trials: number, middle: number): Interval {
  if (middles === 0) return wilson(ones, trials);
  const zeros = trials - ones - middles;
  const seen = (ones + middle * middles) / trials;
  const spread = middle * (1 - middle);
  const fits = (mean: number): boolean => {
    // The likeliest chance of a middle, were this the true mean, is the lesser root of a quadratic.
    const slope = (middles + ones) * middle * (1 - mean) + (middles + zeros) * (1 - middle) * mean;
    const last = middles * mean * (1 - mean);
    const chance = (2 * last) / (slope + Math.sqrt(Math.max(0, slope ** 2 - 4 * trials * spread * last)));
    return trials * (seen - mean) ** 2 <= Z95 ** 2 * (mean * (1 - mean) - chance * spread);
  };
  return [edgeOf(seen, 0, fits), edgeOf(seen, 1, fits)];
}

/** The last value that fits, on the way from one that does to a limit. */
export function edgeOf(start: number, limit: number, fits: (value: number) => boolean): number {
  let [inside, outside] = [start, limit];
  for (let halving = 0; halving < 50; halving++) {
    const between = (inside + outside) / 2;
    if (fits(between)) inside = between;
    else outside = between;
  }
  return inside;
}

/** The exact chance that so many tosses of a fair coin give either face this lead over the other, or more. */
export function signTest(tosses: number, lead: number): number {
  const heads = Math.floor((tosses + Math.abs(lead)) / 2 + 1e-9);
  if (2 * heads <= tosses) return 1;
  let term = Math.exp(gammaln(tosses + 1) - gammaln(heads + 1) - gammaln(tosses - heads + 1) - tosses * Math.LN2);
  let tail = 0;
  for (let count = heads; term > tail * 1e-12; count++) {
    tail += term;
    term *= (tosses - count) / (count + 1);
  }
  return Math.min(1, 2 * tail);
}

/**
 * The most that the chance of something never seen is likely to be, rounded up so that it stays a bound. Wilson's is
 * too low for a handful of trials, where the exact one takes over.
 */
export function unseenBound(trials: number): string {
  const high = 100 * Math.max(wilson(0, trials)[1], 1 - 0.05 ** (1 / trials));
  const digits = Math.max(0, 1 - Math.floor(Math.log10(high)));
  return `${(Math.ceil(high * 10 ** digits) / 10 ** digits).toFixed(digits)}%`;
}

/**
 * A share as a percentage, except that "never" and "always" are given as the counts that they are. Copies in one
 * fight are not independent, so `chances` may be more than `trials` but the bound comes from `trials`.
 */
export function shareText(count: number, chances: number, trials = chances): string {
  if (count === 0) return `0 of ${whole(chances)} (under ${unseenBound(trials)})`;
  return count === chances ? `all ${whole(chances)}` : percent(count / chances);
}
