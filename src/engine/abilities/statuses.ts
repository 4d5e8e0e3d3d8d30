// Abilities that are given for a time. A status has two cells, so that asking whether it is in force reads only one.

import type { Table } from '../table.js';

export const STATUS_CELLS = 2;
const IN_FORCE = 0;
/** How many ends of a round it has yet to see. */
const LEFT = 1;
const FOR_GOOD = 2 ** 15 - 1;

/** One that is given late in a round starts with the next. One that is already in force stays so. */
export function give(table: Table, at: number, rounds: number | undefined, isEarly: boolean): void {
  if (isEarly) table.write(at + IN_FORCE, 1);
  const left = rounds === undefined ? FOR_GOOD : rounds + (isEarly ? 0 : 1);
  table.write(at + LEFT, Math.max(left, table.read(at + LEFT)));
}

/** It says whether there was one to end. */
export function end(table: Table, at: number): boolean {
  if (table.read(at + LEFT) === 0) return false;
  table.write(at + IN_FORCE, 0);
  table.write(at + LEFT, 0);
  return true;
}

/** At the end of a round. It says whether the status has just run out. */
export function age(table: Table, at: number): boolean {
  const left = table.read(at + LEFT);
  if (left <= 1) return end(table, at);
  table.write(at + IN_FORCE, 1);
  if (left !== FOR_GOOD) table.write(at + LEFT, left - 1);
  return false;
}
