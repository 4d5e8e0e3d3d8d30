// A catalogue's parts, the forces that can be built of them, and what those come to in points.

import { inverse, Matrix } from 'ml-matrix';
import { sum } from 'simple-statistics';
import { groupsOf } from '../../engine/roster.js';
import type { Catalogue, ListedUnit, Scenario, Setup } from '../../engine/scenario.js';
import { costOf } from '../../results/cost.js';
import { forceRange, PART_KINDS, type PartKind } from '../../scenario/catalogue.js';
import { valueAt } from '../../scenario/mapping.js';
import { inPlay } from '../../scenario/used.js';
import { weaponIds } from '../../scenario/vocabulary.js';
import { findWord } from '../../spelling.js';

export interface Part {
  kind: PartKind;
  id: string;
  name: string;
  cost: number | null;
}

/** Places among the parts, in order, so its vehicle is first. */
export type Build = readonly number[];
export type Force = readonly Build[];

/** What may be added to one vehicle. */
export interface Chassis {
  mounts: number;
  weapons: number[];
  mods: number[];
}

/** Where a scenario keeps each kind of part. */
export const HOMES = { vehicles: 'vehicles', weapons: 'weapons', mods: 'abilities' } as const;
const BLOCKS = { vehicles: 'vehicle', weapons: 'weapon' } as const;

/** The file's catalogue with what it uses, and nothing of any fight that the file also has. */
export function catalogueIn({ expect, encounters, ...scenario }: Scenario): Scenario {
  return inPlay({ ...scenario, sides: {} });
}

export function pointsOf(force: Force, points: readonly number[]): number {
  let total = 0;
  for (const build of force) for (const part of build) total += points[part];
  return total;
}

/** The same for any order of its builds. */
export const keyOf = (force: Force): string => force.map(String).sort().join(' ');

export class Shop {
  readonly setup: Setup;
  readonly catalogue: Catalogue;
  readonly parts: Part[];
  /** By vehicle. */
  readonly chassis: Chassis[];
  readonly sizes: [least: number, most: number];
  /** What a player pays for taking each part, besides any costs in the catalogue: a vehicle's crew, say. */
  private readonly extras: number[];
  /** How many of each part a player pays for by taking one: itself, and any that it comes with. */
  private readonly contents: Matrix;
  private readonly unpacking: Matrix;

  constructor({ ruleset, scenario: whole, folder }: Setup) {
    const scenario = catalogueIn(whole);
    this.setup = { ruleset, scenario, folder };
    this.catalogue = scenario.catalogue as Catalogue;
    this.sizes = forceRange(this.catalogue.force);
    this.parts = PART_KINDS.flatMap((kind) =>
      this.catalogue[kind].map((id) => {
        const { name = id, cost = null } = (valueAt(scenario, [HOMES[kind], id]) ?? {}) as Partial<Part>;
        // As in a side's cost, a game's own stat of that name is not taken for points.
        const isOwnStat = kind !== 'mods' && Object.hasOwn(ruleset.game[BLOCKS[kind]] ?? {}, 'cost');
        return { kind, id, name, cost: isOwnStat ? null : cost };
      }),
    );
    this.extras = this.charged();
    const more = (raised: Part, place: number): number[] =>
      this.charged(raised).map((points, other) => (other === place ? 1 : Math.round(points - this.extras[other])));
    this.contents = new Matrix(this.parts.map(more)).transpose();
    this.unpacking = inverse(this.contents);
    this.chassis = this.catalogue.vehicles.map((id, vehicle) => {
      const block = scenario.vehicles[id];
      const mounts = valueAt(block, ['mounts']);
      return {
        mounts: typeof mounts === 'number' ? mounts : 1,
        weapons: this.placesOf('weapons').filter((place) => !findWord(this.parts[place].id, weaponIds(block))),
        mods: this.placesOf('mods').filter((place) => !this.comesWith(vehicle, place)),
      };
    });
  }

  placesOf(kind: PartKind): number[] {
    return this.parts.flatMap((part, place) => (part.kind === kind ? place : []));
  }

  /** What each part adds to a side's cost, while all in the catalogue are free but one, which costs 1. */
  private charged(raised?: Part): number[] {
    const { ruleset, scenario } = this.setup;
    const { vehicles, weapons, abilities } = scenario;
    const homes: Record<string, Record<string, object>> = {
      // No id is empty, so this is a bare frame to hang a weapon or mod on.
      vehicles: { ...vehicles, '': {} },
      weapons: { ...weapons },
      abilities: { ...abilities },
    };
    for (const part of this.parts) {
      const home = homes[HOMES[part.kind]];
      home[part.id] = { ...home[part.id], cost: Number(part === raised) };
    }
    return this.parts.map((_, place) => {
      const units = { unit: this.unitOf([place]) };
      const alone: Scenario = { ...scenario, ...homes, sides: { side: { goal: 'defeat', units } } };
      return costOf(ruleset, alone, groupsOf(alone));
    });
  }

  private comesWith(part: number, other: number): boolean {
    return part !== other && this.contents.get(part, other) > 0;
  }

  /** What taking each part comes to, by a printed list. */
  points(list: readonly number[]): number[] {
    const own = this.contents.mmul(Matrix.columnVector([...list])).to1DArray();
    return own.map((points, place) => points + this.extras[place]);
  }

  /** The printed list by which the parts come to these points. */
  list(points: readonly number[]): number[] {
    return this.unpacking.mmul(Matrix.columnVector(points.map((each, place) => each - this.extras[place]))).to1DArray();
  }

  /** By the designer's costs, of which a missing one is 0. Null if there are none. */
  get costs(): number[] | null {
    const costs = this.parts.map(({ cost }) => cost ?? 0);
    return sum(costs.map(Math.abs)) > 0 ? this.points(costs) : null;
  }

  /** Without any mod that another of them bundles. */
  build(vehicle: number, weapons: readonly number[], mods: readonly number[]): Build {
    const own = mods.filter((mod) => !mods.some((other) => this.comesWith(other, mod)));
    return [vehicle, ...weapons, ...own].sort((a, b) => a - b);
  }

  unitOf(build: Build): ListedUnit {
    const [[vehicle = ''], weapons, mods] = PART_KINDS.map((kind) =>
      build.flatMap((place) => (this.parts[place].kind === kind ? this.parts[place].id : [])),
    );
    const crew = vehicle ? this.catalogue.crew : [];
    return { vehicle, crew, count: 1, ...(weapons.length > 0 && { weapons }), ...(mods.length > 0 && { with: mods }) };
  }

  /** A fight between two forces, whose sides are `a` and `b`. */
  fight(a: Force, b: Force): Setup {
    const { policy } = this.catalogue;
    const sides = Object.entries({ a, b }).map(([id, force]) => {
      const units = Object.fromEntries(force.map((build, place) => [`${id}${place + 1}`, this.unitOf(build)]));
      return [id, { goal: 'defeat', ...(policy && { policy }), units }];
    });
    const { scenario } = this.setup;
    // On the shelf, the abilities that nobody here has are left behind.
    const shelf = Object.keys(scenario.abilities ?? {});
    return { ...this.setup, scenario: inPlay({ ...scenario, shelf, sides: Object.fromEntries(sides) }) };
  }
}
