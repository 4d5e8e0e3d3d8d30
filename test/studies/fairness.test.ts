// Draws, timeouts and shared stat blocks, each of which once gave a study the wrong answer.

import { describe, expect, test } from 'vitest';
import { summary } from '../../src/cli/terminal.js';
import { balancePage } from '../../src/report/studies/balance.js';
import { comparePage } from '../../src/report/studies/compare.js';
import { sweepPage } from '../../src/report/studies/sweep.js';
import { weightsPage } from '../../src/report/studies/weights.js';
import { aimOf } from '../../src/studies/aims.js';
import { balance } from '../../src/studies/balance.js';
import { compare } from '../../src/studies/compare.js';
import { sweep } from '../../src/studies/sweep.js';
import { variantOf } from '../../src/studies/variants.js';
import { weights } from '../../src/studies/weights.js';
import { quickRunner } from '../helpers/play.js';
import { changeTo, fixture, varying } from '../helpers/studies.js';

const RAM = { priority: ['ram', 'close'] };
const ramming = (name, set) => fixture(name, { 'red.policy': RAM, 'blue.policy': RAM, ...set });
const balanced = (base, typed = [], aim = {}) =>
  balance(quickRunner(), base, varying(base, ...typed), aimOf(base, aim));
const swept = (base, typed, aim = {}) => sweep(quickRunner(), base, varying(base, ...typed), aimOf(base, aim));
const RED = { side: 'red' };

describe('a mirror match with many draws', () => {
  test('needs no fix, though neither side wins 45%', async () => {
    const base = fixture('mirror', { trials: 2000 });
    const study = await balanced(base);
    expect(study).toMatchObject({ judgedBy: 'score', target: [0.45, 0.55], fixes: [{ set: {} }] });
    const [{ winRate, draws, score }] = study.fixes;
    expect(winRate).toBeLessThan(0.45);
    expect(score).toBeCloseTo(winRate + draws / 2, 10);
    expect(balancePage(study, base).verdict).toMatch(
      /^The fight is already fair, so change nothing.* wins, with .* draws/,
    );
  });

  test('is held to an explicit target by its wins, and fixed for one side alone', async () => {
    const base = ramming('mirror', { trials: 500 });
    const study = await balanced(base, [], { target: '45..60' });
    expect(study).toMatchObject({ judgedBy: 'winRate', searched: { pairs: 0 } });
    for (const { set, winRate } of study.fixes) {
      expect(Object.keys(set)).toEqual([expect.stringMatching(/^sides\.red\.units\.red-car\.stats\./)]);
      expect(winRate).toBeGreaterThanOrEqual(0.45);
    }
    expect(balancePage(study, base).verdict).toMatch(/raise red-car's \w+ from \d+ to \d+\. The win rate for red/);
  });

  test('is the fair cell of a sweep', async () => {
    const base = ramming('mirror', { trials: 1000 });
    const study = await swept(base, ['red-car.stats.hp=12,24,48']);
    expect(study.standings.map(({ meets }) => meets)).toEqual([false, true, false]);
    expect(sweepPage(study, base).verdict).toMatch(
      /^The fight is closest with red-car's HP at 24: .* At 12, the lead goes to blue, and at 48 to red\.$/,
    );
  });

  test('changes on both sides by a typed path, and says so', async () => {
    const base = ramming('mirror', { trials: 20 });
    const remarksOn = async (typed) => sweepPage(await swept(base, [typed]), base).remarks.join(' ');
    expect(await remarksOn('pickup.hp=20,30')).toMatch(/more than one side. .* name red-car.stats.hp\./);
    expect(await remarksOn('red-car.stats.hp=20,30')).not.toMatch(/more than one side/);
  });

  test.each(['red', 'blue'])('has a Move that matters to %s', async (side) => {
    const study = await weights(quickRunner(), fixture('mirror', { trials: 300 }), { side });
    expect(changeTo(study, `${side}-car.stats.move`, 1)).toMatchObject({ from: 0, shared: true, favours: side });
    expect(changeTo(study, `${side}-car.stats.move`, 1).hpEquivalent.hp).toBeGreaterThan(1);
    expect(changeTo(study, 'pickup.move', 1)).toBeUndefined();
  });
});

describe('a cart that cannot hurt', () => {
  test('is not stuck, since one step moves it', async () => {
    const base = ramming('cannot-hurt', { trials: 60 });
    const study = await weights(quickRunner(), base, RED);
    expect(study.rankedBy).toBe('winRate');
    expect(changeTo(study, 'trike.physical', 0)).toMatchObject({ undecided: true, hpEquivalent: null });
    const page = weightsPage(study, base);
    expect(page.verdict).toMatch(/^The step that matters most is to raise cart's Physical from 0 to 1\./);
    expect(summary(page)).not.toMatch(/stuck/);
    expect(summary(page)).toMatch(/Trike's Physical 1 → 0 +undecided/);
  });

  test('is not fixed by a stalemate, whose score is a half', async () => {
    const base = ramming('cannot-hurt', { trials: 200 });
    const [stalemate] = (await swept(base, ['trike.physical=0'])).standings;
    expect(stalemate).toMatchObject({ score: 0.5, timeouts: 1, undecided: true, meets: false });
    const { fixes } = await balanced(base, ['trike.physical=0..2', 'cart.physical=0..2', 'trike.hp=8..40:2']);
    expect(fixes.length).toBeGreaterThan(0);
    for (const { set, timeouts } of fixes) {
      expect(set['vehicles.cart.physical']).toBeGreaterThan(0);
      expect(timeouts).toBeLessThanOrEqual(0.1);
    }
  });

  test('has not been beaten when its wins become timeouts', async () => {
    const base = ramming('cannot-hurt', { trials: 100, 'cart.physical': 2 });
    const study = await compare(quickRunner(), base, variantOf(base, { 'max-rounds': 1 }), {
      ...RED,
      decide: { points: 1 },
    });
    expect(study.decision.better).toBeNull();
    const text = summary(comparePage(study, base));
    expect(text).toMatch(/left undecided/);
    expect(text).not.toMatch(/favours blue|worse for red/);
  });
});

test('among three sides, a fair share for one is not called a fair fight', async () => {
  const anyone = { priority: [{ do: 'attack', target: 'random' }] };
  const policies = ['red', 'green', 'blue'].map((side) => [`${side}.policy`, anyone]);
  const base = fixture('three-equal-sides', { trials: 1500, ...Object.fromEntries(policies) });
  const study = await balanced(base);
  expect(study).toMatchObject({ target: [0.28, 0.38], fixes: [{ set: {} }] });
  expect(balancePage(study, base).verdict).toMatch(/^The fight is already fair for red,/);
});
