// What every study is made of: variants of one scenario, checked before any is played, then played on one runner.

import { sidesOf } from '../engine/roster.js';
import { type Scenario, type Setup, trialsOf } from '../engine/scenario.js';
import { merged, noTotals, type Totals } from '../engine/tally.js';
import { InputError } from '../errors.js';
import type { RunStats } from '../results/result.js';
import { outcomesOf, runStatsOf } from '../results/stats.js';
import type { Runner } from '../runner/runner.js';
import { edited } from '../scenario/check.js';
import { editsBetween } from '../scenario/edits.js';
import { valueAt } from '../scenario/mapping.js';
import { isOverridden, type Overrides } from '../scenario/overrides.js';
import { inPlay } from '../scenario/used.js';
import { findWord, suggestion } from '../spelling.js';
import { whole } from '../words.js';
import { type Precision, startingTrials, trialsFor } from './precision.js';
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
  /** Each variant plays as many trials as it needs for this. */
  precision?: Precision;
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

/**
 * Gives each setup's summary, in order. If play is stopped, those at the end that had finished no stage of their trials
 * are left out. If that is all of them, the signal's reason is thrown.
 */
export async function playEach<T>(
  runner: Runner,
  setups: readonly Setup[],
  precision: Precision | undefined,
  summarise: (setup: Setup, totals: Totals) => T | Promise<T>,
): Promise<{ results: T[]; partial: boolean }> {
  const summaries: Promise<T>[] = [];
  // Totals are dropped as each is finished, since there may be thousands.
  const open = new Set(
    setups.map((setup, place) => ({
      setup,
      place,
      totals: noTotals(),
      to: precision ? startingTrials(precision) : trialsOf(setup.scenario),
    })),
  );
  const finish = (each: { setup: Setup; place: number; totals: Totals }): void => {
    // Not awaited here: its stories queue behind the next batches, and the workers would run dry.
    summaries[each.place] = Promise.resolve(summarise(each.setup, each.totals));
    summaries[each.place].catch(() => {});
    each.totals = noTotals();
  };
  while (open.size > 0 && !runner.stopped) {
    const stage = [...open];
    const work = stage.map(({ setup, totals, to }) => ({ setup, from: totals.trials, to }));
    for await (const { index, totals, partial } of runner.play(work)) {
      if (partial) break;
      const each = stage[index];
      each.totals = merged(each.totals, totals);
      if (precision) each.to = trialsFor(precision, outcomesOf(each.setup.scenario, each.totals), runner);
      if (each.to === each.totals.trials && open.delete(each)) finish(each);
    }
  }
  for (const each of open) if (each.totals.trials > 0) finish(each);
  if (summaries.length === 0) runner.options.signal?.throwIfAborted();
  return { results: await Promise.all(summaries), partial: open.size > 0 };
}

export async function playVariants(
  runner: Runner,
  variants: readonly Variant[],
  { side, full, precision }: StudyOptions,
): Promise<Variants> {
  checkSize(variants.length);
  const setups = variants.map(({ setup }) => setup);
  const { results, partial } = await playEach(runner, setups, precision, (setup, totals) =>
    summaryOf(runner, setup, totals, full),
  );
  return { format: 1, partial, side, variants: results.map((result, index) => ({ set: variants[index].set, result })) };
}
