// A scenario's abilities on one table. The rules reach them through `Table.roll`, `value` and `moment`. All that they
// remember is in the table's cells, so the search, the solver and forecasts play them like any other rule.

import type { Distribution } from '../../dice/distribution.js';
import { fold } from '../../spelling.js';
import type { Decision, Option } from '../decisions.js';
import { conditionNames, inPlay, type Scene } from '../names.js';
import type { Actor, Unit } from '../pieces.js';
import type { Scenario } from '../scenario.js';
import type { Table } from '../table.js';
import { Choices } from './choices.js';
import type { Claim } from './claims.js';
import { Few } from './few.js';
import { cellsFor, Holder } from './holder.js';
import { Compiled, type Holding } from './holding.js';
import type { Effect } from './results.js';
import * as status from './statuses.js';
import { tellChosen, tellEnded, tellFailed, tellGiven, tellMoment } from './telling.js';

type Claims = readonly ReadonlyMap<string, Claim>[];

/** The first cells. Three say what is being played, and are 0 between actions. */
const ACTION = 0;
const WEAPON = 1;
const NATURAL = 2;
/** Whether the round has yet to come to its first action. */
const EARLY = 3;
/** The round, counted only as far as some condition can tell. */
const ROUND = 4;
const SHARED_CELLS = 5;

/** None, if no unit can have an ability. */
export function abilityCells(claims: Claims, scenario: Scenario): number {
  if (claims.every(({ size }) => size === 0)) return 0;
  return claims.reduce((cells, own) => cells + cellsFor(own, scenario), SHARED_CELLS);
}

export class Abilities implements Scene {
  /** By unit. */
  readonly holders: readonly Holder[];
  readonly weaponAt: number;
  amount = 0;
  /** By the place of a unit or one of its crew. */
  private readonly holderOf: Holder[] = [];
  /** By decision, as they are first asked. */
  private readonly choices: Choices[] = [];
  /** The values whose natural roll some condition may ask for. */
  private readonly naturals: Few<true>;
  /** Every status that any unit can be given. */
  private readonly statuses: readonly { at: number; holding: Holding }[];
  /** What the cell `ACTION` holds for each action that `during` can ask about. */
  private readonly actions: Few<number>;
  private readonly lastRound: number;

  /** Its cells start at `at`. */
  constructor(
    readonly table: Table,
    claims: Claims,
    private readonly at: number,
  ) {
    const { ruleset, scenario } = table;
    const names = conditionNames(ruleset, scenario);
    const claimed = Object.entries(scenario.abilities ?? {}).filter(([id]) => claims.some((own) => own.has(id)));
    const compiled = new Map(claimed.map(([id, written]) => [id, new Compiled(id, written, names)]));
    this.weaponAt = at + WEAPON;
    let first = at + SHARED_CELLS;
    this.holders = table.units.map((unit) => {
      const own = new Map([...claims[unit.index]].map(([id, claim]) => [compiled.get(id) as Compiled, claim]));
      const holder = new Holder(table, this, unit, own, first);
      first += cellsFor(claims[unit.index], scenario);
      for (const { _place } of [unit, ...unit.crew]) this.holderOf[_place] = holder;
      return holder;
    });

    const expressions = [...compiled.values()].flatMap(({ condition, per }) => [condition ?? [], per ?? []].flat());
    const naturals = Object.entries(ruleset.abilities.values).filter(([, { rolled }]) => rolled === 'natural');
    const isAsked = expressions.some((each) => each.names.includes('natural'));
    this.naturals = new Few(isAsked ? naturals.map(([name]) => [name, true]) : []);
    this.actions = new Few(ruleset.abilities.during.map((action, place) => [action, place + 1]));
    this.lastRound = Math.min(scenario['max-rounds'], Math.max(0, ...expressions.map(({ lastRound }) => lastRound)));
    this.statuses = this.holders.flatMap(({ statuses }) => [...statuses.values()]);
  }

  // What conditions see.

  get round(): number {
    return this.table.read(this.at + ROUND);
  }

  get natural(): number {
    return this.table.read(this.at + NATURAL);
  }

  get during(): string | undefined {
    return this.table.ruleset.abilities.during[this.table.read(this.at + ACTION) - 1];
  }

  /** Weapons' traits aside. */
  has(unit: Unit, foldedId: string): boolean {
    return this.holders[unit.index].holdings.get(foldedId)?.isHeld(unit, false) ?? false;
  }

  // Values and moments.

  roll(purpose: string, who: Actor, usual: Distribution, target?: Unit): number {
    const holder = this.holderOf[who._place];
    const changes = holder?.values.get(purpose);
    const dice = changes ? changes.dice(usual, who, target ?? holder.unit, this.scene(0)) : usual;
    const rolled = this.table.rollAsIs(purpose, who, dice);
    if (this.naturals.get(purpose)) this.table.write(this.at + NATURAL, rolled);
    return rolled;
  }

  value(name: string, who: Actor, start: number, target?: Unit): number {
    const holder = this.holderOf[who._place];
    const changes = holder.values.get(name);
    const value = changes ? changes.value(start, who, target ?? holder.unit, this.scene(start)) : start;
    // An action's natural roll lasts as long as the action.
    if (this.naturals.get(name) && this.table.read(this.at + ACTION) === 0) this.table.write(this.at + NATURAL, 0);
    return value;
  }

