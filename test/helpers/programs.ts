import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The program's path. Without it tests are skipped with a message, except under CI, where that is a failure. */
export function optionalProgram(names, purpose) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (found) return found;
  if (process.env.CI) throw new Error(`${names[0]} is not on PATH, and CI may not skip the ${purpose} tests`);
  process.stderr.write(`\nSKIPPED: the ${purpose} tests need ${names[0]} on PATH.\n`);
  return undefined;
}
