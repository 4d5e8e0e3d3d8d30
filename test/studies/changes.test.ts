import { describe, expect, test } from 'vitest';
import { comparePage } from '../../src/report/studies/compare.js';
import { rulingsPage } from '../../src/report/studies/rulings.js';
import { weightsPage } from '../../src/report/studies/weights.js';
import { load } from '../../src/scenario/load.js';
import { playChanges } from '../../src/studies/changes.js';
import { compare, rivalOf } from '../../src/studies/compare.js';
import { rulings } from '../../src/studies/rulings.js';
import { runScenario } from '../../src/studies/run.js';
import { statsIn, stepsFrom } from '../../src/studies/steps.js';
import { variantOf } from '../../src/studies/variants.js';
import { weights } from '../../src/studies/weights.js';
import { play, quickRunner, setupOf } from '../helpers/play.js';
import { tiny } from '../helpers/strategy.js';
import { changeTo, duel, GETAWAY, SMALL_DUEL } from '../helpers/studies.js';

const getaway = (set) => load(GETAWAY, set);
const RIG = { side: 'runaways' };
const SLOW = { timeout: 200_000 };
const isFalling = (sizes) => sizes.every((size, index) => index === 0 || Math.abs(size) <= Math.abs(sizes[index - 1]));

describe('compare', SLOW, () => {
  const base = duel({ 'buggy.count': 5, trials: 400 });
  const compared = (set, options = RIG) => compare(quickRunner(), base, variantOf(base, set), options);

  test('gives the two solo runs, and the difference between them in every figure', async () => {
    const { baseline, changes } = await compared({ 'buggy.count': 6 }, { ...RIG, full: true });
    expect(baseline).toEqual(await runScenario(quickRunner(), base));
    expect(changes[0].result).toEqual(await runScenario(quickRunner(), duel({ 'buggy.count': 6, trials: 400 })));
    expect(changes[0].figures).toHaveLength(11);
    for (const { figure, before, after, difference, interval } of changes[0].figures) {
      expect(difference, figure).toBeCloseTo(after - before, 10);
      expect(interval[0] < difference && difference < interval[1], figure).toBe(true);
    }
  });

  test('names the same gainer whichever side is asked about', async () => {
    const [rig] = (await compared({ 'buggy.count': 6 })).changes;
    const [boys] = (await compared({ 'buggy.count': 6 }, { side: 'war-boys' })).changes;
    expect([rig.favours, Math.sign(rig.difference)]).toEqual(['war-boys', -1]);
    expect([boys.favours, Math.sign(boys.difference)]).toEqual(['war-boys', 1]);
  });

  test('favours nobody when the lost wins become timeouts', async () => {
    const study = await compared({ 'max-rounds': 5 });
    expect(study.changes[0]).toMatchObject({ clear: true, favours: null, winRate: 0 });
    expect(comparePage(study, base).verdict).toMatch(/left undecided: 100% of fights time out/);
  });

  test('favours nobody when timeouts become wins for both sides', async () => {
    const short = load(SMALL_DUEL, { 'max-rounds': 5, trials: 400 });
    const study = await compare(quickRunner(), short, variantOf(short, { 'max-rounds': 200 }), { side: 'scouts' });
    expect(study.changes[0]).toMatchObject({ clear: true, favours: null });
    expect(comparePage(study, short).verdict).toMatch(/rises from .*wins for more than one side/);
  });

  test('favours a rival when several share most of the lost wins', async () => {
    const third = { units: { cab: { vehicle: 'car', crew: 'ann' } } };
    const three = setupOf(tiny({ 'sides.green': third, 'van.hp': 60, trials: 400 }));
    const [change] = (await compare(quickRunner(), three, variantOf(three, { 'van.hp': 1 }), { side: 'red' })).changes;
    const { blue, green } = change.result.sides;
    expect(Math.min(blue.winRate, green.winRate)).toBeGreaterThan(0.2);
    expect(change.favours).toBe(blue.wins > green.wins ? 'blue' : 'green');
  });

  test('favours a side that only the variant has', async () => {
    const study = await compared({
      'sides.third': { units: { convoy: { vehicle: 'nux-buggy', crew: 'max', count: 16 } } },
    });
    expect(study.changes[0].favours).toBe('third');
    expect(comparePage(study, base).verdict).toMatch(/favours third/);
  });

  test('plays a second scenario on the seed and trials of the first, with sides matched by id', async () => {
    const other = duel({ 'buggy.count': 5, 'war-rig.reduce': 9, seed: 7, name: 'Other' });
    other.scenario.sides = Object.fromEntries(Object.entries(other.scenario.sides).reverse());
    const [change] = (await compare(quickRunner(), base, rivalOf(base, other), RIG)).changes;
    expect(change.set).toEqual({ 'vehicles.war-rig.reduce': 9 });
    expect(change.result).toMatchObject({ seed: 1, trials: 400, sides: { runaways: { winRate: change.winRate } } });
    expect(change.favours).toBe('war-boys');
  });

  test('refuses a scenario of another ruleset, or without the side', () => {
    expect(() => rivalOf(base, load(GETAWAY))).toThrow(/lara scenario cannot be compared with a shadowrun/);
    expect(() => compare(quickRunner(), base, rivalOf(base, load(SMALL_DUEL)), RIG)).toThrow(/no side "runaways"/);
  });
});

