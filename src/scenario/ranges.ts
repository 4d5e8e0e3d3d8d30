// Ranges as people type them: `45..55`, `45% to 55%`, `at most 1%`.

import { InputError } from '../errors.js';
import { numberIn } from './numbers.js';

/** Both ends count. */
export type Range = [low: number, high: number];

/** What may stand between the two ends of a range. */
export const TO = /\s*(?:\.{2,3}|…|\sto\s)\s*/i;
const DASH = /(?<=[\d%])\s*[-–]\s*/;
const AT_MOST = /^(?:at most|under|below|up to|<=?|≤)\s*/i;
const AT_LEAST = /^(?:at least|over|above|>=?|≥)\s*/i;

/** An end that is left open is 0 or `most`. `unit` may follow either number. */
function rangeIn(text: string, most: number, unit: RegExp, examples: string): Range {
  const plain = text.trim();
  const dotted = AT_LEAST.test(plain) ? `${plain.replace(AT_LEAST, '')}..` : plain.replace(AT_MOST, '..');
  const ends = dotted.split(TO.test(dotted) ? TO : DASH);
  const [low, high = low] = ends.map((end, index) =>
    end === '' ? [0, most][index] : (numberIn(end.replace(unit, '')) ?? Number.NaN),
  );
  if (ends.length > 2 || ends.every((end) => end === '') || Number.isNaN(low + high))
    throw new InputError(`"${text}" is not a range. Write it like ${examples}`);
  if (low < 0 || Math.max(low, high) > most)
    throw new InputError(`"${text}" goes outside what is possible, which is 0 to ${most}`);
  if (low > high) throw new InputError(`"${text}" is empty: put the lower end first`);
  return [low, high];
}

/** Typed in percent, with or without the sign, and returned as fractions. */
export function shareRange(text: string): Range {
  const [low, high] = rangeIn(text, 100, /\s*%$/, '45..55, 45%..55%, at least 60% or at most 1%');
  const typed = high === 100 ? [low] : [low, high];
  if (!text.includes('%') && typed.every((end) => end <= 1) && !typed.every(Number.isInteger))
    throw new InputError(`"${text}" could be fractions or percentages. Write it in percent, with the % sign`);
  // Through the decimal text, because 0.7 / 100 is not the double nearest to 0.007.
  return [low, high].map((end) => Number((end / 100).toPrecision(12))) as Range;
}

export function roundsRange(text: string, most: number): Range {
  return rangeIn(text, most, /\s*(?:round|turn)s?$/i, '5..12, at least 3 or at most 20');
}

/** Whole numbers from 1. */
export function countRange(text: string, most: number): Range {
  const [low, high] = rangeIn(text, Number.MAX_SAFE_INTEGER, /^$/, '3 or 1..4');
  if (!Number.isInteger(low) || !Number.isInteger(high) || high < 1 || high > most || /^0/.test(text.trim()))
    throw new InputError(`"${text}" does not go here: each end is a whole number from 1 to ${most}`);
  return [Math.max(low, 1), high];
}

export const within = (value: number, [low, high]: Range): boolean => low <= value && value <= high;

export function shareRangeText([low, high]: Range): string {
  const [from, to] = [low, high].map((end) => `${Number((100 * end).toPrecision(12))}%`);
  if (low === high) return from;
  return low === 0 ? `at most ${to}` : high === 1 ? `at least ${from}` : `${from} to ${to}`;
}
