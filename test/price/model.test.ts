// The fit and its findings, on made-up fights whose true worths are known.

import { expect, test } from 'vitest';
import { Draws } from '../../src/studies/price/draws.js';
import { synergiesIn } from '../../src/studies/price/findings.js';
import { fitTo } from '../../src/studies/price/fit.js';
import { priceList } from '../../src/studies/price/list.js';
import { pointsOf } from '../../src/studies/price/shop.js';
import { shopOf } from './catalogues.js';

/** Bike, car, truck, mg and cannon. They have the total of the costs. */
const TRUE = [25, 50, 85, 15, 45];
const [TRUCK, CANNON] = [2, 4];
const shop = shopOf();

/** Each pair has luck of its own, as real ones do that no list can explain. */
function madeUp(stream, { pairs = 250, worths = TRUE, bonus = 0, from = shop } = {}) {
  const draws = new Draws(from, stream);
  const worth = (force) =>
    pointsOf(force, worths) + bonus * force.filter((build) => build.includes(TRUCK) && build.includes(CANNON)).length;
  const bouts = Array.from({ length: pairs }, () => {
    const pair = draws.nearPair(worths, 0.3);
    const odds = (worth(pair[0]) / worth(pair[1])) ** 5 * Math.exp(3 * (draws.fraction() - 0.5));
    const wins = Array.from({ length: 16 }).filter(() => draws.fraction() < odds / (1 + odds)).length;
    return { pair, score: wins / 16 };
  });
  const fitted = fitTo(bouts, [1, 1, 1, 0.2, 0.2]);
  const list = priceList(from, fitted);
  return { list, synergies: synergiesIn(bouts, fitted, list) };
}

test('intervals hold the true worths about 19 times in 20, are narrow, and no pair is cried up for nothing', () => {
  const fits = Array.from({ length: 40 }, (_, stream) => madeUp(stream + 1));
  const held = fits.flatMap(({ list }) =>
    list.intervals.map(([low, high], part) => low <= TRUE[part] && TRUE[part] <= high),
  );
  expect(held.filter(Boolean).length / held.length).toBeGreaterThan(0.92);
  expect(Math.max(...fits.flatMap(({ list }) => list.intervals.map(([low, high]) => high - low)))).toBeLessThan(14);
  expect(fits.flatMap(({ synergies }) => synergies).length).toBeLessThan(2);
});

test('a pair that is worth more together is found, and by how much', () => {
  const { list, synergies } = madeUp(1, { pairs: 800, bonus: 40 });
  expect(synergies.map(({ parts }) => parts)).toEqual([[TRUCK, CANNON]]);
  // The list spreads the bonus over both parts, and keeps its total, so its points are a little larger than true ones.
  expect(synergies[0].extra).toBeGreaterThan(28);
  expect(synergies[0].extra).toBeLessThan(44);
  expect(list.prices.reduce((a, b) => a + b)).toBe(220);
});

test('forces of one size still tell what a vehicle is worth beside a weapon', () => {
  const { list } = madeUp(1, { pairs: 800, from: shopOf({ force: '2' }) });
  expect(list.prices).toEqual(TRUE.map((worth) => expect.closeTo(worth, -1)));
});

test('only a clear drawback has a price under 0, and no vehicle is free', () => {
  const { list } = madeUp(1, { pairs: 800, worths: [30, 60, 100, -12, 42], from: shopOf({ 'driver.cost': 200 }) });
  expect(list.prices[0]).toBeGreaterThan(0);
  expect(list.worths[0]).toBeLessThan(0);
  expect(list.prices[3]).toBeLessThan(0);
  expect(list.prices.reduce((a, b) => a + b)).toBe(220);
});

test('with no costs the middle vehicle is at 100, and with some they set the scale for all', () => {
  const free = Object.fromEntries(['bike', 'car', 'truck', 'mg', 'cannon'].map((id) => [`${id}.cost`, null]));
  const bare = madeUp(1, { pairs: 800, from: shopOf(free) }).list;
  expect([bare.prices[1], bare.scale.by]).toEqual([100, 'part']);
  const some = madeUp(1, { pairs: 800, from: shopOf({ ...free, 'truck.cost': 170 }) }).list;
  expect(some.prices[TRUCK]).toBe(170);
  for (const { prices } of [bare, some]) expect(prices).toEqual(TRUE.map((worth) => expect.closeTo(2 * worth, -1.2)));
});
