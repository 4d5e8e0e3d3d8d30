// Where a designer's abilities take hold of a game. The engine plays them; a game only names the places. All public.

import type { Character, Unit } from './declared.js';
import type { Action, Table } from './rules.js';

/** A number that abilities may change. The rules pass it through `table.value`. */
export interface Value {
  readonly description: string;
  /** Who `target` is in an ability's condition. Without this there is none. */
  readonly target?: string;
  /** It starts from a roll whose purpose is its name, which an ability may replace. Conditions see a `natural` one. */
  readonly rolled?: boolean | 'natural';
  /** A skill counts for it only while its owner drives. */
  readonly driver?: boolean;
  readonly min?: number;
  readonly max?: number;
}

/** A point at which abilities have their results. The rules announce it with `table.moment`. */
export interface Moment {
  readonly description: string;
  /** Who `target` is. Without this there is none. */
  readonly target?: string;
}

/** A kind of decision at which an ability may be chosen like an action. */
export interface AbilityDecision<D, N = never> extends Pick<Action<D, N>, 'by' | 'offered' | 'allowed'> {
  readonly description: string;
  /** What choosing one costs the unit, before its results. */
  spend?(table: Table<D, N>, self: Unit<D>): void;
}

/** Something that an ability can do to a unit, besides the results that every game has. */
export interface Result<D, N = never> {
  readonly description: string;
  /** What a scenario gives for it: a whole number or dice, `true`, or one of these words. */
  readonly takes: 'amount' | 'flag' | readonly string[];
  /** The words that go only to the ability's own unit, and only where it has a target. */
  readonly aimed?: readonly string[];
  /** `given` is the amount as rolled, `true`, or the word. `target` is null unless there is one in play. */
  apply(table: Table<D, N>, receiver: Unit<D>, given: never, target: Unit<D> | null): void;
}

/** Without any of it, a game has the moments `round-start`, `round-end` and `wrecked`, and the decision `action`. */
export interface AbilityRules<D, N = never> {
  readonly values?: Readonly<Record<string, Value>>;
  /** A game that lists `wrecked` announces it itself. Otherwise that is done as the unit is removed. */
  readonly moments?: Readonly<Record<string, Moment>>;
  readonly decisions?: Readonly<Record<string, AbilityDecision<D, N>>>;
  readonly results?: Readonly<Record<string, Result<D, N>>>;
  /** The actions that `during` can ask about. The default is those that pick an enemy. */
  readonly during?: readonly string[];
  /** The actions that no ability can forbid, so that a unit always has one. The default is the fallbacks. */
  readonly sure?: readonly string[];
  /** Whether a character's skills count now. The default is that they do unless the character is down. */
  able?(character: Character<D>): boolean;
  /** The default is the first of the crew who is not down. */
  driver?(unit: Unit<D>): Character<D> | null;
  /** These follow `damage` to the unit, and a `wound` to its driver. */
  damaged?(table: Table<D, N>, unit: Unit<D>): void;
  wounded?(table: Table<D, N>, unit: Unit<D>): void;
  /** A part that follows the round's first and last moments, for rules that deal with wrecks themselves. */
  settle?(table: Table<D, N>): void;
}
