// Rolls as text. A scenario stores each in one tidy spelling.

import { Distribution } from './distribution.js';
import { DiceError, MAX_CHARACTERS, parse } from './parser.js';
import { type Pool, poolsIn, type Roll, type Term, waysOf } from './roll.js';

export { MAX_DICE } from './parser.js';

/** The spelling to store. It throws what is wrong with the roll. */
export function tidyRoll(typed: string): string {
  const { roll, average } = parse(typed);
  const tidied = rollText(roll);
  // Tidying writes `d6` as `1d6`, and what is stored must be short enough to read again.
  const text = tidied.length > MAX_CHARACTERS ? typed.trim() : tidied;
  if (average !== undefined) {
    // A mean that is whole may be computed a hair under.
    const mean = Math.floor(distributionOf(text).mean + 1e-7);
    if (average !== mean)
      throw new DiceError(`"${typed}": the average of ${text}, rounded down, is ${mean} and not ${average}`);
  }
  return text;
}

const known = new Map<string, Distribution>();

export function distributionOf(notation: string): Distribution {
  let distribution = known.get(notation);
  if (!distribution) {
    const { weights, lowest } = waysOf(parse(notation).roll);
    distribution = new Distribution(weights, lowest);
    known.set(notation, distribution);
  }
  return distribution;
}

/** The parser refuses a roll that only takes away, which an ability's amount may. */
const fromZero = (amount: string): string => amount.replace(/^\s*(?=[-−–])/, '0');

/** The spelling to store of a whole number or dice, either of which may start with a minus sign. */
export function tidyAmount(typed: number | string): number | string {
  const { roll } = parse(fromZero(String(typed)));
  return roll.terms.length === 0 ? roll.bonus : tidyRoll(fromZero(String(typed))).replace(/^0-/, '-');
}

export const amountOf = (amount: number | string): Distribution => distributionOf(fromZero(String(amount)));

/** With one die more or fewer in its first dice, where that can be, and with one point more or less. */
export function steppedRolls(text: string, by: number): string[] {
  const { roll } = parse(text);
  const moved = rollText({ ...roll, bonus: roll.bonus + by });
  const [pool] = poolsIn(roll);
  // A second d66 would be read as a 66-sided die.
  if (!pool || pool.sides === 'tens-and-units' || (pool.keep ?? pool).count + by < 1) return [moved];
  pool.count += by;
  if (pool.keep) pool.keep.count += by;
  return [rollText(roll), moved];
}

/** The same for an amount, which may start with a minus. */
export const steppedAmounts = (text: string, by: number): string[] =>
  steppedRolls(fromZero(text), by).map((each) => String(tidyAmount(each)));

/** What is legal, but may not be what was meant. */
export function rollWarning(text: string): string | undefined {
  const pool = poolsIn(parse(fromZero(text)).roll).find(({ sides }) => sides === 66);
  return pool && `${pool.count}d66 is rolled with 66-sided dice. For two d6 read as tens and units, write a bare d66`;
}

/** A flat amount is never below 0. */
const rollText = (roll: Roll): string => (roll.terms.length === 0 ? String(Math.max(0, roll.bonus)) : sumText(roll));

function sumText({ terms, bonus }: Roll): string {
  const parts = terms.map(termText);
  const number = `${bonus < 0 ? '' : '+'}${bonus}`;
  if (terms[0].sign === -1 && bonus >= 0) parts.unshift(number);
  else if (terms.every(({ sign }) => sign === -1)) parts.unshift(`0${number}`);
  else if (bonus !== 0) parts.push(number);
  return parts.join('').replace(/^\+/, '');
}

function termText({ sign, of, scalings }: Term): string {
  const scaling = scalings.map(({ divides, by }) => `${divides ? '/' : '*'}${by}`).join('');
  return `${sign === 1 ? '+' : '-'}${'terms' in of ? `(${sumText(of)})` : poolText(of)}${scaling}`;
}

function poolText({ count, sides, explodes, reroll, keep, target }: Pool): string {
  if (sides === 'tens-and-units') return 'd66';
  const again = explodes ? '!' : reroll ? `${reroll.once ? 'ro' : 'rr'}${reroll.face}` : '';
  const counted = keep ? `${keep.highest ? 'kh' : 'kl'}${keep.count}` : target === undefined ? '' : `>=${target}`;
  return `${count}d${sides}${again}${counted}`;
}
