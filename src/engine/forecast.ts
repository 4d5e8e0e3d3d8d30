// What an option would do, found by playing its own code over its dice. Policies choose by it and findings quote it,
// so a changed rule reaches both by itself.

import type { Runs } from '../dice/enumerated.js';
import { FATE, HP } from './cells.js';
import { type Decision, legalOptions, type Option } from './decisions.js';
import type { Actor, Unit } from './pieces.js';
import type { Ruleset } from './ruleset.js';
import { Table } from './table.js';
import { isSame, type Watch } from './watch.js';

/** What may befall one vehicle or character. */
export class Blow {
  /** The damage that it may take, however much HP it has left, and the chance of each. Healing is below 0. */
  readonly amounts: number[] = [];
  readonly chances: number[] = [];
  /** The chance that a vehicle is put out of the fight. Damage that comes with that is not among the amounts. */
  out = 0;
  mean = 0;
  least = 0;
  most = 0;

  constructor(
    readonly actor: Actor,
    readonly unit: Unit,
  ) {}

  add(amount: number, chance: number): void {
    const place = this.amounts.indexOf(amount);
    if (place < 0) this.amounts.push(amount);
    if (place < 0) this.chances.push(chance);
    else this.chances[place] += chance;
    this.mean += amount * chance;
    this.least = Math.min(this.least, amount);
    this.most = Math.max(this.most, amount);
  }

  /** The HP that it can expect to lose, with so much left. */
  lost(hp: number): number {
    if (hp >= this.most && this.least === 0) return this.mean;
    const { amounts, chances } = this;
    const room = hp - this.actor.maxHp;
    let lost = 0;
    for (let place = 0; place < amounts.length; place++)
      lost += chances[place] * Math.max(room, Math.min(hp, amounts[place]));
    return lost;
  }

  /** The chance that it is put out or loses all of this HP. */
  finishes(hp: number): number {
    const { amounts, chances } = this;
    let chance = this.out;
    if (hp <= this.most)
      for (let place = 0; place < amounts.length; place++) if (amounts[place] >= hp) chance += chances[place];
    return chance;
  }
}

/** One way in which an option can leave the state. */
export interface Outcome {
  chance: number;
  /** Each cell that it sets, followed by the value. HP and ammo are left out. */
  readonly writes: readonly number[];
}

export interface Forecast {
  readonly blows: readonly Blow[];
  /** Whether it has any chance of hurting an enemy. */
  readonly hurts: boolean;
  /** The chances that the unit escapes, and that it could take the option again in the next round. */
  readonly escapes: number;
  readonly repeats: number;
  /** Unless it hurts: for the unit and each enemy that has to escape, the share of the way out that it gains,
   * and the chance that it gains any. */
  readonly advances: readonly { readonly unit: Unit; share: number; chance: number }[];
  /** Those in which nobody leaves the fight, the likeliest first. */
  readonly outcomes: readonly Outcome[];
  /** The cells that it depends on, and those that it may write. */
  readonly reads: readonly number[];
  readonly changes: readonly number[];
}

/** Plays options on a table of its own. */
export class Forecaster {
  readonly table: Table;
  private readonly watch: Watch;
  /** By where its cells start, each unit and character, with its unit. */
  private readonly actors = new Map<number, [Actor, Unit]>();
  private readonly escaped: number;
  private readonly lastsRound: Uint8Array;

  constructor(ruleset: Ruleset, scenario: Table['scenario']) {
    this.table = new Table(ruleset, scenario, true);
    this.watch = this.table.watch as Watch;
    this.watch.ignoresHp = true;
    this.lastsRound = new Uint8Array(this.table.cells.length);
    for (const cell of this.table.roundCells) this.lastsRound[cell] = 1;
    this.escaped = ruleset.fates.indexOf('escaped');
    this.table.players = Object.keys(scenario.sides).map(() => ({ choose: (decision) => this.fallback(decision) }));
    for (const unit of this.table.units)
      for (const actor of [unit, ...unit.crew]) this.actors.set(actor._at, [actor, unit]);
  }

