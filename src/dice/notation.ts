import { InputError } from '../errors.js';
import { Distribution } from './distribution.js';

export const MAX_DICE = 100;
const MAX_SIDES = 100;
const MAX_BONUS = 10_000;

/** `4d6kh3+1` is four dice of six sides, keeping the highest three, plus one. A flat `5` has no dice. */
export interface Roll {
  count: number;
  sides: number;
  keep: number;
  bonus: number;
}

const NOTATION = /^(?:(\d*)\s*d\s*(\d+)(?:\s*kh\s*(\d+))?(?:\s*([+-])\s*(\d+))?|\+?(\d+))$/i;

export function parseRoll(text: string): Roll {
  const match = NOTATION.exec(text.replace(/[−–]/g, '-').trim());
  if (!match) throw new InputError(`"${text}" is not a roll. Write it like 3d6, d6+1, 2d6-1, 4d6kh3 or 5`);
  const [, dice, faces, kept, sign, added, flat] = match;
  const count = flat ? 0 : Number(dice || 1);
  const sides = Number(faces ?? 6);
  const keep = Number(kept ?? count);
  const bonus = Number(flat ?? `${sign ?? ''}${added ?? 0}`) || 0;
  if (count > MAX_DICE) throw new InputError(`"${text}" has too many dice: the limit is ${MAX_DICE} in a roll`);
  if (sides < 1 || sides > MAX_SIDES) throw new InputError(`"${text}": a die has 1 to ${MAX_SIDES} sides`);
  if (kept && (keep < 1 || keep > count)) throw new InputError(`"${text}" must keep from 1 to ${count} of its dice`);
  if (Math.abs(bonus) > MAX_BONUS) throw new InputError(`"${text}" adds too much: the limit is 10,000 either way`);
  return { count, sides, keep, bonus };
}

export function rollText({ count, sides, keep, bonus }: Roll): string {
  if (count === 0) return String(Math.max(0, bonus));
  return `${count}d${sides}${keep < count ? `kh${keep}` : ''}${bonus > 0 ? '+' : ''}${bonus || ''}`;
}

const known = new Map<string, Distribution>();

export function distributionOf(notation: string): Distribution {
  let distribution = known.get(notation);
  if (!distribution) {
    const roll = parseRoll(notation);
    distribution = new Distribution(roll.keep < roll.count ? highestOf(roll) : sumOf(roll), roll.bonus);
    known.set(notation, distribution);
  }
  return distribution;
}

function sumOf({ count, sides }: Roll): Float64Array {
  let totals = Float64Array.of(1);
  for (let die = 0; die < count; die++) {
    const next = new Float64Array(totals.length + sides);
    for (let total = 0; total < totals.length; total++) {
      for (let face = 1; face <= sides; face++) next[total + face] += totals[total];
    }
    totals = next;
  }
  return totals;
}

/** Counts the ways to each total by dealing out the faces from the highest down, until `keep` dice are placed. */
function highestOf({ count, sides, keep }: Roll): Float64Array {
  const totals = new Float64Array(keep * sides + 1);
  // ways[placed][sum]: so many dice show a higher face than the present one, and add up to this.
  const ways = Array.from({ length: keep }, (_, placed) => new Float64Array(placed * sides + 1));
  ways[0][0] = 1;
  for (let face = sides; face >= 1; face--) {
    for (let placed = keep - 1; placed >= 0; placed--) {
      const add = (into: Float64Array, dice: number, times: number): void => {
        const from = ways[placed];
        for (let sum = placed * face; sum < from.length; sum++) into[sum + dice * face] += from[sum] * times;
      };
      const left = count - placed;
      let choices = 1;
      let finishing = 0;
      for (let showing = 1; showing <= left; showing++) {
        choices = (choices * (left - showing + 1)) / showing;
        if (placed + showing < keep) add(ways[placed + showing], showing, choices);
        else finishing += choices * (face - 1) ** (left - showing);
      }
      add(totals, keep - placed, finishing);
    }
  }
  return totals;
}
