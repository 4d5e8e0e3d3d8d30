// From a cell as people type it to the text that a scenario file would have in its place.

import type { Shape } from '../shape.js';
import { DATE_ADVICE, type Spoilt } from './grid.js';

const YES = /^([xy1✓✔☑✅×]\uFE0F?|yes|true|on|1\.0+)$/iu;
const NO = /^([n0☐]|no|false|off|0\.0+)$/iu;
const NOTHING = /^[-–—]$/;
/** Not the plus of `Laser+` or `Laser +1`, which are other weapons than `Laser`. */
const BETWEEN_IDS = /[,;\r\n]|\s\+\s|\+(?= *\p{L})/u;
const NO_ITEMS = /^(none|n\/a)$/i;
/** In the commonest languages. It only picks the wording: such a cell is no number in any. */
const MONTH = String.raw`(jan|ene|f[eé][bv]|m[aä]r|a[pbv]r|ma[iy]|ju[nil]|a[uo]?[gû]|se[pt]|o[ck]t|nov|d[eéi][cz])\p{L}*\.?`;
/** `04/08/26`, `2026-04-08`, `04/08` and `8-Apr`, but neither `4/8` nor dice. */
const DATES = [
  /^\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?![\dd])/i,
  /^(0\d\/\d\d|\d\d\/0\d)$/,
  RegExp(`^(\\d{1,2}\\.?[-/ ]+${MONTH}|${MONTH}[-/ ]+\\d{1,4})([-/, ]+\\d{2,4})?$`, 'iu'),
];

/** Without stray spaces, and what keeps a spreadsheet from making a date or formula of it: `'4/8`, `="4/8"`. */
export function plainText(cell: string): string {
  return cell
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .replace(/^'(?=[=+\-@]|\d+\s*\/)/, '');
}

/** `War Rig` is `war-rig`. All else is kept, so that its name still refers to it, but for what splits a path or a list. */
export const idFrom = (name: string): string =>
  name
    .replace(/[.,;]/g, ' ')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '-');

/** Undefined for the default. A file whose `separator` is not the comma may come from where that is the decimal mark. */
export function valueIn(cell: string, shape: Shape, separator = ','): string | string[] | Spoilt | undefined {
  const text = plainText(cell);
  if (text === '' || NOTHING.test(text)) return undefined;
  if (shape.type === 'boolean') return YES.test(text) ? 'yes' : NO.test(text) ? 'no' : text;
  const list = [shape, ...(shape.anyOf ?? [])].find(({ items }) => items);
  if (shape.takes || list?.items?.type === 'string')
    return NO_ITEMS.test(text) ? undefined : itemsOf(cell.replaceAll('.', ' '), BETWEEN_IDS);
  if (list) return /[,;]/.test(text) ? itemsOf(text, /[,;]/) : text;
  if (shape.type !== 'integer' && shape.type !== 'number')
    return shape.format ? text.replace(/^(\d+)\.0+$/, '$1') : text;
  if (DATES.some((date) => date.test(text))) return { fault: `"${text}" looks like a date. ${DATE_ADVICE}` };
  if (separator !== ',' && /^[1-9]\d{0,2}[.,]\d{3}$/.test(text))
    return {
      fault: `"${text}" is one number in some countries and another in others. Write it with no mark for thousands`,
    };
  if (/^[1-9]\d{0,2}( \d{3})+$/.test(text)) return text.replaceAll(' ', '');
  return text.replace(/^([-+−]?\d+),(\d{1,2})$/, '$1.$2');
}

const itemsOf = (text: string, between: RegExp): string[] =>
  text.split(between).flatMap((item) => plainText(item) || []);

export const isSpoilt = (value: unknown): value is Spoilt => typeof value === 'object' && !Array.isArray(value);
