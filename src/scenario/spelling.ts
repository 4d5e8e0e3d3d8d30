import { closest, distance } from 'fastest-levenshtein';
import { listed } from '../words.js';

/** Two words are the same word if they fold alike: case, spaces, `_`, `-` and British spelling do not count. */
export function fold(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\-‐‑–]/g, '')
    .replace(/armour/g, 'armor')
    .replace(/man(?:oeuvre|oeuver|euvre)/g, 'maneuver')
    .replace(/defence/g, 'defense');
}

export function findWord(typed: string, words: readonly string[]): string | undefined {
  if (words.includes(typed)) return typed;
  const folded = fold(typed);
  return words.find((word) => fold(word) === folded);
}

/** The end of an error message: the nearest valid word, and the others too if it is not very near. */
export function suggestion(typed: string, words: readonly string[]): string {
  if (words.length === 0) return 'None is defined';
  const items = typed.split(',').map((item) => item.trim());
  if (items.length > 1 && items.every((item) => findWord(item, words)))
    return `Where a list is allowed, it goes in brackets: [${items.join(', ')}]`;
  const wanted = fold(typed).slice(0, 100);
  const folded = words.map(fold);
  const edited = closest(wanted, folded);
  const mistyped = distance(wanted, edited) <= Math.max(1, Math.ceil(wanted.length / 3));
  const contained = folded.find(
    (word) => Math.min(word.length, wanted.length) > 2 && (wanted.includes(word) || word.includes(wanted)),
  );
  const nearest = words[folded.indexOf(mistyped ? edited : (contained ?? edited))];
  if (mistyped || contained || words.length === 1) return `Did you mean "${nearest}"?`;
  return `The nearest is "${nearest}"${words.length > 16 ? '' : `; the choices are ${listed(words)}`}`;
}
