// The strongest forces that so many points buy: shortlisted by the fit, chosen by fights, and confirmed by fresh ones.

import { mean, sum, variance } from 'simple-statistics';
import { InputError } from '../../errors.js';
import { threeWayInterval, Z95 } from '../../results/rates.js';
import type { Interval } from '../../results/result.js';
import type { Arena, Bout } from './arena.js';
import type { Draws, Pair } from './draws.js';
import type { Synergy } from './findings.js';
import { type Build, type Force, keyOf, pointsOf, type Shop } from './shop.js';

export interface Finalist<F = Force> {
  force: F;
  cost: number;
  /** Against the other finalists. Null if it is the only force that there is. */
  rivals: { score: number; interval: Interval } | null;
  /** Against forces that are drawn by lot, and spend most of the points. */
  field: { score: number; interval: Interval } | null;
}

const SHORTLIST = 14;
const SEARCHES = 40;
const SEARCH_STEPS = 1500;
const FINALISTS = 5;
/** Rounds in which forces one change from the leaders challenge them. */
const [ROUNDS, CHALLENGERS, LEADERS] = [3, 12, 3];
const FIELD = 30;
const FIGHTS = { heat: 40, final: 500, field: 30 };
/** The field spends at least this share of what its dearest force does. */
const SPENDS = 0.9;
const FIELD_DRAWS = 20_000;

const pairsAmong = (count: number): number => (count * (count - 1)) / 2;
/** At most. */
export const BUDGET_FIGHTS =
  FIGHTS.heat * (pairsAmong(SHORTLIST) + ROUNDS * (CHALLENGERS * LEADERS + pairsAmong(FINALISTS + LEADERS))) +
  FIGHTS.final * pairsAmong(FINALISTS) +
  FIGHTS.field * FIELD * FINALISTS;

/** The forces that a budget allows. It throws if there are none. */
export class Purse {
  readonly costs: number[];
  private readonly cheapest: Build;

  constructor(
    private readonly shop: Shop,
    readonly points: number,
  ) {
    const { costs, parts, chassis, sizes } = shop;
    if (!costs) throw new InputError('--budget spends the costs of the parts, and none has a "cost"');
    this.costs = costs;
    const refunds = (places: number[]): number[] =>
      places.filter((place) => costs[place] < 0).sort((a, b) => costs[a] - costs[b]);
    const builds = chassis.map(({ mounts, weapons, mods }, vehicle) =>
      shop.build(vehicle, refunds(weapons).slice(0, mounts), refunds(mods)),
    );
    this.cheapest = builds.reduce((a, b) => (this.cost([b]) < this.cost([a]) ? b : a));
    const least = this.bare(sizes[0]);
    if (this.allows(least)) return;
    const example = `${sizes[0]} × ${parts[this.cheapest[0]].name}`;
    throw new InputError(`--budget ${points} buys no force: the cheapest, ${example}, costs ${this.cost(least)}`);
  }

  /** So that 0.1 and 0.2 come to 0.3. */
  cost(force: Force): number {
    return Number(pointsOf(force, this.costs).toPrecision(15));
  }

  allows(force: Force): boolean {
    const [least, most] = this.shop.sizes;
    return force.length >= least && force.length <= most && pointsOf(force, this.costs) <= this.points + 1e-9;
  }

  bare(size: number): Force {
    return Array.from({ length: size }, () => this.cheapest);
  }

  /** After one change by lot, which may break the budget. */
  changed(force: Force, draws: Draws): Force {
    const place = draws.below(force.length);
    const change = draws.below(10);
    if (change === 0) return force.toSpliced(place, 1);
    if (change === 1) return [...force, draws.below(2) ? force[place] : this.cheapest];
    if (change === 2) return force.with(place, draws.below(2) ? draws.build(true) : force[draws.below(force.length)]);
    const [own, ...fitted] = force[place];
    const vehicle = change < 5 ? draws.below(this.shop.chassis.length) : own;
    const { mounts, weapons, mods } = this.shop.chassis[vehicle];
    const toggled = change < 5 ? -1 : [...weapons, ...mods][draws.below(weapons.length + mods.length)];
    const has = fitted.includes(toggled) ? fitted.filter((part) => part !== toggled) : [toggled, ...fitted];
    const among = (places: number[]): number[] => has.filter((part) => places.includes(part));
    return force.with(place, this.shop.build(vehicle, among(weapons).slice(0, mounts), among(mods)));
  }
}

const distinct = (forces: readonly Force[]): Force[] => [
  ...new Map(
    forces.map((force) => [keyOf(force), force.toSorted((a, b) => a[0] - b[0] || a.length - b.length)]),
  ).values(),
];