  moment(name: string, unit: Unit, target: Unit | null = null, amount = 0): void {
    const effects = this.holders[unit.index].moments.get(name);
    if (effects === null) return;
    for (const effect of effects) {
      if (name !== 'wrecked' && !inPlay(unit)) return;
      if (effect.holding.applies(unit, target ?? unit, this.scene(amount))) this.follow(effect, target, amount);
    }
  }

  // Actions.

  mayHave(unit: Unit, id: string): boolean {
    return this.holders[unit.index].holdings.has(fold(id));
  }

  mayUse(decision: Decision): boolean {
    return this.choicesAt(decision).isOpen;
  }

  /** For an ability that is chosen. */
  isOpen({ action, unit, character, target }: Option): boolean {
    const { holding } = this.holders[unit.index].actions.get(action) as Effect;
    return holding.isHeld(character ?? unit) && holding.isReady(target ?? unit, this.scene(0));
  }

  use({ action, unit, target }: Option): void {
    const { table } = this;
    const effect = this.holders[unit.index].actions.get(action) as Effect;
    tellChosen(table, effect.holding, target);
    effect.holding.spend();
    if (effect.holding.comesUp()) this.follow(effect, target, 0);
    else if (table.story !== null) tellFailed(table.story, effect.holding);
  }

  /** A test of whether the unit is free to take an action now, or null if nothing could ever forbid it. */
  freedomOf(unit: Unit, action: string): (() => boolean) | null {
    const holdings = this.holders[unit.index].forbidding.filter(({ ability }) =>
      ability.written.forbid?.includes(action),
    );
    const forbids = (holding: Holding): boolean => holding.isHeld() && holding.isReady(unit, this.scene(0));
    return holdings.length === 0 ? null : () => !holdings.some(forbids);
  }

  /** Call it as a decision is asked. */
  asking(decision: Decision): void {
    const { table } = this;
    if (this.statuses.length > 0 && decision.kind === 'action') table.write(this.at + EARLY, 0);
    // On a watched table, what counting reads would pass for what the rules read.
    if (table.watch === null) this.choicesAt(decision).count(this.scene(0));
  }

  /** Plays an option, with its action and weapon known to conditions until its last part has been played. */
  play(option: Option): void {
    const { table, at } = this;
    const action = this.actions.get(option.action) ?? 0;
    if (action === 0 && option.weapon === null) {
      option.play(table, option.unit, option);
      return;
    }
    const waiting = table.agenda.size;
    const outerAction = table.read(at + ACTION);
    const outerWeapon = table.read(at + WEAPON);
    this.setPlaying(action, option.weapon?._place ?? 0);
    option.play(table, option.unit, option);
    if (table.agenda.size > waiting) table.agenda.add(endAction, outerAction, outerWeapon, undefined);
    else this.setPlaying(outerAction, outerWeapon);
  }

  setPlaying(action: number, weapon: number): void {
    const { table, at } = this;
    table.write(at + ACTION, action);
    table.write(at + WEAPON, weapon);
    table.write(at + NATURAL, 0);
  }

  // Rounds and statuses.

  startRound(): void {
    const { table, at } = this;
    if (this.statuses.length > 0) table.write(at + EARLY, 1);
    if (this.lastRound > 0) table.write(at + ROUND, Math.min(this.lastRound, this.round + 1));
  }

  endActions(): void {
    if (this.statuses.length > 0) this.table.write(this.at + EARLY, 0);
  }

  endRound(): void {
    const { table } = this;
    for (const { at, holding } of this.statuses)
      if (status.age(table, at) && table.story !== null && inPlay(holding.unit)) tellEnded(table.story, null, holding);
  }

  give(by: Holding, receiver: Unit, id: string, rounds: number | undefined): void {
    const { table } = this;
    // Its side may be forbidden it.
    const own = this.holders[receiver.index].statuses.get(id);
    if (!own) return;
    const isEarly = table.read(this.at + EARLY) === 1;
    status.give(table, own.at, rounds, isEarly);
    own.holding.counts.given++;
    if (table.story !== null) tellGiven(table, by, own.holding, rounds, isEarly);
  }

  remove(by: Holding, receiver: Unit, id: string): void {
    const { table } = this;
    const own = this.holders[receiver.index].statuses.get(id);
    if (own && status.end(table, own.at) && table.story !== null) tellEnded(table.story, by, own.holding);
  }

  private follow(effect: Effect, target: Unit | null, amount: number): void {
    if (this.table.story !== null) tellMoment(this.table.story, effect.holding);
    effect.play(target, this.scene(amount));
  }

  private choicesAt(decision: Decision): Choices {
    this.choices[decision.index] ??= new Choices(this.table, this.holders[decision.unit.index], decision);
    return this.choices[decision.index];
  }

  private scene(amount: number): Scene {
    this.amount = amount;
    return this;
  }
}

function endAction(table: Table, action: unknown, weapon: unknown): void {
  table.abilities?.setPlaying(action as number, weapon as number);
}
