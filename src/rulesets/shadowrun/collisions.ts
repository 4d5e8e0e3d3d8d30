// What follows a ram or a heavy hit. Each is a part of its own, or the solver would have to try all their dice together.

import { type Dice, dice } from '../../game/index.js';
import { BOXES_BY_LEVEL, LIGHT, MODERATE, NONE, staged } from './damage.js';
import type { Blows, Unit } from './declared.js';
import { isLost } from './modifiers.js';
import type { Table } from './narrator.js';
import { bodyTest, count, drivingTest, test } from './tests.js';
import { leave } from './turn.js';

export function rammed(table: Table, target: Unit, rammer: Unit, level: number): void {
  const power = table.value('ram-power', rammer, rammer.body, target);
  const boxes = BOXES_BY_LEVEL[collide(table, target, 'ram', rammer, power, level, rammer.tally.collisions.ram)];
  table.moment('ram', rammer, target, boxes);
  table.moment('rammed', target, rammer, boxes);
}

export function recoil(table: Table, rammer: Unit, target: Unit): void {
  // An ability may have put it out already, here and before a crash test.
  if (rammer.fate !== 'running') return;
  const { body } = table.rulings.ramRecoil === 'own-body' ? rammer : target;
  collide(table, rammer, 'recoil', target, body, LIGHT, rammer.tally.collisions.recoil);
}

export function crashTest(table: Table, unit: Unit, modifier: number): void {
  if (unit.fate !== 'running') return;
  let hasFailed = false;
  if (!unit.stopped) {
    const made = isLost(unit) ? null : drivingTest(table, 'crash-test', unit, modifier);
    const holds = made !== null && made.successes > 0;
    count(unit.tally.crashTests, made, holds);
    table.narrator?.crashTest(unit, made, modifier);
    if (holds) return;
    hasFailed = made !== null;
    crash(table, unit);
  }
  if (table.rulings.crash !== 'out' && !isLost(unit)) return;
  const fate = unit.down ? 'wrecked' : 'crashed';
  if (hasFailed) unit.tally.failedInto[fate]++;
  leave(table, unit, fate);
}

function crash(table: Table, unit: Unit): void {
  const level = collide(table, unit, 'crash', unit, barrierFor(table, unit), MODERATE, unit.tally.collisions.crash);
  table.moment('crash', unit, undefined, BOXES_BY_LEVEL[level]);
  if (table.rulings.crash === 'out' || isLost(unit)) return;
  unit.stopped = true;
  unit.tally.stops++;
  table.narrator?.stop(unit);
}

const evenDice: Dice[] = [];

function barrierFor(table: Table, unit: Unit): number {
  const { barrier } = table.setting;
  if (barrier.length === 1) return barrier[0];
  evenDice[barrier.length] ??= dice(barrier.map(() => 1));
  return barrier[table.roll('barrier', unit, evenDice[barrier.length])];
}

/** It returns the level that the vehicle took. `other` is the other vehicle in a ram, and in a crash the unit itself. */
function collide(
  table: Table,
  unit: Unit,
  cause: string,
  other: Unit,
  power: number,
  level: number,
  tally: Blows,
): number {
  const armor = table.rulings.collisionArmor ? table.value('armor', unit, unit.armor, other) : 0;
  const resisted = bodyTest(table, 'collision', unit, other, power - armor);
  const taken = staged(level, -resisted.successes);
  const boxes = fill(table, unit, taken, cause, tally);
  table.narrator?.collision(unit, cause, cause === 'ram' ? other : unit, { power, level }, resisted, taken, boxes);

  // Seat belts.
  const faced = taken - 1;
  if (faced <= NONE) return taken;
  for (const occupant of unit.crew) {
    if (occupant.down) continue;
    const braced = test(table, 'collision', occupant, occupant.body, 0, power - occupant.armor);
    const wound = staged(faced, -braced.successes);
    table.damage(occupant, BOXES_BY_LEVEL[wound], cause);
    table.narrator?.wound(occupant, { power, level: faced }, braced, wound);
  }
  return taken;
}

/** Fills a level's boxes, and returns how many there was room for. */
export function fill(table: Table, unit: Unit, level: number, cause: string, tally: Blows): number {
  const boxes = table.damage(unit, BOXES_BY_LEVEL[level], cause);
  tally.levels[level]++;
  tally.boxes += boxes;
  return boxes;
}
