// The values that `--vary` gives a key: `1..12`, `20..80:10`, `2d6, 3d6`, a list with ranges in it, or `*` for all.

import type { Setup } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { choicesAt } from '../scenario/choices.js';
import { numberIn } from '../scenario/numbers.js';
import { placeOf } from '../scenario/overrides.js';
import { TO } from '../scenario/ranges.js';
import { type Place, shapeOf } from '../scenario/shape.js';
import { parseValue } from '../scenario/source.js';
import { checkSize, forOption, variantIfValid, variantOf } from './variants.js';

export interface Axis {
  /** In full. */
  path: string;
  /** Paths that take the same value, where a stat is changed for several units. */
  also?: string[];
  /** Checked, spelt as the scenario would hold them, and each only once. */
  values: unknown[];
}

/** `typed` holds each path and its values as they were typed. */
export function axesOf(base: Setup, typed: readonly (readonly [path: string, values: string])[]): Axis[] {
  const axes: Axis[] = [];
  for (const [key, text] of typed) {
    forOption(`--vary ${key}=${text}`, () => {
      const place = placeOf(key, shapeOf(base.ruleset), base.scenario);
      const path = place.path.join('.');
      const rival = axes.find((axis) => `${axis.path}.`.startsWith(`${path}.`) || path.startsWith(`${axis.path}.`));
      if (rival) throw new InputError(`${rival.path} is varied already`);
      const given = text.trim() === '*' ? everyValue(base, place) : valuesIn(text);
      const values = given.map((value) => variantOf(base, { [path]: value }).set[path]);
      axes.push({ path, values: [...new Map(values.map((value) => [JSON.stringify(value), value])).values()] });
    });
  }
  return axes;
}

/** Without those that the rest of the scenario rules out, such as a weapon that the unit's vehicle has already. */
function everyValue(base: Setup, place: Place): unknown[] {
  const choices = choicesAt(place, base.ruleset, base.scenario);
  if (!choices)
    throw new InputError('* needs a key that takes ids or fixed words. Give the values, like 1..12 or 2d6,3d6');
  if (choices.length === 0) throw new InputError('the scenario defines nothing that could go there');
  checkSize(choices.length);
  const valid = choices.filter((value) => variantIfValid(base, { [place.path.join('.')]: value }));
  // If none fits, the first one's refusal says why.
  return valid.length > 0 ? valid : choices;
}

export function valuesIn(text: string): unknown[] {
  // YAML would take a colon with a space after it for a key.
  const items = parseValue(`[${text.replace(/(?<=\d)\s*:\s+(?=\d)/g, ':')}]`) as unknown[];
  if (items.length === 0) throw new InputError('there are no values. Write them like 1..12, 20..80:10 or 2d6,3d6');
  const values = items.flatMap((item) => (typeof item === 'string' && counted(item)) || [item]);
  checkSize(values.length);
  return values;
}

/** The numbers of a range, if the text is one. */
function counted(text: string): number[] | undefined {
  const [range, stride = '1', ...rest] = text.split(':');
  const ends = range.split(/^\d+\s*[-–]\s*\d+$/.test(range) ? /[-–]/ : TO).map(numberIn);
  if (ends.length < 2 || ends.every((end) => end === undefined)) return undefined;
  const [from, to] = ends;
  const step = numberIn(stride);
  if (from === undefined || to === undefined || step === undefined || ends.length + rest.length > 2)
    throw new InputError(`"${text}" is not a range. Write it like 1..12, or 20..80:10 for steps of 10`);
  if (![from, to, step].every(Number.isSafeInteger)) throw new InputError('a range counts in whole numbers');
  if (step < 1) throw new InputError('the step must be 1 or more');
  if (from > to) throw new InputError(`the range is empty. Put the lower end first: ${to}..${from}`);
  const length = Math.floor((to - from) / step) + 1;
  checkSize(length);
  return Array.from({ length }, (_, index) => from + index * step);
}
