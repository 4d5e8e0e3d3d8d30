import { describe, expect, test } from 'vitest';
import { summary } from '../../src/cli/terminal.js';
import { merged } from '../../src/engine/tally.js';
import { comparePage } from '../../src/report/studies/compare.js';
import { rulingsPage } from '../../src/report/studies/rulings.js';
import { Z95 } from '../../src/results/rates.js';
import { meanInterval } from '../../src/results/spread.js';
import { playPaired } from '../../src/runner/paired.js';
import { pairsOf } from '../../src/runner/pairs.js';
import { playChanges } from '../../src/studies/changes.js';
import { compare } from '../../src/studies/compare.js';
import { differenceOf, rateInterval } from '../../src/studies/differences.js';
import { variantOf } from '../../src/studies/variants.js';
import { quickRunner, replayOf, setupOf, totalsOf } from '../helpers/play.js';
import { solved, tiny } from '../helpers/strategy.js';
import { duel } from '../helpers/studies.js';

const wins = (gains, losses, trials) => ({
  trials,
  changed: gains + losses,
  sum: gains - losses,
  squares: gains + losses,
});
const paired = async (baseline, { setup }, from, to) =>
  (await playPaired(quickRunner(), baseline, [setup], { from, to }))[1];

describe('a paired batch', () => {
  const base = duel({ 'buggy.count': 5 });
  const variant = variantOf(base, { 'buggy.count': 6 });

  test('tallies what a recount from replays gives', async () => {
    const totals = await paired(base, variant, 0, 30);
    const buggies = ({ units }) => Object.entries(units).flatMap(([id, unit]) => (id === 'rig' ? [] : [unit]));
    const hpOf = (fight) => buggies(fight).reduce((sum, { hp }) => sum + hp, 0);
    const figures = [
      ['sides.runaways.winRate', 1, (fight) => Number(fight.winner === 'runaways')],
      ['sides.runaways.score', 4, (fight) => (fight.winner ? Number(fight.winner === 'runaways') : 0.5)],
      ['rounds.mean', 1, (fight) => fight.rounds],
      ['sides.runaways.margin', 1, (fight) => fight.units.rig.hp - hpOf(fight)],
      ['units.buggy.hp.mean', 30, (fight) => hpOf(fight) / buggies(fight).length],
      ['units.rig.crew.max.down', 1, (fight) => Number(fight.units.rig.crew.max.hp === 0)],
    ];
    const fights = [];
    for (let trial = 0; trial < 30; trial++)
      fights.push([await replayOf(base.scenario, trial), await replayOf(variant.setup.scenario, trial)]);
    for (const [figure, scale, read] of figures) {
      const differences = fights.map(([before, after]) => read(after) - read(before)).filter(Boolean);
      expect(differences.length, figure).toBeGreaterThan(0);
      expect(pairsOf(totals, figure, scale), figure).toEqual({
        trials: 30,
        changed: differences.length,
        sum: expect.closeTo(differences.reduce((a, b) => a + b)),
        squares: expect.closeTo(differences.reduce((a, b) => a + b * b, 0)),
      });
    }
  });

  test("merges by addition through JSON, and leaves the variant's own tallies alone", async () => {
    const whole = await paired(base, variant, 0, 60);
    const parts = [await paired(base, variant, 0, 17), await paired(base, variant, 17, 60)];
    expect(merged(...JSON.parse(JSON.stringify(parts)))).toEqual(whole);
    expect(Object.values(whole.counts).flat().every(Number.isSafeInteger)).toBe(true);
    const own = Object.entries(whole.counts).filter(([name]) => !name.startsWith('pairs.'));
    expect(Object.fromEntries(own)).toEqual((await totalsOf(variant.setup.scenario, 0, 60)).counts);
  });
});

test('a baseline is played once, and neither its window nor stages change a result', async () => {
  const base = setupOf(tiny());
  const setups = [7, 8, 9].map((hp) => variantOf(base, { 'van.hp': hp }).setup);
  const sizes = [90, 40, 130];
  const whole = await Promise.all(setups.map((setup, place) => paired(base, { setup }, 5, 5 + sizes[place])));
  for (const window of [1, 100, 1e6]) {
    let fights = 0;
    const runner = quickRunner();
    const { executor } = runner;
    const run = (task, batch) => {
      fights += batch.to - batch.from;
      expect(batch.baseline?.rows.length ?? 0).toBeLessThan(window + 10);
      return executor.run(task, batch);
    };
    runner.executor = { ...executor, run };
    const wanted = ({ trials }, place) => Math.min(sizes[place], trials + 25);
    const played = await playPaired(runner, base, setups, { from: 5, to: 25, wanted, window });
    expect(played).toEqual([await totalsOf(base.scenario, 5, 135), ...whole]);
    expect(fights).toBe(130 + 90 + 40 + 130);
  }
});

