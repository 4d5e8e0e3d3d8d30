// Reads a scenario from the files that the page holds, with the command line's own loader.

import type { GameCode, Ruleset } from '../engine/ruleset.js';
import { isPath, isPlugin, type Setup } from '../engine/scenario.js';
import { InputError, messageOf } from '../errors.js';
import type { Bundle, Held } from '../report/live/code.js';
import { fromBase64 } from '../report/live/packing.js';
import { pageHost } from '../report/live/workers.js';
import { rulesetSent } from '../runner/sent.js';
import { hasSides } from '../scenario/catalogue.js';
import type { Files } from '../scenario/files.js';
import { valueAt } from '../scenario/mapping.js';
import { type Reading, readScenario } from '../scenario/read.js';
import { builtInNamed } from '../scenario/rulesets.js';
import { type Remark, Unreadable } from '../scenario/source.js';
import type { Game } from './kit.js';

export interface Outcome {
  /** It is missing if the text is too broken to mean anything, or if its game is unknown. */
  reading?: Reading;
  errors: Remark[];
  warnings: Remark[];
}

export function read(bundle: Bundle, games: readonly Game[]): Outcome {
  try {
    const reading = readScenario(filesIn(bundle, games), bundle.main);
    // With no overrides, every note has its place in a file.
    const errors = (reading.errors as Remark[]).map((error) => {
      const policy = error.path?.at(-1) === 'policy' && valueAt(reading.data, error.path);
      return isPlugin(policy) ? { ...error, message: pluginRefusal(policy) } : error;
    });
    return { reading, errors, warnings: reading.warnings as Remark[] };
  } catch (error) {
    if (error instanceof Unreadable) return { errors: [...error.remarks], warnings: [] };
    // Whatever it is, the text must stay open to be mended.
    return { errors: [{ file: bundle.main, line: 1, column: 1, message: messageOf(error) }], warnings: [] };
  }
}

const pluginRefusal = (plugin: string): string =>
  `${plugin} is a plugin, and the workbench never runs a program. Choose a built-in policy or a priority list, or play this scenario with "chaselab run"`;

export const baseName = (path: string): string => path.replace(/^.*[/\\]/, '');

/** A dropped file has a name and no folder, so a path that leads nowhere means the one file of that name. */
export function fileMeant({ main, files }: Bundle, path: string): string | undefined {
  if (Object.hasOwn(files, path)) return path;
  const namesakes = Object.keys(files).filter((name) => name !== main && baseName(name) === baseName(path));
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

const hashIn = (held?: Held): string | undefined =>
  typeof held === 'object' && 'hash' in held ? held.hash : undefined;

/** The game that a program is, by its hash and those of the files that it imports. Its name plays no part. */
export function gameIn({ files }: Bundle, file: string, games: readonly Game[]): GameCode | undefined {
  const hashes = Object.values(files).map(hashIn);
  return games.find(
    ({ code }) =>
      code && code.modules[0].hash === hashIn(files[file]) && code.modules.every(({ hash }) => hashes.includes(hash)),
  )?.code;
}

export function filesIn(bundle: Bundle, games: readonly Game[]): Files {
  const heldAt = (file: string): Held | undefined => valueAt(bundle.files, [file]) as Held | undefined;
  const beside = (file: string, typed: string): string => {
    const path = joined([...file.split('/').slice(0, -1), ...typed.split(/[/\\]/)]);
    return fileMeant(bundle, path) ?? path;
  };
  return {
    beside,
    read(file) {
      const held = heldAt(file);
      if (held === undefined) throw new Error('the workbench does not have it. Drop that file on this page too');
      if (typeof held === 'string') return new TextEncoder().encode(held);
      if ('base64' in held) return fromBase64(held.base64);
      throw new Error('it is a program, and the workbench never runs one');
    },
    identity: (file) =>
      heldAt(file) === undefined || (hashIn(heldAt(file)) && !gameIn(bundle, file, games)) ? undefined : file,
    ruleset(from, typed): Ruleset {
      if (!isPath(typed)) return builtInNamed(typed);
      const file = beside(from, typed);
      const code = gameIn(bundle, file, games);
      if (!code) throw new InputError(rulesetRefusal(typed, heldAt(file) !== undefined));
      const modules = code.modules.with(0, { ...code.modules[0], file });
      return rulesetSent(typed, { ...code, modules }, pageHost);
    },
  };
}

function rulesetRefusal(typed: string, isHeld: boolean): string {
  const instead =
    'Whoever has that file can make a workbench for its game, with "chaselab workbench" and this scenario';
  return isHeld
    ? `${typed} is not one of this workbench's games, or is another version of one, and the workbench never runs a program that it is handed. ${instead}`
    : `${typed} is a ruleset file, and the workbench does not have it. Drop it on this page: it is not run, but recognised if it is one of the games built in. ${instead}`;
}

function joined(parts: readonly string[]): string {
  const kept: string[] = [];
  for (const part of parts.filter((each) => each !== '' && each !== '.')) {
    if (part === '..' && (kept.at(-1) ?? '..') !== '..') kept.pop();
    else kept.push(part);
  }
  return kept.join('/');
}

/** The names of what a file defines to no effect, since another defines them otherwise. */
export function hiddenIn({ definitions }: Reading, file: string): string[] {
  return [...definitions.values()].flatMap(({ id, block, hides }) =>
    hides?.source.file === file ? String(valueAt(block, ['name']) ?? id) : [],
  );
}

export function setupIn({ reading }: Outcome): Setup | undefined {
  return reading?.scenario && { ruleset: reading.ruleset, scenario: reading.scenario, folder: '' };
}

/** A catalogue may have no sides, and so nothing to play. */
export const withFight = (setup?: Setup): Setup | undefined => (setup && hasSides(setup.scenario) ? setup : undefined);
