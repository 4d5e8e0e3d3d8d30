// A round of LARA vehicle combat. docs/lara.md gives the rules in prose, with our readings.

import { driverOf, isStunned } from './crew.js';
import type { Character, Unit } from './declared.js';
import { BEST_TWO_OF_3D6, countHit, d6s, TWO_D6 } from './dice.js';
import type { Table } from './narrator.js';
import { leave, losePosition } from './positions.js';
import { WRECK_TABLE } from './wreck.js';

/** It goes on from the unit after `last`, if there is one that has had its boost. */
export function round(table: Table, last?: Unit): void {
  if (last !== undefined && table.settle()) return;
  const running = last === undefined ? table.running : runningAfter(table, last);
  for (let place = 0; place < running.length; place++) {
    const unit = running[place];
    if (table.mayUse(unit, 'boost')) {
      table.next(boost, unit);
      return;
    }
    if (unit.mods.nitrobooster === true && !unit.nitroSpent) table.act(unit, 'boost');
  }
  manoeuvre(table, false);
}

const runningAfter = ({ units }: Table, last: Unit): Unit[] =>
  units.slice(units.indexOf(last) + 1).filter(({ fate }) => fate === 'running');

/** An ability may wreck anyone. */
function boost(table: Table, unit: Unit): void {
  table.act(unit, 'boost');
  settle(table);
  table.next(round, unit);
}

function manoeuvre(table: Table, isRollOff: boolean): void {
  const { running } = table;
  let winner: Unit | null = null;
  let tied: Unit[] | null = null;
  let highest = 0;
  for (let place = 0; place < running.length; place++) {
    const unit = running[place];
    if (isRollOff && unit.outrolled) continue;
    const total = manoeuvreRoll(table, unit);
    if (winner === null || total > highest) {
      winner = unit;
      highest = total;
      tied = null;
    } else if (total === highest) {
      tied ??= [winner];
      tied.push(unit);
    }
  }
  const rollsOff = tied !== null && table.rulings.ties === 'reroll' && table.again();
  table.narrator?.manoeuvre(tied === null ? winner : null, rollsOff);
  if (isRollOff) for (const unit of running) unit.outrolled = false;
  if (tied === null) win(table, winner as Unit);
  else if (rollsOff) rollOff(table, tied);
  else for (const unit of running) losePosition(table, unit);
}

function manoeuvreRoll(table: Table, unit: Unit): number {
  const driver = driverOf(unit) as Character;
  const isAlert = !isStunned(driver);
  const isAce = isAlert && driver.skills.aceDriver === true;
  const bonus = unit.move + (isAlert ? driver.skills.drive : 0);
  const rolled = table.roll('manoeuvre', unit, isAce ? BEST_TWO_OF_3D6 : TWO_D6);
  const total = table.value('manoeuvre', unit, rolled + bonus + unit.tokens);
  table.narrator?.manoeuvreRoll(unit, rolled, isAce, bonus, total);
  return total;
}

function win(table: Table, winner: Unit): void {
  const { running } = table;
  const { tokenBonus } = table.rulings;
  for (let place = 0; place < running.length; place++) {
    const unit = running[place];
    if (unit === winner) continue;
    unit.tokens += tokenBonus;
    losePosition(table, unit);
  }
  winner.tokens = 0;
  table.next(turn, winner);
}

function rollOff(table: Table, tied: readonly Unit[]): void {
  for (const unit of table.running) unit.outrolled = !tied.includes(unit);
  table.next(manoeuvre, true);
}

function turn(table: Table, winner: Unit): void {
  table.act(winner);
  settle(table);
}

/** One wreck at a time, since its abilities may wreck another. */
export function settle(table: Table): void {
  const { running } = table;
  for (let place = 0; place < running.length; place++) {
    if (!running[place].down) continue;
    table.next(wreck, running[place]);
    return;
  }
}

/** Oh, My Vehicle! */
function wreck(table: Table, unit: Unit): void {
  table.moment('wrecked', unit);
  const row = table.value('wreck', unit, table.roll('wreck', unit, d6s(1)));
  const { blast } = WRECK_TABLE[row - 1];
  const rolled = blast === null ? 0 : table.roll('blast', unit, blast);
  let dealt = 0;
  for (const character of unit.crew) dealt += table.damage(character, blast === null ? character.hp : rolled, 'blast');
  unit.tally.wrecks[row - 1]++;
  unit.tally.blast.uses++;
  // The worst row has no roll, so it is counted by the HP that it takes.
  countHit(unit.tally.blast, blast === null ? dealt : rolled * unit.crew.length, 0, dealt);
  table.narrator?.wreck(unit, row, rolled, dealt);
  leave(table, unit, 'wrecked', row);
  settle(table);
}
