// What an option is worth, where putting one unhurt enemy out of the fight is 1.

import { DOWN, HP } from '../../engine/cells.js';
import { byTarget, type Option } from '../../engine/decisions.js';
import type { Blow, Forecast, Outcome } from '../../engine/forecast.js';
import { roughly } from '../../engine/memo.js';
import type { Actor, Unit } from '../../engine/pieces.js';
import type { Table } from '../../engine/table.js';
import type { Watch } from '../../engine/watch.js';
import type { Foresight } from './foresight.js';

/** Even a position that is sure to be kept costs an action, or a unit could switch between equal targets for ever. */
const LATER = 0.9;
/** Putting both vehicles out is a little worse than fighting on. Of the values tried, this came nearest to best play. */
const DRAW_COST = 1.25;
/** A chance of escaping is worth more than that share of the enemy's HP: it can come at once, and wearing down cannot. */
const ESCAPE = 3;
const LONG_SHOT = 0.25;
/** A blow that is weakened might never have been struck. At 1, units spend too many actions on their guard. */
const DEFENCE = 0.5;
/** What a preferred action or a retreat is multiplied by, to come before anything else. */
export const FIRST = 1e6;
/** What the harm of a losing trade is multiplied by, so that it is taken only when nothing else hurts. */
const LAST_RESORT = 1e-6;
/** Only the likeliest outcomes of a preparation are followed up. */
const MOST_OUTCOMES = 4;

/** For each of some options, its forecast, or null if it is not legal. */
type Forecasts = readonly (Forecast | null)[];

export interface Style {
  /** What the whole way out of the fight is worth to a unit now. At 0 it stays. */
  exit(table: Table, unit: Unit): number;
  readonly prefers: readonly string[];
}

/** It works on a watched table, and tells the watch of every cell that a worth depends on. */
export class Appraisal {
  private readonly watch: Watch;
  /** The cells that have been read only `roughly` since `begin`. The table's watch has the rest. */
  readonly roughReads = new Set<number>();
  /** The state that forecasts are made from. */
  private readonly simplified: Int32Array;
  private readonly crewHp: Set<number>;

  constructor(
    private readonly table: Table,
    private readonly foresight: Foresight,
    private readonly style: Style,
  ) {
    this.watch = table.watch as Watch;
    this.simplified = table.start.slice();
    this.crewHp = new Set(table.units.flatMap(({ crew }) => crew.map(({ _at }) => _at + HP)));
  }

  begin(state: Int32Array): void {
    this.roughReads.clear();
    this.table.load(state);
    this.watch.begin();
    this.simplified.set(state);
    this.foresight.simplify(this.simplified);
  }

  /** A strike is worth the share that it removes of what its target has left, less the share that it costs. */
  worthOf(option: Option): number {
    if (this.isPointless(option)) return -1;
    const forecast = this.forecast(option);
    const alone = this.atOnce(option, forecast);
    if (forecast.outcomes.length === 0 || forecast.escapes > 0 || option.weapon !== null) return alone;
    const [first] = forecast.advances;
    // A step towards the exit is worth just that.
    if (first?.unit.index === option.unit.index && first.share > 0) return alone;
    const outcomes = forecast.outcomes.slice(0, MOST_OUTCOMES);
    const later = this.asPreparation(option, outcomes) + this.asDefence(option, outcomes);
    return later > 0 ? Math.max(alone, later) : alone;
  }

