// What each option does at the start of the fight, found by playing its own code. Findings know no other arithmetic.

import { CappedDice } from '../dice/capped.js';
import type { Runs } from '../dice/enumerated.js';
import { SpreadDice } from '../dice/spread.js';
import { FATE } from '../engine/cells.js';
import { Option } from '../engine/decisions.js';
import { type Blow, type Forecast, Forecaster } from '../engine/forecast.js';
import type { Unit, Weapon } from '../engine/pieces.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { Influence } from './influence.js';
import { holdsInEvery, rangesOf } from './variations.js';

/** The most ways for the dice to fall that an exact forecast tries, and how many a quick look and a closer one try. */
const MOST_WAYS = 8000;
const QUICK_LOOK = 3;
const CLOSER_LOOK = 200;
/** The work that one kind of finding may take, in plays times pieces on the table. A limit on time would vary. */
const ALLOWANCE = 1_000_000;

/** A forecast over every way that the dice can fall. */
export interface Exact {
  readonly blows: readonly Blow[];
  /** Whether it read nothing that can change, and so holds for the whole fight. */
  readonly always: boolean;
  /** Whether it changes no state of the game's, and so can lead to nothing later. */
  readonly leavesNoTrace: boolean;
  /** Whether it changes such state on its target, as by setting it alight. */
  readonly marksTarget: boolean;
  /** Whether it met no ability, so that what the game says of its own rules holds. */
  readonly isPlain: boolean;
}

/**
 * `none-direct` is no damage on any roll in any state, though it may lead to some. `none-yet` is the same of the start
 * alone. `unknown` is too much to try, or not legal yet.
 */
export type Harm =
  | { readonly kind: 'some' | 'none-direct' | 'none-yet' | 'unknown' }
  | { readonly kind: 'never'; readonly reason?: string };

type Blows = Pick<Forecast, 'blows'>;

const hurtsIn = (forecast: Blows | null, { group }: Unit): boolean =>
  forecast?.blows.some(({ unit, out, most }) => unit.group === group && (out > 0 || most > 0)) ?? false;

/** What it starts with, whatever state its table has been left in. */
export const ammoOf = ({ _stats }: Weapon): number => (_stats.ammo as number | undefined) ?? Number.POSITIVE_INFINITY;

export class Effects {
  /** The first copy of each of the scenario's units, which stands for all. */
  readonly units: readonly Unit[];
  readonly influence: Influence;
  private readonly forecaster: Forecaster;
  private readonly byUnit: Map<Unit, Option[]>;
  private readonly ranges: Map<number, number>;
  private readonly states = new Map<Option, Int32Array | null>();
  private readonly exacts = new Map<Option, Exact | null>();
  private readonly looks = new Map<string, Forecast | null>();
  private allowance = ALLOWANCE;
  private decisions = 0;

  constructor(
    readonly ruleset: Ruleset,
    scenario: Scenario,
  ) {
    this.forecaster = new Forecaster(ruleset, scenario);
    const { table } = this.forecaster;
    table.players = table.players.map((player) => ({
      choose: (decision) => {
        this.decisions++;
        return player.choose(decision);
      },
    }));
    this.ranges = rangesOf(table);
    this.influence = new Influence(table);
    const isFirst = (unit: Unit | null): boolean => unit === null || unit.id === unit.group;
    this.units = table.units.filter(isFirst);
    this.byUnit = new Map(
      this.units.map((unit) => {
        const own = [unit, ...unit.crew].flatMap((actor) => actor._decisions.flatMap(({ options }) => options));
        const open = new Set(own.map(({ action }) => action));
        const canBegin = ({ rule }: Option): boolean => rule.after?.some((step) => open.has(step)) ?? true;
        return [unit, own.filter((option) => isFirst(option.target) && canBegin(option))];
      }),
    );
  }

  /** Those against first copies, without any whose every first step is forbidden. */
  optionsOf(unit: Unit): readonly Option[] {
    return this.byUnit.get(unit) ?? [];
  }

  /** Once the allowance is spent, whatever has not been tried is unknown. */
  renewAllowance(): void {
    this.allowance = ALLOWANCE;
  }

