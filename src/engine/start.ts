// Setting HP and ammo between fights, where nothing is a blow or a shot.

import { AMMO, DOWN, EMPTY, HP, UNLIMITED } from './cells.js';
import type { Actor, Character, Unit, Weapon } from './pieces.js';
import { DRIVER } from './roster.js';
import type { Start } from './scenario.js';

export function setHp({ _cells: cells, maxHp }: Actor, hp: number): void {
  cells[HP] = Math.min(hp, maxHp);
  cells[DOWN] = Number(hp === 0);
}

export function setAmmo({ _cells: cells }: Weapon, shots: number): void {
  cells[AMMO] = shots;
  cells[EMPTY] = Number(shots === 0);
}

/** What it holds when it is full, or `UNLIMITED`. */
export const mostAmmo = ({ _stats }: Weapon): number => (_stats.ammo as number | undefined) ?? UNLIMITED;

/** Which key of a start's `crew` is about this character. As under `stats`, the first of the crew is also the driver. */
export function startKey(character: Character, crew: object): string | undefined {
  const all = character.unit.crew;
  const isDriver = character === all[0] && !all.some(({ id }) => id === DRIVER);
  return [character.id, ...(isDriver ? [DRIVER] : [])].find((key) => Object.hasOwn(crew, key));
}

export function startWith(unit: Unit, { hp, crew = {}, ammo = {} }: Start): void {
  if (hp !== undefined) setHp(unit, hp);
  for (const character of unit.crew) {
    const key = startKey(character, crew);
    if (key !== undefined) setHp(character, crew[key]);
  }
  for (const weapon of unit._weapons) if (Object.hasOwn(ammo, weapon.id)) setAmmo(weapon, ammo[weapon.id]);
}