test('stopping keeps the changes that are finished, and gives nothing if there are none', async () => {
  const base = duel({ trials: 100 });
  const variants = [60, 61, 62].map((hp) => variantOf(base, { 'war-rig.hp': hp }));
  const stoppedAt = (fights) => {
    const stop = new AbortController();
    const runner = quickRunner({ signal: stop.signal, onProgress: (done) => done >= fights && stop.abort() });
    return playChanges(runner, base, variants, RIG);
  };
  expect(await stoppedAt(200)).toMatchObject({ partial: true, changes: [{ set: { 'vehicles.war-rig.hp': 60 } }] });
  await expect(stoppedAt(100)).rejects.toThrow(/aborted/);
});

describe('rulings', SLOW, () => {
  test('puts reduce first with two buggies, at about −54 points, and says what no policy used', async () => {
    const base = duel({ 'buggy.count': 2, trials: 3000 });
    const study = await rulings(quickRunner(), base, RIG);
    expect(study.changes[0]).toMatchObject({ set: { 'rulings.reduce': 'weapons-only' }, favours: 'war-boys' });
    expect(Math.abs(study.changes[0].difference + 0.54)).toBeLessThan(0.03);
    expect(rulingsPage(study, base).verdict).toMatch(/Does Reduce count against ramming/);
    expect(changeTo(study, 'driver-down', 'out').unused).toBe('no policy used personal-weapon');
    expect(changeTo(study, 'hand-weapons-hit-vehicles', true).unused).toMatch(/what it allows: attack by rig/);
    expect(changeTo(study, 'ties', 'nobody')).toMatchObject({ identical: false, unused: null, clear: false });
  });

  test('plays the default where the scenario has another reading, in Shadowrun too', async () => {
    const base = load(GETAWAY, { trials: 600, 'rulings.modifiers': 'actor-only' });
    const study = await rulings(quickRunner(), base, { side: 'runners' });
    const others = Object.values(base.ruleset.rulings).flatMap(({ readings }) => readings.slice(1));
    expect(study.changes).toHaveLength(others.length);
    expect(changeTo(study, 'modifiers', 'both').favours).toBe('lone-star');
    expect(isFalling(study.changes.map(({ difference }) => difference))).toBe(true);
  });
});

