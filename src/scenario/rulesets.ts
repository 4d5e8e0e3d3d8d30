import { type Ruleset, rulesetFrom } from '../engine/ruleset.js';
import { InputError } from '../errors.js';
import * as registry from '../rulesets/registry.js';
import { findWord, suggestion } from '../spelling.js';

/** The built-in ones. Only the edges look a ruleset up: all else is handed it. */
export const rulesets: Readonly<Record<string, Ruleset>> = Object.fromEntries(
  Object.entries(registry).map(([id, game]) => [id, rulesetFrom(id, game)]),
);

export function builtInNamed(typed: string): Ruleset {
  const ids = Object.keys(rulesets);
  const id = findWord(typed, ids);
  if (id) return rulesets[id];
  throw new InputError(`unknown ruleset "${typed}". ${suggestion(typed, ids)}`);
}