  /** The option is of this table, and must be legal in the state. What it puts on the agenda is played too. */
  forecast(state: Int32Array, option: Option, dice: Runs, withAdvances = true): Forecast {
    const { table, watch } = this;
    const { unit } = option;
    const blows = new Map<Actor, Blow>();
    const changes = new Set<number>();
    const outcomes: Outcome[] = [];
    let [escapes, repeats] = [0, 0];
    table.load(state);
    table.roller = dice;
    watch.begin();
    do {
      this.play(option);
      if (table.cells[unit._at + FATE] === this.escaped) escapes += dice.chance;
      this.noteChanges(dice.chance, blows, changes);
      if (table.departed.length === 0) this.noteOutcome(dice.chance, outcomes);
      if (option.allowed === null || this.mayRepeat(option)) repeats += dice.chance;
      this.undo();
    } while (dice.next());
    const hurts = [...blows.values()].some((blow) => blow.unit.side !== unit.side && (blow.out > 0 || blow.most > 0));
    // A strike is judged by its blows alone. To follow it further would make it depend on far more of the state.
    const advances = hurts || changes.size === 0 || !withAdvances ? [] : this.advances(option, dice);
    return {
      blows: [...blows.values()],
      hurts,
      escapes,
      repeats,
      advances,
      outcomes: outcomes.sort((a, b) => b.chance - a.chance),
      reads: watch.reads,
      changes: [...changes],
    };
  }

  private play(option: Option): void {
    this.table.take(option);
    this.table.playAgenda();
  }

  /** Ammo is left out: reading it would make every count a case of its own. */
  private mayRepeat(option: Option): boolean {
    const { table } = this;
    if (table.departed.length > 0) return !table.departed.includes(option.unit);
    const { changed } = this.watch;
    // It was legal before, so of the state that lasts only a round it is enough to put back what it has changed.
    for (const cell of changed) if (this.lastsRound[cell] === 1) table.cells[cell] = table.start[cell];
    return option.allowed?.(table, option.unit, option) ?? true;
  }

  private noteChanges(chance: number, blows: Map<Actor, Blow>, changes: Set<number>): void {
    const { cells, departed } = this.table;
    const { changed, counted } = this.watch;
    const blowTo = (actor: Actor, unit: Unit): Blow => {
      if (!blows.has(actor)) blows.set(actor, new Blow(actor, unit));
      return blows.get(actor) as Blow;
    };
    for (const unit of departed) if (cells[unit._at + FATE] !== this.escaped) blowTo(unit, unit).out += chance;
    for (let place = 0; place < changed.length; place++) {
      const cell = changed[place];
      const hurt = counted[cell] === 0 ? undefined : this.actors.get(cell - HP);
      if (hurt && !departed.includes(hurt[1])) blowTo(...hurt).add(-counted[cell], chance);
      changes.add(cell);
    }
  }

  private noteOutcome(chance: number, outcomes: Outcome[]): void {
    const writes = this.watch.writes();
    const alike = outcomes.find((outcome) => isSame(outcome.writes, writes));
    if (alike) alike.chance += chance;
    else outcomes.push({ chance, writes });
  }

  private advances(option: Option, dice: Runs): Forecast['advances'] {
    const { table } = this;
    const { unit: self } = option;
    if (!table.ruleset.game.progress) return [];
    const runaways = table.units.filter((unit) => unit.side !== self.side && table.mustEscape(unit));
    const runners = [self, ...runaways.filter(({ fate }) => fate === 'running')];
    const advances = runners.map((unit) => ({ unit, share: 0, chance: 0, before: this.progressOf(unit) }));
    do {
      this.play(option);
      for (const advance of advances) {
        const [before, after] = [advance.before, this.progressOf(advance.unit)];
        if (after > before) advance.chance += dice.chance;
        // A step forward and the same step back are the same share.
        if (after !== before) advance.share += (dice.chance * (after - before)) / (1 - Math.min(before, after));
      }
      this.undo();
    } while (dice.next());
    return advances.filter(({ share }) => share !== 0);
  }

  private progressOf(unit: Unit): number {
    const figure = unit.fate === 'escaped' ? 1 : this.table.ruleset.game.progress?.(this.table as never, unit as never);
    if (!(Number(figure) > Number.NEGATIVE_INFINITY))
      throw new Error(`its "progress" gives ${figure} for ${unit.name}`);
    return Math.min(1, figure as number);
  }

  private undo(): void {
    this.watch.undo();
    this.table.reloaded();
  }

  /** For a decision that an action asks for in its turn. */
  private fallback(decision: Decision): Option {
    const legal = legalOptions(this.table, decision);
    return legal.find(({ rule }) => rule.fallback) ?? legal[0];
  }
}
