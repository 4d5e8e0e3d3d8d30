// What follows a ram or a heavy hit: collisions, occupants and crash tests, one roll to a step.

import type { Dice } from '../../dice/dice.js';
import type { Field } from '../../engine/field.js';
import type { Tape } from '../../engine/tape.js';
import { fill, LIGHT, MODERATE, NONE, staged } from './damage.js';
import { CAUSES, type Cause, type Log } from './log.js';
import { collisionTn, RAMMER, recoilPower } from './modifiers.js';
import { Test } from './pools.js';
import type { ShadowrunScenario } from './schema.js';
import type { Vehicle } from './state.js';

const VEHICLE = -1;

export class Collisions {
  /** These two have yet to make their crash tests. */
  private target: Vehicle | null = null;
  private rammer: Vehicle | null = null;
  /** The collision under way: whose it is, and which seat is next to face which level. */
  private unit: Vehicle | null = null;
  private cause: Cause = 'ram';
  private level = NONE;
  private seat = VEHICLE;
  /** Whether a vehicle has gone out since the action began. */
  private crashed = false;
  private readonly test = new Test();
  private readonly barrier: number;
  private readonly armorCounts: boolean;
  private readonly ownRecoil: boolean;

  constructor(
    { setting, rulings }: ShadowrunScenario,
    private readonly field: Field<Vehicle>,
    private readonly log: Log,
  ) {
    this.barrier = setting.barrier;
    this.armorCounts = rulings['collision-armor'];
    this.ownRecoil = rulings['ram-recoil'] === 'own-body';
  }

  get pending(): boolean {
    return this.unit !== null || this.target !== null || this.rammer !== null;
  }

  ram(rammer: Vehicle, target: Vehicle, level: number): void {
    this.rammer = rammer;
    this.target = target;
    this.begin(target, 'ram', level);
  }

  forceCrashTest(target: Vehicle): void {
    this.target = target;
  }

  advance(dice: Dice): void {
    const { unit, target, rammer } = this;
    if (unit !== null) {
      if (this.seat === VEHICLE) this.resist(unit, dice);
      else this.brace(unit, dice);
      this.nextSeat(unit);
    } else if (target !== null) {
      this.target = null;
      this.crashTest(target, 0, dice);
    } else {
      this.rammer = null;
      this.crashTest(rammer as Vehicle, RAMMER, dice);
    }
    // A ram can put both vehicles out, so nobody has won until it is over.
    if (this.crashed === true && !this.pending) {
      this.crashed = false;
      this.field.judge();
    }
  }

  sync(tape: Tape): void {
    const { units } = this.field;
    this.target = tape.item(this.target, units);
    this.rammer = tape.item(this.rammer, units);
    this.unit = tape.item(this.unit, units);
    this.cause = tape.word(this.cause, CAUSES);
    this.level = tape.number(this.level);
    this.seat = tape.number(this.seat);
    this.crashed = tape.flag(this.crashed);
  }

  private get power(): number {
    if (this.cause === 'crash') return this.barrier;
    const rammer = this.rammer as Vehicle;
    return this.cause === 'ram' ? rammer.body : recoilPower(rammer, this.target as Vehicle, this.ownRecoil);
  }

  private begin(unit: Vehicle | null, cause: Cause, level: number): void {
    this.unit = unit;
    this.cause = cause;
    this.level = level;
    this.seat = VEHICLE;
  }

  private resist(unit: Vehicle, dice: Dice): void {
    const { cause, power, test } = this;
    this.log.collision(unit, cause, power, this.level);
    test.roll(dice, unit.body, unit.spendPool(false), collisionTn(unit, power, this.armorCounts));
    const level = staged(this.level, -test.successes);
    this.log.dent(unit, cause, cause === 'ram' ? (this.rammer as Vehicle) : unit, test, level, fill(unit, level));
    // Seat belts.
    this.level = level - 1;
  }

  private brace(unit: Vehicle, dice: Dice): void {
    const { power, test } = this;
    const occupant = unit.crew[this.seat];
    const level = staged(this.level, -test.roll(dice, occupant.body, 0, power - occupant.armor));
    fill(occupant, level);
    this.log.wound(occupant, power, this.level, test, level);
  }

  private nextSeat(unit: Vehicle): void {
    const { cause } = this;
    while (this.level > NONE && ++this.seat < unit.crew.length) if (unit.crew[this.seat].hp > 0) return;

    if (cause === 'ram') this.begin(this.rammer, 'recoil', LIGHT);
    else this.begin(null, 'ram', NONE);
    if (cause === 'crash') {
      unit.withdraw();
      this.field.remove(unit, unit.hp === 0 ? 'wrecked' : 'crashed');
      this.log.out(unit);
      this.crashed = true;
    }
  }

  private crashTest(unit: Vehicle, modifier: number, dice: Dice): void {
    const tested = unit.hp > 0 && unit.driver.hp > 0;
    const held = tested && this.test.roll(dice, unit.skill, unit.spendPool(false), unit.drivingTn + modifier) > 0;
    this.log.crashTest(unit, tested ? this.test : null);
    if (!held) this.begin(unit, 'crash', MODERATE);
  }
}