describe('the interval of a difference in rates', () => {
  test('has the width of an unseen event when no fight differs', () => {
    const bound = Z95 ** 2 / (1000 + Z95 ** 2);
    expect(rateInterval(wins(0, 0, 1000))).toEqual([expect.closeTo(-bound, 9), expect.closeTo(bound, 9)]);
  });

  test('stays within what is possible when every fight differs', () => {
    expect(rateInterval(wins(10, 0, 10))).toEqual([expect.closeTo((10 - Z95 ** 2) / (10 + Z95 ** 2), 9), 1]);
    expect(rateInterval(wins(0, 1, 1))[0]).toBe(-1);
  });

  test.each([
    [0.3, 0.2],
    [0.05, 0.05],
    [0.02, 0],
    [0.002, 0.001],
    [0.9, 0.01],
  ])('covers the truth in 93% or more of all samples of 80, at chances %f and %f', (gain, loss) => {
    const trials = 80;
    const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
    let covered = 0;
    for (let gains = 0; gains <= trials; gains++) {
      for (let losses = 0; gains + losses <= trials; losses++) {
        const rest = trials - gains - losses;
        const ways = factorial(trials) / factorial(gains) / factorial(losses) / factorial(rest);
        const [low, high] = rateInterval(wins(gains, losses, trials));
        if (low <= gain - loss && gain - loss <= high)
          covered += ways * gain ** gains * loss ** losses * (1 - gain - loss) ** rest;
      }
    }
    expect(covered).toBeGreaterThan(0.93);
  });
});

test('a mean that one fight changed, or none, is not known exactly', () => {
  const [low, high] = meanInterval({ trials: 100, changed: 1, sum: 40, squares: 1600 }, 65);
  expect([low < 0, high > 0.4]).toEqual([true, true]);
  expect(meanInterval(wins(0, 0, 100), 65)[1]).toBeCloseTo((65 * Z95 ** 2) / 100);
});

test.each([
  [4, 0, false],
  [5, 0, false],
  [6, 0, true],
  [7, 1, false],
  [8, 1, true],
  [5098, 4902, false],
  [5099, 4901, true],
])('%i fights one way and %i the other are clear: %s', (gains, losses, clear) => {
  const pairs = wins(gains, losses, 100_000);
  expect(differenceOf(pairs, rateInterval(pairs), [pairs])).toMatchObject({ clear, changed: gains + losses });
});

test('a mean that five fights changed is not clear, however far they all moved', () => {
  const pairs = { trials: 100, changed: 5, sum: 200, squares: 8000 };
  expect(differenceOf(pairs, [1, 3], [pairs]).clear).toBe(false);
});

test('a difference that passes alone is noise among many, but not among many that changed nothing', () => {
  const slight = wins(62, 38, 1000);
  const isClear = (others) => differenceOf(slight, rateInterval(slight), [slight, ...others]).clear;
  expect(isClear([])).toBe(true);
  expect(isClear(Array(50).fill(wins(50, 50, 1000)))).toBe(false);
  expect(isClear(Array(50).fill(wins(0, 0, 1000)))).toBe(true);
});

test('paired intervals cover a known difference about 95% of the time', { timeout: 200_000 }, async () => {
  const edit = { 'van.hp': 8 };
  const changeAt = async (seed) => {
    const base = setupOf(tiny({ seed, trials: 200 }));
    return (await playChanges(quickRunner(), base, [variantOf(base, edit)], { side: 'red' })).changes[0];
  };
  const [before, after] = [await solved(tiny()), await solved(tiny(edit))];
  const exact = (read) => read(after) - read(before);
  const wins = exact(({ sides }) => sides.red.winProbability);
  const margin = exact(({ units }) => units.van.hp.mean - units.car.hp.mean);
  const covers = ({ interval: [low, high] }, truth) => Number(low <= truth && truth <= high);
  const covered = { wins: 0, margin: 0 };
  for (let seed = 1; seed <= 400; seed++) {
    const change = await changeAt(seed);
    covered.wins += covers(change, wins) / 400;
    covered.margin += covers(change.margin, margin) / 400;
  }
  // Three standard errors of a share of 400 seeds.
  for (const share of Object.values(covered)) expect(Math.abs(share - 0.95)).toBeLessThan(0.033);
});

test('"within noise" beside an interval that leaves out 0 is explained', async () => {
  const base = duel({ trials: 50 });
  const study = await compare(quickRunner(), base, variantOf(base, { 'buggy.count': 2 }), { side: 'runaways' });
  const pairs = wins(0, 4, 50);
  const four = differenceOf(pairs, rateInterval(pairs), [pairs]);
  const [change] = study.changes;
  const changes = [{ ...change, ...four, favours: null, figures: [{ ...change.figures[0], ...four }] }];
  const compared = summary(comparePage({ ...study, changes }, base));
  expect(compared.replaceAll('\n', ' ')).toMatch(/within the noise.*The result differs in only 4 fights/);
  const readings = changes.map((each) => ({ ...each, ruling: 'ties', question: '', meaning: '' }));
  for (const text of [compared, summary(rulingsPage({ ...study, changes: readings }, base))])
    expect(text).toMatch(/within noise\* .*\n\* Its interval leaves out 0/s);
});