  get isSpent(): boolean {
    return this.allowance <= 0;
  }

  /** Those that are legal at the start, or after one other option. None, if that leaves out a whole action. */
  legalAmong(options: readonly Option[]): Option[] {
    const legal = options.filter((option) => this.stateFor(option) !== null);
    return options.every(({ action }) => legal.some((option) => option.action === action)) ? legal : [];
  }

  /** What it does to an enemy vehicle or its crew. */
  harm(option: Option, enemy: Unit): Harm {
    const { harmless, whyHarmless } = this.ruleset.game;
    const hurts = (forecast: Blows | null): boolean => hurtsIn(forecast, enemy);
    if (hurts(this.look(option, QUICK_LOOK))) return { kind: 'some' };
    // The game's reason for the same option aimed at this enemy covers this one.
    const isPlain = this.isPlain(option);
    if (isPlain && whyHarmless && option.target !== null && option.target !== enemy) return { kind: 'never' };
    const exact = this.exact(option);
    if (hurts(exact ?? this.look(option, CLOSER_LOOK))) return { kind: 'some' };
    if (isPlain && harmless?.includes(option.action)) return { kind: 'never' };
    if (exact === null) return { kind: 'unknown' };
    this.forecaster.table.load(this.forecaster.table.start);
    const reason = isPlain ? whyHarmless?.(option.unit as never, option as never) : undefined;
    if (reason || (exact.always && exact.leavesNoTrace)) return { kind: 'never', reason };
    let mayHurt = false;
    const isProven = this.isAlways(option, (forecast) => {
      mayHurt = hurts(forecast);
      return !mayHurt;
    });
    return { kind: isProven ? 'none-direct' : mayHurt ? 'some' : 'none-yet' };
  }

  /** Whether no ability has a part in it. The game's word on an option knows nothing of abilities. */
  isPlain(option: Option): boolean {
    return this.forecaster.table.abilities === null || (this.exact(option)?.isPlain ?? false);
  }

  /** Whether a quick look shows that it may hurt this vehicle or its crew, whoever's it is. */
  isSeenToHurt(option: Option, unit: Unit): boolean {
    return hurtsIn(this.look(option, CLOSER_LOOK), unit);
  }

  /** Whether this is proven of its exact forecast in every state, even those that no fight reaches. */
  isAlways(option: Option, holds: (forecast: Blows) => boolean): boolean {
    const exact = this.exact(option);
    if (exact === null || exact.always) return exact !== null && holds(exact);
    const play = (state: Int32Array): Forecast | null => {
      const [dice, decisions] = [new CappedDice(MOST_WAYS), this.decisions];
      try {
        const forecast = this.isSpent ? null : this.forecast(state, option, dice);
        return dice.isWhole && this.decisions === decisions ? forecast : null;
      } catch {
        // Rules need not cope with a state that no fight reaches.
        return null;
      }
    };
    const state = this.stateFor(option);
    return state !== null && holdsInEvery(this.ranges, play, holds, state, this.givenCells(option));
  }

  /** Null if there are too many ways, or if what it does depends on another choice, before or within it, or on what
   * abilities remember, such as a status. Null too if an ability heals, which would pass for less damage. */
  exact(option: Option): Exact | null {
    if (this.exacts.has(option) || this.isSpent) return this.exacts.get(option) ?? null;
    const state = this.stateFor(option);
    const [dice, decisions] = [new CappedDice(MOST_WAYS), this.decisions];
    const { influence } = this;
    const before = influence.counts();
    const forecast = state && this.forecast(state, option, dice);
    const after = influence.counts();
    const isSettled = after.healed === before.healed && !forecast?.reads.some((cell) => influence.remembers(cell));
    const traces = forecast?.changes.filter((cell) => !influence.passing.includes(cell)) ?? [];
    const { gameCells, start } = this.forecaster.table;
    const standsAlone = this.decisions === decisions && forecast?.reads.every((cell) => state?.[cell] === start[cell]);
    const given = this.givenCells(option);
    const { target } = option;
    const isTargets = (cell: number): boolean =>
      target !== null && cell >= target._at && cell < target._at + target._cells.length;
    const exact = forecast && {
      blows: forecast.blows,
      always: forecast.reads.every((cell) => given.includes(cell)),
      leavesNoTrace: !traces.some((cell) => gameCells.includes(cell)),
      marksTarget: traces.some((cell) => gameCells.includes(cell) && isTargets(cell)),
      isPlain: after.came === before.came && !option.rule.isAbility,
    };
    this.exacts.set(option, dice.isWhole && standsAlone && isSettled ? exact : null);
    return this.exact(option);
  }

