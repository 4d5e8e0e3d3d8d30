// Setting HP and ammo between fights, where nothing is a blow or a shot.

import { AMMO, DOWN, EMPTY, HP, UNLIMITED } from './cells.js';
import type { Actor, Unit, Weapon } from './pieces.js';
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

export function startWith(unit: Unit, { hp, crew = {}, ammo = {} }: Start): void {
  if (hp !== undefined) setHp(unit, hp);
  for (const character of unit.crew) if (Object.hasOwn(crew, character.id)) setHp(character, crew[character.id]);
  for (const weapon of unit._weapons) if (Object.hasOwn(ammo, weapon.id)) setAmmo(weapon, ammo[weapon.id]);
}