describe('weights', SLOW, () => {
  test.each([
    ['3d6', duel, ['4d6', '3d6+1', '2d6', '3d6-1']],
    ['1d6-1', duel, ['2d6-1', '1d6', '1d6-2']],
    ['4d6kh3', duel, ['5d6kh4', '4d6kh3+1', '3d6kh2', '4d6kh3-1']],
    ['0', duel, ['1']],
    ['9M', getaway, ['10M', '9S', '8M', '9L']],
    ['9D', getaway, ['10D', '8D', '9S']],
  ])('the steps from %s', (value, loaded, steps) => {
    const [vehicle] = Object.keys(loaded().scenario.vehicles);
    const setup = loaded({ [`vehicles.${vehicle}.weapons.tried`]: { damage: value } });
    const damage = statsIn(setup).find(({ path }) => path.includes('tried') && path.includes('damage'));
    expect(stepsFrom(damage, setup)).toEqual(steps);
  });

  test('a name has no steps', () => {
    const name = statsIn(duel()).find(({ value }) => value === 'War Rig');
    expect(stepsFrom(name, duel())).toEqual([]);
  });

  test('covers counts, settings and stats left at their defaults, and not how the fight is studied', () => {
    const paths = statsIn(load(GETAWAY, { trials: 5 })).map(({ path }) => path.join('.'));
    expect(paths).toEqual(
      expect.arrayContaining(['setting.barrier', 'sides.runners.units.van.count', 'characters.officer.vcr']),
    );
    expect(paths.filter((path) => /^(seed|trials|max-rounds|rulings)/.test(path))).toEqual([]);
  });

  test('scores an inert stat exactly 0, ranks the rest, and prices them in HP that does as much', async () => {
    const base = load(SMALL_DUEL, { trials: 3000 });
    const study = await weights(quickRunner(), base, { side: 'scouts' });
    expect(study.rankedBy).toBe('winRate');
    expect(isFalling(study.changes.map(({ difference }) => difference))).toBe(true);
    expect(changeTo(study, 'scout.social', 1)).toMatchObject({
      difference: 0,
      identical: true,
      clear: false,
      favours: null,
      hpEquivalent: null,
      margin: { difference: 0 },
    });
    expect(changeTo(study, 'pickup.hp', 27).hpEquivalent).toEqual({ vehicle: 'pickup', hp: 1, beyond: false });
    expect(study.changes.filter(({ set }) => 'vehicles.pickup.hp' in set)).toHaveLength(2);

    const { winRate, hpEquivalent } = changeTo(study, 'pickup.reduce', 2);
    const rateWith = async (hp) =>
      (await play(load(SMALL_DUEL, { 'pickup.hp': 26 + hp }).scenario, 3000)).sides.scouts.winRate;
    expect(hpEquivalent.vehicle).toBe('pickup');
    expect(await rateWith(Math.round(hpEquivalent.hp) - 1)).toBeGreaterThan(winRate);
    expect(await rateWith(Math.round(hpEquivalent.hp) + 1)).toBeLessThan(winRate);
  });

  test('prices nothing in HP that helps at one value and hurts at another', async () => {
    // Red does nothing unless the van is at about its usual HP, or below.
    const policy = { priority: [{ do: 'close', if: 'self.maxHp > 10' }, 'attack'] };
    const study = await weights(quickRunner(), setupOf(tiny({ 'red.policy': policy, trials: 400 })), { side: 'red' });
    expect(changeTo(study, 'van.reduce', 1)).toMatchObject({ clear: true, hpEquivalent: null });
    expect(changeTo(study, 'car.reduce', 1).hpEquivalent.hp).toBeGreaterThan(0);
  });

  test('names the runner-up only if its interval reaches that of the weightiest step', async () => {
    const mirror = setupOf(tiny({ trials: 300 }));
    const study = await weights(quickRunner(), mirror, { side: 'red' });
    const [top, next] = study.changes;
    const remarksWith = (interval) =>
      weightsPage(
        {
          ...study,
          changes: [
            { ...top, interval: [0.3, 0.4] },
            { ...next, interval },
          ],
        },
        mirror,
      ).remarks.join(' ');
    expect(remarksWith([-0.31, -0.2])).toMatch(/ → .* may matter as much\./);
    expect(remarksWith([-0.29, -0.2])).not.toMatch(/as much/);
  });

  test('says when the win rate is stuck, and ranks by HP margin', async () => {
    const base = duel({ trials: 200 });
    const study = await weights(quickRunner(), base, RIG);
    expect(study.rankedBy).toBe('margin');
    expect(isFalling(study.changes.map(({ margin }) => margin.difference))).toBe(true);
    expect(changeTo(study, 'war-rig.hp', 66).margin.difference).toBe(1);
    expect(weightsPage(study, base).verdict).toMatch(/stuck at 100%.*margin in HP/);
  });

  test("weighs Shadowrun's damage codes, and prices nothing in boxes", async () => {
    const study = await weights(quickRunner(), load(GETAWAY, { trials: 150 }), { side: 'runners' });
    expect(changeTo(study, 'shotgun.damage', '10M')).toMatchObject({ from: '10S', favours: 'lone-star' });
    expect(study.changes.filter(({ hpEquivalent }) => hpEquivalent)).toEqual([]);
  });
});
