// From fitted worths to a price list: its scale, its whole numbers and its intervals.

import { sum } from 'simple-statistics';
import { Z95 } from '../../results/rates.js';
import type { Interval } from '../../results/result.js';
import { errorOf, type Fit } from './fit.js';
import type { Shop } from './shop.js';

/** The parts whose prices add up to `total`. That is their costs', or else 100 for one part. */
export interface Scale {
  by: 'costs' | 'part';
  places: number[];
  total: number;
}

export interface PriceList {
  scale: Scale;
  /** Points for each unit of the fit's worths. */
  rate: number;
  /** By part. A price is its worth made fit to print. */
  prices: number[];
  worths: number[];
  intervals: Interval[];
}

const NUDGE = 1e-6;

export function priceList(shop: Shop, fitted: Fit): PriceList {
  const fixed = shop.list(fitted.worths.map(() => 0));
  /** Each part's own worth, without that of other parts that it comes with. */
  const own = (worths: readonly number[]): number[] => shop.list(worths).map((each, place) => each - fixed[place]);
  const scale = scaleFor(shop, own(fitted.worths), fitted);
  const among = (values: readonly number[]): number => sum(scale.places.map((place) => values[place]));
  const rateFor = (worths: readonly number[]): number => (scale.total - among(fixed)) / among(own(worths));
  const listFor = (worths: readonly number[]): number[] => {
    const rate = rateFor(worths);
    return shop.list(worths.map((worth) => rate * worth));
  };

  const worths = listFor(fitted.worths);
  // The delta method, since the scale is no surer than the worths that it comes from.
  const nudged = worths.map((_, column) => listFor(fitted.worths.with(column, fitted.worths[column] + NUDGE)));
  const reaches = worths.map((worth, place) => {
    const slopes = nudged.map((list) => (list[place] - worth) / NUDGE);
    return Z95 * errorOf(fitted, slopes);
  });
  const floors = shop.parts.map(({ kind }, place) => {
    const isDrawback = worths[place] + reaches[place] < 0;
    return kind === 'vehicles' ? 1 : isDrawback ? worths[place] : 0;
  });
  const prices = printable(worths, floors, scale);
  const intervals = prices.map((price, place): Interval => {
    const [low, high] = [-1, 1].map((way) => Number((worths[place] + way * reaches[place]).toFixed(4)));
    return [Math.min(price, Math.floor(low)) + 0, Math.max(price, Math.ceil(high)) + 0];
  });
  return { scale, rate: rateFor(fitted.worths), prices, worths, intervals };
}

function scaleFor(shop: Shop, worths: readonly number[], fitted: Fit): Scale {
  const { parts } = shop;
  const vehicles = shop.placesOf('vehicles').sort((a, b) => worths[a] - worths[b]);
  const costed = parts.flatMap(({ cost }, place) => (cost === null ? [] : place));
  const total = sum(parts.map(({ cost }) => cost ?? 0));
  // One cheap mod with a cost would make a poor yardstick.
  const weights = parts.map(({ cost }) => Number(cost !== null));
  const doubt = costed.length < parts.length ? 2 * Z95 * errorOf(fitted, weights) : 0;
  if (total > 0 && sum(costed.map((place) => worths[place])) > doubt) return { by: 'costs', places: costed, total };
  const middle = vehicles[Math.floor(vehicles.length / 2)];
  return { by: 'part', places: [worths[middle] > 0 ? middle : worths.indexOf(Math.max(...worths))], total: 100 };
}

/** Whole numbers, none under its floor, that keep the scale's total. */
function printable(worths: readonly number[], floors: readonly number[], { places, total }: Scale): number[] {
  const above = worths.map((worth, place) => Math.max(0, worth - floors[place]));
  const room = total - sum(places.map((place) => floors[place]));
  const share = Math.max(0, room / sum(places.map((place) => above[place])) || 0);
  const exact = floors.map((floor, place) => floor + Math.min(1, share) * above[place]);
  const prices = exact.map((price, place) => (places.includes(place) ? Math.floor(price + 1e-9) : Math.round(price)));
  // What rounding down has left over goes to the largest remainders.
  const left = Math.round(total) - sum(places.map((place) => prices[place]));
  const byRemainder = places.toSorted((a, b) => exact[b] - prices[b] - (exact[a] - prices[a]));
  for (const place of byRemainder.slice(0, Math.max(0, left))) prices[place]++;
  return prices.map((price) => price + 0);
}
