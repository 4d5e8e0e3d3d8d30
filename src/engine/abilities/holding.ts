// One unit's hold on one ability: whether it has it now, whether it applies, and what it has come to.

import { Distribution } from '../../dice/distribution.js';
import { amountOf } from '../../dice/notation.js';
import { EMPTY } from '../cells.js';
import { compileCondition, compileQuantity, type Expression } from '../condition.js';
import type { Names, Scene } from '../names.js';
import type { Actor, Character, Unit } from '../pieces.js';
import type { Table } from '../table.js';
import { type Ability, type Amount, chanceOf } from './written.js';

/** No amount or value goes beyond this either way, so that every figure stays a whole number. */
export const MOST = 1_000_000;
const NONE = -1;

/** The dice that say whether a chance comes up, which a replay need not show. */
export const chanceDice = new WeakSet<Distribution>();

/** Rounded down. A product such as 0.29 × 100 comes out a hair under, and 0 × infinity is not a number. */
export function wholeOf(figure: number): number {
  return Math.floor(Math.max(-MOST, Math.min(MOST, figure)) + 1e-9) | 0;
}

/** An ability, ready to be played. */
export class Compiled {
  readonly name: string;
  readonly condition: Expression<boolean> | null;
  readonly per: Expression<number> | null;
  /** It gives 1 if the chance comes up. */
  readonly chance: Distribution | null;

  constructor(
    readonly id: string,
    readonly written: Ability,
    names: Names,
  ) {
    const chance = chanceOf(written.chance ?? 1);
    this.name = written.name ?? id;
    this.condition = written.if === undefined ? null : compileCondition(written.if, names);
    this.per = written.per === undefined ? null : compileQuantity(written.per, names);
    this.chance = chance === 1 ? null : new Distribution([1 - chance, chance]);
    if (this.chance) chanceDice.add(this.chance);
  }
}

/** Over all fights. An ability that names two values is counted for each. */
export class Counts {
  /** How often the unit had it when its value, moment or decision came, and how often it then had a use and its `if` held. */
  came = 0;
  held = 0;
  applied = 0;
  /** The HP that it took from enemies, took from the unit's own side, and gave back to anyone. */
  dealt = 0;
  suffered = 0;
  healed = 0;
  /** How often the unit was given it as a status. */
  given = 0;
}

export const COUNTED = Object.keys(new Counts()) as (keyof Counts)[];

/** The rights by which a unit has an ability. */
export interface Sources {
  readonly always: boolean;
  readonly crew: readonly Character[];
  /** The places of weapons, and the cells that say whether statuses are in force. */
  readonly weapons: readonly number[];
  readonly statuses: readonly number[];
}

export class Holding {
  readonly counts = new Counts();
  /** By value: how often it changed it, and by how much in all. */
  readonly changes = new Map<string, { times: number; total: number }>();

  constructor(
    private readonly table: Table,
    readonly ability: Compiled,
    readonly unit: Unit,
    readonly sources: Sources,
    /** The cell of the uses left, which are counted down like ammo. */
    private readonly usesAt = NONE,
    /** The cell of the weapon whose shot is being played. */
    private readonly weaponAt = NONE,
  ) {}

  /** For telling and showing: it is no read of the rules'. */
  get usesLeft(): number {
    return this.usesAt === NONE ? Number.POSITIVE_INFINITY : this.table.cells[this.usesAt];
  }

  /** Where one of the crew is asked, no other's skills count. Without `inShot`, no weapon's traits do. */
  isHeld(who: Actor = this.unit, inShot = true): boolean {
    return this.sources.always || this.isLent(who, inShot);
  }

  /** Whether it has a use left and its `if` holds. */
  isReady(target: Unit, scene: Scene): boolean {
    if (this.usesAt !== NONE && this.table.read(this.usesAt + EMPTY) === 1) return false;
    const { condition } = this.ability;
    return condition === null || condition.read(this.unit, target, scene);
  }

  /** Asks all that an ability must pass to apply by itself, and spends a use if it does. */
  applies(who: Actor, target: Unit, scene: Scene): boolean {
    if (!this.isHeld(who)) return false;
    this.counts.came++;
    if (!this.isReady(target, scene)) return false;
    this.counts.held++;
    if (!this.comesUp()) return false;
    this.spend();
    return true;
  }

  comesUp(): boolean {
    const { chance } = this.ability;
    if (chance !== null && this.roll(chance) === 0) return false;
    this.counts.applied++;
    return true;
  }

  spend(): void {
    if (this.usesAt !== NONE) this.table.countDown(this.usesAt);
  }

  factor(target: Unit, scene: Scene): number {
    return this.ability.per === null ? 1 : this.ability.per.read(this.unit, target, scene);
  }

  amount(dice: Distribution, factor: number): number {
    const rolled = this.roll(dice);
    return factor === 1 ? rolled : wholeOf(rolled * factor);
  }

  changeOf(value: string): { times: number; total: number } {
    if (!this.changes.has(value)) this.changes.set(value, { times: 0, total: 0 });
    return this.changes.get(value) as { times: number; total: number };
  }

  private isLent(who: Actor, inShot: boolean): boolean {
    const { table } = this;
    const { crew, weapons, statuses } = this.sources;
    for (let place = 0; place < statuses.length; place++) if (table.read(statuses[place]) === 1) return true;
    for (let place = 0; place < crew.length; place++)
      if ((who === this.unit || who === crew[place]) && table.ruleset.abilities.able(crew[place])) return true;
    for (let place = 0; inShot && place < weapons.length; place++)
      if (table.read(this.weaponAt) === weapons[place]) return true;
    return false;
  }

  private roll(dice: Distribution): number {
    return dice.min === dice.max ? dice.min : this.table.rollAsIs(this.ability.id, this.unit, dice);
  }
}

export const diceOf = (amount: Amount | undefined): Distribution | null =>
  amount === undefined ? null : amountOf(amount);
