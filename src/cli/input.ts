// From the command line's words to checked scenarios, and back.

import { InputError } from '../errors.js';
import { needSides } from '../scenario/catalogue.js';
import { type LoadedScenario, load } from '../scenario/load.js';
import type { Overrides } from '../scenario/overrides.js';
import { quoted, setOptions } from '../scenario/set-options.js';
import { parseValue } from '../scenario/source.js';
import type { PlayArguments } from './options.js';
import { warn } from './terminal.js';

export function splitAssignment(flag: string, assignment: string): [path: string, value: string] {
  const at = assignment.indexOf('=');
  if (at < 1) throw new InputError(`--${flag} needs PATH=VALUE, such as buggy.count=2, not "${assignment}"`);
  return [assignment.slice(0, at).trim(), assignment.slice(at + 1)];
}

export function overridesIn(flag: string, assignments: readonly string[] = []): Overrides {
  const edits = assignments.map((each) => splitAssignment(flag, each));
  // A path that is given twice takes the later place, so that it still follows any edit of its parent.
  const last = edits.filter(([path], place) => edits.findLastIndex(([other]) => other === path) === place);
  return Object.fromEntries(last.map(([path, value]) => [path, parseValue(value)]));
}

/** Loads every file before anything is played, and reports all their errors together. `need` throws if one is of no use. */
export function loadAll(
  files: readonly string[],
  { set, trials, seed }: PlayArguments,
  need = needSides,
): LoadedScenario[] {
  const overrides = {
    ...overridesIn('set', set),
    ...(trials !== undefined && { trials }),
    ...(seed !== undefined && { seed }),
  };
  const errors: string[] = [];
  const loaded = files.flatMap((file) => {
    try {
      const one = load(file, overrides);
      need(one.scenario, file);
      return [one];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(files.length > 1 && !error.message.includes(file) ? `${file}: ${error.message}` : error.message);
      return [];
    }
  });
  if (errors.length > 0) throw new InputError(errors.join('\n'));
  for (const warning of loaded.flatMap(({ warnings }) => warnings)) warn(warning);
  return loaded;
}

/** The command that does it all again. `own` holds the command's own arguments. */
export function commandLine(
  name: string,
  { file, set, scenario }: LoadedScenario,
  trials: number | undefined,
  own: readonly string[] = [],
): string {
  const { trials: _trials, seed: _seed, ...edits } = set;
  const sampling = trials === undefined ? [] : ['--trials', String(trials), '--seed', String(scenario.seed)];
  return ['chaselab', name, ...[file, ...own, ...sampling].map(quoted), setOptions(edits)].join(' ').trim();
}
