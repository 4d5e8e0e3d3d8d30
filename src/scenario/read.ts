// From a scenario's files to a checked scenario, or to all that is wrong with it. It imports nothing from Node.

import type { Ruleset } from '../engine/ruleset.js';
import { isPlugin, pluginsOf, type Scenario } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { fold } from '../spelling.js';
import { listed } from '../words.js';
import { withShowroom } from './catalogue.js';
import { check, problemText } from './check.js';
import { type Files, readSource } from './files.js';
import { type Definitions, Includes, remarkOn, statedRuleset } from './includes.js';
import { isMapping, itemsIn, type Mapping, type Problem, valueAt } from './mapping.js';
import { isOverridden, type Overrides } from './overrides.js';
import { policyPaths } from './owners.js';
import { rulesets } from './rulesets.js';
import { inFileOrder, type Remark, remarkText, type Source, Unreadable } from './source.js';
import { INCLUDED } from './vocabulary.js';
import { warningsFor } from './warnings.js';

/** A remark on a file, or a problem with an override. */
export type Note = Remark | Problem;

export const noteText = (note: Note): string => ('file' in note ? remarkText(note) : `--set ${problemText(note)}`);

export interface Reading {
  ruleset: Ruleset;
  /** Present only if there are no errors. */
  scenario?: Scenario;
  /** Tidied, with the includes and overrides worked in, and wrong in any way that the files are. */
  data: Mapping;
  definitions: Definitions;
  /** The file, its includes and sheets, its game's files and its plugins. */
  files: string[];
  /** The overrides that were applied, by full path. */
  set: Overrides;
  errors: Note[];
  warnings: Note[];
}

/**
 * It throws only where it can go no further: an `Unreadable` for a file's syntax or ruleset, another InputError for a
 * missing file or the path of an override, and a GameFault for a broken game.
 */
export function readScenario(files: Files, file: string, overrides: Overrides = {}): Reading {
  const source = readSource(files, file);
  const ruleset = rulesetIn(files, source);
  const includes = new Includes(files, ruleset, source);
  const { data, definitions } = includes;
  for (const kind of INCLUDED.filter((key) => isMapping(data[key] ?? {}))) {
    const blocks = [...definitions.values()].filter((definition) => definition.kind === kind);
    if (blocks.length > 0) data[kind] = Object.fromEntries(blocks.map(({ id, block }) => [id, block]));
  }
  const shelved = [...definitions.values()].filter((each) => each.kind === 'abilities' && each.source !== source);
  if (shelved.length > 0) data.shelf = [...itemsIn(data.shelf), ...shelved.map(({ id }) => id)];
  data.name ??= file.replace(/^.*[/\\]/, '').replace(/(?<=.)\.[^.]*$/, '');

  // An override may be of a row that could not be read.
  const checked = check(data, ruleset, includes.unread.size > 0 ? {} : overrides);
  const { set } = checked;
  const isKnockOn = ({ path, message }: Problem): boolean =>
    [...includes.unread].some(
      (kind) => message.startsWith(`unknown ${kind.slice(0, -1)} `) || path.join('.') === `catalogue.${kind}`,
    );
  const problems = [...checked.problems.filter((each) => !isKnockOn(each)), ...missingPlugins(files, file, data)];

  const located = (found: readonly Problem[], others: readonly Remark[]): Note[] => {
    const remarks = found
      .filter(({ path }) => !isOverridden(path, set))
      .map((problem) => {
        const [kind, id = ''] = problem.path;
        return remarkOn(definitions.get(`${kind}.${fold(String(id))}`)?.source ?? source, problem);
      });
    return [...inFileOrder([...others, ...remarks]), ...found.filter(({ path }) => isOverridden(path, set))];
  };

  const errors = located(problems, includes.errors);
  const scenario = errors.length === 0 ? checked.scenario : undefined;
  if (scenario) delete (scenario as { include?: unknown }).include;
  const game = ruleset.code?.modules.map((module) => module.file) ?? [];
  const plugins = (scenario ? pluginsOf(withShowroom(scenario)) : []).map((plugin) => files.beside(file, plugin));
  const warnings = located(scenario ? warningsFor(ruleset, scenario, checked) : [], includes.warnings);
  const involved = [file, ...includes.asked, ...game, ...plugins];
  return { ruleset, scenario, data, definitions, files: involved, set, errors, warnings };
}

function rulesetIn(files: Files, source: Source): Ruleset {
  if (!source.readable) throw new Unreadable(source.errors);
  const refusal = (message: string): InputError =>
    new Unreadable([...source.errors, source.remark(['ruleset'], message)]);
  const stated = statedRuleset(source);
  const choices = [...Object.keys(rulesets), './my-game.ts'].map((each) => `"ruleset: ${each}"`);
  if (!stated) throw refusal(`"ruleset" is missing. A scenario starts with ${listed(choices, 'or')}`);
  try {
    return files.ruleset(source.file, stated);
  } catch (error) {
    // A game's fault has its place in the game's file.
    throw error instanceof InputError && !error.cause ? refusal(error.message) : error;
  }
}

export function missingPlugins(files: Files, file: string, data: { sides?: unknown }): Problem[] {
  return policyPaths(data).flatMap((path) => {
    const policy = valueAt(data, path);
    const plugin = isPlugin(policy) && files.beside(file, policy);
    if (!plugin || files.identity(plugin) !== undefined) return [];
    return [{ path, message: `there is no plugin at ${plugin}. Its path starts from the scenario's folder` }];
  });
}
