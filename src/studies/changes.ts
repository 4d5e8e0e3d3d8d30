// Variants against a baseline, fight by fight on the same dice.

import { sum } from 'simple-statistics';
import { groupsOf } from '../engine/roster.js';
import { maxHpOf } from '../engine/ruleset.js';
import { type Setup, trialsOf } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import type { RunStats } from '../results/result.js';
import { endedAs } from '../results/stats.js';
import { playPaired } from '../runner/paired.js';
import { endedAlike, pairsOf } from '../runner/pairs.js';
import type { Runner } from '../runner/runner.js';
import type { Overrides } from '../scenario/overrides.js';
import { inPlay } from '../scenario/used.js';
import { type Difference, differenceOf, meanInterval, rateInterval } from './differences.js';
import { checkSize, type Study, type StudyOptions, summaryOf, type Variant } from './variants.js';

/** Its `difference` is in the side's win rate. */
export interface Change extends Difference {
  set: Overrides;
  /** The side's win rate with the change. */
  winRate: number;
  /** The side that gains. It is null within the noise, or if the change is mostly in how many fights have a winner. */
  favours: string | null;
  /** Every fight had the same winner, length, vehicle HP and casualties as in the baseline. */
  identical: boolean;
  /** The change in the HP that the side's vehicles have left at the end, less the HP of its enemies'. */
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
}

/** If play is stopped before any variant is finished, the signal's reason is thrown. */
export async function playChanges<V extends Variant, T extends object = object>(
  runner: Runner,
  base: Setup,
  variants: readonly V[],
  { side, full, more }: ChangeOptions<V, T>,
): Promise<Changes<Change & T>> {
  checkSize(variants.length);
  const setup = { ruleset: base.ruleset, scenario: inPlay(base.scenario), folder: base.folder };
  const trials = { from: 0, to: trialsOf(setup.scenario) };
  const finished = await playPaired(
    runner,
    setup,
    variants.map((each) => each.setup),
    trials,
  );
  if (finished.length < 2) runner.options.signal?.throwIfAborted();

  const [own, ...played] = finished;
  const baseline = await summaryOf(runner, setup, own, full);
  const wins = played.map((totals) => pairsOf(totals, `sides.${side}.winRate`));
  const margins = played.map((totals) => pairsOf(totals, `sides.${side}.margin`));
  const changes = played.map(async (totals, index) => {
    const variant = variants[index];
    const won = differenceOf(wins[index], rateInterval(wins[index]), wins);
    const most = Math.max(allHp(setup), allHp(variant.setup));
    return {
      set: variant.set,
      ...won,
      winRate: (baseline.sides[side].wins + wins[index].sum) / totals.trials,
      favours: won.clear ? gainer(side, baseline, variant, totals) : null,
      identical: endedAlike(totals),
      margin: differenceOf(margins[index], meanInterval(margins[index], most), margins),
      ...((await more?.(variant, totals, baseline)) as T),
    };
  });
  const partial = played.length < variants.length;
  return { format: 1, partial, side, baseline, changes: largestFirst(await Promise.all(changes), 'winRate') };
}

export type Measure = 'winRate' | 'margin';

export const effectOf = (change: Change, measure: Measure): Difference =>
  measure === 'margin' ? change.margin : change;

export function largestFirst<C extends Change>(changes: readonly C[], measure: Measure): C[] {
  const size = (change: C, by: Measure): number => Math.abs(effectOf(change, by).difference);
  return changes.toSorted((a, b) => size(b, measure) - size(a, measure) || size(b, 'margin') - size(a, 'margin'));
}

/** Counted from the wins and not from the pairs, since the variant may have a side that the baseline lacks. */
function gainer(side: string, { sides, draws, timeouts }: RunStats, variant: Variant, totals: Totals): string | null {
  const gain = (id: string): number => endedAs(totals, `sides.${id}`) - (sides[id]?.wins ?? 0);
  const gainers = Object.keys(variant.setup.scenario.sides).filter((id) => id !== side && gain(id) > 0);
  const theirs = sum(gainers.map(gain));
  const unwon = endedAs(totals, 'draws') + endedAs(totals, 'timeouts') - draws - timeouts;
  if (gain(side) < 0) return theirs >= unwon ? gainers.sort((a, b) => gain(b) - gain(a))[0] : null;
  // A higher max-rounds, say, gives wins to everyone.
  return theirs > gain(side) / 2 && -unwon > gain(side) ? null : side;
}

function allHp({ ruleset, scenario }: Setup): number {
  return sum(groupsOf(scenario).map(({ stats, count }) => count * maxHpOf(ruleset, 'vehicle', stats)));
}
