import { describe, expect, test } from 'vitest';
import { balancePage } from '../../src/report/studies/balance.js';
import { runStatsOf } from '../../src/results/stats.js';
import { load } from '../../src/scenario/load.js';
import { balance } from '../../src/studies/balance.js';
import { sensibleAxes } from '../../src/studies/candidates.js';
import { sideOf } from '../../src/studies/variants.js';
import { rulesetOf } from '../helpers/files.js';
import { play, quickRunner, setupOf, totalsOf } from '../helpers/play.js';
import { tiny } from '../helpers/strategy.js';
import { duel, FAIR, GETAWAY, SMALL_DUEL, varying } from '../helpers/studies.js';

const COUNT = 'sides.war-boys.units.buggy.count';
const balanced = (base, target, typed = [], runner = quickRunner()) =>
  balance(runner, base, varying(base, ...typed), { side: sideOf(base.scenario), target });

describe('balance', { timeout: 200_000 }, () => {
  const base = duel({ trials: 3000 });

  test('finds 5 buggies for 60..70, on fresh trials, without playing every cell in full', async () => {
    const study = await balanced(base, [0.6, 0.7], ['buggy.count=1..12']);
    const { scenario } = duel({ 'buggy.count': 5 });
    const { winRate, interval } = runStatsOf(rulesetOf(scenario), scenario, await totalsOf(scenario, 3000, 6000)).sides
      .runaways;
    expect(study.fixes).toMatchObject([{ set: { [COUNT]: 5 }, winRate, interval, borderline: false }]);
    expect(study.searched.fights).toBeLessThan(4 * 3000);
    expect(balancePage(study, base).verdict).toContain('field five Nux Buggies instead of one');
  });

  test('finds nothing for 45..55, and shows the nearest on each side', async () => {
    const study = await balanced(base, FAIR, ['buggy.count=1..12']);
    expect(study.fixes).toEqual([]);
    expect(study.nearest).toMatchObject({ below: { set: { [COUNT]: 6 } }, above: { set: { [COUNT]: 5 } } });
    expect(balancePage(study, base).verdict).toMatch(
      /^No change that was tried .* with six Nux Buggies and .* with five Nux Buggies/,
    );
  });

  test('tries pairs only when no single edit will do', async () => {
    const typed = ['buggy.count=1..6', 'war-rig.hp=55..65:5'];
    const single = await balanced(base, [0.6, 0.7], typed);
    expect(single.searched.pairs).toBe(0);
    const pair = await balanced(base, [0.47, 0.58], typed);
    expect(pair.fixes.map(({ set }) => set)).toEqual([{ [COUNT]: 5, 'vehicles.war-rig.hp': 60 }]);
  });

  test('needs no edit for a fight that is in the band', async () => {
    const close = load(SMALL_DUEL, { trials: 2000 });
    const study = await balanced(close, [0.45, 0.6]);
    expect(study).toMatchObject({ fixes: [{ set: {}, size: 0 }], searched: { singles: 0 } });
    expect(balancePage(study, close).verdict).toMatch(/so change nothing/);
  });

  test('has a nearest on one side only when nothing gets past the band', async () => {
    const { nearest } = await balanced(duel({ trials: 200 }), FAIR, ['max.social=0..3']);
    expect(nearest).toMatchObject({ below: null, above: { set: {}, winRate: 1 } });
  });

  test('calls a fix borderline when its interval leaves the band', async () => {
    const few = load(SMALL_DUEL, { trials: 60, 'pickup.hp': 60 });
    const study = await balanced(few, [0.4, 0.6], ['pickup.hp=15..40']);
    expect(study.fixes[0].borderline).toBe(true);
    expect(balancePage(study, few).remarks.join(' ')).toMatch(/borderline/);
  });

  test('does not reach the band by cutting fights short', async () => {
    const { fixes, nearest } = await balanced(duel({ trials: 60 }), [0.4, 0.6], ['max-rounds=1..30']);
    expect([fixes, nearest.below]).toEqual([[], null]);
  });

  test.each([
    [SMALL_DUEL, [0.7, 0.8]],
    [GETAWAY, [0.6, 0.72]],
  ])('with no ranges given, its fixes hold on another seed, smallest first: %#', async (file, target) => {
    const { fixes, side } = await balanced(load(file, { trials: 1500 }), target);
    expect(fixes.length).toBeGreaterThan(0);
    expect(fixes.map(({ size }) => size)).toEqual(fixes.map(({ size }) => size).sort((a, b) => a - b));
    for (const { set } of fixes) {
      const { interval } = (await play(load(file, { ...set, seed: 99 }).scenario, 1500)).sides[side];
      expect(interval[1] > target[0] && interval[0] < target[1], JSON.stringify(set)).toBe(true);
    }
  });

  test('gives the smallest edit of a stat, and no larger one', async () => {
    const { fixes } = await balanced(load(SMALL_DUEL, { trials: 4000 }), [0.7, 0.95], ['pickup.hp=1..50']);
    expect(fixes).toHaveLength(1);
    const { scenario } = load(SMALL_DUEL, { 'pickup.hp': fixes[0].set['vehicles.pickup.hp'] + 1 });
    expect((await play(scenario, 4000)).sides.scouts.interval[0]).toBeLessThan(0.71);
  });

  test('searches a quarter to double of each stat, within its limits', () => {
    const ends = sensibleAxes(base).map(({ path, values }) => [path, [values[0], values.at(-1)]]);
    expect(Object.fromEntries(ends)).toMatchObject({
      'vehicles.war-rig.hp': [17, 130],
      'vehicles.war-rig.move': [-5, 5],
      'vehicles.nux-buggy.physical': [0, 8],
      [COUNT]: [1, 8],
    });
  });

  test('says that it was interrupted, not that there is no fix', async () => {
    const stop = new AbortController();
    const runner = quickRunner({ signal: stop.signal, onProgress: (done) => done > 3100 && stop.abort() });
    const study = await balanced(base, [0.6, 0.7], ['buggy.count=1..12'], runner);
    expect(study).toMatchObject({ partial: true, fixes: [], nearest: null });
    expect(balancePage(study, base).verdict).toMatch(/interrupted/);
  });

  test('plays the trials of mcts by default if an edit brings it in', async () => {
    const study = await balanced(setupOf(tiny()), [0.4, 0.6], ['red.policy=random,mcts']);
    expect([study.trials, study.searched.fights]).toEqual([2000, 2000]);
  });

  test('refuses too many variants, and what is no stat', async () => {
    await expect(balanced(base, FAIR, ['war-rig.hp=1..200', 'nux-buggy.hp=1..200'])).rejects.toThrow(/limit is 10,000/);
    await expect(balanced(base, FAIR, ['seed=1..5'])).rejects.toThrow(/balances nothing/);
  });
});
