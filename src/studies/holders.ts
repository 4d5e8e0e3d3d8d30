// Which units a stat of a shared block reaches, and where each of them can have its own instead.

import { encountersOf, fightsOf, PARTY } from '../engine/campaign/encounters.js';
import { DRIVER, type Group, groupsOf, MOUNTED } from '../engine/roster.js';
import type { ListedUnit, Scenario } from '../engine/scenario.js';
import { entriesIn, itemsIn, valueAt } from '../scenario/mapping.js';
import { unitPathOf } from '../scenario/owners.js';

export interface Fielded {
  path: string;
  side: string;
  listed: ListedUnit;
  group: Group;
  /** Its vehicle and then its crew, each with the places under its `stats` that change it. */
  blocks: { kind: string; id: string; block: unknown; places: string[][] }[];
}

/** A campaign has its party, and then each encounter's enemies. */
export function fielded(scenario: Scenario): Fielded[] {
  const fights = fightsOf(scenario);
  const enemies = encountersOf(scenario).flatMap(({ id }, place) =>
    fieldedIn(fights[place], `encounters.${id}.`).filter(({ group }) => group.side !== PARTY),
  );
  return [...fieldedIn(scenario, ''), ...enemies];
}

function fieldedIn(scenario: Scenario, prefix: string): Fielded[] {
  return groupsOf(scenario).map((group) => {
    const listed = scenario.sides[group.sideId].units[group.id];
    const seats = group.crew.map(({ id }, seat) => {
      const isDriver = seat === 0 && !group.crew.some((each) => each.id === DRIVER);
      const places = [id, ...(isDriver ? [DRIVER] : [])].map((key) => ['crew', key]);
      const character = String(listed.crew?.[seat]);
      return { kind: 'characters', id: character, block: scenario.characters[character], places };
    });
    const vehicle = { kind: 'vehicles', id: listed.vehicle, block: scenario.vehicles[listed.vehicle], places: [[]] };
    const path = `${prefix}sides.${group.sideId}.units.${group.id}`;
    return { path, side: group.sideId, listed, group, blocks: [vehicle, ...seats] };
  });
}

/** The unit that a path leads into, and the rest of the way. */
export function unitPathIn(path: readonly string[]): { unit: string; rest: string[] } | undefined {
  const unit = unitPathOf(path);
  return unit.at(-4) === 'sides' && unit.at(-2) === 'units'
    ? { unit: unit.join('.'), rest: path.slice(unit.length) }
    : undefined;
}

export interface Holder {
  unit: string;
  side: string;
  /** Under the unit's `stats`. */
  path: string;
}

/** A unit that has its own value already is not among them. There is no list if the path is not in a stat block. */
export function holdersOf(units: readonly Fielded[], [kind, id, ...stat]: readonly string[]): Holder[] | undefined {
  if (!['vehicles', 'characters', 'weapons'].includes(kind)) return undefined;
  return units.flatMap(({ path: unit, side, listed, blocks }) =>
    blocks.flatMap((own) => {
      const lists = [...entriesIn(own.block), ...(own.kind === 'vehicles' ? [[MOUNTED, listed.weapons] as const] : [])];
      const racks = lists.filter(([key, ids]) => key.endsWith('weapons') && itemsIn(ids).includes(id));
      const ways =
        kind === 'weapons'
          ? racks.map(([key]) => [key, id, ...stat])
          : own.kind === kind && own.id === id
            ? [stat]
            : [];
      return ways
        .filter((way) => own.places.every((place) => valueAt(listed.stats, [...place, ...way]) === undefined))
        .map((way) => ({ unit, side, path: [unit, 'stats', ...own.places[0], ...way].join('.') }));
    }),
  );
}
