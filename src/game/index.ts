// `chaselab/game`: all that a ruleset may import. Whatever is exported here is promised for good, so it is kept small.

import { Distribution, successes } from '../dice/distribution.js';
import { distributionOf } from '../dice/notation.js';
import { amount, capitalised, decimal, listed, percent, plural, signed, spelt, whole } from '../words.js';
import type { Dice } from './declared.js';

export type { AbilityRules } from './abilities.js';
export type { Character, Declared, Dice, Pair, Unit, Weapon } from './declared.js';
export type { AbilityView, CharacterView, UnitView, View } from './plugin.js';
export type { ReportTable, Run, Tallied } from './report.js';
export type { Action, Game, Option, Story, Table } from './rules.js';

/** Dice as a rulebook prints them, or a die of the game's own: `weights[i]` is in proportion to the chance of `i`. */
export function dice(roll: string | readonly number[]): Dice {
  if (typeof roll === 'string') return distributionOf(roll);
  if (!roll.every((weight) => weight >= 0 && Number.isFinite(weight)) || !roll.some((weight) => weight > 0))
    throw new Error(`a die's weights must be numbers from 0 up, and not all 0, but they are [${roll.join(', ')}]`);
  return new Distribution(roll);
}

/** How many of `count` dice succeed, where each has this chance. */
export const pool: (count: number, chance: number) => Dice = successes;

/** Numbers and lists as the rest of a report words them. */
export const words = { amount, capitalised, decimal, listed, percent, plural, signed, spelt, whole };
