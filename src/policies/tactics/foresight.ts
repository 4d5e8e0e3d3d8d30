// What each option may bring about, found by playing the rules, and kept. Nothing here says what that is worth.

import { SpreadDice } from '../../dice/spread.js';
import { HP } from '../../engine/cells.js';
import type { Option } from '../../engine/decisions.js';
import { type Forecast, Forecaster, type Outcome } from '../../engine/forecast.js';
import { Memo } from '../../engine/memo.js';
import type { Unit } from '../../engine/pieces.js';
import type { Table } from '../../engine/table.js';
import type { Watch } from '../../engine/watch.js';
import { Layout } from './layout.js';

/** How many runs of the dice a forecast tries. A fight with many kinds of unit has so many options that each gets fewer. */
const MOST_RUNS = 160;
const LEAST_RUNS = 24;
const RUNS_FOR_ALL = 15_000;
/** How many times as many it tries for a weapon that seems to do nothing. */
const CLOSER_LOOK = 25;
/** About 100 MB, which only a long run of a crowded fight reaches. */
const MOST_KEPT = 100_000;
/** Only the likeliest outcomes are followed up. */
const MOST_OUTCOMES = 6;

/** An action that an option makes legal. */
export interface Follower extends Foreseen {
  /** A state in which it is legal, which is that of the forecast. */
  readonly state: Int32Array;
  chance: number;
}

/** An action, and what it would do. */
export interface Foreseen {
  readonly option: Option;
  readonly forecast: Forecast;
}

/** The unit's next actions, or its target's against it: as they would be anyway, and as an outcome leaves them. */
export interface Shift<Action = Foreseen> {
  readonly isGuard: boolean;
  readonly chance: number;
  readonly before: readonly Action[];
  readonly after: readonly Action[];
}

/** What an ability leaves behind: nothing, more or less of something, or something where there was none or the reverse. */
export enum Trace {
  None,
  Slight,
  Marked,
}

/** All that is known of taking an option in a state. */
export interface Prospect extends Foreseen {
  readonly followers: readonly Follower[];
  readonly shifts: readonly Shift[];
  readonly trace: Trace;
  /** The cells that it depends on. */
  readonly reads: readonly number[];
}

/** Its options and units are those of its own `table`. */
export class Foresight {
  readonly table: Table;
  readonly layout: Layout;
  private readonly forecaster: Forecaster;
  private readonly watch: Watch;
  private readonly runs: number;
  /** By `slotOf`. */
  private readonly forecasts: (Memo<Forecast> | undefined)[];
  private readonly prospects: (Memo<Prospect> | undefined)[];
  private readonly firsts: (Forecast | null | undefined)[];
  /** How many forecasts it has made. */
  kept = 0;

  constructor(ruleset: Table['ruleset'], scenario: Table['scenario']) {
    this.forecaster = new Forecaster(ruleset, scenario);
    this.table = this.forecaster.table;
    this.watch = this.table.watch as Watch;
    const slots = (): undefined[] => this.table.options.flatMap(() => [undefined, undefined]);
    [this.forecasts, this.prospects, this.firsts] = [slots(), slots(), slots()];
    this.layout = new Layout(this.table);
    // What is learnt as the fight starts is learnt of the unhurt, however they arrive.
    for (const { _at, maxHp } of this.table.units.flatMap((unit) => [unit, ...unit.crew]))
      this.table.start.set([maxHp, 0], _at + HP);
    const isFirst = (unit: Unit | null): boolean => unit === null || this.layout.kinds[unit.index] === unit.index;
    const distinct = this.table.options.filter(({ unit, target }) => isFirst(unit) && isFirst(target)).length;
    this.runs = Math.max(LEAST_RUNS, Math.min(MOST_RUNS, Math.ceil(RUNS_FOR_ALL / distinct)));
  }

  /** Those of the options that are legal. The cells that this depends on are added to `reads`. */
  legal(options: readonly Option[], state: Int32Array, reads: number[] = []): Option[] {
    const { table, watch } = this;
    table.load(state);
    watch.begin();
    const legal = options.filter((option) => !option.character?.down && table.allows(option));
    for (const cell of watch.reads) reads.push(cell);
    return legal;
  }

  /** The option must be legal. Only `inChase` does it ask the game how near the exit that takes anyone. */
  prospect(option: Option, state: Int32Array, inChase = false): Prospect {
    const slot = slotOf(option, inChase);
    const known = this.prospects[slot]?.get(state);
    if (known) return known;
    const prospect = this.look(option, state, inChase);
    this.prospects[slot] ??= new Memo();
    return this.prospects[slot].set(state, prospect.reads, prospect);
  }

  forecast(option: Option, state: Int32Array, inChase = false): Forecast {
    const slot = slotOf(option, inChase);
    const known = this.forecasts[slot]?.get(state);
    if (known) return known;
    if (++this.kept % MOST_KEPT === 0) for (const memos of [this.forecasts, this.prospects]) memos.fill(undefined);
    let forecast = this.forecaster.forecast(state, option, new SpreadDice(this.runs), inChase);
    if (!forecast.hurts && option.weapon !== null) {
      const closer = this.forecaster.forecast(state, option, new SpreadDice(CLOSER_LOOK * this.runs), inChase);
      forecast = { ...closer, reads: [...forecast.reads, ...closer.reads] };
    }
    this.forecasts[slot] ??= new Memo();
    return this.forecasts[slot].set(state, forecast.reads, forecast);
  }

