// A game as the engine uses it: checked once, with every default filled in.

import type { Declared, FullStat, Ruling, Stat, Stats } from '../game/declared.js';
import type { Action as DeclaredAction, Rules } from '../game/rules.js';
import { abilityRulesOf, type FullAbilityRules } from './abilities/rules.js';
import { fieldsOf } from './cells.js';
import type { Unit } from './pieces.js';
import type { Table } from './table.js';

export type { Reading, Ruling } from '../game/declared.js';

/** The engine cannot know a game's own types, and hands its code nothing but what it declared. */
// biome-ignore lint/suspicious/noExplicitAny: see above.
export type Own = any;
export type AnyGame = Declared & Rules<Own, Own>;

export interface Action extends DeclaredAction<Own, Own> {
  readonly decision: string;
  /** It is legal wherever it is offered, so a side always has something to do while one of these is not forbidden. */
  readonly always: boolean;
  /** It is one of the scenario's abilities, and not of the game's own actions. */
  readonly isAbility?: boolean;
}

/** A name that conditions may use. `target` is `Table.subject`. */
export interface ConditionName {
  readonly description: string;
  readonly type: 'number' | 'boolean';
  read(self: Unit, target: Unit): number | boolean;
  /** For HP under a name of the game's own, whose it is. */
  readonly hpOf?: 'self' | 'target';
}

/** A ruleset file and those that it imports by relative paths, compiled. It is plain data, so it can be sent. */
export interface GameCode {
  /** The ruleset file comes first. `imports` gives the place in this list of each path that a file imports. */
  readonly modules: readonly {
    name: string;
    file: string;
    hash: string;
    text: string;
    imports: Record<string, number>;
  }[];
  /** It uses an installed package, or something that only Node has. */
  readonly needsNode: boolean;
}

export interface Ruleset {
  /** What scenarios call it: a built-in's name, or the path of its file. */
  readonly id: string;
  readonly game: AnyGame;
  /** A built-in has none. */
  readonly code?: GameCode;
  readonly title: string;
  readonly source: AnyGame['source'];
  readonly terms: { readonly hp: string; readonly crewHp: string; readonly round: string };
  /** `running` comes first. */
  readonly fates: readonly string[];
  /** The stats of a vehicle that are kept in cells. Only a campaign has any: see `inCampaign`. */
  readonly wearing: readonly string[];
  /** A scenario's abilities may add to them: see `actionsOf`. */
  readonly actions: Readonly<Record<string, Action>>;
  readonly abilities: FullAbilityRules;
  readonly rulings: Readonly<Record<string, Ruling>>;
  /** Besides those that every ruleset has. */
  readonly conditions: Readonly<Record<string, ConditionName>>;
}

export function rulesetFrom(id: string, definition: object): Ruleset {
  const game = definition as AnyGame;
  const actions = Object.entries(game.actions).map(([name, action]): [string, Action] => {
    const always = !(action.allowed || action.weapons || action.mod || action.picks === 'victim');
    return [name, { decision: 'action', ...action, always }];
  });
  const { hp = hpTermOf(game.vehicle), round = 'round' } = game.terms ?? {};
  // The game's word is for vehicles, and for crews only if their stat is the same.
  const crewHp = hpStatOf(game.character) === hpStatOf(game.vehicle) ? hp : hpTermOf(game.character);
  return {
    id,
    game,
    title: game.title,
    source: game.source,
    terms: { hp, crewHp, round },
    fates: ['running', 'wrecked', ...(game.fates ?? []), 'escaped'],
    wearing: [],
    actions: Object.fromEntries(actions),
    abilities: abilityRulesOf(game, round),
    rulings: game.rulings ?? {},
    conditions: { ...derivedConditions(game), ...(game.conditions as unknown as Ruleset['conditions']) },
  };
}

export function statsOf(stats: Stats = {}): [key: string, stat: FullStat][] {
  const inFull = (stat: Stat): FullStat => {
    if (typeof stat === 'number') return { type: 'number', default: stat };
    if (typeof stat === 'boolean') return { type: 'flag', default: stat };
    return typeof stat === 'string' ? ({ type: stat } as FullStat) : stat;
  };
  return Object.entries(stats).map(([key, stat]) => [key, inFull(stat)]);
}

/** `ace-driver` in a scenario is `aceDriver` in code. */
export const camel = (key: string): string => key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

export const hpStatOf = (stats?: Stats): string | undefined =>
  statsOf(stats).find(([, { type }]) => type === 'hp')?.[0];

/** What a kind of stat block calls its HP. */
function hpTermOf(stats?: Stats): string {
  const key = hpStatOf(stats);
  return key && key !== 'hp' ? key : 'HP';
}

/** The HP that a stat block gives. */
export function maxHpOf({ game }: Ruleset, kind: 'vehicle' | 'character', block: object): number {
  const key = hpStatOf(game[kind]);
  return (key ? (block as Record<string, number>)[key] : game.maxHp) as number;
}

export function hasDriver(table: Table, unit: Unit): boolean {
  const { game, abilities } = table.ruleset;
  return game.hasDriver?.(table as never, unit as never) ?? (unit.crew.length === 0 || abilities.driver(unit) !== null);
}

/** Each number and flag among a unit's stats and state, for `self` and for `target`. */
function derivedConditions({ vehicle, state }: AnyGame): Record<string, ConditionName> {
  const stats = statsOf(vehicle).flatMap(([key, { type, description }]) =>
    key !== 'hp' && (type === 'number' || type === 'hp' || type === 'flag')
      ? [{ name: camel(key), isFlag: type === 'flag', description }]
      : [],
  );
  const fields = fieldsOf(state?.unit).flatMap(([name, field]) =>
    'start' in field && !field.hidden
      ? [{ name, isFlag: typeof field.start === 'boolean', description: field.description }]
      : [],
  );
  const names: Record<string, ConditionName> = {};
  for (const { name, isFlag, description } of [...fields, ...stats]) {
    const type = isFlag ? 'boolean' : 'number';
    const of = (unit: Unit): number | boolean => (unit as Own)[name];
    const whose = (hpOf: 'self' | 'target'): object => (name === camel(hpStatOf(vehicle) ?? '') ? { hpOf } : {});
    names[`self.${name}`] = { type, description: description ?? `Its ${name}.`, read: of, ...whose('self') };
    const read = (_: Unit, target: Unit): number | boolean => of(target);
    names[`target.${name}`] = { type, description: 'The same, of the target.', read, ...whose('target') };
  }
  return names;
}
