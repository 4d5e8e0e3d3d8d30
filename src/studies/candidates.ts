// The edits that `balance` may try, smallest first.

import type { Setup } from '../engine/scenario.js';
import type { Overrides } from '../scenario/overrides.js';
import type { Axis } from './axes.js';
import { unitPathIn } from './holders.js';
import { inSetting, isCount, leastOf, type Stat, setTo, statsIn, stepsFrom, valueIn } from './steps.js';

export interface Candidate {
  set: Overrides;
  /** In steps. */
  size: number;
  /** Which stats it moves, and which way. Only the smallest fix of each kind is wanted. */
  kind: string;
  /** How many. */
  stats: number;
}

/** So that 6 HP of 65 is as small an edit as 1 point of DEF. */
const stepOf = (value: number): number => Math.max(1, Math.abs(value) / 10);

/** A wide range has only so many values, evenly spread. */
const MOST_VALUES = 200;

/** A character's stats say who they are, and a setting where the fight is. */
const isTunable = ({ path }: Stat): boolean => {
  const [key, under] = unitPathIn(path)?.rest ?? path;
  return !['characters', 'setting', 'start'].includes(key) && !(key === 'stats' && under === 'crew');
};

/** From a quarter to double, and at least 5 either way, for whole numbers; up to 7 more for counts. */
export function sensibleAxes(base: Setup, side?: string): Axis[] {
  return statsIn(base, side)
    .filter(isTunable)
    .flatMap((stat) => {
      const { paths, shape } = stat;
      const [path, ...also] = paths;
      const isWhole = Number.isInteger(stat.value) && !['multiplier', 'chance'].includes(shape.format ?? '');
      const value = Number(stat.value);
      const axis = (values: unknown[]): Axis[] =>
        values.length > 0 ? [{ path, ...(also.length > 0 && { also }), values }] : [];
      // The dice of an ability are its only size, where a weapon has its vehicle's numbers beside it.
      if (!isWhole)
        return axis(stat.units.length === 0 && typeof stat.value !== 'boolean' ? stepsFrom(stat, base) : []);
      const least = shape.format === 'amount' && value >= 0 ? 0 : leastOf(stat);
      const low = Math.max(least, Math.min(value - 5, Math.ceil(value / 4)));
      const high = Math.min(shape.maximum ?? Infinity, Math.max(value + (isCount(stat) ? 7 : 5), 2 * value));
      const stride = Math.ceil((high - low + 1) / MOST_VALUES);
      return axis(Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_, index) => low + index * stride));
    });
}

/** For each axis, the edits along it. A value that is not a whole number is one step from any other. */
export function editsAlong(base: Setup, axes: readonly Axis[]): Candidate[][] {
  const played = inSetting(base);
  return axes.map(({ path, also = [], values }) => {
    const now = valueIn(played, path.split('.'));
    return values
      .filter((value) => JSON.stringify(value) !== JSON.stringify(now))
      .map((value) => {
        const set = setTo([path, ...also], value);
        if (typeof value !== 'number' || typeof now !== 'number')
          return { set, size: 1, kind: JSON.stringify(set), stats: 1 };
        const size = Number.isInteger(value - now) ? Math.abs(value - now) / stepOf(now) : 1;
        return { set, size, kind: `${path}${value > now ? '+' : '-'}`, stats: 1 };
      });
  });
}

/** One edit for each whole step, which keeps the pairs of many axes few. */
export function wholeSteps(edits: readonly Candidate[]): Candidate[] {
  const off = ({ size }: Candidate): number => Math.abs(size - Math.round(size));
  const nearestLast = edits.filter(({ size }) => size >= 0.5).sort((a, b) => off(b) - off(a));
  return [...new Map(nearestLast.map((edit) => [`${edit.kind}${Math.round(edit.size)}`, edit])).values()];
}

/** The `most` smallest pairs of edits along two axes. A crowd has tens of millions, so the larger are never made. */
export function smallestPairs(axes: readonly Candidate[][], most: number): Candidate[] {
  const wanted = Math.min(most, countPairs(axes));
  let pairs: Candidate[] = [];
  for (let largest = 1; pairs.length < wanted; largest *= 1.25) pairs = pairsUpTo(largest, axes);
  return smallestFirst(pairs).slice(0, most);
}

function pairsUpTo(largest: number, axes: readonly Candidate[][]): Candidate[] {
  const small = axes.map((edits) => edits.filter(({ size }) => size < largest));
  return small.flatMap((edits, index) => {
    const later = small.slice(index + 1).flat();
    return edits.flatMap((a) =>
      later
        .filter((b) => a.size + b.size <= largest)
        .map((b) => ({ set: { ...a.set, ...b.set }, size: a.size + b.size, kind: `${a.kind} ${b.kind}`, stats: 2 })),
    );
  });
}

export function countPairs(axes: readonly Candidate[][]): number {
  const all = axes.flat().length;
  return axes.reduce((pairs, { length }) => pairs + (length * (all - length)) / 2, 0);
}

export const smallestFirst = <C extends Candidate>(candidates: readonly C[]): C[] =>
  candidates.toSorted((a, b) => a.size - b.size);
