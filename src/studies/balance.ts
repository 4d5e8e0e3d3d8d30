// The smallest edits that bring a side's score, or its win rate, into a band.

import { type Setup, trialsOf } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import type { Runner } from '../runner/runner.js';
import type { Overrides } from '../scenario/overrides.js';
import { type Range, within } from '../scenario/ranges.js';
import type { Aim, Standing } from './aims.js';
import type { Axis } from './axes.js';
import { countPairs, editsAlong, sensibleAxes, smallestFirst, smallestPairs, wholeSteps } from './candidates.js';
import { checkPresent } from './expectations.js';
import { type Entrant, FixSearch } from './fix-search.js';
import { type Precision, trialsForAny } from './precision.js';
import { checkSize, MOST_VARIANTS, type Study, variantOf } from './variants.js';

/** Pairs are tried in waves, smallest first, until there are this many fixes or twice the pairs that the first took. */
const ENOUGH_FIXES = 5;
const WAVE = 100;

/** Its figures are from the fresh trials alone. */
export interface Confirmed extends Standing {
  set: Overrides;
  /** The share of draws and timeouts. */
  noWinner: number;
  /** In steps: 1 of a stat, or a tenth of its value if that is more. */
  size: number;
}

export interface Balance extends Study {
  /** The band, of the figure that `judgedBy` names. */
  target: Range;
  judgedBy: 'score' | 'winRate';
  /** The search plays trials below this number. As many again, from this number on, confirm what it finds. */
  trials: number;
  seed: number;
  /** The scenario as it is. */
  start: Confirmed;
  /** Smallest first. One with an empty `set` says that no edit is needed. */
  fixes: Confirmed[];
  /** Where there is no fix. The one `inside` the band misses a measure. */
  nearest: Record<'below' | 'above' | 'inside', Confirmed | null> | null;
  /** `untried` counts the pairs that were past the limit on variants. */
  searched: { axes: Axis[]; singles: number; pairs: number; untried: number; fights: number };
}

/** Without any `given` axes, it tries the numbers of vehicles and abilities, and the units' counts. */
export async function balance(
  runner: Runner,
  base: Setup,
  given: Axis[],
  aim: Aim & { precision?: Precision },
): Promise<Balance> {
  const { side, target, judgedBy = 'winRate', precision } = aim;
  const { scenario } = base;
  const fixed = given.find(({ path }) => ['trials', 'seed'].includes(path));
  if (fixed) throw new InputError(`--vary: changing "${fixed.path}" balances nothing. Vary a stat or a count`);
  const axes = given.length > 0 ? given : sensibleAxes(base, side);
  const edits = editsAlong(base, axes);
  if (given.length > 0) checkSize(edits.flat().length + countPairs(edits));
  const singles = smallestFirst(edits.flat());

  checkPresent([scenario], aim.measures);
  const trials = precision ? trialsForAny(precision, runner) : trialsAlong(base, given);
  const search = new FixSearch(runner, { ...base, scenario: { ...scenario, trials } }, aim);
  const [start] = search.enter([{ set: {}, size: 0, kind: '', stats: 0 }]);
  search.waiting = singles.length;
  await search.confirm([start]);
  if (!start.fresh) throw runner.options.signal?.reason;
  const isOpen = (wanted: number): boolean => search.fixes.length < wanted && !runner.stopped;
  const room = (): number => MOST_VARIANTS + 1 - search.entrants.length;

  let untried = 0;
  const isSearchable = canLandIn(target, trials);
  if (isOpen(1) && isSearchable) await search.run(singles.slice(0, room()));
  if (isOpen(1) && isSearchable) {
    const paired = given.length > 0 ? edits : edits.map(wholeSteps);
    const allowed = smallestPairs(paired, room());
    search.waiting = allowed.length;
    for (let from = 0, to = allowed.length; from < to && isOpen(ENOUGH_FIXES); from += WAVE) {
      await search.run(allowed.slice(from, from + WAVE));
      if (!isOpen(1)) to = Math.min(to, 2 * (from + WAVE));
    }
    untried = countPairs(paired) - allowed.length;
  }
  // A near miss may yet turn out to be a fix on its fresh trials.
  const [below, above, inside] = (isOpen(1) ? await search.nearest() : []).map((each) =>
    each ? confirmed(each) : null,
  );
  runner.options.onProgress?.(search.fights, search.fights);

  const fixes = smallestFirst(search.fixes).map(confirmed);
  const played = (edited: number): number =>
    search.entrants.filter(({ stats, search }) => search && stats === edited).length;
  return {
    format: 1,
    partial: runner.stopped,
    side,
    target,
    judgedBy,
    trials,
    seed: scenario.seed,
    start: confirmed(start),
    fixes,
    nearest: fixes.length > 0 || runner.stopped ? null : { below, above, inside },
    searched: { axes, singles: played(1), pairs: played(2), untried, fights: search.fights },
  };
}

/** One fight gives 0% or 100%, so with very few no edit can be seen in the band, and none is worth playing. */
export function canLandIn(band: Range, trials: number): boolean {
  const wins = Math.floor(band[0] * trials);
  return [wins, wins + 1].some((count) => within(count / trials, band));
}

/** The default is far fewer where a slow policy plays, and that may be only after an edit. No number brings one in. */
function trialsAlong(base: Setup, axes: readonly Axis[]): number {
  const edited = axes.flatMap(({ path, values }) =>
    values.filter((value) => typeof value !== 'number').map((value) => variantOf(base, { [path]: value }).setup),
  );
  return Math.min(...[base, ...edited].map(({ scenario }) => trialsOf(scenario)));
}

function confirmed({ set, size, fresh }: Entrant): Confirmed {
  const standing = fresh as Standing;
  return { set, ...standing, noWinner: standing.draws + standing.timeouts, size };
}
