// The parts that `price` builds its forces from: their key in a scenario, and what can be wrong with it.

import { z } from 'zod';
import { crewIds, MOUNTED } from '../engine/roster.js';
import { type Ruleset, statsOf } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { findWord } from '../spelling.js';
import { idsIn, isMapping, itemsIn } from './mapping.js';
import { countRange } from './ranges.js';
import { type References, unknown } from './references.js';
import { LIMITS, notation } from './values.js';
import { abilityIds, builtInMods } from './vocabulary.js';

export const PART_KINDS = ['vehicles', 'weapons', 'mods'] as const;
export type PartKind = (typeof PART_KINDS)[number];

/** In place of a list, every vehicle or weapon that is defined. */
const ALL = 'all';

export const forceRange = (text: string): [least: number, most: number] => countRange(text, LIMITS.units / 2);

/** `crew` and `policy` are as in a unit. */
export function catalogueSchema(crew: z.ZodType, policy: z.ZodType): z.ZodType {
  const ids = z.array(z.string());
  const tidyRange = (text: string): string => [...new Set(forceRange(text))].join('..');
  return z.strictObject({
    vehicles: ids.min(1, 'a catalogue needs a vehicle').describe('The ids of the vehicles to price, or: all'),
    weapons: ids.default([]).describe('Ids from the "weapons" at the top, or: all'),
    mods: ids.default([]).describe('Mods or abilities. A build may have any of them.'),
    crew,
    force: notation('count', tidyRange, 'How many builds a force has, such as 3 or 1..4.').default('1..4'),
    policy: policy.optional().describe('How every force plays. The default is aggressive.'),
  });
}

/** Respells its ids. It returns those of its crew, as a priority list may name them. */
export function linkCatalogue(references: References, ruleset: Ruleset): string[] {
  const { data } = references;
  const { catalogue } = data;
  if (!isMapping(catalogue)) return [];
  const known = {
    vehicles: idsIn(data.vehicles),
    weapons: idsIn(data.weapons),
    mods: [...builtInMods(ruleset), ...abilityIds(data, ruleset)],
  };
  const hasMounts = statsOf(ruleset.game.vehicle).some(([key]) => key === MOUNTED);
  for (const kind of PART_KINDS) {
    const path = ['catalogue', kind];
    const [first, ...rest] = itemsIn(catalogue[kind]);
    const isAll = findWord(String(first), [ALL]) && rest.length === 0 && !findWord(ALL, known[kind]);
    if (isAll && kind !== 'mods') catalogue[kind] = [...known[kind]];
    if (kind === 'weapons' && first && !hasMounts)
      references.refuse(path, `${ruleset.title} has no weapons that a vehicle could be given`);
    else references.list(path, known[kind], unknown(kind === 'mods' ? 'mod or ability' : kind.slice(0, -1)));
    for (const [index, id] of itemsIn(catalogue[kind]).entries())
      if (itemsIn(catalogue[kind]).indexOf(id) < index) references.refuse([...path, index], `"${id}" is listed twice`);
  }
  for (const item of references.items(['catalogue', 'mods'])) {
    if (itemsIn(data['house-rules']).includes(references.at(item)))
      references.refuse(item, `"${references.at(item)}" is a house rule, which every unit has for nothing`);
  }
  if (PART_KINDS.flatMap((kind) => itemsIn(catalogue[kind])).length > LIMITS.parts)
    references.refuse(['catalogue'], `too many parts: the limit is ${LIMITS.parts} vehicles, weapons and mods in all`);
  references.list(['catalogue', 'crew'], idsIn(data.characters), unknown('character'));
  return crewIds(itemsIn(catalogue.crew).slice(0, LIMITS.crew).map(String));
}

/** With a side in place of its catalogue that has every part, for asking what is used. It is not fit to be played. */
export function withShowroom(scenario: Scenario): Scenario {
  const { catalogue, ...rest } = scenario;
  if (!catalogue) return scenario;
  const { vehicles, weapons, mods, crew, policy } = catalogue;
  // No id has a dot, so these are nobody's.
  const units = vehicles.map((vehicle) => [`.${vehicle}`, { vehicle, crew, count: 1, weapons, with: mods }]);
  return { ...rest, sides: { ...scenario.sides, '.': { goal: 'defeat', policy, units: Object.fromEntries(units) } } };
}

export const hasSides = ({ sides }: Scenario): boolean => Object.keys(sides).length > 0;

/** For all but `price`. */
export function needSides(scenario: Scenario, file = 'the scenario'): void {
  if (!hasSides(scenario))
    throw new InputError(
      `${file} has a catalogue and no "sides", so there is no fight to play. It is for "chaselab price"`,
    );
}

export function needCatalogue({ catalogue }: Scenario, file = 'the scenario'): void {
  const example = 'catalogue: { vehicles: [bike, truck], weapons: [mg], crew: [driver], force: 1..4 }';
  if (!catalogue) throw new InputError(`${file} has no "catalogue" of parts to price. Add one, such as:\n${example}`);
}
