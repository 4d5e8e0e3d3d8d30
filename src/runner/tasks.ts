// Everything that a worker can be asked to do. But for their rulesets, requests and answers are plain data.

import { isCampaign } from '../engine/campaign/encounters.js';
import { LoggedCampaign } from '../engine/campaign/logbook.js';
import { faultOf, guarded } from '../engine/faults.js';
import { Match, type Play } from '../engine/match.js';
import type { Player, Seat } from '../engine/player.js';
import type { Setup } from '../engine/scenario.js';
import { Scoreboard } from '../engine/scoreboard.js';
import { Table } from '../engine/table.js';
import { Tally, type Totals } from '../engine/tally.js';
import type { PluginLoader } from '../policies/plugin.js';
import { probe } from '../policies/probe.js';
import { playerFor } from '../policies/seating.js';
import { solve, solveBest } from '../solver/solve.js';
import { audit } from './audit.js';
import { type Contest, playContest } from './contest.js';
import { type Ends, layoutOf, rowReader } from './ends.js';
import { playFresh } from './fresh.js';
import { pairing } from './pairs.js';
import { replay } from './replay.js';

export interface Batch {
  setup: Setup;
  from: number;
  /** The first trial that is not played. */
  to: number;
  /** The answer is to have a row for each fight, of how it ended. */
  record?: boolean;
  /** How another scenario's fights ended, from the same trial on. The totals gain the differences from it. */
  baseline?: Ends;
  /** Each of these policies plays every trial in place of a side's own. The totals are then the contest's alone. */
  contest?: Contest;
  /** Each encounter of the campaign is played alone, with a fresh party. The totals are then its wins alone. */
  fresh?: boolean;
}

/** `millis` is the time spent on the fights alone. It sizes later batches and is never part of a result. */
async function batch(
  { setup, from, to, record, baseline, contest, fresh }: Batch,
  load: PluginLoader,
): Promise<{ totals: Totals; millis: number; recorded?: number[] }> {
  const { ruleset, scenario } = setup;
  const plugins = await load(setup);
  if (contest || fresh) {
    const begun = performance.now();
    const totals = contest ? playContest(setup, contest, [from, to], plugins) : playFresh(setup, [from, to], plugins);
    return { totals, millis: performance.now() - begun };
  }
  const tally = new Tally();
  const { play, totals } = tallied(setup, (seat) => playerFor(seat, plugins), tally);
  const layout = layoutOf(scenario);
  const lastRow = rowReader(play, layout);
  const pair = baseline && pairing(baseline, layout, tally);
  const recorded: number[] | undefined = record ? [] : undefined;
  const started = performance.now();
  const playAll = (): void => {
    for (let trial = from; trial < to; trial++) {
      play.play(trial);
      if (recorded) for (const value of lastRow()) recorded.push(value);
      pair?.(lastRow(), trial - from);
    }
  };
  guarded(ruleset, playAll, () => `in trial ${play.trial}`);
  const millis = performance.now() - started;
  return { totals: totals(), millis, recorded };
}

function tallied(
  { ruleset, scenario }: Setup,
  seat: (seat: Seat) => Player,
  tally: Tally,
): { play: Play; totals(): Totals } {
  if (isCampaign(scenario)) {
    const campaign = new LoggedCampaign(ruleset, scenario, seat, tally);
    return { play: campaign, totals: () => campaign.totals() };
  }
  const table = new Table(ruleset, scenario);
  const scoreboard = new Scoreboard(table, tally);
  return { play: new Match(table, seat, scoreboard), totals: () => scoreboard.totals() };
}

const tasks = { batch, replay, probe, audit, solve, solveBest };

export type Task = keyof typeof tasks;
export type Request<T extends Task> = Parameters<(typeof tasks)[T]>[0];
export type Answer<T extends Task> = Awaited<ReturnType<(typeof tasks)[T]>>;

export async function perform<T extends Task>(task: T, request: Request<T>, load: PluginLoader): Promise<Answer<T>> {
  try {
    return (await tasks[task](request as never, load)) as Answer<T>;
  } catch (error) {
    throw faultOf(request.setup.ruleset, error);
  }
}
