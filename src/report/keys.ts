import type { Shape } from '../scenario/shape.js';
import { fold } from '../spelling.js';
import { capitalised } from '../words.js';

export const wordsOf = (key: string): string => capitalised(key.replaceAll('-', ' '));

/** A description that opens with the key, as "Ace Driver: …" does, spells it best. A key with no vowel is initials. */
export function labelOf(key: string, { description = '' }: Shape): string {
  const [opening] = description.split(':');
  if (fold(opening) === fold(key)) return opening;
  return /[aeiouy]/.test(key) ? wordsOf(key) : key.toUpperCase();
}
