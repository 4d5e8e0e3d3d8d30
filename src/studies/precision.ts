// How many trials a precision takes. That depends on results alone, never on time or batches, so it repeats like any run.

import { wilson, Z95 } from '../results/rates.js';
import type { Interval } from '../results/result.js';
import type { Outcomes } from '../results/score.js';
import type { Pairs } from '../runner/pairs.js';
import type { Runner } from '../runner/runner.js';
import { LIMITS } from '../scenario/values.js';
import { whole } from '../words.js';
import { scoreInterval } from './differences.js';

const STEP = 1000;

/** Play until every win rate is known to within so many percentage points, or until `mostTrials`. */
export interface Precision {
  points: number;
  mostTrials?: number;
}

export const startingTrials = ({ mostTrials = STEP }: Precision): number => Math.min(STEP, mostTrials);

const reachOf = (value: number, [low, high]: Interval): number => Math.max(value - low, high - value);

/** The far end of a Wilson interval is the rate from which the one observed lies exactly Z95 standard errors away. */
const neededFor = (farEnd: number, margin: number): number => (Z95 ** 2 * farEnd * (1 - farEnd)) / margin ** 2;

/** The trials to have in all, which are those played once they are enough. */
export function trialsFor(precision: Precision, { trials, sides }: Outcomes, runner: Runner): number {
  const margin = precision.points / 100;
  const needs = Object.values(sides)
    .filter(({ wins }) => reachOf(wins / trials, wilson(wins, trials)) > margin)
    .map(({ wins }) => neededFor(Math.min(wins, trials - wins) / trials + margin, margin));
  return allowed(precision, trials, needs, runner);
}

/** The same, for differences in win rate or score. */
export function pairedTrialsFor(precision: Precision, differences: readonly Pairs[], runner: Runner): number {
  const margin = precision.points / 100;
  const needs = differences
    .filter((pairs) => reachOf(pairs.sum / pairs.trials, scoreInterval(pairs)) > margin)
    .map(({ trials, sum, squares }) => (Z95 ** 2 * (squares / trials - (sum / trials) ** 2 + margin)) / margin ** 2);
  return allowed(precision, differences[0].trials, needs, runner);
}

/** Enough for any win rate, for a study that must know its trials before it starts. */
export const trialsForAny = (precision: Precision, runner: Runner): number =>
  limited(precision, neededFor(0.5, precision.points / 100), runner);

function allowed(precision: Precision, trials: number, needs: readonly number[], runner: Runner): number {
  if (needs.length === 0) return trials;
  const { mostTrials = LIMITS.trials } = precision;
  // The limit may yet be enough, so it is too soon to warn.
  if (trials < mostTrials) return Math.min(mostTrials, inSteps(Math.max(trials + 1, ...needs)));
  return limited(precision, trials + 1, runner);
}

const inSteps = (trials: number): number => STEP * Math.ceil(trials / STEP);

/** A study warns once, however many of its variants fall short. */
const warned = new WeakSet<Precision>();

function limited(precision: Precision, needed: number, runner: Runner): number {
  const { points, mostTrials = LIMITS.trials } = precision;
  if (needed > mostTrials && !warned.has(precision)) {
    warned.add(precision);
    runner.options.onWarning?.(`Stopped at the limit of ${whole(mostTrials)} trials, short of ±${points} points.`);
  }
  return Math.min(mostTrials, inSteps(needed));
}
