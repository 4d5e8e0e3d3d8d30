import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Labels } from '../../src/report/studies/labels.js';
import { sweepPage } from '../../src/report/studies/sweep.js';
import { load } from '../../src/scenario/load.js';
import { valuesIn } from '../../src/studies/axes.js';
import { runScenario } from '../../src/studies/run.js';
import { sweep } from '../../src/studies/sweep.js';
import { sideOf } from '../../src/studies/variants.js';
import { shipped } from '../helpers/files.js';
import { quickRunner, setupOf } from '../helpers/play.js';
import { tiny } from '../helpers/strategy.js';
import { DUEL, duel, FAIR, GETAWAY, varying } from '../helpers/studies.js';

const ATTACK = { priority: ['attack'] };
const swept = (base, typed, options = {}, runner = quickRunner()) =>
  sweep(runner, base, varying(base, ...typed), { side: sideOf(base.scenario), target: FAIR, ...options });

describe('values as people type them', () => {
  test.each([
    ['1..4', [1, 2, 3, 4]],
    [' 1 .. 3 ', [1, 2, 3]],
    ['1 to 3', [1, 2, 3]],
    ['1-3', [1, 2, 3]],
    ['3d6-1', ['3d6-1']],
    ['1...3', [1, 2, 3]],
    ['20..80:30', [20, 50, 80]],
    ['20..79 : 30', [20, 50]],
    ['-2..+1', [-2, -1, 0, 1]],
    ['−3..−2', [-3, -2]],
    ['5..5', [5]],
    ['1..2, 7', [1, 2, '7']],
    ['2d6, 3d6,', ['2d6', '3d6']],
    ['../a.ts,./b.ts', ['../a.ts', './b.ts']],
    ['[max], [max, nux]', [['max'], ['max', 'nux']]],
    ['{priority: [ram, close]},random', [{ priority: ['ram', 'close'] }, 'random']],
  ])('%s', (typed, values) => expect(valuesIn(typed)).toEqual(values));

  test('a range has every step from its start that does not pass its end', () => {
    const ends = [fc.integer({ min: -50, max: 50 }), fc.nat(60), fc.integer({ min: 1, max: 9 })];
    const holds = (from, length, step) => {
      const values = [];
      for (let value = from; value <= from + length; value += step) values.push(value);
      expect(valuesIn(`${from}..${from + length}:${step}`)).toEqual(values);
    };
    fc.assert(fc.property(...ends, holds), { seed: 1 });
  });

  test('are spelt as the scenario spells them, once each', () => {
    expect(varying(duel(), 'Thunderstick.Damage=2D6, 2d6, d6 + 1', 'buggy.vehicle=War Rig')).toEqual([
      { path: 'vehicles.nux-buggy.weapons.thunderstick.damage', values: ['2d6', '1d6+1'] },
      { path: 'sides.war-boys.units.buggy.vehicle', values: ['war-rig'] },
    ]);
  });
});

test.each([
  [['bugy.count=1..3'], /no "bugy.count". Did you mean "buggy.count"/],
  [['hp=1..3'], /ambiguous/],
  [['buggy.count='], /no values/],
  [['buggy.count=5..1'], /empty/],
  [['buggy.count=1..'], /not a range/],
  [['buggy.count=1..5:0'], /step must be 1 or more/],
  [['buggy.count=1..2.5'], /whole numbers/],
  [['buggy.count=0..3'], /--vary buggy.count=0..3: .*a side needs at least one unit/],
  [['rulings.ties=reroll,nobdy'], /Did you mean "nobody"/],
  [['thunderstick.damage=2d6,lots'], /not a roll/],
  [['seed=1..1e12'], /the limit is 10,000/],
  [['war-rig.hp=1..101', 'nux-buggy.hp=1..100'], /10,100 variants: the limit is 10,000/],
  [['buggy.count=1,2', 'units.buggy.count=3'], /varied already/],
  [
    ['sides={a: {units: {x: {vehicle: war-rig, crew: max}}}, b: {units: {y: {vehicle: war-rig, crew: max}}}}'],
    /same sides/,
  ],
  [['buggy.count=1,40', 'rig.count=1,40'], /too many units/],
])('%j is refused before anything is played', async (typed, message) => {
  const runner = quickRunner({ onProgress: () => expect.unreachable() });
  await expect(async () => swept(duel(), typed, {}, runner)).rejects.toThrow(message);
});

test('the Rig wins about 93%, 65% and 31% against 4, 5 and 6 buggies', { timeout: 120_000 }, async () => {
  const { variants } = await swept(duel({ trials: 5000 }), ['buggy.count=4..6']);
  const errors = [0.93, 0.65, 0.31].map((rate, index) => variants[index].result.sides.runaways.winRate - rate);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.025);
});

