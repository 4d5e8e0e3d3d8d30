// What one step of each stat is worth.

import { probit } from 'simple-statistics';
import { hpStatOf } from '../engine/ruleset.js';
import { type Scenario, type Setup, trialsOf } from '../engine/scenario.js';
import { endedAlike } from '../runner/pairs.js';
import type { Runner } from '../runner/runner.js';
import { valueAt } from '../scenario/mapping.js';
import {
  type Change,
  type ChangeOptions,
  type Changes,
  effectOf,
  largestFirst,
  type Measure,
  playChanges,
} from './changes.js';
import { unitPathIn } from './holders.js';
import { type Stat, setTo, statsIn, stepsFrom } from './steps.js';
import { type StudyOptions, variantIfValid } from './variants.js';

/** A win rate this near to 0% or 100% hardly answers to one step of anything. */
const STUCK = 0.01;
/** HP is not worth the same all the way, so each vehicle is also played at these multiples of its HP. */
const HP_MULTIPLES = [0.25, 0.5, 0.75, 0.9, 1.1, 1.25, 1.5, 2, 3];

/** Unless trials were asked for, a step that has changed nothing in so many fights is not played further. */
const IDLE_TRIALS = 5000;

export interface HpEquivalent {
  vehicle: string;
  /** The change in that vehicle's HP that has the same effect. */
  hp: number;
  /** `hp` is only a bound: no change in HP that was played does as much, or the step leaves the win rate stuck. */
  beyond: boolean;
}

export interface Weight extends Change {
  /** The stat's value in the baseline. */
  from: unknown;
  /** Other sides have the stat too, and keep it as it was. */
  shared: boolean;
  /** It is null within the noise, if undecided, and where there is no one vehicle whose HP is a stat and works one way. */
  hpEquivalent: HpEquivalent | null;
}

export interface Weights extends Changes<Weight> {
  /** What the changes are ranked by, and what their HP equivalents match. */
  rankedBy: Measure;
}

interface HpStep {
  hp: number;
  change: Change;
}

export async function weights(runner: Runner, base: Setup, options: StudyOptions): Promise<Weights> {
  const stats = statsIn(base, options.side);
  const hulls = stats.filter(({ path }) => {
    const [key, ...stat] = unitPathIn(path)?.rest ?? path.toSpliced(1, 1);
    return ['vehicles', 'stats'].includes(key) && stat.join() === hpStatOf(base.ruleset.game.vehicle);
  });
  const steps = stats.flatMap((stat) => stepsFrom(stat, base).map((value) => ({ stat, value, isStep: true })));
  const hpEdits = hulls.flatMap((stat) =>
    [...new Set(HP_MULTIPLES.map((times) => Math.round(times * Number(stat.value))))]
      .filter((value) => Math.abs(value - Number(stat.value)) > 1)
      .map((value) => ({ stat, value, isStep: false })),
  );
  const variants = [...steps, ...hpEdits].flatMap((edit) => {
    const variant = variantIfValid(base, setTo(edit.stat.paths, edit.value));
    return variant ? [{ ...variant, edit }] : [];
  });
  const { changes, ...study } = await playChanges(runner, base, variants, {
    ...options,
    more: ({ edit }) => ({ edit }),
    stages: stagesFor(base.scenario),
  });

  const isMoved = changes.some(({ edit, clear }) => edit.isStep && clear);
  const rankedBy = isStuck(study.baseline.sides[study.side]) && !isMoved ? 'margin' : 'winRate';
  const hpStepsOf = (hull: Stat): HpStep[] =>
    changes
      .filter(({ edit }) => edit.stat === hull)
      .map((change) => ({ hp: Number(change.edit.value) - Number(hull.value), change }));
  const weighed = changes
    .filter(({ edit }) => edit.isStep)
    .map(({ edit: { stat, value }, ...change }): Weight => {
      // The HP of all the units that have the stat, if that is one stat too.
      const hull = hulls.find(({ units }) => stat.units.length > 0 && stat.units.every((unit) => units.includes(unit)));
      const own = hull === stat && { hp: Number(value) - Number(stat.value), beyond: false };
      const match = hull && isPriced(change, rankedBy) && (own || matchIn(hpStepsOf(hull), change, rankedBy));
      const vehicle = hull && String(valueAt(base.scenario, [...hull.units[0].split('.'), 'vehicle']));
      const hpEquivalent = vehicle && match ? { vehicle, ...match } : null;
      return { ...change, from: stat.value, shared: stat.shared, hpEquivalent };
    });
  return { ...study, rankedBy, changes: largestFirst(weighed, rankedBy) };
}

function stagesFor(scenario: Scenario): ChangeOptions<unknown, unknown>['stages'] {
  const trials = trialsOf(scenario);
  if (scenario.trials !== undefined || trials <= IDLE_TRIALS) return undefined;
  return { to: IDLE_TRIALS, wanted: (totals) => (endedAlike(totals) ? totals.trials : trials) };
}

export function isStuck({ winRate }: { winRate: number }): boolean {
  return Math.min(winRate, 1 - winRate) < STUCK;
}

/** Wins that became timeouts are no loss that HP could match. */
const isPriced = (change: Change, by: Measure): boolean => effectOf(change, by).clear && !change.undecided;

/** Goes out from no change, the way that has the step's effect, and interpolates between the HP steps to each side of it. */
function matchIn(tried: readonly HpStep[], step: Change, by: Measure): Omit<HpEquivalent, 'vehicle'> | undefined {
  // Win rates level off near 0% and 100%. Their probits keep close to a straight line.
  const lift = ({ winRate, difference, margin }: Change): number =>
    by === 'margin' ? margin.difference : probitOf(winRate) - probitOf(winRate - difference);
  const felt = tried
    .filter(({ change }) => isPriced(change, by))
    .map(({ hp, change }) => ({ hp, change, share: lift(change) / lift(step) }));
  // More HP can help at one value and hurt at another, as when a policy changes its plan. It is then no yardstick.
  if (new Set(felt.map(({ hp, share }) => hp * share > 0)).size > 1) return undefined;
  const hpSteps = felt.filter(({ share }) => share > 0).sort((a, b) => Math.abs(a.hp) - Math.abs(b.hp));
  let last = { hp: 0, share: 0 };
  for (const hpStep of hpSteps) {
    // Any change that is large enough leaves the win rate stuck, so none of those says how large the step is.
    if (by === 'winRate' && isStuck(step) && (hpStep.share >= 1 || isStuck(hpStep.change))) break;
    if (hpStep.share >= 1)
      return { hp: last.hp + ((hpStep.hp - last.hp) * (1 - last.share)) / (hpStep.share - last.share), beyond: false };
    last = hpStep;
  }
  return last.hp === 0 ? undefined : { hp: last.hp, beyond: true };
}

const probitOf = (rate: number): number => probit(Math.min(Math.max(rate, 1e-4), 1 - 1e-4));
