import { GameFault } from '../../engine/faults.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { type Scenario, trialsOf } from '../../engine/scenario.js';
import { check } from '../../scenario/check.js';
import { type Edit, editsBetween } from '../../scenario/edits.js';
import type { Problem } from '../../scenario/mapping.js';
import type { Overrides } from '../../scenario/overrides.js';
import { ABILITY_LIST } from './controls.js';

/** What is in the controls that have been changed, by path, with the latest last. */
export type Typed = Record<string, string>;

export interface Draft {
  /** Present only if there are no problems. */
  scenario?: Scenario;
  problems: Problem[];
}

/** Checks what was typed just as `--set` would be checked. */
export function draftOf(ruleset: Ruleset, original: Scenario, typed: Typed): Draft {
  try {
    return checkedDraft(ruleset, original, typed);
  } catch (error) {
    if (error instanceof GameFault) return { problems: [{ path: [], message: error.message }] };
    throw error;
  }
}

function checkedDraft(ruleset: Ruleset, original: Scenario, typed: Typed): Draft {
  const values = Object.entries(typed).map(([path, text]) => [
    path,
    ABILITY_LIST.test(path) ? text.split(',').flatMap((id) => id.trim() || []) : text,
  ]);
  const { scenario, problems } = check(structuredClone({ ...original }), ruleset, Object.fromEntries(values));
  if (!scenario || 'trials' in typed) return { scenario, problems };
  // A change to a slow policy brings that policy's smaller number of trials.
  const usualTrials = (each: Scenario): number => trialsOf({ ...each, trials: undefined });
  if (usualTrials(scenario) < usualTrials(original))
    scenario.trials = Math.min(trialsOf(original), usualTrials(scenario));
  return { scenario, problems };
}

export function overridesOf(changes: readonly Edit[]): Overrides {
  return Object.fromEntries(changes.map(({ path, to }) => [path.join('.'), to ?? null]));
}

export const isSame = (a: unknown, b: unknown): boolean => editsBetween(a, b).length === 0;
