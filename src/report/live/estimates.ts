import { type Setup, trialsOf } from '../../engine/scenario.js';
import { merged, noTotals } from '../../engine/tally.js';
import type { RunResult } from '../../results/result.js';
import type { Executor } from '../../runner/executor.js';
import { Runner } from '../../runner/runner.js';
import type { Answer } from '../../runner/tasks.js';
import { resultOf, withSecondLook } from '../../studies/run.js';

/** The first estimate waits for this many trials, or for this much play if fights are slow. */
const FIRST_TRIALS = 400;
const FIRST_MILLIS = 40;
/** The odds from fewer fights than this jump about, so they are shown only if fights are very slow. */
const HANDFUL = 30;
const HANDFUL_MILLIS = 400;
/** The next change waits for the batch in hand. */
const BATCH_MILLIS = 35;
const LONGEST_STAGE_MILLIS = 1000;
const MOST_GROWTH = 20;

export interface Estimate {
  result: RunResult;
  /** It is the command line's. */
  isFinal: boolean;
}

/** Ever sharper results. Once the signal aborts, it throws. */
export async function* estimates(executor: Executor, setup: Setup, signal: AbortSignal): AsyncGenerator<Estimate> {
  // Stages are paced by the time spent on fights, which a wait for a busy worker does not lengthen.
  let millis = 0;
  const timed: Executor = {
    slots: executor.slots,
    // Every task is withdrawn with the signal, even the stories that a stopped run would go on to tell.
    run(task, request, own = signal) {
      const answer = executor.run(task, request, own);
      const count = (done: unknown): void => {
        if (task === 'batch') millis += (done as Answer<'batch'>).millis / executor.slots;
      };
      answer.then(count, () => {});
      return answer;
    },
    close: async () => {},
  };
  const runner = new Runner(timed, { signal, batchMillis: BATCH_MILLIS });
  const trials = trialsOf(setup.scenario);
  let [totals, size] = [noTotals(), executor.slots];

  while (totals.trials < trials) {
    const stage = { setup, from: totals.trials, to: Math.min(trials, totals.trials + size) };
    for await (const played of runner.play([stage])) totals = merged(totals, played.totals);
    signal.throwIfAborted();
    const patience = totals.trials < HANDFUL ? HANDFUL_MILLIS : FIRST_MILLIS;
    if (totals.trials >= Math.min(trials, FIRST_TRIALS) || millis > patience) {
      const result = await resultOf(runner, setup, totals);
      yield { result, isFinal: false };
      if (totals.trials === trials) yield { result: await withSecondLook(runner, setup, result), isFinal: true };
    }
    const stageMillis = Math.min(LONGEST_STAGE_MILLIS, Math.max(FIRST_MILLIS, 3 * millis));
    size = Math.ceil(totals.trials * Math.min(MOST_GROWTH, stageMillis / millis));
  }
}
