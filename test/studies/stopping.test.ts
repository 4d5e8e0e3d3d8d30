// Studies that choose their own number of trials. The benchmark has their error rates over 1,000 seeds.

import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { expect, test } from 'vitest';
import { comparePage } from '../../src/report/studies/compare.js';
import { aimOf } from '../../src/studies/aims.js';
import { compare } from '../../src/studies/compare.js';
import { fixedInterval, runningInterval } from '../../src/studies/differences.js';
import { sweep } from '../../src/studies/sweep.js';
import { variantOf } from '../../src/studies/variants.js';
import { play, quickRunner, setupOf } from '../helpers/play.js';
import { tiny } from '../helpers/strategy.js';
import { varying } from '../helpers/studies.js';

const ATTACK = { priority: ['attack'] };
const base = setupOf(tiny({ 'red.policy': ATTACK, 'blue.policy': ATTACK }));
const compared = (set, options, runner = quickRunner()) =>
  compare(runner, base, variantOf(base, set), { side: 'red', ...options });
const reachOf = (value, [low, high]) => Math.max(value - low, high - value);

test('each variant of a sweep plays what its precision takes, and no other fights than a run', async () => {
  const options = { ...aimOf(base), precision: { points: 2 } };
  const { variants } = await sweep(quickRunner(), base, varying(base, 'van.hp=6,60'), options);
  const [close, certain] = variants.map(({ result }) => result);
  expect([close.trials, certain.trials]).toEqual([3000, 1000]);
  expect(reachOf(close.sides.red.winRate, close.sides.red.interval)).toBeLessThanOrEqual(0.02);
  expect(close.sides).toEqual((await play(base.scenario, 3000)).sides);
});

test('a change is played until its difference is that precise, or up to the limit with a warning', async () => {
  const [change] = (await compared({ 'van.hp': 9 }, { precision: { points: 1 } })).changes;
  expect(reachOf(change.difference, change.interval)).toBeLessThanOrEqual(0.01);
  expect(reachOf(change.difference, change.interval)).toBeGreaterThan(0.008);
  const warnings = [];
  const runner = quickRunner({ onWarning: (text) => warnings.push(text) });
  const short = await compared({ 'van.hp': 9 }, { precision: { points: 0.1, mostTrials: 1500 } }, runner);
  expect([short.baseline.trials, warnings]).toEqual([1500, [expect.stringMatching(/limit of 1,500 trials/)]]);
});

test.each([
  [{ 'van.hp': 12 }, 'variant', /^It is better for Red with van's HP at 12\./],
  [{ 'car.hp': 12 }, 'baseline', /^It is worse for Red with car's HP at 12\./],
  [{ 'ann.social': 2 }, 'neither', /no difference to Red of more than 1 point\..* stays at [\d.]+%\.$/],
])('deciding on %j finds that %s is better, in few fights', async (set, better, verdict) => {
  const study = await compared(set, { decide: { points: 1 } });
  expect(study.decision).toEqual({ judgedBy: 'score', margin: 0.01, better });
  expect(study.baseline.trials).toBeLessThan(1500);
  expect(comparePage(study, base).verdict).toMatch(verdict);
});

test('deciding names no winner when the limit comes first', async () => {
  const study = await compared({ 'ann.social': 2 }, { decide: { points: 0.1, mostTrials: 250 } });
  expect([study.decision.better, study.baseline.trials]).toEqual([null, 250]);
  expect(comparePage(study, base).verdict).toMatch(/^It is not yet known/);
});

test('where nothing differs, 40 looks fool a fixed interval but not a running one', () => {
  const random = xoroshiro128plus(7);
  const fooled = [0, 0];
  for (let sample = 0; sample < 100; sample++) {
    const pairs = { trials: 0, changed: 0, sum: 0, squares: 0 };
    const looks = Array.from({ length: 40 }, () => {
      for (let fight = 0; fight < 50; fight++) {
        const step = [1, -1, 0, 0][Math.floor(4 * uniformFloat64(random))];
        pairs.trials++;
        pairs.sum += step;
        pairs.squares = pairs.changed += Math.abs(step);
      }
      return { ...pairs };
    });
    for (const [kind, interval] of [fixedInterval, runningInterval].entries())
      fooled[kind] += looks.map((look) => interval(look)).some(([low, high]) => low * high > 0);
  }
  expect(fooled[0]).toBeGreaterThan(15);
  expect(fooled[1]).toBeLessThanOrEqual(5);
});

test("a mean has an interval that narrows with the trials, and holds the long run's", async () => {
  const [few, many] = [await play(base.scenario, 200), await play(base.scenario, 3200)];
  for (const read of [({ rounds }) => rounds, ({ units }) => units.van.hp]) {
    const [wide, narrow] = [few, many].map((stats) => reachOf(read(stats).mean, read(stats).interval));
    expect(wide / narrow).toBeGreaterThan(3);
    expect(Math.abs(read(few).mean - read(many).mean)).toBeLessThan(wide + narrow);
  }
});
