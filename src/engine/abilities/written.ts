// An ability as a checked scenario holds it, and what can be told from that alone.

import { InputError } from '../../errors.js';

/** A whole number, or dice that may start with a minus sign. */
export type Amount = number | string;

export const RECEIVERS = ['self', 'target', 'enemies', 'allies'] as const;

/** A game's own results, such as `tokens`, stand beside these. */
export interface Results {
  to?: (typeof RECEIVERS)[number];
  damage?: Amount;
  wound?: Amount;
  heal?: Amount;
  treat?: Amount;
  reload?: Amount;
  give?: string;
  rounds?: number;
  remove?: string;
}

export interface Ability extends Results {
  name?: string;
  description?: string;
  cost?: number;
  with?: string[];
  add?: Record<string, Amount>;
  multiply?: Record<string, number>;
  roll?: Record<string, Amount>;
  forbid?: string[];
  when?: string;
  also?: Results;
  if?: string;
  per?: string;
  uses?: number;
  /** `0.25`, `25%` or `1/4`. */
  chance?: number | string;
}

/** Its first set of results, and its second if it has one. */
export const resultsOf = (ability: Ability): Results[] => (ability.also ? [ability, ability.also] : [ability]);

/** Whether, where it is chosen like an action, it picks an enemy. */
export const picksEnemy = (ability: Ability): boolean => resultsOf(ability).some(({ to }) => to === 'target');

/** These ids, and all that they bundle. */
export function bundled(ids: Iterable<string>, abilities: Readonly<Record<string, Ability>>): Set<string> {
  const all = new Set([...ids].filter((id) => Object.hasOwn(abilities, id)));
  // The set grows as it is read.
  for (const id of all)
    for (const inner of abilities[id].with ?? []) if (Object.hasOwn(abilities, inner)) all.add(inner);
  return all;
}

/** From 0 to 1. It throws what is wrong with the text. */
export function chanceOf(written: number | string): number {
  const figure = String.raw`(\d+\.?\d*|\.\d+)`;
  const [, top, percent, bottom] =
    RegExp(`^${figure}\\s*(?:(%)|(?:/|in)\\s*${figure})?$`, 'i').exec(`${written}`) ?? [];
  const chance = typeof written === 'number' ? written : Number(top) / (percent ? 100 : Number(bottom ?? 1));
  if (chance >= 0 && chance <= 1) return chance;
  throw new InputError(`"${written}" is not a chance from 0 to 1. Write it like 1/3, 25% or 0.25`);
}
