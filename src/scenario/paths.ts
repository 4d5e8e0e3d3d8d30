import { existsSync, mkdirSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../errors.js';

/** A path from a scenario, which may have been typed on Windows. */
export function pathFrom(folder: string, typed: string): string {
  return isAbsolute(typed) ? typed : join(folder, typed.replaceAll('\\', '/'));
}

/** One level at a time, because Node's `recursive` never returns where a folder cannot be made, as under /proc. */
export function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another command may have made it meanwhile.
    if (!existsSync(folder)) throw error;
  }
}

/** Why a file could not be read or written, in the system's words but without its code and call. */
export function reasonFor(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
