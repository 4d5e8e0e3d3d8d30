// A unit has two lives: its vehicle's, and that of the crew without whom it is out. Harm is reckoned in shares of them.

import { HP } from '../../engine/cells.js';
import type { Option } from '../../engine/decisions.js';
import type { Blow, Forecast } from '../../engine/forecast.js';
import type { Actor, Unit } from '../../engine/pieces.js';
import { type Foresight, optionsOf } from './foresight.js';
import { quarterOf, topOf } from './view.js';

export const VEHICLE = 0;
export const CREW = 1;
export const LIVES = [VEHICLE, CREW];

/** However weak damage leaves a vehicle, it is still in the fight. */
const LEAST_STRENGTH = 0.15;
/** HP beyond this many is taken in steps. */
const LEVELS_BITS = 8;

/** Something by an actor's HP. */
export interface Curve {
  readonly shift: number;
  readonly values: Float64Array;
}

export const at = ({ shift, values }: Curve, hp: number): number => values[((hp - 1) >> shift) + 1];

function curveOf({ maxHp }: Actor, value: (hp: number) => number): Curve {
  const shift = Math.max(0, 32 - Math.clz32(maxHp) - LEVELS_BITS);
  const values = new Float64Array(((maxHp - 1) >> shift) + 2);
  for (let level = 1; level < values.length; level++) values[level] = value(Math.min(maxHp, level << shift));
  return { shift, values };
}

/** By the HP that its receiver has, the share of a whole life that a blow takes, and the chance that it takes the last. */
export interface Toll {
  readonly takes: Curve;
  readonly ends: Curve;
}

/** The blows that count. Wounds that only come with damage to the vehicle do not. */
export const blowsOf = ({ victim }: Option, { blows }: Forecast): Blow[] =>
  blows.filter(
    ({ actor, unit }) =>
      actor === unit || victim !== null || !blows.some((blow) => blow.actor === unit && blow.amounts.length > 0),
  );

export class Lives {
  /** By unit, those of its crew who must all be down for it to be out. */
  readonly needed: Actor[][] = [];
  /** By an actor's place, the share of a whole life that it has with so much HP. */
  private readonly shares: ((hp: number) => number)[] = [];
  /** By an actor's place, its `overkillOf`. */
  private readonly spares: number[] = [];
  private readonly tolls = new WeakMap<Blow, Toll>();

  /** `strikes` are what units could do to each other as the fight starts, with a state in which each is legal. */
  constructor(
    private readonly foresight: Foresight,
    strikes: readonly { option: Option; forecast: Forecast; state: Int32Array }[],
  ) {
    const { table, layout } = foresight;
    for (const unit of table.units) {
      const kind = table.units[layout.kinds[unit.index]];
      if (kind !== unit) {
        this.needed[unit.index] = this.needed[kind.index].map((each) => unit.crew[kind.crew.indexOf(each as never)]);
        for (const { _place } of [unit, ...unit.crew]) {
          const like = _place - unit._place + kind._place;
          [this.shares[_place], this.spares[_place]] = [this.shares[like], this.spares[like]];
        }
        continue;
      }
      const blows = strikes.flatMap(({ option, forecast, state }) =>
        blowsOf(option, forecast)
          .filter((blow) => blow.unit.side !== option.unit.side && layout.kinds[blow.unit.index] === unit.index)
          .map((blow) => ({ blow, option, state, seat: blow.unit.crew.indexOf(blow.actor as never) })),
      );
      const wounds = blows.filter(({ seat }) => seat >= 0);
      const vital = wounds.find(({ blow, option, state }) => this.isVital(blow, option, state));
      const needed = vital ? [unit.crew[vital.seat]] : [...unit.crew];
      this.needed[unit.index] = needed;

      const spare = overkillOf(
        blows.filter(({ seat }) => seat < 0).map(({ blow }) => blow),
        unit.maxHp,
      );
      const strengths = this.strengthsOf(unit);
      this.shares[unit._place] = (hp) => (strengths[quarterOf(hp, unit.maxHp)] * (hp + spare)) / (unit.maxHp + spare);
      const spareEach = overkillOf(
        wounds.map(({ blow }) => blow),
        needed[0]?.maxHp,
      );
      const whole = needed.reduce((sum, { maxHp }) => sum + maxHp + spareEach, 0);
      for (const { _place } of [unit, ...unit.crew]) this.spares[_place] = _place === unit._place ? spare : spareEach;
      for (const each of unit.crew)
        this.shares[each._place] = (hp) => (needed.includes(each) ? (hp + spareEach) / whole : 0);
    }
  }

