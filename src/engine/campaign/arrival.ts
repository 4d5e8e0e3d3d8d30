// What the party carries from one encounter to the next, and what a rest gives back.

import type { Distribution } from '../../dice/distribution.js';
import type { KeyedDice } from '../../dice/keyed.js';
import { amountOf } from '../../dice/notation.js';
import { AMMO, FATE, HP, RUNNING, wholeNumber } from '../cells.js';
import { diceFor } from '../match.js';
import type { Actor, Unit } from '../pieces.js';
import { wearingCell } from '../prototypes.js';
import { hasDriver } from '../ruleset.js';
import type { Rest } from '../scenario.js';
import { mostAmmo, setAmmo, setHp } from '../start.js';
import type { Table } from '../table.js';
import { LEFT_BEHIND, PARTY } from './encounters.js';

/** Apart from the dice of the fight and of the policies. */
const REST_STREAM = -1;

/** Brings the party onto one encounter's table. */
export class Arrival {
  readonly party: readonly Unit[];
  private readonly dice: KeyedDice;
  private readonly repair: Distribution | null;
  private readonly heal: Distribution | null;
  private readonly reloads: boolean;
  private readonly escaped: number;
  private readonly leftBehind: number;
  /** Where each stat that wears is, among a unit's cells. */
  private readonly wearing: readonly number[];

  constructor(
    private readonly table: Table,
    { repair, heal, reload = false }: Rest = {},
  ) {
    const { ruleset, scenario, units } = table;
    this.party = units.filter(({ side }) => side === PARTY);
    this.dice = diceFor(table, scenario.seed, REST_STREAM);
    this.repair = repair === undefined ? null : amountOf(repair);
    this.heal = heal === undefined ? null : amountOf(heal);
    this.reloads = reload;
    this.escaped = ruleset.fates.indexOf('escaped');
    this.leftBehind = ruleset.fates.indexOf(LEFT_BEHIND);
    this.wearing = ruleset.wearing.map((name) => wearingCell(ruleset, name));
  }

  /** `from` holds the end of the last encounter, and is null before the first. The table has just been reset. */
  arrive(trial: number, from: Table | null): void {
    const { table, party, dice } = this;
    if (this.repair !== null || this.heal !== null) {
      dice.start(trial);
      dice.nextRound();
    }
    for (let place = 0; place < party.length; place++) {
      const unit = party[place];
      const repair = this.roll(this.repair, unit, 'repair');
      if (from !== null) this.carry(from.units[place], unit);
      if (from === null || this.goesOn(from, unit, repair)) this.rest(unit, repair);
      else unit._cells[FATE] = this.leftBehind;
    }
    table.reloaded();
  }

  private carry(old: Unit, unit: Unit): void {
    setHp(unit, old._cells[HP]);
    for (let seat = 0; seat < unit.crew.length; seat++) setHp(unit.crew[seat], old.crew[seat]._cells[HP]);
    for (let place = 0; place < unit._weapons.length; place++)
      setAmmo(unit._weapons[place], old._weapons[place]._cells[AMMO]);
    for (const cell of this.wearing) unit._cells[cell] = old._cells[cell];
  }

  /** One that is salvaged takes its lasting damage. */
  private goesOn(from: Table, unit: Unit, repair: number): boolean {
    const { ruleset } = from;
    const old = from.units[unit.index];
    const fate = old._cells[FATE];
    if (fate === this.leftBehind || old._cells[HP] + repair === 0) return false;
    if (fate === RUNNING || fate === this.escaped) return true;
    const stats = ruleset.game.salvage?.(old as never, from.severities[unit.index]);
    if (!stats || !hasDriver(from, old)) return false;
    for (const [name, value] of Object.entries(stats)) {
      const cell = this.wearing[ruleset.wearing.indexOf(name)];
      if (cell === undefined)
        throw new Error(`its salvage changes "${name}", which is not declared with "wears: true"`);
      unit._cells[cell] = wholeNumber(value, name);
    }
    return true;
  }

  private rest(unit: Unit, repair: number): void {
    setHp(unit, unit._cells[HP] + repair);
    if (this.heal !== null)
      for (const character of unit.crew)
        if (!character.down) setHp(character, character.hp + this.roll(this.heal, character, 'heal'));
    if (this.reloads) for (const weapon of unit._weapons) setAmmo(weapon, mostAmmo(weapon));
  }

  private roll(dice: Distribution | null, who: Actor, purpose: string): number {
    return dice === null ? 0 : Math.max(0, this.dice.roll(dice, who._place, purpose));
  }
}
