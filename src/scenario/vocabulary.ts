// The words that a scenario and its game define, for others of its keys to refer to. The data may be wrong in any way.

import { type Ruleset, statsOf } from '../engine/ruleset.js';
import type { Stats } from '../game/declared.js';
import { findWord, suggestion } from '../spelling.js';
import { entriesIn, idsIn, itemsIn, valueAt } from './mapping.js';
import type { Refusal } from './references.js';

/** The keys that hold definitions by id, which an included file adds to. */
export const INCLUDED = ['vehicles', 'characters', 'weapons', 'abilities'] as const;

/** The ids of a stat block's weapons, or of a unit's. In every ruleset they are under keys that end in `weapons`. */
export function weaponIds(block: unknown): string[] {
  return entriesIn(block).flatMap(([key, weapons]) => (key.endsWith('weapons') ? idsOrItems(weapons) : []));
}

export const idsOrItems = (value: unknown): string[] => [
  ...idsIn(value),
  ...itemsIn(value).filter((id) => typeof id === 'string'),
];

export function allWeaponIds(data: unknown): string[] {
  const blocks = ['vehicles', 'characters'].flatMap((kind) => entriesIn(valueAt(data, [kind])));
  return [...new Set([...idsIn(valueAt(data, ['weapons'])), ...blocks.flatMap(([, block]) => weaponIds(block))])];
}

/** The stats of a block's `mods` or `skills`, or null if the game has given that key another meaning. */
export function groupIn(stats: Stats | undefined, key: 'mods' | 'skills'): Stats | null {
  const own = statsOf(stats).find(([other]) => findWord(other, [key]));
  if (!own) return {};
  return own[0] === key && own[1].type === 'group' ? own[1].stats : null;
}

/** The game's own mods that a vehicle simply has or has not. */
export const builtInMods = ({ game }: Ruleset): string[] =>
  statsOf(groupIn(game.vehicle, 'mods') ?? {}).flatMap(([id, { type }]) => (type === 'flag' ? id : []));

/** The names that an ability may take only to give a cost, and what each is. */
export function builtInNames({ game, actions }: Ruleset): Record<string, string> {
  const named = (things: object | null, kind: string): string[][] => Object.keys(things ?? {}).map((id) => [id, kind]);
  return Object.fromEntries([
    ...named(actions, 'actions'),
    ...named(groupIn(game.character, 'skills'), 'skills'),
    ...named(groupIn(game.vehicle, 'mods'), 'mods'),
  ]);
}

/** Without those that only give a cost to something of the game's own. */
export function abilityIds(data: unknown, ruleset: Ruleset): string[] {
  const ids = idsIn(valueAt(data, ['abilities']));
  const taken = ids.length > 0 ? Object.keys(builtInNames(ruleset)) : [];
  return ids.filter((id) => !findWord(id, taken));
}

/** The game's actions, and the abilities that are chosen like them. */
export function actionIds(data: unknown, ruleset: Ruleset): string[] {
  const { moments } = ruleset.abilities;
  // One whose "when" is mistyped has its own error, and gets no second one.
  const isChosen = (when: unknown): boolean => when !== undefined && !Object.hasOwn(moments, String(when));
  const chosen = abilityIds(data, ruleset).filter((id) => isChosen(valueAt(data, ['abilities', id, 'when'])));
  return [...Object.keys(ruleset.actions), ...chosen];
}

export const unknownAbility =
  (ruleset: Ruleset): Refusal =>
  (typed, ids) => {
    const taken = builtInNames(ruleset);
    const own = findWord(typed, Object.keys(taken));
    return own
      ? `"${typed}" is one of the game's own ${taken[own]}, and only the id of an ability goes here`
      : `unknown ability "${typed}". ${suggestion(typed, ids)}`;
  };

export const unknownAction =
  (data: unknown, { abilities }: Ruleset): Refusal =>
  (typed, ids) => {
    const choices = Object.keys(abilities.decisions).map((id) => `"when: ${id}"`);
    return findWord(typed, idsIn(valueAt(data, ['abilities'])))
      ? `the ability "${typed}" is not an action: it applies by itself. Only one with ${choices.join(' or ')} is chosen`
      : `"${typed}" is not one of the choices. ${suggestion(typed, ids)}`;
  };
