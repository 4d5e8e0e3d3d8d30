import { dirname } from 'node:path';
import { isPlugin } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { Includes, readSource, statedRuleset } from './files.js';
import { rulesetNamed } from './game-file/index.js';
import { valueAt } from './mapping.js';
import { pathFrom } from './paths.js';
import { policyPaths } from './vocabulary.js';

/** A scenario's file, game, includes and plugins, as far as they can be told even if it has errors or they are missing. */
export function involvedFiles(file: string): string[] {
  const game: string[] = [];
  try {
    const source = readSource(file);
    const includes = new Includes(rulesetNamed(statedRuleset(source) ?? '', dirname(file), game));
    const data = includes.tidied(source);
    includes.definitions(source, data);
    const policies = policyPaths(data).map((path) => valueAt(data, path));
    return [
      file,
      ...game,
      ...includes.files,
      ...policies.filter(isPlugin).map((plugin) => pathFrom(dirname(file), plugin)),
    ];
  } catch (error) {
    if (error instanceof InputError) return [file, ...game];
    throw error;
  }
}
