// The files that a command writes. None may cost the user a file that they had.

import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { InputError } from '../errors.js';
import { makeFolder, reasonFor } from '../scenario/paths.js';

/** `--csv *.yaml` names a scenario that the command was never told to read, so only its ending can give it away. */
const SCENARIO_OR_PROGRAM = /\.(ya?ml|json|[cm]?[jt]sx?)$/i;

/** Where a path really leads, through any symbolic links. Its folder must exist. */
function placeOf(file: string): string {
  return existsSync(file) ? realpathSync.native(file) : join(realpathSync.native(dirname(file)), basename(file));
}

/** The same for every name of a file, hard links included. Some file systems give no file a number. */
function identityOf(file: string): string {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats?.ino ? `${stats.dev}:${stats.ino}` : placeOf(file);
}

/** Refuses any output that cannot be written, or that would replace an input, another output or the like. */
export function checkOutputs(outputs: readonly string[], inputs: readonly string[]): void {
  const taken = new Set(inputs.map(identityOf));
  for (const file of outputs) {
    try {
      if (/[/\\]$/.test(file) || (existsSync(file) && !statSync(file).isFile()))
        throw new Error('it is a folder or a device, not a file');
      makeFolder(dirname(file));
      if (taken.has(identityOf(file))) throw new Error('this command already reads or writes that file');
      taken.add(identityOf(file));
      checkEnding(file);
      checkWritable(placeOf(file));
    } catch (error) {
      throw new InputError(`cannot write ${file}: ${reasonFor(error)}`);
    }
  }
}

/** Refuses a name for a new file that is taken, if only by a broken link, or that cannot be written. */
export function checkNew(file: string): void {
  try {
    if (!/\.ya?ml$/i.test(file)) throw new Error('give it a name that ends in .yaml');
    makeFolder(dirname(file));
    if (lstatSync(file, { throwIfNoEntry: false })) throw new Error('it exists already. Give the name of a new file');
    checkWritable(placeOf(file));
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${reasonFor(error)}`);
  }
}

function checkEnding(file: string): void {
  const name = [file, placeOf(file)].find((each) => SCENARIO_OR_PROGRAM.test(each));
  if (!name) return;
  throw new Error(
    `${name === file ? 'it' : `it leads to ${name}, which`} ends in ${extname(name)}, like a scenario or program. ` +
      'Give --out a name that ends in .html, and --csv one that ends in .csv',
  );
}

const successorOf = (place: string): string => `${place}.${randomBytes(4).toString('hex')}.tmp`;

function checkWritable(place: string): void {
  if (existsSync(place)) accessSync(place, constants.W_OK);
  // Permissions alone do not tell: the disk may be read-only, or the name too long.
  const trial = successorOf(place);
  writeFileSync(trial, '', { flag: 'wx' });
  rmSync(trial);
}

/**
 * The file is either replaced whole or left as it was. write-file-atomic will not do: on a nearly full disk it takes a
 * short write for success.
 */
export function replaceFile(file: string, text: string): void {
  const place = placeOf(file);
  const successor = successorOf(place);
  const old = statSync(place, { throwIfNoEntry: false });
  try {
    writeFileSync(successor, text, { flag: 'wx', flush: true, mode: old?.mode });
    if (old) takeAfter(old, successor);
    renameSync(successor, place);
  } finally {
    rmSync(successor, { force: true });
  }
}

function takeAfter({ mode, uid, gid }: Stats, successor: string): void {
  try {
    chmodSync(successor, mode);
    chownSync(successor, uid, gid);
  } catch {
    // Only root may give a file away, and some disks have no permissions.
  }
}

/** Refuses a file that exists, and leaves no part of a new one behind. */
export function createFile(file: string, text: string): void {
  makeFolder(dirname(file));
  writeFileSync(file, '', { flag: 'wx' });
  try {
    writeFileSync(file, text);
  } catch (error) {
    rmSync(file);
    throw error;
  }
}
