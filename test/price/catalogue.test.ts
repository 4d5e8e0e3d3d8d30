import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { groupsOf } from '../../src/engine/roster.js';
import { costOf } from '../../src/results/cost.js';
import { load } from '../../src/scenario/load.js';
import { inPlay } from '../../src/scenario/used.js';
import { Draws } from '../../src/studies/price/draws.js';
import { pointsOf } from '../../src/studies/price/shop.js';
import { changed, reference, shipped } from '../helpers/files.js';
import { CLEAN, errorsOf, loaded } from '../helpers/scenario.js';
import { SMALL, shopOf } from './catalogues.js';

const withCatalogue = (keys, rest = {}) => stringify({ ...SMALL, ...rest, catalogue: { ...SMALL.catalogue, ...keys } });

test('a catalogue needs no sides, and is stored in its clean spelling', () => {
  const { scenario, warnings } = loaded(
    withCatalogue({ vehicles: ['Bike'], force: '2 to 3' }).replace('catalogue', 'Catalog'),
  );
  expect(scenario.catalogue).toMatchObject({ vehicles: ['bike'], weapons: ['mg', 'cannon'], mods: [], force: '2..3' });
  expect([scenario.sides, warnings]).toEqual([{}, []]);
  expect(load(reference('lara-catalogue.yaml'), { 'bike.hp': '20', force: '3' })).toMatchObject({
    warnings: [],
    scenario: { catalogue: { force: '3' } },
  });
  expect(load(shipped('catalogue/scrapyard.yaml')).warnings).toEqual([]);
});

test.each([
  [{ vehicles: ['bkie'] }, /unknown vehicle "bkie". Did you mean "bike"/],
  [{ vehicles: [] }, /needs a vehicle/],
  [{ vehicles: ['car', 'Car'] }, /"car" is listed twice/],
  [{ weapons: ['canon'] }, /unknown weapon "canon"/],
  [{ mods: ['nitroboster'] }, /unknown mod or ability .* "nitrobooster"/],
  [{ crew: undefined }, /"crew" is missing/],
  [{ crew: ['pilot'] }, /unknown character "pilot"/],
  [{ force: '0..2' }, /whole number from 1 to 32/],
  [{ force: '1..33' }, /whole number from 1 to 32/],
  [{ force: '3..1' }, /lower end first/],
  [{ force: 'a few' }, /not a range/],
  [{ policy: 'agressive' }, /unknown policy/],
  [{ policy: './gone.ts' }, /there is no plugin at/],
  [{ forces: 2 }, /unknown key "forces"/],
])('%j is refused at its place', (keys, message) => {
  expect(errorsOf(withCatalogue(keys))).toEqual([
    expect.stringMatching(RegExp(`^s.yaml:\\d+:\\d+: catalogue.*${message.source}`)),
  ]);
});

test('so are a house rule for sale, and too many parts', () => {
  const rule = { abilities: { fog: {} }, 'house-rules': ['fog'] };
  expect(errorsOf(withCatalogue({ mods: ['fog'] }, rule))).toEqual([expect.stringMatching(/is a house rule/)]);
  const vehicles = Object.fromEntries(Array.from({ length: 299 }, (_, n) => [`car-${n}`, { ...SMALL.vehicles.car }]));
  expect(errorsOf(withCatalogue({}, { vehicles }))).toEqual([expect.stringMatching(/the limit is 300/)]);
});

test("a fight in the same file leaves its catalogue behind, and the catalogue's parts", () => {
  const text = `${CLEAN.replace('vehicles:', 'vehicles:\n  van: { def: 1, hp: 1, physical: 1 }')}catalogue: { vehicles: van, crew: max }`;
  expect(inPlay(loaded(text).scenario)).toEqual(loaded(CLEAN).scenario);
});

describe('with parts that come with others', () => {
  const set = {
    abilities: {
      plate: { cost: 7 },
      kit: { with: ['plate'], cost: 3 },
      tracer: { cost: 2 },
      nitrobooster: { cost: 11 },
    },
    'catalogue.mods': ['plate', 'kit', 'nitrobooster'],
    'driver.cost': 5,
    'cannon.traits': ['tracer'],
    'truck.weapons': ['mg'],
    'truck.mods': ['nitrobooster'],
    'car.mounts': 2,
    'bike.mounts': 0,
  };
  const shop = shopOf(set);
  const draws = new Draws(shop, 1);

  test('a force is a valid side, and has the points that a run gives as its cost', () => {
    for (let count = 0; count < 40; count++) {
      const force = draws.force();
      const { ruleset, scenario } = shop.fight(force, force);
      const own = groupsOf(changed(scenario, {})).filter(({ sideId }) => sideId === 'a');
      expect(pointsOf(force, shop.costs)).toBe(costOf(ruleset, scenario, own));
    }
  });

  test('a list and its points follow from each other', () => {
    expect(shop.costs.slice(0, 5)).toEqual([55, 65, 70 + 5 + 20 + 11, 20, 22]);
    expect(shop.list(shop.costs)).toEqual(shop.parts.map(({ cost }) => expect.closeTo(cost)));
  });
});

test('sizes are drawn evenly, and so are builds, however many each vehicle has', () => {
  const draws = new Draws(shopOf({ 'car.mounts': 2, 'bike.mounts': 0, 'catalogue.mods': ['nitrobooster'] }), 1);
  const forces = Array.from({ length: 12_000 }, () => draws.force());
  const sharesOf = (all) => [...new Set(all)].map((one) => all.filter((each) => each === one).length / all.length);
  expect(sharesOf(forces.map(({ length }) => length))).toEqual(Array(3).fill(expect.closeTo(1 / 3, 1.5)));
  expect(sharesOf(forces.flat().map(String))).toEqual(Array(2 * (1 + 4 + 3)).fill(expect.closeTo(1 / 16, 2)));
});
