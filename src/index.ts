// The public library. Whatever is exported here is promised for good, so it is kept small.

import { isCampaign } from './engine/campaign/encounters.js';
import type * as engine from './engine/scenario.js';
import { InputError } from './errors.js';
import { html } from './report/html.js';
import { runPage } from './report/run.js';
import type { CampaignResult } from './results/campaign/result.js';
import type * as results from './results/result.js';
import { Runner } from './runner/runner.js';
import { Threads } from './runner/threads.js';
import { needSides } from './scenario/catalogue.js';
import { edited } from './scenario/check.js';
import { rulesetNamed } from './scenario/game-file/index.js';
import { load } from './scenario/load.js';
import { rulesets } from './scenario/rulesets.js';
import { runScenario } from './studies/run.js';

export { InputError, RunError } from './errors.js';
export type { AbilityView, CharacterView, Choice, Policy, PolicyOption, UnitView, View } from './game/plugin.js';
export type { CampaignResult } from './results/campaign/result.js';

// A goal is typed as in the first release, though it may be `escape-all`: a third word would stop programs from compiling.
type Side = Omit<engine.Side, 'goal'> & { goal: 'defeat' | 'escape' };
type Scenario = Omit<engine.Scenario, 'sides'> & { sides: Record<string, Side> };

export interface RunResult<D = unknown> extends Omit<results.RunResult<D>, 'scenario'> {
  /** What was played, with every include and override applied. It is a valid scenario file. */
  scenario: Scenario;
}

export interface LoadedScenario {
  /** The checked scenario, with the file's own keys. */
  readonly scenario: Scenario;
  /** The folder that the paths of its ruleset file and plugins start from. */
  readonly folder: string;
  readonly warnings: readonly string[];
}

export interface RunOptions {
  trials?: number;
  seed?: number;
  /** Play until win rates are known to ± this many percentage points. `trials` is then a limit. */
  precision?: number;
  /** The machine's cores by default. It never changes a result. */
  workers?: number;
  /** How many seconds a plugin may take over one decision. The default is 10. */
  pluginTimeout?: number;
  /** Aborting it gives a partial result, or rejects with its reason if no trial was finished. */
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
  onWarning?: (message: string) => void;
}

/** Reads and checks a scenario file. It runs a ruleset file, but no plugin. `set` maps paths to values, as `--set` does. */
export async function loadScenario(
  file: string,
  options: { set?: Record<string, unknown> } = {},
): Promise<LoadedScenario> {
  const { scenario, folder, warnings } = load(file, options.set);
  return { scenario: scenario as Scenario, folder, warnings };
}

/** Plays a scenario on worker threads. The result is what `chaselab run --json` prints. */
export async function run(loaded: LoadedScenario, options: RunOptions = {}): Promise<RunResult> {
  if (isCampaign(scenarioIn(loaded, 'run')))
    throw new InputError('this scenario is a campaign: play it with runCampaign');
  return (await play(loaded, options)) as RunResult;
}

/** The same, for a scenario with `encounters`. */
export async function runCampaign(loaded: LoadedScenario, options: RunOptions = {}): Promise<CampaignResult> {
  if (!isCampaign(scenarioIn(loaded, 'runCampaign')))
    throw new InputError('this scenario has no encounters, so it is no campaign: play it with run');
  return (await play(loaded, options)) as CampaignResult;
}

function scenarioIn(loaded: LoadedScenario, caller: string): Scenario {
  if (!loaded?.scenario) throw new InputError(`${caller} needs the scenario that "await loadScenario(file)" gives`);
  return loaded.scenario;
}

async function play(loaded: LoadedScenario, options: RunOptions): Promise<results.RunResult> {
  const { trials, seed, precision, workers = 1, pluginTimeout = 1 } = options;
  if (!(Number.isInteger(workers) && workers >= 1 && workers <= 256))
    throw new InputError(`workers must be a whole number from 1 to 256, not ${workers}`);
  if (!(pluginTimeout > 0)) throw new InputError(`pluginTimeout must be above 0, not ${pluginTimeout}`);
  if (precision !== undefined && !(precision > 0)) throw new InputError(`precision must be above 0, not ${precision}`);
  needSides(loaded.scenario);
  const ruleset = rulesetNamed(loaded.scenario.ruleset, loaded.folder);
  const { scenario } = edited(ruleset, loaded.scenario, {
    ...(trials !== undefined && { trials }),
    ...(seed !== undefined && { seed }),
  });

  const threads = new Threads(options);
  try {
    const setup = { ruleset, scenario, folder: loaded.folder };
    return await runScenario(
      new Runner(threads, options),
      setup,
      precision ? { points: precision, mostTrials: trials } : undefined,
    );
  } finally {
    await threads.close();
  }
}

/** The HTML report of a result, whether fresh or read back from saved JSON. */
export function renderReport(result: RunResult | CampaignResult): string {
  if (result?.format !== 1 || !result.scenario || !result.rounds)
    throw new InputError('this is not the result of a run in a format that this version of chaselab knows');
  return html(
    runPage(Object.hasOwn(rulesets, result.scenario.ruleset) ? rulesets[result.scenario.ruleset] : null, result),
  );
}