  /** The actions by which a unit can leave the fight: the last step where that shows, or else those that gain ground. */
  exitsOf(unit: Unit): string[] {
    const tried = this.optionsOf(unit).map((option) => ({
      action: option.action,
      forecast: this.look(option, CLOSER_LOOK),
    }));
    const steps = tried.filter(({ forecast }) =>
      forecast?.advances.some((each) => each.unit === unit && each.share > 0),
    );
    const follows = (action: string): boolean =>
      steps.some((step) => this.forecaster.table.actions[action].after?.includes(step.action));
    const last = tried.filter(({ action, forecast }) => (forecast ? forecast.escapes > 0 : follows(action)));
    const isOneOfSeveral = last.some(({ action }) => steps.some((step) => step.action === action));
    return [...new Set([...last, ...(last.length === 0 || isOneOfSeveral ? steps : [])].map(({ action }) => action))];
  }

  /** Its unit and target are running whenever it is chosen, and no other action is being played. */
  private givenCells({ unit, target }: Option): number[] {
    return [...[unit, target ?? unit].map(({ _at }) => _at + FATE), ...this.influence.passing];
  }

  /** A sample of the ways, which can show only that something may happen. */
  private look(option: Option, ways: number): Forecast | null {
    const key = `${option.index} ${ways}`;
    if (this.looks.has(key) || this.isSpent) return this.looks.get(key) ?? null;
    const state = this.stateFor(option);
    this.looks.set(key, state && this.forecast(state, option, new SpreadDice(ways)));
    return this.look(option, ways);
  }

  /** The start, or else the start after one option of its unit that makes it legal. */
  private stateFor(option: Option): Int32Array | null {
    const { table } = this.forecaster;
    if (this.isSpent) return null;
    if (this.isLegalIn(table.start, option)) return table.start;
    const { after } = option.rule;
    for (const first of this.optionsOf(option.unit)) {
      if (after ? !after.includes(first.action) : first.action === option.action) continue;
      if (first.target !== null && option.target !== null && first.target !== option.target) continue;
      const state = this.stateAfter(first);
      if (state !== null && this.isLegalIn(state, option)) return state;
    }
    return null;
  }

  /** The likeliest, if it is legal at the start and hurts nobody. */
  private stateAfter(option: Option): Int32Array | null {
    if (this.states.has(option)) return this.states.get(option) ?? null;
    const { start } = this.forecaster.table;
    const forecast = this.isLegalIn(start, option) ? this.look(option, QUICK_LOOK) : null;
    const writes = forecast?.blows.length === 0 ? (forecast.outcomes[0]?.writes ?? []) : [];
    const state = writes.length > 0 ? start.slice() : null;
    for (let place = 0; state && place < writes.length; place += 2) state[writes[place]] = writes[place + 1];
    this.states.set(option, state);
    return state;
  }

  /** With no test of legality, whose reads would pass for the rule's own. */
  private forecast(state: Int32Array, option: Option, dice: Runs): Forecast {
    const { action, unit, character, target, weapon, victim } = option;
    const bare = new Option(action, { play: option.rule.play }, unit, character, target, weapon, victim);
    return this.forecaster.forecast(state, bare, this.charged(dice));
  }

  private isLegalIn(state: Int32Array, option: Option): boolean {
    this.charge();
    this.forecaster.table.load(state);
    return this.forecaster.table.allows(option);
  }

  private charged(dice: Runs): Runs {
    return {
      get chance() {
        return dice.chance;
      },
      roll: (...roll) => dice.roll(...roll),
      next: () => {
        this.charge();
        return dice.next();
      },
    };
  }

  private charge(): void {
    this.allowance -= this.forecaster.table.pieces.length;
  }
}
