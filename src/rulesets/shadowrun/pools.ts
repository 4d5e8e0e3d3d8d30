// Dice-pool tests. The rules use only the count of successes, so a whole pool is one draw from a table.

import type { Dice } from '../../dice/dice.js';
import { Distribution } from '../../dice/distribution.js';

export const LOWEST_TN = 2;

/** The chance that one die succeeds. A 6 is rolled again and added, so any target number can be reached. */
export function dieChance(tn: number): number {
  const beaten = Math.max(LOWEST_TN, tn) - 1;
  return (6 - (beaten % 6)) / 6 ** (Math.floor(beaten / 6) + 1);
}

const tables: Distribution[][] = [];

/** The successes of so many dice. The target number is given with all its modifiers, and raised to 2 here. */
export function successes(dice: number, tn: number): Distribution {
  return tables[Math.max(LOWEST_TN, tn)]?.[dice] ?? tabulate(dice, Math.max(LOWEST_TN, tn));
}

function tabulate(dice: number, tn: number): Distribution {
  const chance = dieChance(tn);
  const weights = [(1 - chance) ** dice];
  for (let count = 1; count <= dice; count++)
    weights.push((weights[count - 1] * (dice - count + 1) * chance) / (count * (1 - chance)));
  tables[tn] ??= [];
  tables[tn][dice] = new Distribution(weights);
  return tables[tn][dice];
}

/** Makes tests, and holds the last one for the log. One serves a whole fight, so a listener must not keep it. */
export class Test {
  /** Dice from a skill or Body, and from a pool. */
  dice = 0;
  pool = 0;
  /** As it adds up, which may be less than the 2 that was rolled against. */
  tn = 0;
  successes = 0;

  roll(source: Dice, dice: number, pool: number, tn: number): number {
    this.dice = dice;
    this.pool = pool;
    this.tn = tn;
    this.successes = source.roll(successes(dice + pool, tn));
    return this.successes;
  }
}
