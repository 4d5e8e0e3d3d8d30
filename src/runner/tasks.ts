// Everything that a worker can be asked to do. But for their rulesets, requests and answers are plain data.

import { faultOf, guarded } from '../engine/faults.js';
import { Match } from '../engine/match.js';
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
  /** Each of these lists plays every trial in place of a side's policy. The totals are then the contest's alone. */
  contest?: Contest;
}

/** `millis` is the time spent on the fights alone. It sizes later batches and is never part of a result. */
async function batch(
  { setup, from, to, record, baseline, contest }: Batch,
  load: PluginLoader,
): Promise<{ totals: Totals; millis: number; recorded?: number[] }> {
  const { ruleset, scenario } = setup;
  const plugins = await load(setup);
  if (contest) {
    const begun = performance.now();
    return { totals: playContest(setup, contest, [from, to], plugins), millis: performance.now() - begun };
  }
  const tally = new Tally();
  const table = new Table(ruleset, scenario);
  const scoreboard = new Scoreboard(table, tally);
  const match = new Match(table, (seat) => playerFor(seat, plugins), scoreboard);
  const layout = layoutOf(scenario);
  const lastRow = rowReader(match, layout);
  const pair = baseline && pairing(baseline, layout, tally);
  const recorded: number[] | undefined = record ? [] : undefined;
  const started = performance.now();
  const playAll = (): void => {
    for (let trial = from; trial < to; trial++) {
      match.play(trial);
      if (recorded) for (const value of lastRow()) recorded.push(value);
      pair?.(lastRow(), trial - from);
    }
  };
  guarded(ruleset, playAll, () => `in trial ${match.trial}`);
  const millis = performance.now() - started;
  return { totals: scoreboard.totals(), millis, recorded };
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
