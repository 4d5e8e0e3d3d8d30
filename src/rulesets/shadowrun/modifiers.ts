// What follows from the stats and the damage taken. A target number is given as it adds up, even below 2.

import { type DamageCode, NONE, PENALTY, SPEED_SHARE } from './damage.js';
import type { Character, Option, Unit, Weapon } from './declared.js';

export const RANGE_TN = { short: 4, medium: 5, long: 6, extreme: 9 };
const POSITION = -2;
const HAND_HELD = 2;

/** The parts of a target number by name, for the narrator. The rules pass none, and pay nothing for it. */
export type Parts = Record<string, number>;

export const penalty = ({ hp }: Unit | Character): number => PENALTY[hp];
export const speedOf = (unit: Unit): number => (unit.stopped ? 0 : unit.speed * SPEED_SHARE[unit.hp]);
export const mayManoeuvre = (unit: Unit): boolean => !unit.manoeuvred && !unit.stopped;
/** With no boxes left or its driver down, it cannot stay in the fight. */
export const isLost = (unit: Unit): boolean => unit.down || unit.crew[0].down;
export const drives = (character: Character): boolean => character.unit.crew[0] === character;
/** A passenger's rig does nothing. */
export const rigOf = (character: Character): number => (drives(character) ? character.vcr : 0);
export const reactionOf = (character: Character): number => character.reaction + 2 * rigOf(character);
export const skillOf = ({ crew }: Unit): number => crew[0].skills.vehicle;
export const skillWith = ({ skills }: Character, { owner }: Weapon): number =>
  owner === null ? skills.gunnery : skills.firearms;

export const hasFled = (unit: Unit, enemy: Unit): boolean => unit.towards(enemy).flight > 0;
export const holdsPosition = (unit: Unit, enemy: Unit): boolean => unit.towards(enemy).position > 0;
export const inContact = (unit: Unit, enemy: Unit): boolean => !hasFled(unit, enemy) && !hasFled(enemy, unit);

export function drivingTn(unit: Unit): number {
  const driver = unit.crew[0];
  return unit.handling - driver.vcr + penalty(driver) + penalty(unit);
}

/** The Control Pool dice left this turn. */
export function controlPool(unit: Unit): number {
  const driver = unit.crew[0];
  return driver.vcr > 0 ? reactionOf(driver) - unit.poolSpent : 0;
}

/** Spends the most that the turn's plan allows on the driver's own manoeuvre, or on any other test. */
export function spendPool(unit: Unit, ownManoeuvre: boolean): number {
  const left = controlPool(unit);
  if (left === 0 || unit.crew[0].down) return 0;
  const skill = skillOf(unit);
  const kept = unit.plan === (ownManoeuvre ? 'save-for-defence' : 'save-for-manoeuvre') ? skill : 0;
  const dice = Math.max(0, Math.min(skill, left - kept));
  unit.poolSpent += dice;
  return dice;
}

/** Whoever has the best Gunnery and is not down has the mounted weapons. */
export function gunnerOf({ crew }: Unit): Character | null {
  let best: Character | null = null;
  for (let seat = 0; seat < crew.length; seat++)
    if (crew[seat].skills.gunnery > (best === null ? 0 : best.skills.gunnery) && !crew[seat].down) best = crew[seat];
  return best;
}

/** Against several, Speed is compared with the fastest, and Position counts only if it is held on all. */
export function contestModifier(unit: Unit, rivals: readonly Unit[], parts?: Parts): number {
  let fastest = 0;
  let position = POSITION;
  for (let place = 0; place < rivals.length; place++) {
    fastest = Math.max(fastest, speedOf(rivals[place]));
    if (!holdsPosition(unit, rivals[place])) position = 0;
  }
  const own = speedOf(unit);
  const speed = fastest > own ? 1 : fastest < own ? -1 : 0;
  if (parts) Object.assign(parts, { speed, position });
  return speed + position;
}

export function attackModifier(unit: Unit, { character, target, weapon }: Option, parts?: Parts): number {
  const { modifier } = weapon;
  const handHeld = weapon.owner === null ? 0 : HAND_HELD;
  const wounds = penalty(character);
  const damage = penalty(unit);
  const position = drives(character) && holdsPosition(unit, target) ? POSITION : 0;
  if (parts) Object.assign(parts, { handHeld, modifier, wounds, damage, position });
  return handHeld + modifier + wounds + damage + position;
}

/** What a weapon is worth against a vehicle, and the Armor that it faces. */
export interface Impact extends DamageCode {
  readonly armor: number;
  /** The weapon's Power before any halving. */
  readonly fullPower: number;
}

export function impactOf({ damage, antiVehicle }: Weapon, fullPower: number, armor: number): Impact {
  return {
    power: antiVehicle ? fullPower : fullPower >> 1,
    level: damage.stun ? NONE : antiVehicle ? damage.level : damage.level - 1,
    armor: antiVehicle ? armor >> 1 : armor,
    fullPower,
  };
}

export const getsThrough = ({ power, level, armor }: Impact): boolean => level > NONE && power > armor;
