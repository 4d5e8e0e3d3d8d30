// A priority list while it is worked on. Its conditions are kept in pieces, so that each can be changed or dropped.

import type { PriorityEntry, PriorityList } from '../../engine/scenario.js';

export const MOST_ENTRIES = 8;

/** One clause of a condition. */
export interface Test {
  readonly text: string;
  /** In plain words, from its "if", "unless" or "for" on. */
  readonly words: string;
  /** The same test at every threshold, in order. */
  readonly ladder?: readonly Test[];
}

export interface Line extends Omit<PriorityEntry, 'if'> {
  readonly tests: readonly Test[];
}

export type Draft = readonly Line[];

export function entryOf({ do: action, target, weapon, victim, tests }: Line): PriorityEntry {
  const clauses = tests.map(({ text }) => (tests.length > 1 && /\bor\b/i.test(text) ? `(${text})` : text));
  return {
    do: action,
    ...(target && { target }),
    ...(weapon && { weapon }),
    ...(victim && { victim }),
    ...(tests.length > 0 && { if: clauses.join(' and ') }),
  };
}

export function lineOf({ if: text, ...entry }: PriorityEntry): Line {
  return { ...entry, tests: text ? [{ text, words: `if ${text}` }] : [] };
}

export function listOf(draft: Draft): PriorityList {
  return { priority: draft.map(entryOf).map((entry) => (Object.keys(entry).length === 1 ? entry.do : entry)) };
}

export const keyOf = (draft: Draft): string => JSON.stringify(draft.map(entryOf));

/** How many things a player would have to remember. */
export function sizeOf(draft: Draft): number {
  return draft.reduce(
    (size, { target, weapon, victim, tests }) =>
      size + 1 + tests.length + [target, weapon, victim].filter(Boolean).length,
    0,
  );
}

/** The first of each that are alike. */
export function distinct<T>(items: readonly T[], key: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(key(item)).size);
}

/** The list without one entry, for each in turn, and then without one detail of an entry. */
export function simplerThan(draft: Draft): Draft[] {
  const plainer = (line: Line): Line[] => [
    ...line.tests.map((_, place) => ({ ...line, tests: line.tests.toSpliced(place, 1) })),
    ...(['target', 'weapon', 'victim'] as const).flatMap((key) => (line[key] ? { ...line, [key]: undefined } : [])),
  ];
  return [
    ...draft.map((_, place) => draft.toSpliced(place, 1)),
    ...draft.flatMap((line, place) => plainer(line).map((each) => draft.with(place, each))),
  ];
}
