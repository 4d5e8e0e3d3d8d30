// What a game declares, as plain data, and the types that its rules then see. All of it is public.

/** The chances of each result of one roll. */
export interface Dice {
  readonly min: number;
  readonly max: number;
  readonly mean: number;
  /** The chance of this result or a higher one. */
  atLeast(result: number): number;
  /** The mean of anything that follows from the result. */
  expected(of: (result: number) => number): number;
}

/** A way in which rulebooks print a stat, besides its plain value. */
export interface PrintedForm {
  readonly pattern: RegExp;
  /** What to store, any other stats of the same block that the text states, and what the user should be told. */
  read(parts: RegExpExecArray): { value: number | string; also?: Record<string, unknown>; warning?: string };
}

export interface NumberStat {
  /** A stat block's one `hp` stat is what damage comes off. */
  readonly type: 'number' | 'hp';
  /** Without one, a scenario must give the stat. */
  readonly default?: number;
  readonly min?: number;
  readonly max?: number;
  /** In a campaign, a vehicle can lose some of it for good: see `salvage`. */
  readonly wears?: boolean;
  /** For a printed form that is stored as text: the figure that holds in this setting. */
  inSetting?(stored: string, setting: never): number;
}

/** Text with a grammar of the game's own, such as the damage code `9M`. */
export interface CodeStat<Value = unknown> {
  readonly type: 'code';
  /** What the rules see. It throws an Error that says what is wrong with the text. */
  read(text: string): Value;
  /** The spelling to store. */
  write(value: Value): string;
  /** The neighbouring values that `weights` and `balance` try. `by` is 1 or −1. */
  steps?(value: Value, by: number): Value[];
}

export type FullStat = { readonly description?: string; readonly printed?: PrintedForm } & (
  | NumberStat
  | CodeStat
  | { readonly type: 'dice'; readonly default?: string }
  /** One number or a list of them. The rules always see a list. */
  | { readonly type: 'numbers'; readonly default?: number; readonly min?: number; readonly max?: number }
  | { readonly type: 'flag'; readonly default?: boolean }
  /** The first word is the default. */
  | { readonly type: 'word'; readonly words: readonly string[] }
  /** Weapons by id. Its key must end in `weapons`. */
  | { readonly type: 'weapons' }
  | { readonly type: 'group'; readonly stats: Stats }
  /** Books print it, and these rules have no use for it. It is dropped, with a warning. */
  | { readonly type: 'unused' }
);

/** A bare type is a stat that must be given, and a bare number or flag is a default. */
export type Stat = FullStat | 'hp' | 'number' | 'dice' | 'weapons' | number | boolean;
export type Stats = Readonly<Record<string, Stat>>;

export type FullField = {
  readonly description?: string;
  /** It goes back to how it started at the end of every round. */
  readonly lasts?: 'round';
  /** It is kept from plugins, conditions and replays. */
  readonly hidden?: boolean;
} & (
  | { readonly start: number | boolean }
  /** It starts as the first. */
  | { readonly words: readonly string[] }
  /** It starts as null. */
  | { readonly names: 'unit' | 'character' }
);

/** Something that changes in a fight. A bare whole number or flag is how it starts. */
export type Field = FullField | number | boolean;
export type Fields = Readonly<Record<string, Field>>;

/** Counters that start at 0, in any nesting. Rules add whole numbers to them, and never read them. */
export type Counters = number | readonly Counters[] | { readonly [name: string]: Counters };

export type Reading = string | number | boolean;

/** A sentence of the rules that can be read in more than one way. */
export interface Ruling {
  readonly question: string;
  /** The default comes first. */
  readonly readings: readonly (readonly [value: Reading, meaning: string])[];
  /** It can make a difference only in a fight where one of these actions is taken. */
  readonly concerns?: readonly string[];
}

export interface Declared {
  /** The stats of each kind of stat block. A game with no `character` has no crews. */
  readonly vehicle: Stats;
  readonly character?: Stats;
  readonly weapon?: Stats;
  /** Stats of the place, which a scenario gives under `setting`. */
  readonly setting?: Stats;
  /** The HP of every vehicle or character whose stats have none. */
  readonly maxHp?: number;
  readonly state?: {
    readonly unit?: Fields;
    readonly character?: Fields;
    readonly weapon?: Fields;
    /** Of one unit towards one enemy. */
    readonly pair?: Fields;
    readonly fight?: Fields;
  };
  readonly tallies?: { readonly unit?: Counters; readonly weapon?: Counters };
  readonly rulings?: Readonly<Record<string, Ruling>>;
  /** Ways to leave a fight besides `wrecked` and `escaped`. */
  readonly fates?: readonly string[];
}