  /** An option that hurts nobody is worth what it makes legal, or else what it adds to the next action. */
  private asPreparation(first: Option, outcomes: readonly Outcome[]): number {
    const isAction = first.rule.decision === 'action';
    const followers = actionsOf(first.unit, first.target).filter(
      // What costs no action is judged only by what it makes legal.
      (each) => each.action !== first.action && (isAction || !this.allows(each)) && !this.isPointless(each),
    );
    const forecastsAfter = <T>(writes: readonly number[], use: (forecasts: Forecasts) => T): T => {
      this.suppose(writes, isAction);
      const answer = use(followers.map((option) => (this.allows(option) ? this.forecast(option) : null)));
      this.withdraw();
      return answer;
    };
    const unprepared = forecastsAfter([], (forecasts) => forecasts);
    // Of those that are legal either way.
    const best = (forecasts: Forecasts): number =>
      Math.max(
        0,
        ...forecasts.map((each, place) => (each && unprepared[place] ? this.atOnce(followers[place], each) : 0)),
      );

    let worth = 0;
    for (const { chance, writes } of outcomes) {
      worth += forecastsAfter(writes, (prepared) => {
        // Weighing every follower reads every HP, so it is not done just because one is no longer legal.
        const isAltered = unprepared.some((each, place) => each && prepared[place] && each !== prepared[place]);
        let most = isAltered ? best(prepared) - best(unprepared) : 0;
        for (const [place, forecast] of prepared.entries()) {
          const opened = forecast && !unprepared[place] ? this.atOnce(followers[place], forecast) : 0;
          if (!forecast || opened <= 0) continue;
          most = Math.max(most, opened * (isAction ? this.payingShare(first, followers[place], forecast) : 1));
        }
        return chance * most;
      });
    }
    return worth;
  }

  /** It is also worth what it takes off its target's next blow. */
  private asDefence({ unit, target }: Option, outcomes: readonly Outcome[]): number {
    if (target === null) return 0;
    const threats = actionsOf(target, unit).filter((threat) => this.foresight.dependsOn(threat, outcomes));
    if (threats.length === 0) return 0;
    const dangerAfter = (writes: readonly number[]): number => {
      this.suppose(writes, true);
      const harms = threats.filter((each) => this.allows(each)).map((each) => this.harm(each, this.forecast(each)));
      this.withdraw();
      return Math.max(0, ...harms.map(({ dealt, cost }) => dealt - cost));
    };
    const danger = dangerAfter([]);
    const spared = outcomes.reduce((sum, { chance, writes }) => sum + chance * (danger - dangerAfter(writes)), 0);
    // The blow may be meant for an ally. Exposure is no cost, or a unit would never rejoin a fight.
    return (DEFENCE * Math.max(0, spared)) / this.table.enemiesOf(target).length;
  }

  /** Of the actions spent on a preparation and what it makes legal, the share that are the latter. */
  private payingShare(first: Option, follower: Option, { repeats, escapes }: Forecast): number {
    const kept = this.foresight.persistence.chance(first, follower);
    // A follower that can be repeated needs no new start, and nor does one that ends the fight.
    return Math.min(LATER, kept / (1 + kept * (1 - repeats - escapes)));
  }

  private atOnce(option: Option, forecast: Forecast): number {
    const { unit, target, action } = option;
    const { dealt, cost } = this.harm(option, forecast);
    const exit = this.style.exit(this.table, unit);
    // An enemy whom damage has left weak is less of a threat. What puts the unit out also costs it the way out.
    const threat = target && dealt > 0 ? this.foresight.strength(target, this.hpOf(target)) : 1;
    let worth = threat * (dealt - Math.max(1, Math.sqrt(exit)) * cost);
    if (worth <= 0 && dealt > 0 && !this.crewCanHurt(option)) worth = LAST_RESORT * dealt;
    if (worth > 0 && this.style.prefers.includes(action)) worth *= FIRST;
    if (forecast.escapes > 0) return worth + forecast.escapes * (exit > 0 ? ESCAPE * exit : -1);
    for (const { unit: runner, share, chance } of forecast.advances) {
      // Where one step is a long shot, the rest of the way will be too.
      worth += share * (runner.index === unit.index ? exit * Math.min(1, chance / LONG_SHOT) : -1);
    }
    return worth;
  }

