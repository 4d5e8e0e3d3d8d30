// A Combat Turn. docs/shadowrun.md gives the rules in prose, with our readings.

import { type Dice, dice } from '../../game/index.js';
import type { Character, Unit, Weapon } from './declared.js';
import { drives, mayManoeuvre, penalty, reactionOf, rigOf } from './modifiers.js';
import type { Table } from './narrator.js';

/** A flight that has counted down to this is old enough for an escape. */
export const CLEAR = 1;

const someD6: Dice[] = [];
const d6s = (count: number): Dice => (someD6[count] ??= dice(`${count}d6`));

export function combatTurn(table: Table): void {
  const { running } = table;
  const everyone: Character[] = [];
  for (let place = 0; place < running.length; place++) {
    const { crew } = running[place];
    if (crew[0].vcr > 0) table.act(crew[0], 'plan');
    for (let seat = 0; seat < crew.length; seat++) if (!crew[seat].down) everyone.push(crew[seat]);
  }
  // Ties go to the higher Reaction, which is under 100.
  const line = table.order(everyone, (character) => 100 * initiative(table, character) + reactionOf(character));
  line[0].unit.tally.actedFirst++;
  table.narrator?.order(line);

  for (let pass = 0, anyLeft = true; anyLeft; pass++) {
    anyLeft = false;
    for (let place = 0; place < line.length; place++) {
      if (line[place].phases <= pass) continue;
      table.next(phase, line[place]);
      anyLeft = true;
    }
  }
  table.next(endOfTurn);
}

function initiative(table: Table, character: Character): number {
  const count = character.initiativeDice + rigOf(character);
  const rolled = table.roll('initiative', character, d6s(count));
  const less = penalty(character) + (drives(character) ? penalty(character.unit) : 0);
  const usual = reactionOf(character) + rolled - less;
  const changed = table.value('initiative', character, usual);
  const score = Math.max(1, changed);
  // One for the score, and one for each 10 that can be taken off it.
  character.phases = ((score + 9) / 10) | 0;
  table.narrator?.initiative(character, count, rolled, less, changed - usual, score);
  return score;
}

function phase(table: Table, character: Character): void {
  if (hasChoice(character)) table.act(character);
  character.phases--;
}

/** Whether anything but waiting may be open to them. */
function hasChoice(character: Character): boolean {
  const { unit, skills } = character;
  if (drives(character) && mayManoeuvre(unit)) return true;
  return (skills.gunnery > 0 && anyLoaded(unit.weapons)) || (skills.firearms > 0 && anyLoaded(character.weapons));
}

function anyLoaded(weapons: readonly Weapon[]): boolean {
  for (let place = 0; place < weapons.length; place++) if (weapons[place].ammo > 0) return true;
  return false;
}

/** Flights and Positions grow older. Pools refill by themselves, lasting only a turn. */
function endOfTurn(table: Table): void {
  for (const unit of table.running) {
    for (const enemy of table.enemiesOf(unit)) {
      const pair = unit.towards(enemy);
      if (pair.flight > CLEAR) pair.flight--;
      if (pair.position > 0) pair.position--;
    }
  }
}

/** It forgets whatever stops mattering, so that states which play alike are alike. */
export function leave(table: Table, unit: Unit, fate: 'wrecked' | 'crashed' | 'escaped'): void {
  for (const enemy of table.enemiesOf(unit)) {
    const ours = unit.towards(enemy);
    const theirs = enemy.towards(unit);
    ours.flight = ours.position = theirs.flight = theirs.position = 0;
  }
  table.remove(unit, fate);
  table.narrator?.out(unit);
}
