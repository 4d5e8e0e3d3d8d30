import { isCampaign } from '../engine/campaign/encounters.js';
import type { Ruleset } from '../engine/ruleset.js';
import { mostRounds, type Setup, trialsOf } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import { InputError, RunError } from '../errors.js';
import type { Interval, RunResult, RunStats } from '../results/result.js';
import { playPaired } from '../runner/paired.js';
import { pairsOf, scorePairs } from '../runner/pairs.js';
import type { Runner } from '../runner/runner.js';
import { isMapping, valueAt } from '../scenario/mapping.js';
import type { Overrides } from '../scenario/overrides.js';
import { inPlay } from '../scenario/used.js';
import { LIMITS } from '../scenario/values.js';
import { listed } from '../words.js';
import { ratesOf } from './aims.js';
import { type Change, type Changes, playChanges } from './changes.js';
import { type Difference, differenceOf, fixedInterval, runningInterval } from './differences.js';
import { type StudyOptions, summaryOf, type Variant } from './variants.js';

export interface Compared extends Difference {
  /** Its path in a run's result. Counts are given as shares, and a unit's figures are per copy. */
  figure: string;
  before: number;
  after: number;
}

/** Play until one of the two is known to score more, or both to be within so many points, or until `mostTrials`. */
export interface Deciding {
  points: number;
  mostTrials?: number;
}

export interface Decision {
  judgedBy: 'score';
  /** As a fraction. */
  margin: number;
  /** For the side in question. It is `neither` within the margin, and null if play ended first or too many fights time out. */
  better: 'baseline' | 'variant' | 'neither' | null;
}

export interface Comparison extends Changes<Change & { figures: Compared[]; result: RunStats }> {
  decision?: Decision;
}

const FIRST_LOOK = 100;
const LOOK_GROWTH = 1.25;

function betterOf([low, high]: Interval, margin: number): Decision['better'] {
  return low > 0 ? 'variant' : high < 0 ? 'baseline' : Math.max(high, -low) <= margin ? 'neither' : null;
}

export function compare(
  runner: Runner,
  base: Setup,
  variant: Variant,
  { decide, ...options }: StudyOptions & { decide?: Deciding },
): Promise<Comparison> {
  const { scenario } = variant.setup;
  if (isCampaign(scenario) !== isCampaign(base.scenario))
    throw new InputError('a campaign cannot be compared with a single fight');
  if (!Object.hasOwn(scenario.sides, options.side)) {
    throw new InputError(
      `there is no side "${options.side}" to compare with: the other scenario has ${listed(Object.keys(scenario.sides))}. Sides are matched by id`,
    );
  }
  const longest = Math.max(mostRounds(base.scenario), mostRounds(scenario));
  const intervals = decide ? runningInterval : fixedInterval;
  const more = async ({ setup }: Variant, totals: Totals, baseline: RunStats) => {
    const result = await summaryOf(runner, setup, totals, options.full);
    return { figures: figuresOf(baseline, result, totals, longest, intervals), result };
  };
  if (!decide) return playChanges(runner, base, [variant], { ...options, more });

  const { points, mostTrials = LIMITS.trials } = decide;
  const margin = points / 100;
  const wanted = (totals: Totals): number =>
    betterOf(runningInterval(scorePairs(totals, options.side, base.scenario, scenario)), margin)
      ? totals.trials
      : Math.min(mostTrials, FIRST_LOOK * Math.ceil((LOOK_GROWTH * totals.trials) / FIRST_LOOK));
  const stages = { to: Math.min(FIRST_LOOK, mostTrials), wanted };
  return playChanges(runner, base, [variant], { ...options, more, stages, intervals }).then((study) => {
    const better = isUndecided(study) ? null : betterOf(study.changes[0].scoreChange.interval, margin);
    return { ...study, decision: { judgedBy: 'score', margin, better } };
  });
}

/** So many fights time out, before or after, that neither can be called better. */
export const isUndecided = ({ baseline, side, changes }: Changes): boolean =>
  changes[0].undecided || ratesOf(baseline, side).undecided;

export interface Finished extends Omit<Setup, 'scenario'> {
  result: RunResult;
}

/** Two ruleset files may be one game, with and without a house rule. */
const areComparable = (one: Ruleset, other: Ruleset): boolean => one === other || Boolean(one.code && other.code);

