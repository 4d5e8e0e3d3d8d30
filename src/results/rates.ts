import { probit } from 'simple-statistics';
import { percent, whole } from '../words.js';
import type { Interval } from './result.js';

export const Z95 = probit(0.975);

/** Wilson's score interval, which stays honest at 0% and 100%. */
export function wilson(count: number, trials: number): Interval {
  const centre = (count + Z95 ** 2 / 2) / (trials + Z95 ** 2);
  const reach = (Z95 * Math.sqrt((count * (trials - count)) / trials + Z95 ** 2 / 4)) / (trials + Z95 ** 2);
  return [count === 0 ? 0 : centre - reach, count === trials ? 1 : centre + reach];
}

/** The most that the chance of something never seen is likely to be, rounded up so that it stays a bound. */
export function unseenBound(trials: number): string {
  const high = 100 * wilson(0, trials)[1];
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
