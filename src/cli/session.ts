// What every command that plays fights has around it: workers, progress, Ctrl-C and somewhere to put the answer.

import { RunError } from '../errors.js';
import { withPackages } from '../queue/packages.js';
import type { SenderListeners } from '../queue/sender.js';
import type { Rows } from '../report/csv.js';
import type { Page } from '../report/page.js';
import type { Executor } from '../runner/executor.js';
import { Runner } from '../runner/runner.js';
import type { needSides } from '../scenario/catalogue.js';
import type { LoadedScenario } from '../scenario/load.js';
import { loadAll } from './input.js';
import { INTERRUPTED, type PlayArguments } from './options.js';
import { Output, reportName } from './output.js';
import { Progress } from './progress.js';
import { remark, warn } from './terminal.js';
import { threadsFor } from './threads.js';

async function executorFor(args: PlayArguments, listeners: SenderListeners): Promise<Executor> {
  if (!args.queue) return threadsFor(args);
  const { Sender } = await withPackages(import('../queue/sender.js'));
  return Sender.open(args.queue, { workers: args.workers, pluginTimeout: args['plugin-timeout'], ...listeners });
}

/** Ctrl-C or a breakdown of the queue stops play, and `work` reports what was finished. A breakdown is then thrown. */
export async function withRunner(args: PlayArguments, work: (runner: Runner) => Promise<void>): Promise<void> {
  const progress = new Progress();
  const onWarning = (message: string): void => {
    progress.clear();
    warn(message);
  };
  const stop = new AbortController();
  const halt = (breakdown?: RunError): void => {
    progress.clear();
    stop.abort(breakdown);
  };
  const brokeDown = (): boolean => stop.signal.reason instanceof RunError;
  const executor = await executorFor(args, { onWarning, onBreakdown: halt });
  let interruptedAt = Number.POSITIVE_INFINITY;
  const interrupt = (): void => {
    // npm passes on a Ctrl-C that the terminal has already delivered, so only a later one means "quit now".
    if (performance.now() - interruptedAt > 500) process.exit(INTERRUPTED);
    interruptedAt = Math.min(interruptedAt, performance.now());
    halt();
  };
  process.on('SIGINT', interrupt);
  try {
    await work(
      new Runner(executor, {
        signal: stop.signal,
        onProgress: (done, total) => progress.update(done, total),
        onWarning,
      }),
    );
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
    if (!brokeDown()) remark('Interrupted before there was anything to report.');
  } finally {
    progress.clear();
    await executor.close();
    process.off('SIGINT', interrupt);
    if (stop.signal.aborted && !brokeDown()) process.exitCode = INTERRUPTED;
  }
  if (brokeDown()) throw stop.signal.reason;
}

export interface Answer {
  json: unknown;
  page: Page;
  rows: Rows;
}

/** The whole of a command that asks one question about one scenario. */
export async function answer(
  study: string,
  args: PlayArguments & { scenario: string },
  ask: (runner: Runner, loaded: LoadedScenario) => Promise<Answer>,
  need?: typeof needSides,
): Promise<void> {
  const [loaded] = loadAll([args.scenario], args, need);
  const output = new Output(args, [reportName(loaded, study)], [loaded]);
  await withRunner(args, async (runner) => {
    const { json, page, rows } = await ask(runner, loaded);
    await output.show(page);
    await output.finish(json, rows);
  });
}