  private harm(option: Option, { blows }: Forecast): { dealt: number; cost: number } {
    let [dealt, taken, finished, fatal] = [0, 0, 0, 0];
    for (const blow of blows) {
      if (blow.actor !== blow.unit) {
        if (blow.actor._at === option.victim?._at) dealt += this.shareOfCrew(option, blow);
        continue;
      }
      const hp = this.hpOf(blow.unit);
      const share = this.shareOfVehicle(blow, hp);
      if (blow.unit.side === option.unit.side) [taken, fatal] = [taken + share, fatal + blow.finishes(hp)];
      else [dealt, finished] = [dealt + share, Math.max(finished, blow.finishes(hp))];
    }
    // Against a blow that finishes its target, what it costs counts only if it is fatal too.
    return { dealt, cost: (1 - finished) * taken + DRAW_COST * finished * fatal };
  }

  /** What a vehicle has left is its HP times its strength, so damage that weakens it counts for more. */
  private shareOfVehicle({ unit, amounts, chances, out }: Blow, hp: number): number {
    const left = (after: number): number => after * this.foresight.strength(unit, after);
    if (hp === 0) return 0;
    const before = left(hp);
    let share = out;
    for (let place = 0; place < amounts.length; place++)
      share += chances[place] * (1 - left(Math.max(0, Math.min(unit.maxHp, hp - amounts[place]))) / before);
    return share;
  }

  /** A wound's share of the crew's HP, or of the victim's own if the vehicle would be out without them. */
  private shareOfCrew(option: Option, blow: Blow): number {
    const cell = blow.actor._at + HP;
    const unhurt = this.simplified[cell];
    this.simplified[cell] = 1;
    const isVital = this.forecast(option).blows.some(({ actor, out }) => actor === blow.unit && out > 0);
    this.simplified[cell] = unhurt;
    const needed = isVital ? [blow.actor] : blow.unit.crew;
    return blow.lost(this.hpOf(blow.actor)) / needed.reduce((hp, each) => hp + this.hpOf(each), 0);
  }

  /** Whether another of the crew, on a turn of their own, can hurt the same target. */
  private crewCanHurt({ unit, character, target }: Option): boolean {
    return actionsOf(unit, target).some(
      (option) => option.character !== character && this.allows(option) && this.forecast(option).hurts,
    );
  }

  private isPointless(option: Option): boolean {
    return this.foresight.onlyRuns(option) && this.style.exit(this.table, option.unit) === 0;
  }

  private suppose(writes: readonly number[], isNextRound: boolean): void {
    const { cells, roundCells, start } = this.table;
    const set = (cell: number, value: number): void => {
      this.watch.write(cell);
      cells[cell] = this.simplified[cell] = value;
    };
    for (let place = 0; place < writes.length; place += 2) set(writes[place], writes[place + 1]);
    if (isNextRound) for (const cell of roundCells) set(cell, start[cell]);
  }

  /** Takes back all that has been supposed. */
  private withdraw(): void {
    const { changed, before } = this.watch;
    for (let place = 0; place < changed.length; place++) this.simplified[changed[place]] = before[place];
    this.watch.undo();
  }

  private allows(option: Option): boolean {
    return option.unit.fate === 'running' && !option.character?.down && this.table.allows(option);
  }

  private forecast(option: Option): Forecast {
    const forecast = this.foresight.forecast(option, this.simplified);
    // A character's HP is simplified to whether they are down.
    for (const cell of forecast.reads) this.watch.read(this.crewHp.has(cell) ? cell - HP + DOWN : cell);
    return forecast;
  }

  /** Roughly, so that what is found holds for many states. */
  private hpOf({ _at: at, maxHp }: Actor): number {
    this.roughReads.add(at + HP);
    return Math.min(maxHp, roughly(this.table.cells[at + HP]));
  }
}

const known = new WeakMap<Unit, { all: Option[]; aimed: Map<Unit | null, Option[]> }>();

/** All that a unit or its crew can take as an action, but for those aimed at another target. */
function actionsOf(unit: Unit, target: Unit | null): Option[] {
  let own = known.get(unit);
  if (!own) {
    const all = [unit, ...unit.crew].flatMap(
      (actor) => actor._decisions.find(({ kind }) => kind === 'action')?.options ?? [],
    );
    own = { all, aimed: byTarget(all) };
    known.set(unit, own);
  }
  return target ? [...(own.aimed.get(target) ?? []), ...(own.aimed.get(null) ?? [])] : own.all;
}
