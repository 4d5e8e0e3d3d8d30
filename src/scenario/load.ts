import { existsSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import type { Ruleset } from '../engine/ruleset.js';
import { isPlugin, pluginsOf, type Setup } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { fold } from '../spelling.js';
import { listed } from '../words.js';
import { check, problemText } from './check.js';
import { Includes, readSource, statedRuleset } from './files.js';
import { refusingFaults, rulesetNamed } from './game-file/index.js';
import { isMapping, itemsIn, type Problem, valueAt } from './mapping.js';
import { isOverridden, type Overrides } from './overrides.js';
import { pathFrom } from './paths.js';
import { rulesets } from './rulesets.js';
import { type Remark, remarkText, type Source } from './source.js';
import { INCLUDED, policyPaths } from './vocabulary.js';
import { warningsFor } from './warnings.js';

export interface LoadedScenario extends Setup {
  /** The scenario's file, as it was given. */
  file: string;
  /** That file, its includes, its game's files and its plugins. */
  files: string[];
  /** The overrides that were applied, by full path. */
  set: Overrides;
  warnings: string[];
}

/** Reads and checks a scenario. It runs a ruleset file, but no plugin, and throws one InputError with all that is wrong. */
export function load(file: string, overrides: Overrides = {}): LoadedScenario {
  return refusingFaults(() => read(file, overrides));
}

function read(file: string, overrides: Overrides): LoadedScenario {
  const source = readSource(file);
  const ruleset = rulesetIn(source);
  const includes = new Includes(ruleset);
  const data = includes.tidied(source);
  const definitions = includes.definitions(source, data);
  for (const kind of INCLUDED.filter((key) => isMapping(data[key] ?? {}))) {
    const blocks = [...definitions.values()].filter((definition) => definition.kind === kind);
    if (blocks.length > 0) data[kind] = Object.fromEntries(blocks.map(({ id, block }) => [id, block]));
  }
  const shelved = [...definitions.values()].filter((each) => each.kind === 'abilities' && each.source !== source);
  if (shelved.length > 0) data.shelf = [...itemsIn(data.shelf), ...shelved.map(({ id }) => id)];
  data.name ??= parse(file).name;

  const folder = resolve(dirname(file));
  const checked = check(data, ruleset, overrides);
  const { scenario, set, problems } = checked;
  problems.push(...missingPlugins(data, folder));

  const located = (found: readonly Problem[], others: readonly Remark[] = []): string[] => {
    const remarks = found
      .filter(({ path }) => !isOverridden(path, set))
      .map((problem) => {
        const [kind, id = ''] = problem.path;
        const origin = definitions.get(`${kind}.${fold(String(id))}`)?.source ?? source;
        return origin.remark(problem.path, problemText(problem), problem.atKey);
      });
    return [
      ...inFileOrder([...others, ...remarks]),
      ...found.filter(({ path }) => isOverridden(path, set)).map((problem) => `--set ${problemText(problem)}`),
    ];
  };

  const errors = located(problems, includes.errors);
  if (!scenario || errors.length > 0) throw new InputError(errors.join('\n'));
  delete (scenario as { include?: unknown }).include;
  const game = ruleset.code?.modules.map((module) => module.file) ?? [];
  const files = [file, ...includes.files, ...game, ...pluginsOf(scenario).map((plugin) => pathFrom(folder, plugin))];
  return { ruleset, scenario, folder, file, files, set, warnings: located(warningsFor(ruleset, scenario, checked)) };
}

function rulesetIn(source: Source): Ruleset {
  if (!source.readable) throw new InputError(inFileOrder(source.errors).join('\n'));
  const refusal = (message: string): InputError =>
    new InputError(inFileOrder([...source.errors, source.remark(['ruleset'], message)]).join('\n'));
  const stated = statedRuleset(source);
  const choices = [...Object.keys(rulesets), './my-game.ts'].map((each) => `"ruleset: ${each}"`);
  if (!stated) throw refusal(`"ruleset" is missing. A scenario starts with ${listed(choices, 'or')}`);
  try {
    return rulesetNamed(stated, dirname(source.file));
  } catch (error) {
    // A game's fault has its place in the game's file.
    throw error instanceof InputError && !error.cause ? refusal(error.message) : error;
  }
}

export function missingPlugins(data: { sides?: unknown }, folder: string): Problem[] {
  return policyPaths(data).flatMap((path) => {
    const policy = valueAt(data, path);
    if (!isPlugin(policy) || existsSync(pathFrom(folder, policy))) return [];
    return [
      {
        path,
        message: `there is no plugin at ${pathFrom(folder, policy)}. Its path starts from the scenario's folder`,
      },
    ];
  });
}

function inFileOrder(remarks: readonly Remark[]): string[] {
  const sorted = remarks.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column);
  return [...new Set(sorted.map(remarkText))];
}
