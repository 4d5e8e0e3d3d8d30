// Where a scenario's files come from. The loader asks for them here, and so runs wherever they can be had.

import type { Ruleset } from '../engine/ruleset.js';
import { InputError, messageOf } from '../errors.js';
import { Source, Unreadable } from './source.js';

export const MAX_BYTES = 1024 * 1024;
export const TOO_LARGE = 'it is over the limit of 1 MB per file';

/** The disk, or what was dropped on a page. */
export interface Files {
  /** It throws an Error that gives the reason. */
  read(file: string): Uint8Array;
  /** The file that a path means, where it is typed in another. */
  beside(file: string, typed: string): string;
  /** The same for every path to one file, and undefined if it is not there. */
  identity(file: string): string | undefined;
  /** What a file means by its `ruleset`. It throws an InputError. */
  ruleset(file: string, typed: string): Ruleset;
}

export function bytesOf(files: Files, file: string): Uint8Array {
  try {
    const bytes = files.read(file);
    if (bytes.length > MAX_BYTES) throw new Error(TOO_LARGE);
    return bytes;
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${messageOf(error)}`);
  }
}

export function textOf(files: Files, file: string, advice = 'Save the file again with the UTF-8 encoding'): string {
  const bytes = bytesOf(files, file);
  const text = utf8(bytes);
  if (text !== undefined && !text.includes('\0')) return text;
  const [sound] = new TextDecoder().decode(bytes).split(/[\uFFFD\0]/, 1);
  const lines = sound.split('\n');
  const message = `this is not UTF-8 text. ${advice}`;
  throw new Unreadable([{ file, line: lines.length, column: lines[lines.length - 1].length + 1, message }]);
}

export function utf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export const readSource = (files: Files, file: string): Source => new Source(file, textOf(files, file));
