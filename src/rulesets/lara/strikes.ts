// The ways in which a unit can hurt each enemy, with all that can be worked out about them before the fight.

import type { Distribution } from '../../dice/distribution.js';
import type { Decision } from '../../engine/fight.js';
import type { Seat } from '../../engine/player.js';
import type { LaraFight } from './fight.js';
import { damageOf, isStrike, meanDamage, outrollChance, recoilOf } from './odds.js';
import type { LaraScenario } from './schema.js';
import type { Gun, LaraOption, Vehicle } from './state.js';

export type LaraSeat = Seat<LaraFight, LaraScenario>;

/** Even a position that is sure to be kept costs an action, or a unit could switch between equal targets for ever. */
const LATER = 0.9;

export interface Toll {
  readonly damage: Distribution;
  /** By the HP that the receiver has left, the share of it that goes on average. */
  readonly shares: Float64Array;
}

export interface Strike {
  readonly option: LaraOption;
  readonly hit: Toll;
  readonly recoil: Toll | null;
  /** What multiplies its worth when the unit is close, and when it must close first and may be shaken off. */
  readonly near: number;
  readonly far: number;
}

export interface Prey {
  readonly target: Vehicle;
  readonly approach: LaraOption | null;
  readonly strikes: readonly Strike[];
}

/** The enemies that a unit can hurt at all. `crewBias` multiplies the worth of shots at the crew. */
export function preyOf(seat: LaraSeat, { unit, options }: Decision<LaraOption>, crewBias: number): Prey[] {
  const { rulings } = seat.scenario;
  const rivals = seat.fight.field.units.filter((other) => other !== unit);
  const kept = rulings.close === 'until-broken' ? 1 : outrollChance(unit, rivals, rulings['token-bonus']);
  const again = Math.min(LATER, kept);
  return seat.fight.field.enemiesOf(unit).flatMap((target) => {
    const atIt = options.filter((option) => option.target === target);
    const approach = atIt.find(({ action }) => action === 'close') ?? null;
    const worthwhile = atIt.filter(
      (option) =>
        isStrike(option) &&
        meanDamage(option) > 0 &&
        !(rulings['driver-down'] === 'out' && option.victim && option.victim !== target.crew[0]) &&
        !atIt.slice(0, atIt.indexOf(option)).some((other) => outclasses(other, option)),
    );
    const strikes = worthwhile.map((option): Strike => {
      const isRam = option.action === 'ram';
      const near = option.victim ? crewBias : 1;
      return {
        option,
        hit: tollOf(damageOf(option), (option.victim ?? target).maxHp),
        recoil: isRam && recoilOf(option).max > 0 ? tollOf(recoilOf(option), unit.maxHp) : null,
        near,
        // A ram keeps the position and a shot spends it, so shots need closing every other time.
        far: near * (option.action === 'attack' ? 1 : approach === null ? 0 : isRam ? again : again / (1 + again)),
      };
    });
    return strikes.length > 0 ? [{ target, approach, strikes }] : [];
  });
}

/** A gun that never runs out, and is as likely to do any amount of damage, leaves no use for the other. */
function outclasses(one: LaraOption, other: LaraOption): boolean {
  if (one.action !== other.action || one.victim !== other.victim || !one.weapon || one.weapon.ammo >= 0) return false;
  const [strong, weak] = [one.weapon.damage, (other.weapon as Gun).damage];
  return weak.values.every((value) => strong.atLeast(value) >= weak.atLeast(value));
}

const known = new Map<Distribution, Toll>();

function tollOf(damage: Distribution, maxHp: number): Toll {
  let toll = known.get(damage);
  if (!toll || toll.shares.length <= maxHp) {
    toll = { damage, shares: new Float64Array(maxHp + 1) };
    for (let [hp, mean] = [1, 0]; hp <= maxHp; hp++) {
      mean += damage.atLeast(hp);
      toll.shares[hp] = mean / hp;
    }
    known.set(damage, toll);
  }
  return toll;
}
