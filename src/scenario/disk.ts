import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Files, MAX_BYTES, TOO_LARGE } from './files.js';
import { rulesetNamed } from './game-file/index.js';
import { pathFrom, reasonFor } from './paths.js';

export const disk: Files = {
  read(file) {
    try {
      const stats = statSync(file);
      if (!stats.isFile()) throw new Error('it is a folder or a device, not a file');
      if (stats.size > MAX_BYTES) throw new Error(TOO_LARGE);
      return readFileSync(file);
    } catch (error) {
      throw new Error(reasonFor(error));
    }
  },
  beside: (file, typed) => pathFrom(dirname(file), typed),
  identity: (file) => (existsSync(file) ? realpathSync(file) : undefined),
  ruleset: (file, typed) => rulesetNamed(typed, dirname(file)),
};
