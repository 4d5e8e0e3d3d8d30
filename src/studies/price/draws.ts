// Builds, forces and pairs of forces, drawn by lot.

import { sum } from 'simple-statistics';
import { SeededDice } from '../../dice/seeded.js';
import { type Build, type Force, keyOf, pointsOf, type Shop } from './shop.js';

export type Pair = readonly [Force, Force];

/** The share of the fit's builds that are drawn by vehicle, since one with few mounts has few of all the builds. */
const BY_VEHICLE = 0.25;
/** The share of the fit's pairs that must differ in size. Only such pairs tell what it is worth to be there at all. */
const UNEVEN = 0.15;
const TRIES_TO_MATCH = 100;

/** How far apart two totals are, as a share of the larger. */
export const gapBetween = (a: number, b: number): number =>
  a === b ? 0 : Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b));

export class Draws {
  private readonly dice: SeededDice;
  /** By vehicle and number of weapons, how many builds there are. */
  private readonly ways: number[][];
  private readonly builds: number[];

  /** Each `stream` is apart from the others, and from the dice of any fight. */
  constructor(
    private readonly shop: Shop,
    stream: number,
  ) {
    this.dice = new SeededDice(shop.setup.scenario.seed, -stream);
    this.ways = shop.chassis.map(({ mounts, weapons, mods }) => {
      const ways = [2 ** mods.length];
      for (let count = 1; count <= Math.min(mounts, weapons.length); count++)
        ways.push((ways[count - 1] * (weapons.length - count + 1)) / count);
      return ways;
    });
    this.builds = this.ways.map((ways) => sum(ways));
  }

  fraction(): number {
    return this.dice.fraction();
  }

  below(count: number): number {
    return Math.floor(count * this.fraction());
  }

  private weighted(weights: readonly number[]): number {
    let left = this.fraction() * weights.reduce((a, b) => a + b);
    const place = weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
    return place < 0 ? weights.length - 1 : place;
  }

  /** Every build is as likely as any other. Or else every vehicle is, and then every number of weapons. */
  build(byVehicle = false): Build {
    const vehicle = byVehicle ? this.below(this.builds.length) : this.weighted(this.builds);
    const count = byVehicle ? this.below(this.ways[vehicle].length) : this.weighted(this.ways[vehicle]);
    const { weapons, mods } = this.shop.chassis[vehicle];
    const mounted = new Set<number>();
    while (mounted.size < count) mounted.add(weapons[this.below(weapons.length)]);
    const fitted = mods.filter(() => this.below(2));
    return this.shop.build(vehicle, [...mounted], fitted);
  }

  force(byVehicle = 0, size = this.size()): Force {
    return Array.from({ length: size }, () => this.build(byVehicle > 0 && this.fraction() < byVehicle));
  }

  private size(): number {
    const [least, most] = this.shop.sizes;
    return least + this.below(most - least + 1);
  }

  /** Where all forces are of one size, it is the one beside that. */
  private sizeOtherThan(size: number): number {
    const [least, most] = this.shop.sizes;
    if (least === most) return size > 1 ? size - 1 : 2;
    const other = least + this.below(most - least);
    return other < size ? other : other + 1;
  }

  /** For the fit: the first of a few pairs that is within `gap` in points, or else the nearest of them. */
  nearPair(points: readonly number[], gap: number): Pair {
    const isUneven = this.fraction() < UNEVEN || sum(this.builds) === 1;
    let [nearest, smallest]: [Pair | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (let tries = 0; !nearest || (smallest > gap && tries < TRIES_TO_MATCH); tries++) {
      const a = this.force(BY_VEHICLE);
      const b = this.force(BY_VEHICLE, isUneven ? this.sizeOtherThan(a.length) : undefined);
      const own = gapBetween(pointsOf(a, points), pointsOf(b, points));
      if (own < smallest && keyOf(a) !== keyOf(b)) [nearest, smallest] = [[a, b], own];
    }
    return nearest;
  }
}
