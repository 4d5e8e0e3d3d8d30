// The table of modifiers. A target number is given as it adds up: `successes` raises it to 2.

import type { Bearing, Gun, Move, Vehicle } from './state.js';

export const RANGE_TN = { short: 4, medium: 5, long: 6, extreme: 9 };
export const POSITION = -2;
export const ESCAPING = -2;
export const EXTRA_PURSUER = 2;
export const HAND_HELD = 2;
export const RAMMER = -2;

/** Whether the enemy on this bearing is among those that oppose a manoeuvre. */
export function opposes(move: Move, bearing: Bearing): boolean {
  if (move.bearing !== null) return move.bearing === bearing;
  return bearing.enemy.fate === 'running' && (move.action === 'escape' || bearing.flight === 0);
}

export function speedModifier(own: number, other: number): number {
  return other > own ? 1 : other < own ? -1 : 0;
}

/** What one driver's contest with one enemy is modified by. */
export function contestModifier({ unit, enemy, position }: Bearing): number {
  return speedModifier(unit.speed, enemy.speed) + (position > 0 ? POSITION : 0);
}

/** The parts of a target number by name, for a narrator. The rules pass none, and pay nothing for it. */
export type Parts = Record<string, number>;

/** Against several, Speed is compared with the fastest, and Position counts only if it is held on all. */
export function manoeuvreTn(move: Move, parts?: Parts): number {
  const { unit, action, bearing } = move;
  let opponents = 0;
  let fastest = 0;
  let positioned = true;
  if (bearing !== null) {
    fastest = bearing.enemy.speed;
    positioned = bearing.position > 0;
  } else {
    for (let place = 0; place < unit.bearings.length; place++) {
      const each = unit.bearings[place];
      if (!opposes(move, each)) continue;
      opponents++;
      fastest = Math.max(fastest, each.enemy.speed);
      positioned &&= each.position > 0;
    }
  }
  const speed = speedModifier(unit.speed, fastest);
  const position = positioned ? POSITION : 0;
  const pursuers = action === 'flee' ? EXTRA_PURSUER * (opponents - 1) : 0;
  const escaping = action === 'escape' ? ESCAPING : 0;
  if (parts) Object.assign(parts, { speed, position, pursuers, escaping });
  return unit.drivingTn + speed + position + pursuers + escaping;
}

/** The bearing is the opposing driver's, towards the actor. */
export function opposingTn(bearing: Bearing, bothModified: boolean): number {
  return bearing.unit.drivingTn + (bothModified === true ? contestModifier(bearing) : 0);
}

export function weaponModifier({ owner, modifier }: Gun): number {
  return modifier + (owner === null ? 0 : HAND_HELD);
}

export function attackTn({ actor, unit, bearing, weapon }: Move, range: number, parts?: Parts): number {
  const { modifier } = weapon as Gun;
  const handHeld = (weapon as Gun).owner === null ? 0 : HAND_HELD;
  const position = actor.drives === true && (bearing as Bearing).position > 0 ? POSITION : 0;
  if (parts) Object.assign(parts, { handHeld, modifier, wounds: actor.penalty, damage: unit.penalty, position });
  return range + handHeld + modifier + actor.penalty + unit.penalty + position;
}

export function collisionTn(unit: Vehicle, power: number, armorCounts: boolean): number {
  return power - (armorCounts === true ? unit.armor : 0);
}

export function recoilPower(rammer: Vehicle, target: Vehicle, ownRecoil: boolean): number {
  return (ownRecoil === true ? rammer : target).body;
}
