// What a game's code is given, and what it must provide. All of it is public.

import type { AbilityRules } from './abilities.js';
import type { Character, Declared, Dice, Fate, FightState, Rulings, Setting, Unit, Weapon } from './declared.js';
import type { Reporting } from './report.js';

type Actor<D> = Unit<D> | Character<D>;
/** What one part of a round may hand to a later one. */
export type Argument<D> = Actor<D> | Weapon<D> | number | string | boolean | null;

/** A fight, as its rules see it. `N` is the game's own narrator, if it has one. */
export interface Table<D, N = never> {
  /** Every unit, in listed order, and those of them that are still running. */
  readonly units: readonly Unit<D>[];
  readonly running: readonly Unit<D>[];
  readonly state: FightState<D>;
  readonly rulings: Rulings<D>;
  readonly setting: Setting<D>;
  /** Null unless the fight is being replayed. */
  readonly narrator: N | null;

  /** Those that are still running, in listed order. */
  enemiesOf(unit: Unit<D>): readonly Unit<D>[];
  /** The only source of chance. `who` is null for a roll that is nobody's. `target` is for abilities, as in `value`. */
  roll(purpose: string, who: Actor<D> | null, dice: Dice | string, target?: Unit<D>): number;
  /** The highest score first, and equal scores by lot. `score` is asked once for each, in the order given. */
  order<A extends Actor<D>>(actors: readonly A[], score: (actor: A) => number): A[];
  /** Asks a policy to choose among the actions of this kind of decision, and plays the one chosen. */
  act(who: Actor<D>, decision?: string): void;
  /**
   * Plays a part of the round once the present function has returned, ahead of the parts that were already waiting.
   * The part must be a function at the top level of the file: its arguments are all that it may carry over.
   */
  next<A extends [Argument<D>?, Argument<D>?, Argument<D>?]>(part: (table: this, ...args: A) => void, ...args: A): void;
  /** Whether a part may ask to be played again, as a tie does. It may 100 times in a round, so that the round ends. */
  again(): boolean;

  /** One of the game's `abilities.values`, as the abilities of whoever it belongs to leave it. */
  value(name: string, who: Actor<D>, start: number, target?: Unit<D>): number;
  /** Plays the unit's abilities for one of the game's `abilities.moments`. Their conditions see the `amount`. */
  moment(name: string, unit: Unit<D>, target?: Unit<D>, amount?: number): void;
  /** Whether they could now choose an ability at this kind of decision. */
  mayUse(who: Actor<D>, decision: string): boolean;

  /** These return how much HP was lost or regained. An amount below 0 counts as 0. */
  damage(receiver: Actor<D>, amount: number, cause: string): number;
  heal(receiver: Actor<D>, amount: number): number;
  /** Takes a running unit out of the fight. `severity` is a whole number that a campaign hands to `salvage`. */
  remove(unit: Unit<D>, fate: Exclude<Fate<D>, 'running'>, severity?: number): void;
  /**
   * Wrecks any running unit that has no HP left, and says whether the fight is over. Once it is, nothing more counts.
   * It is done anyway before each decision and at the end of each round.
   */
  settle(): boolean;
}

/** One way to take an action. A part that the action does not declare is null. */
export interface Option<D> {
  readonly action: string;
  readonly character: Character<D>;
  readonly target: Unit<D>;
  readonly weapon: Weapon<D>;
  readonly victim: Character<D>;
}

