// Who fights. Ids are looked up and loadouts worked in here, so that the rest of the engine sees plain stat blocks.

import { fieldedBy, type ListedUnit, type Scenario, type Side, type Start } from './scenario.js';

/** The key of a vehicle's weapons that a unit's own are added to. */
export const MOUNTED = 'weapons';
/** Under a unit's `stats`, the first of its crew, unless one of them has this id. */
export const DRIVER = 'driver';
export const UNLIMITED_AMMO = 'unlimited';

type Block = Record<string, unknown>;
type VehicleOf<S extends Scenario> = S['vehicles'][string];
type CharacterOf<S extends Scenario> = S['characters'][string];

export interface CrewEntry<S extends Scenario = Scenario> {
  id: string;
  name: string;
  stats: CharacterOf<S>;
}

/** A scenario's unit with its ids looked up and its loadout worked in. */
export interface Group<S extends Scenario = Scenario> {
  id: string;
  name: string;
  side: number;
  sideId: string;
  count: number;
  stats: VehicleOf<S>;
  /** These are among the `mods` of its stats too, unless the game has given that key another meaning. */
  with: readonly string[];
  crew: CrewEntry<S>[];
  start?: Start;
}

/** One copy of a group, with the fields that the `Unit` contract asks for. */
export interface Copy<S extends Scenario = Scenario> extends Omit<Group<S>, 'count'> {
  index: number;
  group: string;
}

export function groupsOf<S extends Scenario>(scenario: S): Group<S>[] {
  const groups = Object.entries(scenario.sides).flatMap(([sideId, own], side) =>
    fieldedBy(own).map(([id, unit]) => {
      const stats = vehicleOf(scenario, unit) as VehicleOf<S>;
      const { count, start, with: added = [] } = unit;
      const crew = crewOf(scenario, unit);
      return { id, name: stats.name ?? id, side, sideId, count, stats, with: added, crew, start };
    }),
  );
  return toldApart(groups);
}

export function copiesOf<S extends Scenario>(scenario: S): Copy<S>[] {
  return groupsOf(scenario)
    .flatMap(({ count, ...group }) =>
      Array.from({ length: count }, (_, copy) => ({
        ...group,
        group: group.id,
        id: copy === 0 ? group.id : `${group.id}.${copy + 1}`,
        name: count === 1 ? group.name : `${group.name} ${copy + 1}`,
      })),
    )
    .map((copy, index) => ({ ...copy, index }));
}

export function sidesOf(scenario: Scenario): (Side & { id: string; name: string })[] {
  return toldApart(Object.entries(scenario.sides).map(([id, side]) => ({ ...side, id, name: side.name ?? id })));
}

function vehicleOf(scenario: Scenario, { vehicle, weapons, with: added, stats = {} }: ListedUnit): object {
  let block = armed(scenario, scenario.vehicles[vehicle] as Block);
  if (weapons) block = { ...block, [MOUNTED]: { ...(block[MOUNTED] as Block), ...weaponsNamed(scenario, weapons) } };
  if (added && isBlock(block.mods ?? {}))
    block = { ...block, mods: { ...(block.mods as Block), ...Object.fromEntries(added.map((id) => [id, true])) } };
  const { crew, ...changes } = stats;
  return Object.keys(changes).length > 0 ? changed(block, changes) : block;
}

const isBlock = (value: unknown): value is Block =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const weaponsNamed = ({ weapons = {} }: Scenario, ids: readonly string[]): Block =>
  Object.fromEntries(ids.map((id) => [id, weapons[id]]));

/** A stat block with the weapons that it lists by id written out. */
export function armed<B extends object>(scenario: Scenario, block: B): B {
  const lists = Object.entries(block).filter(([key, value]) => key.endsWith('weapons') && Array.isArray(value));
  if (lists.length === 0) return block;
  return { ...block, ...Object.fromEntries(lists.map(([key, ids]) => [key, weaponsNamed(scenario, ids)])) };
}

/** A weapon is known by its stat block, so the same changes to the same block must give the same object. */
const known = new WeakMap<Block, WeakMap<Block, Block>>();

function changed(block: Block, changes: unknown): Block {
  if (!isBlock(changes)) return block;
  const byBlock = known.get(changes) ?? new WeakMap();
  known.set(changes, byBlock);
  const earlier = byBlock.get(block);
  if (earlier) return earlier;
  const outcome = { ...block };
  byBlock.set(block, outcome);
  for (const [key, value] of Object.entries(changes)) {
    if (key === 'ammo' && value === UNLIMITED_AMMO) delete outcome.ammo;
    else outcome[key] = isBlock(block[key]) ? changed(block[key], value) : value;
  }
  return outcome;
}

function crewOf<S extends Scenario>(scenario: S, { crew = [], stats: own }: ListedUnit): CrewEntry<S>[] {
  const ids = crewIds(crew);
  const changes = new Map(Object.entries(own?.crew ?? {}));
  return toldApart(
    crew.map((character, seat) => {
      const keys = seat === 0 && !ids.includes(DRIVER) ? [DRIVER, ids[0]] : [ids[seat]];
      const block = armed(scenario, scenario.characters[character] as Block);
      const stats = keys.reduce((whole, key) => changed(whole, changes.get(key)), block) as object as CharacterOf<S>;
      return {
        id: ids[seat],
        name: (stats.name ?? character) + ids[seat].slice(character.length).replace('-', ' '),
        stats,
      };
    }),
  );
}

/** In `[war-boy, war-boy]` the second is known as `war-boy-2`. */
export function crewIds(crew: readonly string[]): string[] {
  const ids: string[] = [];
  for (const character of crew) {
    let id = character;
    for (let copy = 2; ids.includes(id) || (id !== character && crew.includes(id)); copy++) id = `${character}-${copy}`;
    ids.push(id);
  }
  return ids;
}

/** Two things with one name would share a bar in a chart, so each gets its id as well. */
export function toldApart<T extends { id: string; name: string }>(things: readonly T[]): T[] {
  return things.map((thing) =>
    things.some((other) => other !== thing && other.name === thing.name)
      ? { ...thing, name: `${thing.name} (${thing.id})` }
      : thing,
  );
}
