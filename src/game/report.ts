// What a game may add to the result of a run, and so to its report. All of it is public, and all of it is optional.

import type { Unit } from './declared.js';
import type { Option } from './rules.js';

/** One of a scenario's units, with the tallies of all its copies in all fights. Its id is the scenario's. */
export interface Tallied<D> {
  readonly unit: Unit<D>;
  readonly count: number;
}

export interface RunUnit<D> extends Tallied<D> {
  /** What the report calls it. Where it has copies, `unit.name` is the first one's. */
  readonly name: string;
  /** How often each was chosen. Those never chosen are left out. */
  readonly actions: Readonly<Record<string, number>>;
  /** The same counts, by kind of decision. Abilities are among both. */
  readonly decisions: Readonly<Record<string, number>>;
  /** The ids of the abilities that it has, or could be given. They may undo what its stats suggest. */
  readonly abilities: readonly string[];
  /** How many copies ended a fight with each fate. */
  readonly fates: Readonly<Record<string, number>>;
  /** From HP to how many copies ended a fight with it. */
  readonly hpLeft: Readonly<Record<string, number>>;
}

/** All the fights of a run, added up. */
export interface Run<D, Details = unknown> {
  readonly trials: number;
  readonly timeouts: number;
  readonly maxRounds: number;
  /** Their names, by `unit.side`. */
  readonly sides: readonly string[];
  readonly units: readonly RunUnit<D>[];
  /** What the game's `details` gave. */
  readonly details: Details;
  /** A percentage, except that none and all are given as the counts that they are. */
  share(count: number, outOf: number): string;
}

export interface ReportRow {
  /** One for each column. The first names the row. */
  readonly cells: readonly string[];
  /** Its length, the figure to print beside it, the `unit.side` whose colour it has, and a grey length on its end. */
  readonly bar?: { readonly value: number; readonly text: string; readonly side?: number; readonly extra?: number };
}

export interface ReportTable {
  /** The heading that it goes under, which tables may share. */
  readonly section: string;
  readonly title: string;
  readonly note?: string;
  readonly columns: readonly string[];
  readonly rows: readonly ReportRow[];
  /** With this it is drawn as bars too. Bars that are `shares` run from 0 to 1. */
  readonly bars?: { readonly axis: string; readonly shares?: boolean };
  /** What to say if it has no rows. Otherwise it is then left out. */
  readonly ifEmpty?: string;
}

export interface Reporting<D> {
  /** Its own part of a run's JSON, as plain data. The default is its tallies as they are. */
  details?(tallied: readonly Tallied<D>[], trials: number): unknown;
  /** Sentences to follow those that every game gets, in lists of one kind each. The first three of a kind are kept. */
  findings?(run: Run<D>): readonly (readonly string[])[];
  /** They take the place of the chart of HP lost by cause. */
  tables?(run: Run<D>): readonly ReportTable[];
  /** What sentences call the causes given to `table.damage`, as in "they lose HP to rams". The default is the word itself. */
  readonly causes?: Readonly<Record<string, string>>;

  // Trying an option shows only what it does at once, at the start of the fight. These let a finding say more.
  // They must allow for the game's own results of abilities, and are not believed of an option that meets an ability.

  /** The actions that never hurt an enemy, at once or later. */
  readonly harmless?: readonly string[];
  /** Asked of any other option that did no damage on any roll: why it can never hurt that target, if that is so. */
  whyHarmless?(self: Unit<D>, option: Option<D>): string | undefined;
  /** The actions that never deal a vehicle more than they do as the fight starts, at once or later. */
  readonly bestAtStart?: readonly string[];
}
