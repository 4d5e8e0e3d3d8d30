import { beforeAll, describe, expect, test } from 'vitest';
import { pricePage } from '../../src/report/price/page.js';
import { priceRows } from '../../src/report/price/rows.js';
import { Runner } from '../../src/runner/runner.js';
import type { Prices } from '../../src/studies/price/index.js';
import { changed, REDLINE, rulesetOf, scenarioFrom } from '../helpers/files.js';
import { inProcess, quickRunner } from '../helpers/play.js';
import { allIn, priced, small } from './catalogues.js';

const pageOf = (study) => pricePage(study, { ruleset: rulesetOf(study.scenario), scenario: study.scenario });
const blockIn = (page, title) => page.sections.flatMap(({ blocks }) => blocks).find((block) => block.title === title);

/** A runner that keeps every batch, with its answer. */
function watched(options) {
  const batches = [];
  const run = async (task, request) => {
    const answer = await inProcess.run(task, request);
    batches.push({ ...request, ...answer });
    return answer;
  };
  return { batches, runner: new Runner({ ...inProcess, run }, options) };
}

describe('a catalogue with a twin, a dud and a better model', () => {
  const scenario = small({
    'vehicles.twin': { def: 8, hp: 24, physical: 2, cost: 200 },
    'vehicles.spare': { def: 1, hp: 1, physical: 1, cost: 9 },
    abilities: { paint: { cost: 30 }, plate: { add: { reduce: 3 }, cost: 10 } },
    'catalogue.vehicles': ['twin', 'bike', 'car', 'truck'],
    'catalogue.mods': ['paint', 'plate'],
    trials: 9600,
  });
  const progress = [];
  const { batches, runner } = watched({ onProgress: (done, total) => progress.push(done / total) });
  let study: Prices;
  beforeAll(async () => {
    study = await priced(scenario, { runner, sample: { pairs: 80, fights: 30 } });
  });

  test('twins cost the same, a part that does nothing about 0, and a better part more', () => {
    const { bike, car, twin, truck, mg, cannon, paint, plate } = allIn(study);
    expect(twin.interval[0]).toBeLessThanOrEqual(car.interval[1]);
    expect(car.interval[0]).toBeLessThanOrEqual(twin.interval[1]);
    expect(paint.interval[0]).toBeLessThanOrEqual(0);
    expect(paint.price).toBeLessThan(0.1 * car.price);
    for (const [worse, better] of [
      [bike, car],
      [car, truck],
      [mg, cannon],
      [paint, plate],
    ])
      expect(worse.interval[1]).toBeLessThan(better.interval[0]);
  });

  test('prices are whole, lie in their intervals, and have the total of the costs', () => {
    const all = Object.values(allIn(study));
    expect(all.filter(({ price, interval }) => price % 1 || price < interval[0] || price > interval[1])).toEqual([]);
    expect(all.reduce((total, { price, cost }) => total + price - cost, 0)).toBe(0);
  });

  test('the miss is a recount of fresh fights between different forces within 5%', () => {
    const starts = batches.map(({ from }) => from);
    expect(starts).toEqual([0, ...batches.slice(0, -1).map(({ to }) => to)]);
    const fresh = batches.filter(({ from }) => from >= study.fit.pairs * study.fit.fights);
    const pairs = [...new Set(fresh.map(({ setup }) => setup))].map((setup) => {
      const wins = (side) =>
        fresh
          .filter((batch) => batch.setup === setup)
          .flatMap(({ totals }) => totals.counts[`sides.${side}.rounds`] ?? [])
          .reduce((a, b) => a + b, 0);
      const forces = Object.values(setup.scenario.sides).map(({ units }) =>
        Object.values(units).map((unit) => [unit.vehicle, ...(unit.weapons ?? []), ...(unit.with ?? [])]),
      );
      expect(forces[0].map(String).sort()).not.toEqual(forces[1].map(String).sort());
      return { forces, distance: Math.abs(wins('a') - wins('b')) / 60 };
    });
    for (const list of ['cost', 'price']) {
      const equal = pairs.filter(({ forces }) => {
        const [a, b] = forces.map((force) => force.flat().reduce((total, id) => total + allIn(study)[id][list], 0));
        return Math.abs(a - b) <= 0.05 * Math.max(a, b);
      });
      expect(study.miss[list]).toBeCloseTo(
        equal.slice(0, 80).reduce((total, each) => total + each.distance, 0) / 80,
        9,
      );
    }
    expect(study.miss.price).toBeLessThan(study.miss.cost - 0.1);
  });

  test('progress only goes forward, to the end', () => {
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
  });

  test('the page opens with the worst price, and names what nobody should buy', () => {
    const page = pageOf(study);
    expect(page.verdict).toMatch(RegExp(`^The twin costs 200 and is worth about ${allIn(study).twin.price}\\. `));
    expect(page.remarks.join(' ')).toMatch(/forces of one to three vehicles, and a priority list: attack, ram, close/);
    expect(blockIn(page, 'Never worth taking, at your costs').items).toEqual([
      'The twin: the truck costs no more and is worth more.',
      'The mg: the cannon costs no more and is worth more.',
      'The paint: it makes next to no difference.',
    ]);
  });

  test("the rows line up with the designer's own, and the result has a scenario that needs no other", () => {
    const rows = priceRows(study, { scenario });
    expect(rows.map(({ id }) => id)).toEqual([
      'bike',
      'car',
      'truck',
      'twin',
      'spare',
      'mg',
      'cannon',
      'paint',
      'plate',
    ]);
    expect(rows[4]).toMatchObject({ kind: 'vehicle', cost: 9, price: 9, low: undefined });
    expect(rows[6]).toMatchObject({ kind: 'weapon', cost: 20, price: allIn(study).cannon.price });
    expect(changed(study.scenario, {})).toEqual(study.scenario);
    expect(study.scenario.vehicles.spare).toBeUndefined();
  });
});

