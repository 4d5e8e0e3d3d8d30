import { merged, noTotals } from '../../engine/tally.js';
import type { RunResult } from '../../results/result.js';
import type { Executor } from '../../runner/executor.js';
import { Runner } from '../../runner/runner.js';
import { type Scenario, trialsOf } from '../../scenario/scenario.js';
import { resultOf } from '../../studies/run.js';

/** The first estimate waits for this many trials, or for this long if fights are slow. */
const FIRST_TRIALS = 400;
const FIRST_MILLIS = 50;
const LONGEST_STAGE_MILLIS = 1000;
const MOST_GROWTH = 20;

/** Ever sharper results, the last of which is the command line's. Once the signal aborts, it throws. */
export async function* estimates(
  executor: Executor,
  scenario: Scenario,
  signal: AbortSignal,
): AsyncGenerator<RunResult> {
  // Every task is withdrawn with the signal, even the stories that a stopped run would go on to tell.
  const withdrawable: Executor = {
    slots: executor.slots,
    run: (task, request, own = signal) => executor.run(task, request, own),
    close: async () => {},
  };
  const runner = new Runner(withdrawable, { signal });
  const setup = { scenario, folder: '' };
  const trials = trialsOf(scenario);
  const started = performance.now();
  let [totals, size] = [noTotals(), 1];

  while (totals.trials < trials) {
    const stageStarted = performance.now();
    for await (const played of runner.play([
      { setup, from: totals.trials, to: Math.min(trials, totals.trials + size) },
    ]))
      totals = merged(totals, played.totals);
    signal.throwIfAborted();

    const now = performance.now();
    const nextMillis = Math.min(LONGEST_STAGE_MILLIS, Math.max(FIRST_MILLIS, 2 * (now - started)));
    size = Math.ceil(size * Math.min(MOST_GROWTH, nextMillis / (now - stageStarted)));
    // Quick fights that were only kept waiting for a worker get a little longer, so as not to show a handful.
    const patience = totals.trials > MOST_GROWTH ** 2 / 4 ? FIRST_MILLIS : 3 * FIRST_MILLIS;
    if (totals.trials >= Math.min(trials, FIRST_TRIALS) || now - started > patience)
      yield await resultOf(runner, setup, totals);
  }
}
