import { distance } from 'fastest-levenshtein';
import { listed, whole } from './words.js';

const MOST_CHOICES = 16;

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

/** The end of an error message: the word that was probably meant, or else the choices. */
export function suggestion(typed: string, words: readonly string[], most = MOST_CHOICES): string {
  if (words.length === 0) return 'None is defined';
  const items = typed.split(',').map((item) => item.trim());
  if (items.length > 1 && items.every((item) => findWord(item, words)))
    return `Where a list is allowed, it goes in brackets: [${items.join(', ')}]`;
  const counts = words.map((word) => slipsInPath(typed, word));
  const fewest = counts.reduce((a, b) => Math.min(a, b));
  if (Number.isFinite(fewest)) return `Did you mean "${words[counts.indexOf(fewest)]}"?`;
  if (words.length === 1) return `The only choice is ${words[0]}`;

  // Of many paths, those that start or end as typed.
  const parts = typed.split('.').map(fold);
  const sharing = (end: number): string[] =>
    words.filter((word) => fold(word.split('.').at(end) ?? '') === parts.at(end));
  const kin = words.length > most ? [sharing(0), sharing(-1)].find((some) => some.length > 0) : undefined;
  const shown = (kin ?? words).slice(0, most);
  if (shown.length === words.length) return `The choices are ${listed(shown)}`;
  return `Among the ${whole(words.length)} choices ${shown.length > 1 ? 'are' : 'is'} ${listed(shown)}`;
}

/** Part by part, so that a long start in common does not make `pickup.fuel` look like `pickup.def`. */
function slipsInPath(typed: string, path: string): number {
  const [ours, theirs] = [typed.slice(0, 200), path].map((text) => text.split('.').map(fold));
  if (ours.length === theirs.length) return ours.reduce((total, part, place) => total + slips(part, theirs[place]), 0);
  // A dot was left out or put in, or the start of the path is missing.
  const isSame = ours.join('') === theirs.join('') || `.${theirs.join('.')}`.endsWith(`.${ours.join('.')}`);
  return isSame ? 1 : Number.POSITIVE_INFINITY;
}

/** How many slips of the hand lie between two words, or infinity if they are not alike. Swapping two letters is one. */
function slips(typed: string, word: string): number {
  const [short, long] = [typed, word].sort((a, b) => a.length - b.length);
  const swaps = Array.from(
    typed.slice(1),
    (letter, place) => typed.slice(0, place) + letter + typed[place] + typed.slice(place + 2),
  );
  const count = Math.min(distance(typed, word), ...swaps.map((swapped) => 1 + distance(swapped, word)));
  if (count < long.length && count <= Math.max(1, Math.floor(long.length / 3))) return count;
  // Cut short or drawn out, as `defense` for `def`.
  const isPart = (short.length > 2 && long.startsWith(short)) || (short.length > 3 && long.endsWith(short));
  return isPart ? long.length : Number.POSITIVE_INFINITY;
}
