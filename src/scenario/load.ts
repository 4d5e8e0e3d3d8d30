import { dirname, resolve } from 'node:path';
import type { Setup } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { disk } from './disk.js';
import { refusingFaults } from './game-file/index.js';
import type { Overrides } from './overrides.js';
import { noteText, readScenario } from './read.js';

export interface LoadedScenario extends Setup {
  /** The scenario's file, as it was given. */
  file: string;
  /** That file, its includes and sheets, its game's files and its plugins. */
  files: string[];
  /** The overrides that were applied, by full path. */
  set: Overrides;
  warnings: string[];
}

/** Reads a scenario from disk. It runs a ruleset file, but no plugin, and throws one InputError with all that is wrong. */
export function load(file: string, overrides: Overrides = {}): LoadedScenario {
  const { ruleset, scenario, files, set, errors, warnings } = refusingFaults(() => readScenario(disk, file, overrides));
  if (!scenario) throw new InputError(errors.map(noteText).join('\n'));
  return { ruleset, scenario, folder: resolve(dirname(file)), file, files, set, warnings: warnings.map(noteText) };
}
