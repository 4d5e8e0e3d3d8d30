// Who drives and who shoots.

import type { Character, Unit } from './declared.js';
import type { Table } from './narrator.js';

/** The bits of a character's `stun`. */
const THIS_ROUND = 1;
const NEXT_ROUND = 2;

export const isStunned = (character: Character): boolean => (character.stun & THIS_ROUND) !== 0;
export const isAble = (character: Character): boolean => !character.down && !isStunned(character);

export function stun(table: Table, character: Character): void {
  character.stun |= NEXT_ROUND;
  table.state.anyStun = true;
}

export function wearOffStuns(table: Table): void {
  if (!table.state.anyStun) return;
  table.state.anyStun = false;
  for (const { crew } of table.units) {
    for (const character of crew) {
      character.stun >>= 1;
      if (character.stun > 0) table.state.anyStun = true;
    }
  }
}

/** The first who is not down. */
export function driverOf({ crew }: Unit): Character | null {
  for (let seat = 0; seat < crew.length; seat++) if (!crew[seat].down) return crew[seat];
  return null;
}

/** What a character adds to a shot with a personal weapon, or else to an attack. */
export function figureOf({ combat, skills }: Character, atCrew: boolean, combatCounts: boolean): number {
  return (skills.sharpeyes ? 2 : 0) + (atCrew ? combat : skills.gunner + (combatCounts ? combat : 0));
}

/** The able character with the highest figure, and the first listed among equals. */
export function shooterOf({ crew }: Unit, atCrew: boolean, combatCounts: boolean): Character {
  let best: Character | null = null;
  for (let seat = 0; seat < crew.length; seat++) {
    const character = crew[seat];
    if (!isAble(character)) continue;
    if (best === null || figureOf(character, atCrew, combatCounts) > figureOf(best, atCrew, combatCounts))
      best = character;
  }
  return best as Character;
}

export function canShoot({ crew }: Unit): boolean {
  for (let seat = 0; seat < crew.length; seat++) if (isAble(crew[seat])) return true;
  return false;
}
