import { runPage, runRows } from '../../report/run.js';
import type { RunResult } from '../../results/result.js';
import { runScenario } from '../../studies/run.js';
import { commandLine, loadAll } from '../input.js';
import type { PlayArguments } from '../options.js';
import { Output, reportName } from '../output.js';
import { withRunner } from '../session.js';

export async function run(args: PlayArguments & { scenarios: string[]; precision?: number }): Promise<void> {
  const all = loadAll(args.scenarios, args);
  const output = new Output(
    args,
    all.map((loaded) => reportName(loaded)),
    all,
  );
  const precision = args.precision ? { points: args.precision, mostTrials: args.trials } : undefined;
  await withRunner(args, async (runner) => {
    const runs: RunResult[] = [];
    for (const [index, loaded] of all.entries()) {
      try {
        runs.push(await runScenario(runner, loaded, precision));
      } catch (error) {
        // Ctrl-C between two scenarios keeps those that are finished.
        if (runner.stopped && index > 0) break;
        throw error;
      }
      await output.show(runPage(runs[index], commandLine('run', loaded, undefined)), index);
    }
    await output.finish(
      all.length === 1 ? runs[0] : { format: 1, partial: runner.stopped, runs },
      runs.flatMap(runRows),
    );
  });
}