  left(actor: Actor): Curve {
    return curveOf(actor, this.shares[actor._place]);
  }

  tollOf(blow: Blow): Toll {
    if (!this.tolls.has(blow)) {
      const { actor, amounts, chances } = blow;
      const share = this.shares[actor._place];
      const takes = (hp: number): number => {
        const before = share(hp);
        let taken = 0;
        for (let place = 0; place < amounts.length; place++) {
          const after = hp - amounts[place];
          // Healing that is wasted now might have been had later.
          const kept = after <= actor.maxHp ? after : Math.max(hp, 2 * actor.maxHp - after);
          taken += chances[place] * (before - (kept > 0 ? share(kept) : 0));
        }
        return taken;
      };
      this.tolls.set(blow, {
        takes: curveOf(actor, takes),
        ends: curveOf(actor, (hp) => blow.finishes(hp) - blow.out),
      });
    }
    return this.tolls.get(blow) as Toll;
  }

  /** The share of a life that a blow takes, on average over the whole of that life. */
  rateOf(blow: Blow): number {
    const { actor, out } = blow;
    const lost = blow.lost(actor.maxHp) / (actor.maxHp + this.spares[actor._place]);
    return out + this.shares[actor._place](actor.maxHp) * lost;
  }

  /** Whether the unit would be out if the wound brought its victim down. */
  private isVital({ actor, unit }: Blow, option: Option, state: Int32Array): boolean {
    const { blows } = this.foresight.forecast(option, state.with(actor._at + HP, 1));
    return blows.some((blow) => blow.actor === unit && blow.out > 0);
  }

  /** By quarter of its HP, how hard a unit hits, against when it is unhurt. It is 1 where damage brings no penalty. */
  private strengthsOf(unit: Unit): number[] {
    const { foresight } = this;
    const { start, units } = foresight.table;
    const enemies = units.filter((each) => each.side !== unit.side && foresight.layout.standIn(each, unit) === each);
    const aimed = optionsOf(unit).filter(({ target }) => target && enemies.includes(target));
    const strikes = foresight.legal(aimed, start);
    const harms = [0, 1, 2, 3, 4].map((quarter) => {
      const state = start.with(unit._at + HP, topOf(quarter, unit.maxHp));
      const blows = foresight.legal(strikes, state).flatMap((strike) => foresight.forecast(strike, state).blows);
      return blows.reduce(
        (harm, blow) =>
          enemies.includes(blow.actor as Unit)
            ? harm + blow.out + blow.lost(blow.actor.maxHp) / blow.actor.maxHp
            : harm,
        0,
      );
    });
    const unhurt = harms[4];
    return harms.map((harm) => (unhurt <= 0 ? 1 : Math.max(LEAST_STRENGTH, Math.min(1, harm / unhurt))));
  }
}

/**
 * The damage that the last blow can be expected to waste. It counts as HP, so that a life lasts as many blows as it
 * should: even the last point takes a whole one.
 */
function overkillOf(blows: readonly Blow[], maxHp: number): number {
  let [sum, squares] = [0, 0];
  for (const { amounts, chances, mean } of blows) {
    for (const [place, amount] of amounts.entries()) {
      // The harder blows are the ones that will be struck.
      const weight = Math.max(0, mean) * chances[place];
      const dealt = Math.max(0, Math.min(maxHp, amount));
      sum += weight * dealt;
      squares += weight * dealt ** 2;
    }
  }
  return sum === 0 ? 0 : (squares / sum - 1) / 2;
}
