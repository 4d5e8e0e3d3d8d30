// Who is close to whom, and leaving the fight.

import { driverOf } from './crew.js';
import type { Unit } from './declared.js';
import type { Table } from './narrator.js';

export function takePosition(unit: Unit, closeTo: Unit | null, disengaged: boolean): void {
  unit.closeTo = closeTo;
  unit.disengaged = disengaged;
  unit.rams = 0;
}

/** After a lost roll or a shot. */
export function losePosition(table: Table, unit: Unit): void {
  if (table.rulings.close === 'until-broken') unit.disengaged = false;
  else takePosition(unit, null, false);
}

export function pullAway(table: Table, unit: Unit): void {
  takePosition(unit, null, true);
  if (table.rulings.close === 'until-broken') shakeOff(table, unit);
}

function shakeOff(table: Table, unit: Unit): void {
  for (const enemy of table.enemiesOf(unit)) if (enemy.closeTo === unit) takePosition(enemy, null, false);
}

/** `row` is a wreck's roll on the wreck table. */
export function leave(table: Table, unit: Unit, fate: 'wrecked' | 'driverless' | 'escaped', row = 0): void {
  unit.tokens = 0;
  takePosition(unit, null, false);
  shakeOff(table, unit);
  table.remove(unit, fate, row);
}

export function hasDriver(table: Table, unit: Unit): boolean {
  return table.rulings.driverDown === 'out' ? !unit.crew[0].down : driverOf(unit) !== null;
}

export function leaveIfDriverless(table: Table, unit: Unit): void {
  if (hasDriver(table, unit)) return;
  table.narrator?.driverless(unit);
  leave(table, unit, 'driverless');
}
