// The edits that `balance` may try, smallest first.

import { amountOf, tidyAmount } from '../dice/notation.js';
import type { Setup } from '../engine/scenario.js';
import type { Overrides } from '../scenario/overrides.js';
import { childOf, type Shape, shapeOf } from '../scenario/shape.js';
import type { Axis } from './axes.js';
import { unitPathIn } from './holders.js';
import { inSetting, isCount, isRest, leastOf, type Stat, setTo, statsIn, stepsFrom, valueIn } from './steps.js';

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
  const [key, under] = unitPathIn(path)?.rest ?? (path[0] === 'encounters' ? path.slice(2) : path);
  return key !== 'characters' && key !== 'setting' && !(['stats', 'start'].includes(key) && under === 'crew');
};

/** An amount may be dice, which count as their mean. */
const sizeOf = (value: unknown, shape?: Shape): unknown =>
  typeof value === 'string' && shape?.format === 'amount' ? amountOf(value).mean : value;

export function sensibleAxes(base: Setup, side?: string): Axis[] {
  return statsIn(base, side)
    .filter(isTunable)
    .flatMap((stat) => {
      const [path, ...also] = stat.paths;
      const values = sensibleValues(stat, base);
      return values.length > 0 ? [{ path, ...(also.length > 0 && { also }), values }] : [];
    });
}

/** From a quarter to double, and at least 5 either way; up to 7 more for a count, and 30 for a rest. */
function sensibleValues(stat: Stat, base: Setup): unknown[] {
  const { shape, value } = stat;
  const isWhole = Number.isInteger(value) && shape.format !== 'multiplier' && shape.format !== 'chance';
  // A weapon's dice and a vehicle's switches are left alone, since it has numbers that can be tuned more finely.
  if (!isWhole && shape.format !== 'amount') return stat.units.length === 0 ? stepsFrom(stat, base) : [];
  const now = Math.round(Number(sizeOf(value, shape)));
  const reach = isRest(stat) ? 30 : 5;
  // A bonus is not turned into a penalty.
  const least = shape.format === 'amount' && now >= 0 ? 0 : leastOf(stat);
  const low = Math.max(least, Math.min(now - reach, Math.ceil(now / 4)));
  const high = Math.min(shape.maximum ?? Infinity, Math.max(now + (isCount(stat) ? 7 : reach), 2 * now));
  const stride = Math.ceil((high - low + 1) / MOST_VALUES);
  return Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_, index) => low + index * stride).map((to) =>
    isWhole ? to : tidyAmount(`${value}${to < now ? '-' : '+'}${Math.abs(to - now)}`),
  );
}

/** For each axis, the edits along it. A value that is neither a number nor an amount is one step from any other. */
export function editsAlong(base: Setup, axes: readonly Axis[]): Candidate[][] {
  const played = inSetting(base);
  return axes.map(({ path, also = [], values }) => {
    const shape = path.split('.').reduce<Shape | undefined>(childOf, shapeOf(base.ruleset));
    const now = valueIn(played, path.split('.'));
    return values
      .filter((value) => JSON.stringify(value) !== JSON.stringify(now))
      .map((value) => {
        const edit = { set: setTo([path, ...also], value), stats: 1 };
        const [from, to] = [sizeOf(now, shape), sizeOf(value, shape)];
        if (typeof from !== 'number' || typeof to !== 'number')
          return { ...edit, size: 1, kind: JSON.stringify(edit.set) };
        return {
          ...edit,
          size: Math.max(1, Math.abs(to - from)) / stepOf(from),
          kind: `${path}${to > from ? '+' : '-'}`,
        };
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