  /** Null if it is not legal there. */
  atStart(option: Option, inChase = false): Forecast | null {
    const { start } = this.table;
    const slot = slotOf(option, inChase);
    if (this.firsts[slot] === undefined)
      this.firsts[slot] = this.legal([option], start).length > 0 ? this.forecast(option, start, inChase) : null;
    return this.firsts[slot];
  }

  /** Whether it has a weapon, or else hurts as the fight starts. */
  isStrike(option: Option): boolean {
    return option.weapon !== null || (this.atStart(option)?.hurts ?? false);
  }

  /** The state that an outcome leaves for the unit's next action. */
  private after(first: Option, state: Int32Array, writes: readonly number[]): Int32Array {
    const after = state.slice();
    for (let place = 0; place < writes.length; place += 2) after[writes[place]] = writes[place + 1];
    if (first.rule.decision === 'action')
      for (const cell of this.table.roundCells) after[cell] = this.table.start[cell];
    return after;
  }

  private look(option: Option, state: Int32Array, inChase: boolean): Prospect {
    const forecast = this.forecast(option, state, inChase);
    const reads = [...forecast.reads];
    const outcomes = forecast.outcomes.slice(0, MOST_OUTCOMES).filter(({ writes }) => writes.length > 0);
    const trace = option.rule.isAbility ? this.traceOf(outcomes, state, reads) : Trace.None;
    const prospect = { option, forecast, followers: [], shifts: [], trace, reads };
    if (forecast.hurts || option.weapon !== null || outcomes.length === 0) return prospect;

    const actions = actionsOf(option.unit).filter(
      ({ action, target }) => action !== option.action && (!option.target || !target || target === option.target),
    );
    const unprepared = this.after(option, state, []);
    const open = this.legal(actions, unprepared, reads);
    const closed = actions.filter((each) => !open.includes(each));
    const threats = option.target
      ? actionsOf(option.target).filter((each) => each.target === option.unit && this.isStrike(each))
      : [];
    const foresee = (each: Option, from: Int32Array): Foreseen => {
      const foreseen = this.forecast(each, from, inChase && !this.isStrike(each));
      reads.push(...foreseen.reads);
      return { option: each, forecast: foreseen };
    };
    // A step towards the exit is worth just that, and what costs no action is judged only by what it makes legal.
    const isStep = forecast.advances.some(({ unit, share }) => unit === option.unit && share > 0);
    const mayShift = option.rule.decision === 'action' && !isStep;

    const followers = new Map<Option, Follower>();
    const shifts: Shift[] = [];
    for (const { chance, writes } of outcomes) {
      const prepared = this.after(option, state, writes);
      for (const each of this.legal(closed, prepared, reads)) {
        const follower = followers.get(each) ?? { ...foresee(each, prepared), state: prepared, chance: 0 };
        follower.chance += chance;
        followers.set(each, follower);
      }
      for (const next of mayShift ? [open, threats] : []) {
        if (!next.some((each) => this.isSwayed(each, writes))) continue;
        const kept = this.legal(this.legal(next, unprepared, reads), prepared, reads);
        const [before, after] = [unprepared, prepared].map((from) => kept.map((each) => foresee(each, from)));
        if (after.some((each, place) => each.forecast !== before[place].forecast))
          shifts.push({ isGuard: next === threats, chance, before, after });
      }
    }
    return { ...prospect, followers: [...followers.values()], shifts, reads: [...new Set(reads)] };
  }

  /** Whether, as the fight starts, a strike reads a cell that is written and outlasts the round. */
  private isSwayed(option: Option, writes: readonly number[]): boolean {
    const forecast = this.atStart(option);
    const isRead = (cell: number): boolean =>
      !this.table.roundCells.includes(cell) && Boolean(forecast?.reads.includes(cell));
    return Boolean(forecast?.hurts) && writes.some((cell, place) => place % 2 === 0 && isRead(cell));
  }

  private traceOf(outcomes: readonly Outcome[], state: Int32Array, reads: number[]): Trace {
    let trace = Trace.None;
    for (const { writes } of outcomes) {
      for (let place = 0; place < writes.length; place += 2) {
        const [cell, value] = [writes[place], writes[place + 1]];
        if (this.table.roundCells.includes(cell)) continue;
        reads.push(cell);
        if (value !== state[cell])
          trace = Math.max(trace, value === 0 || state[cell] === 0 ? Trace.Marked : Trace.Slight);
      }
    }
    return trace;
  }
}

const slotOf = ({ index }: Option, inChase: boolean): number => 2 * index + Number(inChase);

const knownOptions = new WeakMap<Unit, { all: Option[]; actions: Option[] }>();

function optionsBy(unit: Unit): { all: Option[]; actions: Option[] } {
  let known = knownOptions.get(unit);
  if (!known) {
    const all = [unit, ...unit.crew].flatMap((actor) => actor._decisions.flatMap(({ options }) => options));
    known = { all, actions: all.filter(({ rule }) => rule.decision === 'action') };
    knownOptions.set(unit, known);
  }
  return known;
}

/** All that a unit or its crew can choose, and all that they can take as an action. */
export const optionsOf = (unit: Unit): readonly Option[] => optionsBy(unit).all;
export const actionsOf = (unit: Unit): readonly Option[] => optionsBy(unit).actions;
