import { dirname } from 'node:path';
import { isPlugin } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { disk } from './disk.js';
import { readSource } from './files.js';
import { rulesetNamed } from './game-file/index.js';
import { Includes, statedRuleset } from './includes.js';
import { valueAt } from './mapping.js';
import { policyPaths } from './owners.js';

/** A scenario's file, game, includes, sheets and plugins, as far as they can be told even if it has errors or they are missing. */
export function involvedFiles(file: string): string[] {
  const game: string[] = [];
  try {
    const source = readSource(disk, file);
    const { data, asked } = new Includes(disk, rulesetNamed(statedRuleset(source) ?? '', dirname(file), game), source);
    const policies = policyPaths(data).map((path) => valueAt(data, path));
    return [file, ...game, ...asked, ...policies.filter(isPlugin).map((plugin) => disk.beside(file, plugin))];
  } catch (error) {
    if (error instanceof InputError) return [file, ...game];
    throw error;
  }
}
