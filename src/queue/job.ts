// A batch as it travels, and the checks that it passes before a worker plays it.

import { z } from 'zod';
import { isPath, PROGRAM_ENDING, pluginsOf, type Setup } from '../engine/scenario.js';
import { RunError } from '../errors.js';
import { widthOf } from '../runner/ends.js';
import type { Answer, Batch } from '../runner/tasks.js';
import type { PlacedSetup } from '../runner/worker.js';
import { check, problemText } from '../scenario/check.js';
import type { Problem } from '../scenario/mapping.js';
import { pathFrom } from '../scenario/paths.js';
import { rulesets } from '../scenario/rulesets.js';
import { shapeOf } from '../scenario/shape.js';
import { tidy } from '../scenario/tidy.js';
import { LIMITS } from '../scenario/values.js';
import { BUILD, wasReinstalled } from './build.js';
import type { PluginFolder } from './plugins.js';

/** `failure` is a message for the user. With neither, the job was dropped because nobody wanted it any more. */
export interface Outcome {
  answer?: Answer<'batch'>;
  failure?: string;
  /** The failure is the worker's: it would not take the job. */
  refused?: boolean;
}

const sentSetup = z.strictObject({
  scenario: z.looseObject({
    ruleset: z.union([z.enum(Object.keys(rulesets)), z.string().max(1000).regex(PROGRAM_ENDING)]),
  }),
  /** Content hashes of its plugins and ruleset file, by the path that the scenario gives. */
  plugins: z.record(z.string().max(1000), z.hash('sha256')),
});

const sentEnds = z.strictObject({
  layout: z.strictObject({
    sides: z.array(z.string()).max(LIMITS.sides),
    units: z
      .array(
        z.strictObject({ id: z.string(), side: z.int(), count: z.int(), crew: z.array(z.string()).max(LIMITS.crew) }),
      )
      .max(LIMITS.units),
  }),
  rows: z.array(z.int32()),
});

const word = z.string().max(1000);
const sentEntry = z
  .strictObject({ do: word, if: word, target: word, weapon: word, victim: word })
  .partial()
  .required({ do: true });
const sentPolicy = z.union([z.null(), word, z.strictObject({ priority: z.array(z.union([word, sentEntry])) })]);
const sentContest = z.strictObject({ side: word, policies: z.array(sentPolicy).min(1).max(100) });

// Typed so that a batch cannot gain a field that workers would refuse.
const batchFields = {
  setup: sentSetup,
  record: z.boolean().optional(),
  baseline: sentEnds.optional(),
  contest: sentContest.optional(),
  fresh: z.boolean().optional(),
  from: z.int().min(0),
  to: z.int(),
} satisfies Record<keyof Batch, z.ZodType>;

const sentJob = z.strictObject({
  build: z.string(),
  pluginTimeout: z.number().positive().optional(),
  batch: z
    .strictObject(batchFields)
    .refine(({ from, to }) => from < to && to - from <= LIMITS.trials, 'the range of trials is empty or too long')
    .refine(
      ({ from, to, baseline }) => !baseline || baseline.rows.length === (to - from) * widthOf(baseline.layout),
      "the baseline's rows do not match the range of trials",
    )
    .refine(
      ({ setup, contest }) => !contest || Object.hasOwn(setup.scenario.sides ?? {}, contest.side),
      'the policies are for no side',
    ),
});

export function packed(batch: Batch, hashOf: (file: string) => string, pluginTimeout?: number): object {
  const sent = ({ scenario, folder }: Setup): object => {
    const paths = [...[scenario.ruleset].filter(isPath), ...pluginsOf(scenario)];
    return { scenario, plugins: Object.fromEntries(paths.map((path) => [path, hashOf(pathFrom(folder, path))])) };
  };
  const { setup, baseline } = batch;
  return {
    build: BUILD,
    pluginTimeout,
    batch: { ...batch, setup: sent(setup), baseline: baseline && { ...baseline, rows: Array.from(baseline.rows) } },
  };
}

/** Throws the reason for refusing a job, if there is one. */
export function unpacked(task: string, data: unknown, folder: PluginFolder): { batch: Batch; pluginTimeout?: number } {
  // First, because another version's jobs may have another form.
  const build = (data as { build?: unknown } | null)?.build;
  if (typeof build === 'string' && build !== BUILD)
    throw new RunError(`it is from chaselab ${build}, and the worker runs ${BUILD}. Install the same version on both.`);
  if (wasReinstalled()) throw new RunError('chaselab has been reinstalled under the worker. Start the worker again.');
  if (task !== 'batch') throw new RunError(`a worker plays only batches of fights, and this is "${task}".`);
  const { data: job, error } = sentJob.safeParse(data);
  if (!job) throw invalid(error.issues as Problem[]);
  const batch = { ...job.batch, setup: placed(job.batch.setup, folder) };
  return { batch, pluginTimeout: job.pluginTimeout };
}

function placed({ scenario: data, plugins }: z.infer<typeof sentSetup>, folder: PluginFolder): PlacedSetup {
  const ruleset = isPath(data.ruleset) ? folder.ruleset(data.ruleset, plugins[data.ruleset]) : rulesets[data.ruleset];
  const problems: Problem[] = [];
  // Only for what it finds wrong with keys and ids.
  tidy(data, shapeOf(ruleset), [], problems);
  if (problems.length > 0) throw invalid(problems);
  const { scenario, problems: faults } = check(data, ruleset);
  if (!scenario) throw invalid(faults);
  const pluginFiles = new Map(pluginsOf(scenario).map((plugin) => [plugin, folder.find(plugin, plugins[plugin])]));
  return { ruleset, scenario, folder: '', pluginFiles };
}

function invalid(problems: readonly Problem[]): RunError {
  return new RunError(`it is not valid. ${problems.slice(0, 3).map(problemText).join('; ')}`);
}
