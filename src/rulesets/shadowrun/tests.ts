// Dice-pool tests. The rules use only the count of successes, so a whole pool is one roll.

import { type Dice, pool } from '../../game/index.js';
import type { Character, Tests, Unit } from './declared.js';
import { drivingTn, skillOf, spendPool } from './modifiers.js';
import type { Table } from './narrator.js';

export const LOWEST_TN = 2;

export interface Test {
  /** Dice from a skill or Body, and from a pool. */
  readonly dice: number;
  readonly pool: number;
  /** As it adds up, which may be less than the 2 that was rolled against. */
  readonly tn: number;
  readonly successes: number;
  /** How much of `dice` and of `tn` is owed to abilities. */
  readonly moreDice: number;
  readonly moreTn: number;
}

/** The chance that one die succeeds. A 6 is rolled again and added, so any target number can be reached. */
export function dieChance(tn: number): number {
  const beaten = Math.max(LOWEST_TN, tn) - 1;
  return (6 - (beaten % 6)) / 6 ** (Math.floor(beaten / 6) + 1);
}

const known: Dice[][] = [];

export function successes(dice: number, modified: number): Dice {
  const tn = Math.max(LOWEST_TN, modified);
  known[tn] ??= [];
  known[tn][dice] ??= pool(dice, dieChance(tn));
  return known[tn][dice];
}

export function test(
  table: Table,
  purpose: string,
  who: Unit | Character,
  dice: number,
  pool: number,
  tn: number,
  moreDice = 0,
  moreTn = 0,
): Test {
  return { dice, pool, tn, successes: table.roll(purpose, who, successes(dice + pool, tn)), moreDice, moreTn };
}

/** Vehicle skill and Control Pool, at the Driving TN. */
export function drivingTest(
  table: Table,
  purpose: 'manoeuvre' | 'oppose' | 'crash-test',
  unit: Unit,
  modifier: number,
): Test {
  const skill = skillOf(unit);
  const usual = drivingTn(unit) + modifier;
  const dice = table.value('driving-dice', unit.crew[0], skill);
  const tn = table.value('driving-tn', unit.crew[0], usual);
  return test(table, purpose, unit, dice, spendPool(unit, purpose === 'manoeuvre'), tn, dice - skill, tn - usual);
}

/** A vehicle's Body and Control Pool, against a blow from `other`. */
export function bodyTest(table: Table, purpose: 'resist' | 'collision', unit: Unit, other: Unit, tn: number): Test {
  const dice = table.value('resist-dice', unit, unit.body, other);
  return test(table, purpose, unit, dice, spendPool(unit, false), tn, dice - unit.body);
}

/** With no test, the attempt needed no roll. */
export function count(tally: Tests, made: Test | null, succeeded: boolean): void {
  tally.attempts++;
  if (succeeded) tally.successes++;
  if (made === null) return;
  tally.rolled++;
  tally.dice += made.dice + made.pool;
  tally.tn += Math.max(LOWEST_TN, made.tn);
  if (made.tn < LOWEST_TN) tally.wasted++;
}
