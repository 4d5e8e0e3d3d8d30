import type { Overrides } from './overrides.js';
import { valueText } from './source.js';

/** Double quotes where they are enough, since those work in the Windows shells as well. */
export function quoted(word: string): string {
  if (/^[\p{L}\p{N}_+=.:/@-]+$/u.test(word)) return word;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

/** Edits as they would be typed on the command line. */
export function setOptions(set: Overrides): string {
  return Object.entries(set)
    .map(([path, value]) => `--set ${quoted(`${path}=${valueText(value)}`)}`)
    .join(' ');
}
