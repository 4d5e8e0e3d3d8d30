// Variants against a baseline, fight by fight on the same dice.

import { sum } from 'simple-statistics';
import { fightsOf, isCampaign } from '../engine/campaign/encounters.js';
import { groupsOf } from '../engine/roster.js';
import { maxHpOf } from '../engine/ruleset.js';
import { type Setup, trialsOf } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import type { RunStats } from '../results/result.js';
import { endedAs, outcomesOf } from '../results/stats.js';
import { type PairedTrials, playPaired } from '../runner/paired.js';
import { endedAlike, type Pairs, pairsOf, scorePairs } from '../runner/pairs.js';
import type { Runner } from '../runner/runner.js';
import type { Overrides } from '../scenario/overrides.js';
import { inPlay } from '../scenario/used.js';
import { ratesOf } from './aims.js';
import { type Difference, differenceOf, fixedInterval, type Intervals } from './differences.js';
import { pairedTrialsFor, startingTrials } from './precision.js';
import { checkSize, type Study, type StudyOptions, summaryOf, type Variant } from './variants.js';

/** Its `difference` is in the side's win rate. */
export interface Change extends Difference {
  set: Overrides;
  /** The side's win rate with the change. */
  winRate: number;
  /** Its score with the change, and the difference in that. */
  score: number;
  scoreChange: Difference;
  /** Shares of the fights with the change. */
  draws: number;
  timeouts: number;
  /** So many of them timed out that they say little of who is stronger. */
  undecided: boolean;
  /** The baseline's first so many. A variant plays fewer than the baseline only if it needs no more. */
  trials: number;
  /** The side that gains. Null within the noise, if mostly draws and timeouts change, or if a campaign gets harder. */
  favours: string | null;
  /** Every fight had the same winner, length, vehicle HP and casualties as in the baseline. */
  identical: boolean;
  /** The change in the HP that the side's vehicles have left at the end, less its enemies'; or in the encounters won. */
  margin: Difference;
}

export interface Changes<C extends Change = Change> extends Study {
  baseline: RunStats;
  /** Largest first. */
  changes: C[];
}

export interface ChangeOptions<V, T> extends StudyOptions {
  /** Fields that the study adds to each change. `totals` are the variant's. */
  more?: (variant: V, totals: Totals, baseline: RunStats) => T | Promise<T>;
  /** How many trials each variant plays, where the study has a rule of its own, and intervals to suit that rule. */
  stages?: Pick<PairedTrials, 'to' | 'wanted'>;
  intervals?: Intervals;
}

/** If play is stopped before any variant is finished, the signal's reason is thrown. */
export async function playChanges<V extends Variant, T extends object = object>(
  runner: Runner,
  base: Setup,
  variants: readonly V[],
  { side, full, precision, more, stages, intervals = fixedInterval }: ChangeOptions<V, T>,
): Promise<Changes<Change & T>> {
  checkSize(variants.length);
  const setup = { ruleset: base.ruleset, scenario: inPlay(base.scenario), folder: base.folder };
  const pairsIn = (totals: Totals, index: number): Record<'wins' | 'score' | 'margin', Pairs> => ({
    wins: pairsOf(totals, `sides.${side}.winRate`),
    score: scorePairs(totals, side, setup.scenario, variants[index].setup.scenario),
    margin: pairsOf(totals, `sides.${side}.margin`),
  });
  const toPrecision = precision && {
    to: startingTrials(precision),
    wanted(totals: Totals, index: number): number {
      const { wins, score } = pairsIn(totals, index);
      return pairedTrialsFor(precision, [wins, score], runner);
    },
  };
  const trials = { from: 0, ...(toPrecision ?? stages ?? { to: trialsOf(setup.scenario) }) };
  const [own, ...played] = await playPaired(
    runner,
    setup,
    variants.map((each) => each.setup),
    trials,
  );
  const partial = runner.stopped;
  if (played.length === 0) runner.options.signal?.throwIfAborted();

  const baseline = await summaryOf(runner, setup, own, full);
  const before = ratesOf(baseline, side);
  const all = played.map(pairsIn);
  const changes = played.map(async (totals, index) => {
    const variant = variants[index];
    const differenceIn = (figure: keyof (typeof all)[number], most?: number): Difference =>
      differenceOf(
        all[index][figure],
        intervals(all[index][figure], most),
        all.map((each) => each[figure]),
      );
    const [won, scoreChange] = [differenceIn('wins'), differenceIn('score')];
    const after = ratesOf(outcomesOf(variant.setup.scenario, totals), side);
    // On fewer trials than the baseline's, a variant's own rate would show their difference in luck as an effect.
    const rate = (key: 'winRate' | 'score', { difference }: Difference): number =>
      totals.trials === own.trials ? after[key] : Math.min(1, Math.max(0, before[key] + difference));
    return {
      set: variant.set,
      ...won,
      winRate: rate('winRate', won),
      score: rate('score', scoreChange),
      scoreChange,
      draws: after.draws,
      timeouts: after.timeouts,
      undecided: after.undecided,
      trials: totals.trials,
      favours: won.clear ? gainer(side, baseline, variant, totals) : null,
      identical: endedAlike(totals),
      margin: differenceIn('margin', Math.max(widestMargin(setup), widestMargin(variant.setup))),
      ...((await more?.(variant, totals, baseline)) as T),
    };
  });
  return { format: 1, partial, side, baseline, changes: largestFirst(await Promise.all(changes), 'winRate') };
}

export type Measure = 'winRate' | 'margin';

export const effectOf = (change: Change, measure: Measure): Difference =>
  measure === 'margin' ? change.margin : change;

export function largestFirst<C extends Change>(changes: readonly C[], measure: Measure): C[] {
  const size = (change: C, by: Measure): number => Math.abs(effectOf(change, by).difference);
  return changes.toSorted((a, b) => size(b, measure) - size(a, measure) || size(b, 'margin') - size(a, 'margin'));
}

function gainer(side: string, { sides }: RunStats, variant: Variant, totals: Totals): string | null {
  // The variant may have a side that the baseline lacks.
  const gain = (id: string): number =>
    Object.hasOwn(sides, id) ? pairsOf(totals, `sides.${id}.winRate`).sum : endedAs(totals, `sides.${id}`);
  const gainers = Object.keys(variant.setup.scenario.sides).filter((id) => id !== side && gain(id) > 0);
  const theirs = sum(gainers.map(gain));
  const unwon = pairsOf(totals, 'draws').sum + pairsOf(totals, 'timeouts').sum;
  if (gain(side) < 0) return theirs >= unwon ? (gainers.sort((a, b) => gain(b) - gain(a))[0] ?? null) : null;
  // A higher max-rounds, say, gives wins to everyone.
  return theirs > gain(side) / 2 && -unwon > gain(side) ? null : side;
}

function widestMargin({ ruleset, scenario }: Setup): number {
  if (isCampaign(scenario)) return fightsOf(scenario).length;
  return sum(groupsOf(scenario).map(({ stats, count }) => count * maxHpOf(ruleset, 'vehicle', stats)));
}
