// What a price list does not say: which parts nobody should buy, and which are worth more together.

import { probit } from 'simple-statistics';
import { Z95 } from '../../results/rates.js';
import type { Interval } from '../../results/result.js';
import type { Bout } from './arena.js';
import { errorOf, type Fit, fitTo, leadIn } from './fit.js';
import type { PriceList } from './list.js';
import type { Build, Shop } from './shop.js';

/** Two parts of one build, and how many points more they are worth together than apart. */
export interface Synergy<P = number> {
  parts: [P, P];
  extra: number;
  interval: Interval;
}

/** With no `better` parts, it does next to nothing, or harm. */
export interface Dud<P = number> {
  part: P;
  better: P[];
}

/** Shares of the average build's worth. */
const MUCH_MORE = 0.2;
const NEXT_TO_NOTHING = 0.1;
/** How many of the likeliest pairs are fitted, and how many bouts must turn on one. */
const SUSPECTS = 12;
const FEWEST_BOUTS = 15;

/** The standard errors that one of so many figures must stand out by, for 1 false alarm in 20 among them all. */
const hurdle = (figures: number): number => probit(1 - 0.025 / Math.max(1, figures));

export function synergiesIn(bouts: readonly Bout[], fitted: Fit, { rate }: PriceList): Synergy[] {
  const parts = fitted.worths.length;
  const pairsIn = (build: Build): number[] =>
    build.flatMap((first, at) => build.slice(at + 1).map((second) => first * parts + second));
  const seen = new Map<number, { bouts: number; lean: number; squares: number }>();
  for (const [row, bout] of bouts.entries()) {
    for (const [pair, count] of leadIn(bout, pairsIn)) {
      const tally = seen.get(pair) ?? { bouts: 0, lean: 0, squares: 0 };
      const surprise = count * fitted.surprises[row];
      seen.set(pair, { bouts: tally.bouts + 1, lean: tally.lean + surprise, squares: tally.squares + surprise ** 2 });
    }
  }
  const suspects = [...seen]
    .filter(([, each]) => each.bouts >= FEWEST_BOUTS)
    .map(([pair, { lean, squares }]) => ({ pair, lean: lean / Math.sqrt(squares) }))
    .filter(({ lean }) => lean > 1)
    .sort((a, b) => b.lean - a.lean)
    .slice(0, SUSPECTS)
    .map(({ pair }) => pair);
  if (suspects.length === 0) return [];

  const joint = fitTo(bouts, [...fitted.worths, ...suspects.map(() => 0)], (build) => [
    ...build,
    ...pairsIn(build).flatMap((pair) => (suspects.includes(pair) ? parts + suspects.indexOf(pair) : [])),
  ]);
  const points = (rate * fitted.build) / joint.build;
  const found = suspects.flatMap((pair, place): Synergy[] => {
    const extra = joint.worths[parts + place];
    const error = Math.sqrt(joint.covariance.get(parts + place, parts + place));
    if (!(extra > hurdle(seen.size) * error && extra > MUCH_MORE * joint.build)) return [];
    const interval: Interval = [points * (extra - Z95 * error), points * (extra + Z95 * error)];
    return [{ parts: [Math.floor(pair / parts), pair % parts], extra: points * extra, interval }];
  });
  return found.sort((a, b) => b.extra - a.extra);
}

/** At the designer's costs. A part gets the benefit of all that it is worth with others. */
export function dudsIn(shop: Shop, fitted: Fit, { rate }: PriceList, synergies: readonly Synergy[]): Dud[] {
  const { parts, chassis, costs } = shop;
  if (!costs) return [];
  const unit = (place: number): number[] => parts.map((_, other) => Number(other === place));
  return parts.flatMap(({ kind, cost }, part) => {
    if (cost === null) return [];
    const bonus = synergies.reduce((total, each) => total + (each.parts.includes(part) ? each.extra / rate : 0), 0);
    const worth = fitted.worths[part] + bonus;
    const reach = Z95 * errorOf(fitted, unit(part));
    const isIdle = worth < reach && worth + reach < Math.min(NEXT_TO_NOTHING * fitted.build, costs[part] / rate / 2);
    if (kind !== 'vehicles' && costs[part] >= 0 && isIdle) return [{ part, better: [] }];
    // No mod takes another's place.
    if (kind === 'mods') return [];

    const rivals = shop.placesOf(kind).filter((other) => parts[other].cost !== null && costs[other] <= costs[part]);
    const better = rivals.filter((other) => {
      const lead = fitted.worths[other] - worth;
      const error = (): number => errorOf(fitted, unit(other).with(part, -1));
      return lead > 0 && lead > hurdle(rivals.length) * error();
    });
    // A better vehicle must carry as much, and there must be a better weapon for every mount.
    const standIns = better.filter((other) => kind === 'weapons' || chassis[other].mounts >= chassis[part].mounts);
    const isOutdone =
      kind === 'vehicles' ||
      chassis.every(
        ({ mounts, weapons }) =>
          !weapons.includes(part) || standIns.filter((other) => weapons.includes(other)).length >= mounts,
      );
    const best = standIns.sort((a, b) => fitted.worths[b] - fitted.worths[a]);
    return best.length > 0 && isOutdone ? [{ part, better: best }] : [];
  });
}