export interface Action<D, N = never> {
  readonly description: string;
  /** The kind of decision at which it is offered: `action` unless given. */
  readonly decision?: string;
  /** Whether `table.act` is given a character for it, and not a unit. */
  readonly by?: 'character';
  /** It picks a running enemy, and for `victim` also one of its crew who is not down. */
  readonly picks?: 'enemy' | 'victim';
  /** Where a ruling decides whether it picks anyone. It is asked once, before the fight. */
  picksIf?(table: Table<D, N>): boolean;
  /** It picks one of these that has ammo. A priority list takes the first. */
  weapons?(table: Table<D, N>, self: Unit<D>, character: Character<D>): readonly Weapon<D>[];
  /** The flag under a vehicle's `mods` that grants it. */
  readonly mod?: string;
  /** Whether they can ever take it. It is asked once, before the fight. */
  offered?(table: Table<D, N>, self: Unit<D>, character: Character<D>): boolean;
  /** Whether it is legal now. */
  allowed?(table: Table<D, N>, self: Unit<D>, option: Option<D>): boolean;
  play(table: Table<D, N>, self: Unit<D>, option: Option<D>): void;

  /** A priority list takes it when no entry applies. Without one, it takes the first legal action. */
  readonly fallback?: boolean;
  /** It is never legal until the unit has taken one of these. A list that leaves them out gets a warning. */
  readonly after?: readonly string[];
  /** What a condition means by `target` if it picks nobody. The default is the first-listed running enemy. */
  subject?(table: Table<D, N>, self: Unit<D>): Unit<D>;
}

/** A name that conditions may use, besides those that follow from the stats and state. */
export interface ConditionName<D> {
  readonly description: string;
  readonly type: 'number' | 'boolean';
  read(self: Unit<D>, target: Unit<D>): number | boolean;
}

/** Collects the lines of a replay. */
export interface Story {
  /** `details` are the ids and figures that the text speaks of. */
  tell(type: string, text: string, details?: Record<string, unknown>): void;
  /** The lines so far, each with its `type`, `text` and details. Those about abilities are among them. */
  readonly events: readonly Readonly<Record<string, unknown>>[];
}

type Getters<Piece, D, N> = Readonly<Record<string, (piece: Piece, table: Table<D, N>) => unknown>>;

/** The default export of a ruleset file is the game's declarations, and this. */
export interface Rules<D, N = never> extends Reporting<D> {
  readonly title: string;
  /** Whose rules they are. */
  readonly source?: { readonly credit: string; readonly url?: string };
  /** What players call a vehicle's remaining HP, and a round. */
  readonly terms?: { readonly hp?: string; readonly round?: string };
  readonly actions: Readonly<Record<string, Action<D, N>>>;
  round(table: Table<D, N>): void;
  /** What wears off or moves on as a round begins, before the abilities of `round-start`. It asks for no decision. */
  upkeep?(table: Table<D, N>): void;
  readonly abilities?: AbilityRules<D, N>;

  /** Whether a unit could start a fight with its crew as they are. By default it can while one of them is not down. */
  hasDriver?(table: Table<D, N>, unit: Unit<D>): boolean;
  /**
   * In a campaign, a vehicle that was put out is left behind, unless this gives the new values of its stats that wear,
   * or `{}`. It then goes on if it has a driver, and HP after the rest. `severity` is from `table.remove`, or else 0.
   */
  salvage?(unit: Unit<D>, severity: number): Readonly<Record<string, number>> | null;

  /** How near a unit is to escaping, where 0 is the start and 1 is out. Policies need it where an escape takes more than two actions. */
  progress?(table: Table<D, N>, unit: Unit<D>): number;
  /** Policies of its own, which play like `aggressive` but take these actions wherever they do any good. */
  readonly policies?: Readonly<Record<string, { readonly description: string; readonly prefers: readonly string[] }>>;
  readonly conditions?: Readonly<Record<string, ConditionName<D>>>;
  /** What plugins see besides the stats and state, or in place of them. */
  readonly view?: {
    readonly unit?: Getters<Unit<D>, D, N>;
    readonly character?: Getters<Character<D>, D, N>;
    readonly weapon?: Getters<Weapon<D>, D, N>;
  };
  /** Makes `table.narrator` for a replay, which then has no lines but its own and those about abilities. */
  narrator?(story: Story, table: Table<D, N>): N;
  /** The scenario that `init` writes. */
  readonly starter?: string;
}

export type Game<D extends Declared, N = never> = D & Rules<D, N>;
