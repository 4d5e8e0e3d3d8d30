import { GameFault } from '../../engine/faults.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { type Scenario, trialsOf } from '../../engine/scenario.js';
import { check } from '../../scenario/check.js';
import { type Edit, editsBetween } from '../../scenario/edits.js';
import type { Problem } from '../../scenario/mapping.js';
import type { Overrides } from '../../scenario/overrides.js';
import { setOptions } from '../../scenario/set-options.js';
import type { Run } from '../page.js';
import { ABILITY_LIST } from './controls.js';

/** What is in the controls that have been changed, by path, with the latest last. */
export type Typed = Record<string, string>;

const SAMPLING = ['trials', 'seed'];
/** What a scenario says about its own fight. */
export const CLAIMS = ['description', 'expect'] as const;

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
  if (!scenario) return { problems };
  // They were written of the original, and need not be true of this.
  if (isAnotherFight(original, scenario)) for (const key of CLAIMS) delete scenario[key];
  if ('trials' in typed) return { scenario, problems };
  // A change to a slow policy brings that policy's smaller number of trials.
  const usualTrials = (each: Scenario): number => trialsOf({ ...each, trials: undefined });
  if (usualTrials(scenario) < usualTrials(original))
    scenario.trials = Math.min(trialsOf(original), usualTrials(scenario));
  return { scenario, problems };
}

/** What the reader has changed. */
export const changesTo = (original: Scenario, scenario: Scenario): Edit[] =>
  editsBetween(original, scenario).filter(({ path }) => !CLAIMS.some((key) => key === path[0]));

export const isAnotherFight = (original: Scenario, scenario: Scenario): boolean =>
  changesTo(original, scenario).some(({ path }) => !SAMPLING.includes(path[0]));

/** The report's command with the reader's changes, less its trials and seed. */
export function commandOf({ command, result }: Run, scenario: Scenario): string | undefined {
  const edits = editsBetween(result.scenario, scenario).filter(({ path }) => !SAMPLING.includes(path[0]));
  const set: Overrides = Object.fromEntries(edits.map(({ path, to }) => [path.join('.'), to ?? null]));
  return command && `${command} ${setOptions(set)}`.trim();
}

/** All that must follow the report's file for it to play this scenario. */
export function optionsOf(run: Run, scenario: Scenario): string {
  const [edits = ''] = /--set .*/s.exec(commandOf(run, scenario) ?? '') ?? [];
  return `${edits} ${setOptions({ trials: trialsOf(scenario), seed: scenario.seed })}`.trim();
}

export const isSame = (a: unknown, b: unknown): boolean => editsBetween(a, b).length === 0;