test('a second mount makes the lesser weapon worth taking', async () => {
  expect((await priced(small({ trials: 3000, 'truck.mounts': 2 }))).neverWorthTaking).toEqual([]);
});

test('a budget finds the bargain, and one that buys nothing is refused before any fight', async () => {
  const { batches, runner } = watched();
  await expect(priced(small(), { runner, budget: 49 })).rejects.toThrow('the cheapest, 1 × bike, costs 50');
  expect(batches).toEqual([]);
  const study = await priced(small({ trials: 2000 }), { budget: 180 });
  const [best, ...rest] = study.budget.forces;
  expect(best).toMatchObject({ cost: 180, force: Array(2).fill({ vehicle: 'truck', weapons: ['cannon'] }) });
  expect(best.rivals.interval[0]).toBeGreaterThan(0.5);
  expect(rest.map(({ cost }) => cost <= 180)).toEqual([true, true, true, true]);
  expect(JSON.stringify(pageOf(study))).toContain('for 180 points, at your costs, is 2 × truck with cannon.');
});

test('a part of the strongest force is not called never worth taking, and the page says that order counts', async () => {
  const scenario = scenarioFrom({
    ruleset: 'lara',
    trials: 8000,
    vehicles: {
      pickup: { def: 8, hp: 24, combat: 1, physical: 3, move: 1, reduce: 2, cost: 60 },
      buggy: { def: 9, hp: 16, combat: 1, physical: 2, move: 2, reduce: 1, cost: 60 },
    },
    weapons: { flamer: { damage: '3d6', cost: 20 } },
    characters: { driver: { hp: 14, def: 7, skills: { drive: 1, gunner: 1 } } },
    catalogue: {
      vehicles: 'all',
      weapons: 'all',
      crew: ['driver'],
      force: '1..2',
      policy: { priority: ['attack', 'ram', 'close'] },
    },
  });
  expect((await priced(scenario)).neverWorthTaking).toMatchObject([{ part: { id: 'buggy' } }]);
  const study = await priced(scenario, { budget: 160 });
  expect(study.budget.forces[0].force).toMatchObject([{ vehicle: 'pickup' }, { vehicle: 'buggy' }]);
  expect(study.neverWorthTaking).toEqual([]);
  expect(JSON.stringify(pageOf(study))).toContain('Its vehicles were listed in that order');
});

test('a budget that buys one force only names it', async () => {
  const { budget } = await priced(small({ trials: 500 }), { budget: 50 });
  expect(budget.forces).toMatchObject([{ force: [{ vehicle: 'bike', weapons: [] }], rivals: null }]);
});

test('an own game is priced, with no crews and no costs', async () => {
  const car = (hull) => ({ hull, armor: 0, gun: '2d6' });
  const vehicles = { light: car(8), middling: car(16), heavy: car(32) };
  const scenario = scenarioFrom({
    ruleset: REDLINE,
    vehicles,
    catalogue: { vehicles: ['all'], force: '1..2' },
    trials: 800,
  });
  const study = await priced(scenario, { sample: { pairs: 5, fights: 10 } });
  expect(study.prices.vehicles.middling).toMatchObject({ cost: null, price: 100 });
  expect(study.miss.cost).toBeNull();
  expect(pageOf(study).verdict).toMatch(/^With the middling at 100, the heavy is worth about \d{3}, and the light/);
  await expect(priced(scenario, { budget: 5 })).rejects.toThrow('none has a "cost"');
});

test('pairs that cannot hurt each other are left out, and if all are so there are no prices', async () => {
  const harmless = { 'bike.physical': 0, 'car.physical': 0, 'truck.physical': 0, 'max-rounds': 30, trials: 1000 };
  const { batches, runner } = watched();
  const study = await priced(
    small({ ...harmless, force: '1', 'catalogue.weapons': ['cannon'], 'cannon.cost': 0, 'car.cost': 50 }),
    { runner },
  );
  const fresh = batches.filter(({ from }) => from >= (study.fit.pairs + study.fit.harmless) * study.fit.fights);
  expect(fresh.some(({ setup }) => !setup.scenario.weapons)).toBe(true);
  expect(study.evenness.cost.pairs).toBeGreaterThanOrEqual(40);
  expect(study.evenness.cost.close).toBeLessThan(0.1);
  await expect(priced(small({ ...harmless, 'catalogue.weapons': [] }))).rejects.toThrow('no two forces could hurt');
});

test('where no two forces are equal in points, the page says that the prices are untested', async () => {
  const study = await priced(small({ force: '1', 'catalogue.weapons': [], trials: 600 }));
  expect(study.miss).toEqual({ cost: null, price: null });
  expect(pageOf(study).remarks[0]).toMatch(/untested/);
});

test('stopped, it gives the prices so far and no miss, or nothing if it is too soon', async () => {
  const stoppedAt = (fights) => {
    const stop = new AbortController();
    const runner = quickRunner({ signal: stop.signal, onProgress: (done) => done >= fights && stop.abort('stop') });
    return priced(small({ trials: 3000 }), { runner, budget: 200 });
  };
  await expect(stoppedAt(100)).rejects.toBe('stop');
  const study = await stoppedAt(1600);
  expect(study).toMatchObject({ partial: true, miss: { cost: null, price: null }, budget: { forces: null } });
  expect(pageOf(study).notice).toMatch(/rest on the \d+ pairs/);
});
