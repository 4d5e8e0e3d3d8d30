import fc from 'fast-check';
import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { tournamentPage } from '../../src/report/strategy/tournament.js';
import { load } from '../../src/scenario/load.js';
import { safestMix } from '../../src/studies/equilibrium.js';
import { cyclesOf, policyRanksOf } from '../../src/studies/policy-ranks.js';
import { tournament, usualEntrants } from '../../src/studies/tournament.js';
import { chaselab, jsonOf } from '../helpers/cli.js';
import { shipped } from '../helpers/files.js';
import { play, quickRunner, setupOf } from '../helpers/play.js';
import { tiny } from '../helpers/strategy.js';
import { GETAWAY, SMALL_DUEL } from '../helpers/studies.js';

const RED = { side: 'red', against: 'blue' };
const flipped = (rows, flip) => rows[0].map((_, column) => rows.map((row) => flip(row[column])));
const tableOf = (rates, trials = 10_000) =>
  rates.map((row) => row.map((winRate) => ({ winRate, lossRate: 1 - winRate, trials, interval: [winRate, winRate] })));
const bothOf = (rates, trials) => [
  tableOf(rates, trials),
  tableOf(
    flipped(rates, (rate) => 1 - rate),
    trials,
  ),
];
const ROCK_PAPER_SCISSORS = [
  [0.5, 0.2, 0.8],
  [0.8, 0.5, 0.2],
  [0.2, 0.8, 0.5],
];

test('the two safest mixes guarantee the same value, so neither side can do better', () => {
  const payoff = fc.integer({ min: -10, max: 10 }).map((tenths) => tenths / 10);
  const games = fc
    .integer({ min: 1, max: 6 })
    .chain((width) =>
      fc.array(fc.array(payoff, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 6 }),
    );
  const guarantee = (rows) => {
    const mix = safestMix(rows);
    expect(sum(mix)).toBeCloseTo(1, 9);
    return Math.min(...rows[0].map((_, column) => sum(rows.map((row, place) => mix[place] * row[column]))));
  };
  const meet = fc.property(games, (rows) => {
    expect(guarantee(rows)).toBeCloseTo(-guarantee(flipped(rows, (value) => -value)), 6);
  });
  fc.assert(meet, { seed: 1, numRuns: 300 });
});

test('rock, paper, scissors is one cycle, an even mix, and has nothing dominated', () => {
  const tables = bothOf(ROCK_PAPER_SCISSORS);
  expect(cyclesOf(tables).map((cycle) => cycle.length)).toEqual([6]);
  for (const standing of policyRanksOf(['rock', 'paper', 'scissors'], tables[0]))
    expect(standing).toMatchObject({ share: expect.closeTo(1 / 3, 6), dominatedBy: [], sameAs: [] });
});

test('noise is neither a cycle nor a domination, and a dominated policy stays out of the mix', () => {
  expect(cyclesOf(bothOf(ROCK_PAPER_SCISSORS, 10))).toEqual([]);
  const rates = [
    [0.6, 0.4],
    [0.5, 0.401],
    [0.6, 0.4],
  ];
  const dominated = (trials) => policyRanksOf(['a', 'b', 'c'], tableOf(rates, trials));
  expect(dominated(50).flatMap(({ dominatedBy }) => dominatedBy)).toEqual([]);
  expect(dominated(10_000)).toMatchObject([
    { sameAs: ['c'] },
    { dominatedBy: ['a', 'c'], share: 0 },
    { dominatedBy: [] },
  ]);
});

test('a policy that may well be the best answer to the strongest rival is not dominated', () => {
  // It leads by two standard errors in the only column that the rival would play.
  const rates = [
    [0.9, 0.4],
    [0.6, 0.47],
  ];
  expect(policyRanksOf(['bully', 'steady'], tableOf(rates, 400))[1]).toMatchObject({ dominatedBy: [], share: 1 });
});

