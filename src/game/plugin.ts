// What a plugin is given and must give back. These types are public, so they may grow but never change.

export interface PolicyOption {
  readonly action: string;
  /** The `id` of a unit in the view. */
  readonly target?: string;
  readonly weapon?: string;
  /** The `id` of one of the target's crew. */
  readonly victim?: string;
}

export interface CharacterView {
  readonly id: string;
  readonly name: string;
  readonly hp: number;
  readonly maxHp: number;
  readonly down: boolean;
}

export interface AbilityView {
  readonly id: string;
  readonly name: string;
  /** Infinity if they are not counted. */
  readonly usesLeft: number;
  /** If the unit has it only as a trait, the ids of the weapons in whose shots it counts. Otherwise null. */
  readonly onlyWith: readonly string[] | null;
}

export interface UnitView {
  /** The copies of `buggy` are `buggy`, `buggy.2` and so on. */
  readonly id: string;
  /** The scenario's id for the unit, which its copies share. */
  readonly unit: string;
  readonly name: string;
  readonly side: string;
  readonly hp: number;
  readonly maxHp: number;
  readonly fate: string;
  readonly crew: readonly CharacterView[];
  /** Those that it has now, in the scenario's order, with its statuses that are in force. */
  readonly abilities: readonly AbilityView[];
}

/** The fight as it stands. It is live: to remember a value, copy it. */
export interface View<U extends UnitView = UnitView> {
  readonly ruleset: string;
  readonly round: number;
  /** What is being asked, such as `boost` or `action`. */
  readonly decision: string;
  readonly side: string;
  /** It is `escape` for `escape-all` too, so that a plugin which knows only these two still runs. */
  readonly goal: 'defeat' | 'escape';
  /** Whether the goal is `escape-all`. */
  readonly allMustEscape: boolean;
  readonly self: U;
  /** The id of the crew member whose turn it is, in a ruleset where characters take turns. */
  readonly character: string | null;
  /** The other units of this side that are still running. */
  readonly allies: readonly U[];
  /** The units of other sides that are still running. */
  readonly enemies: readonly U[];
  /** Every unit, running or not, in listed order. */
  readonly units: readonly U[];
  readonly rulings: Readonly<Record<string, string | number | boolean>>;
}

export interface Choice<V extends View = View, M extends object = Record<string, unknown>> {
  readonly view: V;
  /** The legal options. There is always at least one. */
  readonly options: PolicyOption[];
  /** A seeded number in [0, 1), apart from the dice. */
  readonly random: () => number;
  /** An empty object at the start of each fight, shared by the side's units. */
  readonly memory: Partial<M>;
}

/** A plugin's default export. */
export interface Policy<V extends View = View, M extends object = Record<string, unknown>> {
  readonly name?: string;
  choose(choice: Choice<V, M>): PolicyOption;
}