/**
 * The figures of two finished runs, paired by playing both again. There are none if the runs did not play the same
 * trials, or if the first no longer plays as it did, as when a plugin has been edited since.
 */
export async function compareRuns(runner: Runner, first: Finished, second: Finished): Promise<Compared[] | undefined> {
  const [before, after] = [first.result, second.result];
  const [old, now] = [before.scenario, after.scenario];
  if (!areComparable(first.ruleset, second.ruleset) || before.seed !== after.seed || before.trials !== after.trials)
    return undefined;
  const setupOf = ({ ruleset, result: { scenario }, folder }: Finished): Setup => ({ ruleset, scenario, folder });
  try {
    const [, totals] = await playPaired(runner, setupOf(first), [setupOf(second)], { from: 0, to: after.trials });
    if (runner.stopped) return undefined;
    const figures = figuresOf(before, after, totals, Math.max(mostRounds(old), mostRounds(now)));
    if (figures.every((each) => Math.abs(each.after - each.before - each.difference) < 1e-9)) return figures;
  } catch (error) {
    // The first run's plugin may be gone, or broken.
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
  }
  return undefined;
}

/** A second scenario as a variant of the first, whose seed and trials it takes so that the fights pair up. */
export function rivalOf(base: Setup, { ruleset, scenario: other, folder }: Setup): Variant {
  const { seed } = base.scenario;
  if (!areComparable(base.ruleset, ruleset))
    throw new InputError(`a ${base.ruleset.id} scenario cannot be compared with a ${ruleset.id} one`);
  const scenario = { ...inPlay(other), seed, trials: trialsOf(base.scenario) };
  const { name, description, trials, expect, ...set } = editsBetween(inPlay(base.scenario), scenario);
  return { set, setup: { ruleset, scenario, folder } };
}

function editsBetween(before: unknown, after: unknown, path: string[] = []): Overrides {
  if (!isMapping(before) || !isMapping(after) || path[0] === 'expect')
    return JSON.stringify(before) === JSON.stringify(after) ? {} : { [path.join('.')]: after ?? null };
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  return Object.assign(
    {},
    ...keys.map((key) => editsBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key])),
  );
}

interface Figure {
  figure: string;
  read(stats: RunStats): number;
  /** For a mean, the most that one fight can differ by. A rate has none. */
  most?: number;
  scale?: number;
}

/** Those that both scenarios have. */
function figuresOf(
  before: RunStats,
  after: RunStats,
  totals: Totals,
  longest: number,
  intervals = fixedInterval,
): Compared[] {
  const shared = (a: object, b: object): string[] => Object.keys(a).filter((id) => Object.hasOwn(b, id));
  const figures: Figure[] = [
    ...shared(before.sides, after.sides).map(
      (id): Figure => ({ figure: `sides.${id}.winRate`, read: ({ sides }) => sides[id].winRate }),
    ),
    { figure: 'draws', read: ({ draws, trials }) => draws / trials },
    { figure: 'timeouts', read: ({ timeouts, trials }) => timeouts / trials },
    { figure: 'rounds.mean', read: ({ rounds }) => rounds.mean, most: longest },
    ...shared(before.units, after.units).flatMap((id): Figure[] => {
      const [old, now] = [before.units[id], after.units[id]];
      const scale = old.count * now.count;
      const most = Math.max(old.hp.max, now.hp.max);
      return [
        { figure: `units.${id}.hp.mean`, read: ({ units }) => units[id].hp.mean, most, scale },
        ...shared(old.crew, now.crew).map(
          (seat): Figure => ({
            figure: `units.${id}.crew.${seat}.down`,
            read: ({ units, trials }) => units[id].crew[seat].down / (trials * units[id].count),
            // Copies in one fight are not independent, so their share is a mean and no simple rate.
            most: scale > 1 ? 1 : undefined,
            scale,
          }),
        ),
      ];
    }),
  ];
  const family = figures.map(({ figure, scale }) => pairsOf(totals, figure, scale));
  return figures.map(({ figure, read, most }, index) => {
    const pairs = family[index];
    const interval = intervals(pairs, most);
    // Win rates are what was asked about, so each is judged alone, as the change itself is.
    const among = figure.startsWith('sides.') ? [pairs] : family;
    return { figure, before: read(before), after: read(after), ...differenceOf(pairs, interval, among) };
  });
}