test('says where the rest of the fights go, with a third side', async () => {
  const base = setupOf(tiny({ 'sides.green': { units: { cab: { vehicle: 'car', crew: 'ann' } } }, trials: 100 }));
  const study = await tournament(quickRunner(), base, ['aggressive'], RED);
  const { sides, draws, timeouts } = study.variants[0].result;
  const rest = sides.green.wins + draws + timeouts;
  expect(tournamentPage(study, base).remarks.join(' ')).toContain(
    `The other ${rest}.0% are wins for other sides, draws or`,
  );
});

describe.each([
  [SMALL_DUEL, 'haulers', 'scouts'],
  [GETAWAY, 'runners', 'lone-star'],
])('%s', (file, side, against) => {
  test('each matchup equals its own run, and the equilibrium is their weighted mean', async () => {
    const base = load(file, { trials: 300 });
    const study = await tournament(quickRunner(), base, usualEntrants(base.ruleset), { side, against });
    const [rows, columns] = [study.policies[side], study.policies[against]];
    expect(rows).toEqual(expect.arrayContaining(['own list', 'aggressive', 'random']));
    expect(rows).not.toContain('mcts');
    let expected = 0;
    for (const [place, { set, result }] of study.variants.entries()) {
      expect(result).toEqual(await play(load(file, { ...set, trials: 300 }).scenario, 300));
      const [row, column] = [rows[Math.floor(place / columns.length)], columns[place % columns.length]];
      if (row !== 'own list') expect(set[`sides.${side}.policy`]).toBe(row);
      const weight = (study.equilibrium[side].mix[row] ?? 0) * (study.equilibrium[against].mix[column] ?? 0);
      expected += weight * result.sides[side].winRate;
    }
    expect(study.equilibrium[side].winRate).toBeCloseTo(expected, 9);
    expect(study.rankings[side][0].policy).not.toBe('random');
    expect(JSON.stringify(tournamentPage(study, base))).not.toMatch(/undefined|NaN/);
  });
});

test('says in which matchups many fights time out', async () => {
  const base = setupOf(tiny({ trials: 100 }));
  const study = await tournament(quickRunner(), base, ['aggressive', { priority: ['pass'] }], RED);
  expect(tournamentPage(study, base).remarks.join(' ')).toMatch(/list: pass against list: pass is undecided/);
});

test('Ctrl-C keeps the finished matchups, and draws no conclusion from them', async () => {
  const stop = new AbortController();
  const runner = quickRunner({ signal: stop.signal, onProgress: (done) => done > 300 && stop.abort() });
  const base = load(SMALL_DUEL, { trials: 100 });
  const study = await tournament(runner, base, ['aggressive', 'random', 'cautious'], {
    side: 'scouts',
    against: 'haulers',
  });
  expect([study.partial, study.equilibrium]).toEqual([true, undefined]);
  expect(study.variants.length).toBeLessThan(9);
  expect(JSON.stringify(tournamentPage(study, base))).not.toMatch(/undefined|NaN/);
});

describe('the command', () => {
  test('takes policies as people type them, each once', async () => {
    const typed = ['--policies', 'Own, AGGRESSIVE', '--policies', 'aggressive,./policies/finisher.ts'];
    const { policies } = await jsonOf(['tournament', shipped('close-duel.yaml'), '--trials', '50', ...typed]);
    expect(policies.scouts).toEqual(['own list', 'aggressive', './policies/finisher.ts']);
  });

  test.each([
    [['--policies', 'agresive'], /--policies.*unknown policy "agresive".*aggressive/],
    [['--policies', './none.js'], /--policies.*none\.js/],
    [['--against', 'scouts'], /--against must name another side/],
    [['--against', 'hauler'], /--against: unknown side/],
  ])('refuses %j', async (args, message) => {
    const { status, stderr } = await chaselab(['tournament', SMALL_DUEL, ...args]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});
