// From a scenario's word for its ruleset to the ruleset. A ruleset file's schema is its code, so this runs the file.

import { existsSync } from 'node:fs';
import { GameFault, gameFault } from '../../engine/faults.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { isPath, PROGRAM_ENDING } from '../../engine/scenario.js';
import { InputError } from '../../errors.js';
import { pathFrom } from '../paths.js';
import { builtInNamed } from '../rulesets.js';
import { compile } from './compile.js';
import { declarationFaults } from './declarations.js';
import { rulesetFromCode } from './evaluate.js';
import { nodeHost } from './node-host.js';

/** A path starts from `folder`. `files` gains the game's files, as far as they can be told even if it is broken. */
export function rulesetNamed(typed: string, folder = '.', files: string[] = []): Ruleset {
  if (!isPath(typed)) return builtInNamed(typed);
  if (!PROGRAM_ENDING.test(typed))
    throw new InputError(`"${typed}" is not a ruleset file: one ends in .ts, .mts, .js or .mjs`);
  const file = pathFrom(folder, typed);
  if (existsSync(file)) return refusingFaults(() => rulesetInFile(typed, file, files));
  files.push(file);
  throw new InputError(`there is no ruleset file at ${file}`);
}

export function rulesetInFile(id: string, file: string, files?: string[]): Ruleset {
  return rulesetFromCode(id, compile(id, file, files), nodeHost, (game) => {
    const faults = declarationFaults(game).map((cause) => gameFault(id, cause).message);
    if (faults.length > 0) throw new GameFault(faults.join('\n'));
  });
}

/** Before any fight is played, a broken game is bad input like any other. */
export function refusingFaults<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof GameFault ? new InputError(error.message, { cause: error }) : error;
  }
}