/** `ace-driver` in a scenario is `aceDriver` in code. */
type Camel<Key> = Key extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<Camel<Tail>>}` : Key & string;
type Get<From, Key extends string> = From extends { readonly [K in Key]: infer Value } ? Value : unknown;

type StatValue<S, D> = S extends 'dice' | { type: 'dice' }
  ? Dice
  : S extends boolean | { type: 'flag' }
    ? boolean
    : S extends 'weapons' | { type: 'weapons' }
      ? readonly Weapon<D>[]
      : S extends { type: 'word'; words: readonly (infer Word)[] }
        ? Word
        : S extends { type: 'group'; stats: infer Inner }
          ? StatValues<Inner, D>
          : S extends { type: 'code'; read(text: string): infer Value }
            ? Value
            : S extends { type: 'numbers' }
              ? readonly number[]
              : number;
type StatValues<S, D> = {
  readonly [Key in keyof S as S[Key] extends { type: 'unused' } ? never : Camel<Key>]: StatValue<S[Key], D>;
};

type FieldValue<F, D> = F extends boolean | { start: boolean }
  ? boolean
  : F extends { words: readonly (infer Word)[] }
    ? Word
    : F extends { names: infer Kind }
      ? (Kind extends 'unit' ? Unit<D> : Character<D>) | null
      : number;
type FieldValues<F, D> = { -readonly [Key in keyof F]: FieldValue<F[Key], D> };
type State<D, Owner extends string> = FieldValues<Get<Get<D, 'state'>, Owner>, D>;

export type Tally<C> = C extends number ? number : { -readonly [Key in keyof C]: Tally<C[Key]> };
type Readings<R> = {
  readonly [Key in keyof R as Camel<Key>]: R[Key] extends Ruling ? R[Key]['readings'][number][0] : never;
};

export type Rulings<D> = Readings<Get<D, 'rulings'>>;
export type Setting<D> = StatValues<Get<D, 'setting'>, D>;
export type FightState<D> = State<D, 'fight'>;
export type Pair<D> = State<D, 'pair'>;
export type Fate<D> = 'running' | 'wrecked' | 'escaped' | (D extends { fates: readonly (infer Own)[] } ? Own : never);

interface Mortal {
  readonly id: string;
  readonly name: string;
  readonly maxHp: number;
  /** It changes only through `table.damage` and `table.heal`. */
  readonly hp: number;
  /** Whether it has no HP left. Prefer it to `hp === 0`: policies and the solver then have less to tell apart. */
  readonly down: boolean;
}

interface EveryUnit<D> extends Mortal {
  /** Its side's place in the scenario, from 0. */
  readonly side: number;
  readonly fate: Fate<D>;
  /** The driver is listed first. */
  readonly crew: readonly Character<D>[];
  readonly tally: Tally<Get<Get<D, 'tallies'>, 'unit'>>;
  towards(enemy: Unit<D>): Pair<D>;
}

interface EveryCharacter<D> extends Mortal {
  readonly unit: Unit<D>;
}

interface EveryWeapon<D> {
  readonly id: string;
  readonly name: string;
  /** Shots left, or Infinity. Choosing a weapon spends one. */
  readonly ammo: number;
  readonly unit: Unit<D>;
  /** Whose stat block lists it, or null if the vehicle's does. */
  readonly owner: Character<D> | null;
  readonly tally: Tally<Get<Get<D, 'tallies'>, 'weapon'>>;
}

/** One vehicle on the table, with its stats and its state. */
export type Unit<D> = EveryUnit<D> & StatValues<Get<D, 'vehicle'>, D> & State<D, 'unit'>;
export type Character<D> = EveryCharacter<D> & StatValues<Get<D, 'character'>, D> & State<D, 'character'>;
export type Weapon<D> = EveryWeapon<D> & StatValues<Get<D, 'weapon'>, D> & State<D, 'weapon'>;
