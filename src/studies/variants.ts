// What every study is made of: variants of one scenario, checked before any is played, then played on one runner.

import { sidesOf } from '../engine/roster.js';
import { type Scenario, type Setup, trialsOf } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import { InputError } from '../errors.js';
import type { RunStats } from '../results/result.js';
import { runStatsOf } from '../results/stats.js';
import type { Runner } from '../runner/runner.js';
import { edited } from '../scenario/check.js';
import { editsBetween } from '../scenario/edits.js';
import { valueAt } from '../scenario/mapping.js';
import { isOverridden, type Overrides } from '../scenario/overrides.js';
import { inPlay } from '../scenario/used.js';
import { findWord, suggestion } from '../spelling.js';
import { whole } from '../words.js';
import { resultOf } from './run.js';

export const MOST_VARIANTS = 10_000;

export interface Variant {
  /** How it differs from the scenario as given, by full path. */
  set: Overrides;
  setup: Setup;
}

export interface StudyOptions {
  /** The side whose win rate is meant. */
  side: string;
  /** Each result is all that `run --json` prints. Otherwise it is the figures alone, which cost far less. */
  full?: boolean;
}

/** What the JSON of every study starts with. */
export interface Study {
  format: 1;
  /** Play was interrupted, so only the variants that were finished are here. */
  partial: boolean;
  side: string;
}

export interface Variants extends Study {
  variants: { set: Overrides; result: RunStats }[];
}

/** The id of the side that someone means by its id or name. By default it is the first. */
export function sideOf(scenario: Scenario, typed?: string, option = '--side'): string {
  const ids = Object.keys(scenario.sides);
  if (typed === undefined) return ids[0];
  const id = findWord(typed, ids) ?? sidesOf(scenario).find(({ name }) => findWord(typed, [name]))?.id;
  if (id === undefined) throw new InputError(`${option}: unknown side "${typed}". ${suggestion(typed, ids)}`);
  return id;
}

export function checkSize(variants: number): void {
  if (variants > MOST_VARIANTS)
    throw new InputError(`that makes ${whole(variants)} variants: the limit is ${whole(MOST_VARIANTS)} in a study`);
}

/** Says which option was at fault, if the input is. */
export function forOption<T>(option: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${option}: ${error.message}`) : error;
  }
}

/** It throws if the edits make the scenario invalid. */
export function variantOf({ ruleset, scenario: original, folder }: Setup, edits: Overrides): Variant {
  const { scenario, set } = edited(ruleset, original, edits);
  // Words are given back as the scenario spells them: 3d6, not 3D6.
  for (const [full, value] of Object.entries(set)) {
    if (typeof value !== 'string') continue;
    const path = full.split('.');
    const block = path.slice(0, -1);
    // Unless the word says more than its own key holds, as 16D(AV) does.
    const changes = editsBetween(valueAt(original, block), valueAt(scenario, block), block);
    if (changes.every((change) => isOverridden(change.path, set))) set[full] = valueAt(scenario, path) ?? value;
  }
  return { set, setup: { ruleset, scenario: inPlay(scenario), folder } };
}

/** For edits that the study thought of itself, which may run into a limit. */
export function variantIfValid(base: Setup, edits: Overrides): Variant | undefined {
  try {
    return variantOf(base, edits);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export async function summaryOf(runner: Runner, setup: Setup, totals: Totals, full = false): Promise<RunStats> {
  return full ? resultOf(runner, setup, totals) : runStatsOf(setup.ruleset, setup.scenario, totals);
}

/** If play is stopped before any variant is finished, the signal's reason is thrown. */
export async function playVariants(
  runner: Runner,
  variants: readonly Variant[],
  { side, full }: StudyOptions,
): Promise<Variants> {
  checkSize(variants.length);
  const work = variants.map(({ setup }) => ({ setup, from: 0, to: trialsOf(setup.scenario) }));
  const summaries: Promise<RunStats>[] = [];
  for await (const { index, totals, partial } of runner.play(work)) {
    if (partial) break;
    // Not awaited here: its stories queue behind the next batches, and the workers would run dry.
    summaries.push(summaryOf(runner, variants[index].setup, totals, full));
    summaries[index].catch(() => {});
  }
  if (summaries.length === 0) runner.options.signal?.throwIfAborted();
  const results = await Promise.all(summaries);
  return {
    format: 1,
    partial: results.length < variants.length,
    side,
    variants: results.map((result, index) => ({ set: variants[index].set, result })),
  };
}
