// What an option is worth on paper. Policies choose by it, and findings quote it.

import type { Distribution } from '../../dice/distribution.js';
import { type Gun, type LaraOption, neededToAttack, neededToShoot, TWO_D6, type Vehicle } from './state.js';

const known = new Map<Distribution, Map<number, Distribution>>();

function lessReduce(dice: Distribution, reduce: number): Distribution {
  const byReduce = known.get(dice) ?? new Map<number, Distribution>();
  const through = byReduce.get(reduce) ?? dice.map((rolled) => Math.max(0, rolled - reduce));
  known.set(dice, byReduce.set(reduce, through));
  return through;
}

export const isStrike = ({ action }: LaraOption): boolean =>
  action === 'attack' || action === 'ram' || action === 'personal-weapon';

/** The damage that gets through when a strike lands. */
export function damageOf({ action, unit, target, weapon }: LaraOption): Distribution {
  const enemy = target as Vehicle;
  if (action === 'ram') return lessReduce(unit.ramDice, enemy.ramReduce);
  return lessReduce((weapon as Gun).damage, action === 'attack' ? enemy.stats.reduce : 0);
}

export function recoilOf({ unit, target }: LaraOption): Distribution {
  return lessReduce((target as Vehicle).recoilDice, unit.ramReduce);
}

/** With the crew as it is now, which must include someone able. */
export function hitChance({ unit, target, weapon, victim }: LaraOption): number {
  if (weapon === null) return 1;
  return TWO_D6.atLeast(
    victim === null ? neededToAttack(unit, target as Vehicle) : neededToShoot(unit, target as Vehicle, victim),
  );
}

export function meanDamage(option: LaraOption): number {
  return hitChance(option) * damageOf(option).mean;
}

/** The chance that a unit wins a manoeuvre roll, ties rolled again, against rivals who each have so many tokens. */
export function outrollChance(unit: Vehicle, rivals: readonly Vehicle[], tokens: number): number {
  const allBelow = (total: number): number =>
    rivals.reduce(
      (chance, rival) => chance * (1 - rival.manoeuvreDice.atLeast(total - rival.manoeuvreBonus - tokens)),
      1,
    );
  const wins = unit.manoeuvreDice.expected((rolled) => allBelow(rolled + unit.manoeuvreBonus));
  const ties = unit.manoeuvreDice.expected((rolled) => allBelow(rolled + unit.manoeuvreBonus + 1)) - wins;
  return wins / (1 - ties);
}
