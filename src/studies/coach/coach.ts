// One side's best list: searched for, and then set against the side's own policy on trials that the search never saw.

import { isCampaign } from '../../engine/campaign/encounters.js';
import {
  entriesOf,
  type PolicyChoice,
  type PriorityList,
  policyOf,
  type Setup,
  trialsOf,
} from '../../engine/scenario.js';
import { InputError, RunError } from '../../errors.js';
import type { RunStats } from '../../results/result.js';
import { type Score, scoreOf } from '../../results/score.js';
import { playPaired } from '../../runner/paired.js';
import { type Pairs, scorePairs } from '../../runner/pairs.js';
import type { Runner } from '../../runner/runner.js';
import { inPlay } from '../../scenario/used.js';
import { type Difference, differenceOf, scoreInterval } from '../differences.js';
import { type Study, type StudyOptions, summaryOf, variantOf } from '../variants.js';
import { type Draft, listOf } from './draft.js';
import { fightJudge } from './judge.js';
import { playedByList, type Repertoire, repertoireOf } from './repertoire.js';
import { searchLists } from './search.js';
import { lineWords, otherwiseWords } from './words.js';

/** In the judge's costs, at an effort of 1. */
const BUDGET = 120_000_000;
/** Unless the scenario says how many. They give a score to within 0.7 points. */
const CONFIRMING_TRIALS = 20_000;
/** After Ctrl-C, the list in hand is tried on as many of these as there is time for. */
const LAST_LOOK = { trials: [10, 100, 1000], millis: 2000 };

export interface CoachOptions extends StudyOptions {
  /** How long to search, as a multiple of the usual. */
  effort?: number;
  /** Lists that the side has played before. One that is about as good as what the search finds is kept. */
  earlier?: readonly PriorityList[];
}

export interface Coaching extends Study {
  /** The best list found, whether or not it beats `ownPolicy`. */
  policy: PriorityList;
  ownPolicy: PolicyChoice;
  own: Score;
  coached: Score;
  /** In score, fight by fight on the same dice. */
  gain: Difference;
  /** `worth` is the score that the list loses without that entry. A search that was interrupted lacks it. */
  entries: { words: string; worth?: Difference }[];
  otherwise: string;
  /** The confirming fights, under the side's own policy and under the list. */
  baseline: RunStats;
  result: RunStats;
}

type Confirmed = Pick<Coaching, 'own' | 'coached' | 'gain' | 'baseline' | 'result'>;

export const withPolicy = (setup: Setup, side: string, policy: PolicyChoice): Setup =>
  variantOf(setup, { [`sides.${side}.policy`]: policy }).setup;

/** If play is stopped, the result has the best list so far. If there is none yet, the signal's reason is thrown. */
export async function coach(runner: Runner, base: Setup, options: CoachOptions): Promise<Coaching> {
  const { side, effort = 1, earlier = [] } = options;
  if (playedByList(base.scenario, side).length === 0)
    throw new InputError(
      `every ${isCampaign(base.scenario) ? 'encounter or ' : ''}unit of ${side} has a policy of its own, so a list for the side would never be played`,
    );
  const setup = { ruleset: base.ruleset, scenario: inPlay(base.scenario), folder: base.folder };
  const { scenario } = setup;
  const ownPolicy = policyOf(scenario.sides[side]);
  const trials = scenario.trials ?? Math.min(CONFIRMING_TRIALS, trialsOf(scenario));
  const budget = BUDGET * effort;
  await runner.audit(setup);
  const repertoire = repertoireOf(setup, side);

  // How many fights the budget will buy is learnt on the way.
  const { onProgress } = runner.options;
  let [fights, spent] = [0, 0];
  const judge = fightJudge(runner.with({ onProgress: undefined }), setup, side, (more, cost) => {
    [fights, spent] = [fights + more, spent + cost];
    onProgress?.(fights, Math.round(fights * Math.max(1, budget / spent)) + 2 * trials);
  });
  const confirming = runner.with({ onProgress: (done, total) => onProgress?.(fights + done, fights + total) });

  let best: Draft | undefined;
  let worths: Pairs[] = [];
  let confirmed: Confirmed | undefined;
  const policy = (): PriorityList => listOf(spelledOut(best ?? [], repertoire));
  const confirm = (on: Runner, to: number): Promise<Confirmed | undefined> =>
    sideBySide(on, setup, withPolicy(setup, side, policy()), to, options);
  try {
    ({ draft: best, worths } = await searchLists(repertoire, judge, {
      budget,
      seed: scenario.seed,
      own: entriesOf(ownPolicy),
      earlier: earlier.map(entriesOf),
      onBest: (draft) => {
        best = draft;
      },
    }));
    confirmed = await confirm(confirming, trials);
  } catch (error) {
    if (!runner.stopped || !best) throw error;
  }

  const partial = confirmed === undefined;
  // A queue that has broken down can play no more.
  if (partial && !(runner.options.signal?.reason instanceof RunError)) {
    const hurried = runner.with({ signal: AbortSignal.timeout(LAST_LOOK.millis), onProgress: undefined });
    for (const few of LAST_LOOK.trials) confirmed = (await confirm(hurried, Math.min(few, trials))) ?? confirmed;
  }
  if (!confirmed) throw runner.options.signal?.reason;
  const entries = spelledOut(best, repertoire).map((line, place) => ({
    words: lineWords(line, setup, repertoire),
    ...(worths[place] && { worth: differenceOf(worths[place], scoreInterval(worths[place]), []) }),
  }));
  const { baseline, result, ...scores } = confirmed;
  const told = { entries, otherwise: otherwiseWords(repertoire) };
  return { format: 1, partial, side, policy: policy(), ownPolicy, ...scores, ...told, baseline, result };
}

/** Where nothing beats what a list does unasked, the list says that. */
function spelledOut(draft: Draft, { moves }: Repertoire): Draft {
  const usual = moves.filter(({ isFallback }) => isFallback);
  const [first] = [...usual.filter(({ decision }) => decision === 'action'), ...usual, ...moves];
  return draft.length > 0 || !first ? draft : [{ do: first.action, tests: [] }];
}

/** Nothing comes back if play is stopped. */
async function sideBySide(
  runner: Runner,
  before: Setup,
  after: Setup,
  trials: number,
  { side, full }: StudyOptions,
): Promise<Confirmed | undefined> {
  const [own, coached] = await playPaired(runner, before, [after], { from: 0, to: trials });
  if (coached?.trials !== trials) return undefined;
  const [baseline, result] = await Promise.all([
    summaryOf(runner, before, own, full),
    summaryOf(runner, after, coached, full),
  ]);
  const pairs = scorePairs(coached, side, before.scenario);
  const gain = differenceOf(pairs, scoreInterval(pairs), []);
  return { own: scoreOf(baseline, side), coached: scoreOf(result, side), gain, baseline, result };
}