test.each([
  [DUEL, ['buggy.count=4..6', 'rulings.ties=reroll,nobody']],
  [GETAWAY, ['cruiser.count=1..3', 'valiant.damage=7S,9D']],
])('each cell equals its solo run: %#', { timeout: 60_000 }, async (file, typed) => {
  const { variants } = await swept(load(file, { trials: 150 }), typed, { full: true });
  expect(variants).toHaveLength(6);
  for (const { set, result } of variants) {
    const { tactics: _, ...solo } = await runScenario(quickRunner(), load(file, { trials: 150, ...set }));
    expect(result).toEqual(solo);
  }
});

test('stopping keeps the variants that are finished, and no part of one', async () => {
  const stop = new AbortController();
  const runner = quickRunner({ signal: stop.signal, onProgress: (done) => done >= 600 && stop.abort() });
  const base = duel({ trials: 300 });
  const study = await swept(base, ['war-rig.hp=1..4', 'buggy.count=1..3'], {}, runner);
  expect(study.partial).toBe(true);
  expect(study.variants.map(({ result }) => result.trials)).toEqual([300, 300]);
  expect(sweepPage(study, base).notice).toMatch(/interrupted.*\(2\)/);
  expect(sweepPage(study, base).verdict).toMatch(/among the finished variants alone/);
});

test('a garage is not ranked on a part of its matchups', async () => {
  const stop = new AbortController();
  const runner = quickRunner({ signal: stop.signal, onProgress: (done) => done >= 150 && stop.abort() });
  const base = load(shipped('garage-matchups.yaml'), { trials: 50 });
  const typed = ['first', 'second'].map((unit) => `${unit}.vehicle=war-rig,nux-buggy,scout-bike`);
  const { variants, ranking } = await swept(base, typed, {}, runner);
  expect([variants.length, ranking]).toEqual([3, undefined]);
});

test("a sweep of both sides' vehicles ranks the garage", async () => {
  const garage = 'scout-bike,war-rig,nux-buggy';
  const base = load(shipped('garage-matchups.yaml'), { trials: 200 });
  const { ranking, variants } = await swept(base, [`first.vehicle=${garage}`, `second.vehicle=${garage}`]);
  expect(ranking.map(({ vehicle }) => vehicle)).toEqual(['war-rig', 'nux-buggy', 'scout-bike']);
  const rate = (cell, side) => variants[cell].result.sides[side].winRate;
  expect(ranking[1].winRate).toBeCloseTo((rate(6, 'home') + rate(7, 'home') + rate(2, 'away') + rate(5, 'away')) / 4);
});

test('a heat map says where fights time out', async () => {
  const base = duel({ trials: 20 });
  const page = sweepPage(await swept(base, ['max-rounds=1,200', 'war-rig.hp=65']), base);
  expect(page.remarks.join(' ')).toMatch(/With the limit on rounds at 1 and .* undecided: over 10% of fights time out/);
  expect(page.sections[0].blocks[0].table.rows[0]).toEqual(['1', 'undecided']);
});

test('the answer doubts a variant that may be noise, and passes over one that times out', async () => {
  const pageAt = async (trials, typed, target = [0.3, 0.7]) => {
    const base = setupOf(tiny({ trials, 'red.policy': ATTACK, 'blue.policy': ATTACK }));
    return sweepPage(await swept(base, [typed], { target }), base);
  };
  const sure = await pageAt(1000, 'van.hp=6,60');
  expect(sure.verdict).toMatch(/^It is on target with van's HP at 6: [\d.]+% of fights go to Red/);
  expect(sure.remarks.join(' ')).not.toMatch(/more --trials/);
  expect((await pageAt(16, 'van.hp=6,60')).remarks.join(' ')).toMatch(/more --trials may change that/);
  expect((await pageAt(100, 'max-rounds=1,2', [0, 0.7])).verdict).toMatch(/^Every variant is undecided/);
});

test('a side is found by its id or name, as typed', () => {
  const { scenario } = duel({ 'war-boys.name': 'Half-lives' });
  expect([undefined, 'War Boys', 'half lives'].map((typed) => sideOf(scenario, typed))).toEqual([
    'runaways',
    'war-boys',
    'war-boys',
  ]);
  expect(() => sideOf(scenario, 'runawys')).toThrow(/Did you mean "runaways"/);
});

test('a path is shortened only as far as --set would understand it', () => {
  const setup = duel({ 'characters.war-rig': { hp: 1, def: 1 } });
  const paths = [
    'sides.war-boys.units.buggy.count',
    'vehicles.war-rig.reduce',
    'vehicles.war-rig.hp',
    'rulings.reduce',
  ];
  expect(paths.map((path) => new Labels(setup).path(path))).toEqual([
    'buggy.count',
    'war-rig.reduce',
    'vehicles.war-rig.hp',
    'rulings.reduce',
  ]);
});
