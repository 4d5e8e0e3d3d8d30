import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { isPlugin } from '../../engine/scenario.js';
import { InputError } from '../../errors.js';
import { editsTable, movesBetween, UNPAIRED } from '../../report/moved.js';
import { runPage } from '../../report/run.js';
import { runRows } from '../../report/run-rows.js';
import type { RunResult } from '../../results/result.js';
import { Runner } from '../../runner/runner.js';
import { involvedFiles } from '../../scenario/involved.js';
import { pathFrom } from '../../scenario/paths.js';
import { compareRuns, type Finished } from '../../studies/compare.js';
import { runScenario } from '../../studies/run.js';
import { commandLine, loadAll, overridesIn } from '../input.js';
import { INTERRUPTED, type PlayArguments } from '../options.js';
import { Output, reportName } from '../output.js';
import { withRunner } from '../session.js';
import { say, tableText } from '../terminal.js';

type RunArguments = PlayArguments & { scenarios: string[]; precision?: number; watch?: boolean };

export async function run(args: RunArguments): Promise<void> {
  await (args.watch ? watch(args) : runAll(args));
}

/** `before` holds the scenarios' last results, to say what has moved since. Once `superseded` aborts, no more is shown. */
async function runAll(args: RunArguments, before: Finished[] = [], superseded?: AbortSignal): Promise<Finished[]> {
  const all = loadAll(args.scenarios, args);
  const output = new Output(
    args,
    all.map((loaded) => reportName(loaded)),
    all,
  );
  const precision = args.precision ? { points: args.precision, mostTrials: args.trials } : undefined;
  const runs: RunResult[] = [];
  const finished = (index: number): Finished => ({ ...all[index], result: runs[index] });
  await withRunner(args, async ({ executor, options }) => {
    const signal = AbortSignal.any([options.signal, superseded].filter((each) => each !== undefined));
    const runner = new Runner(executor, { ...options, signal });
    for (const [index, loaded] of all.entries()) {
      try {
        runs.push(await runScenario(runner, loaded, precision));
      } catch (error) {
        // A stop between two scenarios keeps those that are finished.
        if (options.signal?.aborted && index > 0) break;
        throw error;
      }
      superseded?.throwIfAborted();
      await output.show(runPage(loaded.ruleset, runs[index], commandLine('run', loaded, undefined)), index);
      if (before[index]) await sayWhatMoved(runner, before[index], finished(index));
    }
    await output.finish(
      all.length === 1 ? runs[0] : { format: 1, partial: runner.stopped, runs },
      runs.flatMap(runRows),
    );
  });
  return runs.map((_, index) => finished(index));
}

/** Each run has new workers, which is what loads a changed plugin. */
async function watch(args: RunArguments): Promise<void> {
  if (args.json) throw new InputError('--json prints one document, so it cannot go with --watch');
  const missing = args.scenarios.find((file) => !existsSync(file));
  if (missing) throw new InputError(`cannot watch ${missing}: there is no such file`);
  const pluginsSet = Object.values(overridesIn('set', args.set)).filter(isPlugin);
  const files = (): string[] =>
    args.scenarios.flatMap((file) => [
      ...involvedFiles(file),
      ...pluginsSet.map((plugin) => pathFrom(dirname(file), plugin)),
    ]);

  const { onEverySave } = await import('../watch.js');
  let runs: Finished[] = [];
  await onEverySave(files, async (superseded) => {
    runs = await runAll({ ...args, open: args.open && runs.length === 0 }, runs, superseded);
    return process.exitCode !== INTERRUPTED;
  });
}

async function sayWhatMoved(runner: Runner, first: Finished, second: Finished): Promise<void> {
  const [before, after] = [first.result, second.result];
  const edits = editsTable(before, after);
  if (edits.rows.length > 0) say(`\nWhat you changed\n${tableText(edits)}`);
  if (movesBetween(second.ruleset, before, after).rows.length === 0)
    return say('\nNothing moved: the win rates and the means are as they were.');
  const paired = await compareRuns(runner, first, second);
  say(
    `\nWhat moved\n${tableText(movesBetween(second.ruleset, before, after, paired))}${paired ? '' : `\n${UNPAIRED}`}`,
  );
}
