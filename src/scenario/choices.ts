// Every value that a key can take, where those are ids or fixed words.

import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { builtInPolicies } from '../policies/built-in.js';
import { idsIn } from './mapping.js';
import { formOf, type Place } from './shape.js';
import { abilityIds, actionIds, allWeaponIds, builtInMods } from './vocabulary.js';

/** A key that takes a list gets each id alone. Nothing comes back for numbers, dice or free text. */
export function choicesAt({ path, shape }: Place, ruleset: Ruleset, scenario: Scenario): unknown[] | undefined {
  if (shape.enum) return shape.enum;
  if (shape.type === 'boolean') return [false, true];
  const readings = shape.anyOf?.flatMap((form) => form.const ?? []) ?? [];
  if (readings.length > 0 && readings.length === shape.anyOf?.length) return readings;

  const abilities = abilityIds(scenario, ruleset);
  const mods = [...builtInMods(ruleset), ...abilities];
  const top = path[0] === 'encounters' && path[2] !== 'setting' ? 'sides' : path[0];
  const key = path[path.length - 1];
  if (shape.takes === 'abilities') {
    const own = Object.entries(shape.properties ?? {}).flatMap(([id, { type }]) => (type === 'boolean' ? id : []));
    return [...own, ...abilities].map((id) => [id]);
  }
  const isList = formOf(shape, []).items?.type === 'string';
  // A game's own stat may have any name, but is never a list of ids unless it is one of weapons.
  if (!isList && top !== 'sides' && top !== 'abilities') return undefined;
  const isForbid = top === 'sides' && path.at(-2) === 'forbid';
  const byKey: Record<string, readonly string[]> = {
    vehicle: idsIn(scenario.vehicles),
    crew: idsIn(scenario.characters),
    policy: Object.keys(builtInPolicies(ruleset)),
    with: top === 'sides' ? mods : abilities,
    mods,
    actions: actionIds(scenario, ruleset),
    forbid: actionIds(scenario, ruleset),
    ...Object.fromEntries(['abilities', 'house-rules', 'traits', 'give', 'remove'].map((each) => [each, abilities])),
  };
  const weapons = isForbid ? allWeaponIds(scenario) : idsIn(scenario.weapons);
  const ids = key.endsWith('weapons') ? weapons : Object.hasOwn(byKey, key) ? byKey[key] : undefined;
  if (isList) return ids?.map((id) => [id]);
  return formOf(shape, '').type === 'string' ? ids?.slice() : undefined;
}