/** Best first, by their fights among themselves. `worths` and `synergies` are in points. Null if play is stopped. */
export async function strongest(
  { arena, draws, shop, purse }: { arena: Arena; draws: Draws; shop: Shop; purse: Purse },
  worths: readonly number[],
  synergies: readonly Synergy[],
): Promise<Finalist[] | null> {
  const worthBy = (list: readonly number[], force: Force): number =>
    synergies.reduce(
      (total, { parts, extra }) =>
        total + extra * force.filter((build) => build.includes(parts[0]) && build.includes(parts[1])).length,
      pointsOf(force, list),
    );
  const byWorth = (forces: readonly Force[]): Force[] =>
    distinct(forces).sort((a, b) => worthBy(worths, b) - worthBy(worths, a));

  // Each search is by worths that are somewhat off, as the fit's may be, and starts from a size of its own.
  const [least, most] = shop.sizes;
  const found = Array.from({ length: SEARCHES }, (_, search) => {
    const list = worths.map((worth) => worth * (search === 0 ? 1 : 0.6 + 0.8 * draws.fraction()));
    const start = purse.bare(least + (search % (most - least + 1)));
    const heat = mean(list.map(Math.abs)) / 2;
    return annealed(
      purse.allows(start) ? start : purse.bare(least),
      purse,
      draws,
      (force) => worthBy(list, force) / heat,
    );
  });
  const neighbours = (forces: readonly Force[]): Force[] =>
    forces
      .flatMap((force) => Array.from({ length: 150 }, () => purse.changed(force, draws)))
      .flatMap((force) => [force, force.length > 0 ? purse.changed(force, draws) : force])
      .filter((force) => purse.allows(force));

  const seen = new Set<string>();
  const unseen = (forces: readonly Force[], count: number): Force[] => {
    const fresh = forces.filter((force) => !seen.has(keyOf(force))).slice(0, count);
    for (const force of fresh) seen.add(keyOf(force));
    return fresh;
  };
  const league = async (forces: readonly Force[], fights: number): Promise<[Force[], Bout[]]> => {
    const pairs = forces.flatMap((a, place) => forces.slice(place + 1).map((b): Pair => [a, b]));
    const bouts = await arena.play(pairs, fights);
    return [ranked(forces, bouts), bouts];
  };

  let [leaders] = await league(unseen(byWorth(found), SHORTLIST), FIGHTS.heat);
  for (let round = 0; round < ROUNDS; round++) {
    const top = leaders.slice(0, LEADERS);
    const challengers = unseen(byWorth(neighbours(top)), CHALLENGERS);
    const pairs = challengers.flatMap((a) => top.map((b): Pair => [a, b]));
    const best = ranked(challengers, await arena.play(pairs, FIGHTS.heat)).slice(0, LEADERS);
    if (best.length > 0) [leaders] = await league([...leaders.slice(0, FINALISTS), ...best], FIGHTS.heat);
  }

  const [finalists, finals] = await league(leaders.slice(0, FINALISTS), FIGHTS.final);
  const field = fieldFor(purse, draws);
  const pairs = finalists.flatMap((a) => field.map((b): Pair => [a, b]));
  const trials = await arena.play(pairs, FIGHTS.field);
  if (arena.stopped) return null;
  return finalists.map((force) => ({
    force,
    cost: purse.cost(force),
    rivals: overFights(boutsOf(force, finals)),
    field: overPairs(boutsOf(force, trials)),
  }));
}

/** The best force that a random walk meets, which takes a step down less and less often. */
function annealed(start: Force, purse: Purse, draws: Draws, merit: (force: Force) => number): Force {
  let [force, best] = [start, start];
  for (let left = SEARCH_STEPS; left > 0; left--) {
    const next = purse.changed(force, draws);
    if (!purse.allows(next)) continue;
    if (merit(next) - merit(force) >= (Math.log(draws.fraction()) * left) / SEARCH_STEPS) force = next;
    if (merit(force) > merit(best)) best = force;
  }
  return best;
}

function fieldFor(purse: Purse, draws: Draws): Force[] {
  const allowed = Array.from({ length: FIELD_DRAWS }, () => draws.force()).filter((force) => purse.allows(force));
  const dearest = allowed.reduce((most, force) => Math.max(most, purse.cost(force)), 0);
  return allowed.filter((force) => purse.cost(force) >= SPENDS * dearest).slice(0, FIELD);
}

/** Those that it fought in, as it saw them. */
function boutsOf(force: Force, bouts: readonly Bout[]): Bout[] {
  return bouts.flatMap((bout) => {
    if (bout.pair[0] === force) return bout;
    return bout.pair[1] === force ? { ...bout, wins: bout.losses, losses: bout.wins, score: 1 - bout.score } : [];
  });
}

function ranked(forces: readonly Force[], bouts: readonly Bout[]): Force[] {
  const total = (force: Force): number => sum(boutsOf(force, bouts).map(({ score }) => score));
  return forces.toSorted((a, b) => total(b) - total(a));
}

/** Against these very enemies, only the dice are in doubt. */
function overFights(bouts: readonly Bout[]): Finalist['rivals'] {
  if (bouts.length === 0) return null;
  const [wins, losses, fights] = (['wins', 'losses', 'fights'] as const).map((key) =>
    sum(bouts.map((each) => each[key])),
  );
  const interval = threeWayInterval(wins, fights - wins - losses, fights, 0.5);
  return { score: 0.5 + (wins - losses) / (2 * fights), interval };
}

/** Against a sample of enemies, so is the sample. */
function overPairs(bouts: readonly Bout[]): Finalist['field'] {
  const pooled = overFights(bouts);
  if (!pooled || bouts.length < 2) return null;
  const { score, interval } = pooled;
  const reach = Z95 * Math.sqrt(variance(bouts.map((each) => each.score)) / (bouts.length - 1));
  return {
    score,
    interval: [Math.max(0, Math.min(interval[0], score - reach)), Math.min(1, Math.max(interval[1], score + reach))],
  };
}
