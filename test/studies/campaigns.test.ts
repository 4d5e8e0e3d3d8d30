import { expect, test } from 'vitest';
import { summary } from '../../src/cli/terminal.js';
import { balancePage } from '../../src/report/studies/balance.js';
import { checkPage } from '../../src/report/studies/check.js';
import { comparePage } from '../../src/report/studies/compare.js';
import { Names } from '../../src/report/studies/names.js';
import { rulingsPage } from '../../src/report/studies/rulings.js';
import { sweepPage } from '../../src/report/studies/sweep.js';
import { weightsPage } from '../../src/report/studies/weights.js';
import { load } from '../../src/scenario/load.js';
import { aimOf } from '../../src/studies/aims.js';
import { balance } from '../../src/studies/balance.js';
import { sensibleAxes } from '../../src/studies/candidates.js';
import { compare, rivalOf } from '../../src/studies/compare.js';
import { expectationsOf, judged } from '../../src/studies/expectations.js';
import { rulings } from '../../src/studies/rulings.js';
import { sweep } from '../../src/studies/sweep.js';
import { variantOf } from '../../src/studies/variants.js';
import { weights } from '../../src/studies/weights.js';
import { reference } from '../helpers/files.js';
import { play, quickRunner } from '../helpers/play.js';
import { changeTo, duel, varying } from '../helpers/studies.js';

const campaign = (set) => load(reference('lara-campaign.yaml'), set);
const PARTY = { side: 'party' };
const REPAIR = 'encounters.canyon.rest.repair';
const RAIDERS = 'encounters.bridge.sides.raiders.units.raider';

/** The page's answer, once it is seen to have none of the words of a single fight. */
function verdictOf(page) {
  expect(summary(page)).not.toMatch(/\b(fair|lead|win rate|wins for|score|fights|margin|undefined|NaN)\b/i);
  return page.verdict;
}

test('a sweep gives the least repair that gets enough runs through', async () => {
  const base = campaign({ trials: 400 });
  const axes = varying(base, 'canyon.rest.repair=0,10,20,40');
  const { standings } = await sweep(quickRunner(), base, axes, aimOf(base));
  const wanted = Math.floor(100 * standings[1].winRate) + 1;
  const aim = aimOf(base, { measures: [['through', `at least ${wanted}%`]] });
  const study = await sweep(quickRunner(), base, axes, aim);
  expect(study.standings.map(({ meets }) => meets)).toEqual([false, false, true, true]);
  expect(study.standings[2].winRate).toBe(study.variants[2].result.through.winRate);
  expect(verdictOf(sweepPage(study, base))).toMatch(
    /^It is on target with the repair before canyon at 20: [\d.]+% of runs get through/,
  );
});

test('balance says what it aims at, and its fix gets that many through', async () => {
  const base = campaign({ trials: 400 });
  const study = await balance(quickRunner(), base, varying(base, 'raider.hp=6..30'), aimOf(base));
  expect(verdictOf(balancePage(study, base))).toMatch(/^To get 60% to 80% of runs through, \w+ raider's HP from 18/);
  const { through } = await play(campaign({ ...study.fixes[0].set, seed: 9 }).scenario, 400);
  expect(through.interval[1] > 0.6 && through.interval[0] < 0.8).toBe(true);
});

test('balance may move rests, the start and the enemies', () => {
  const axes = Object.fromEntries(sensibleAxes(campaign(), 'party').map(({ path, values }) => [path, values]));
  expect(axes).toMatchObject({
    [REPAIR]: expect.arrayContaining(['2d6-7', '2d6+30']),
    'encounters.bridge.rest.heal': expect.arrayContaining([1, 30]),
    'sides.party.units.tanker.start.hp': expect.arrayContaining([50]),
    [`${RAIDERS}.count`]: expect.arrayContaining([1, 11]),
    'vehicles.raider.hp': expect.arrayContaining([36]),
  });
});

test('weights steps them too', async () => {
  const base = campaign({ trials: 80 });
  const study = await weights(quickRunner(), base, PARTY);
  expect(changeTo(study, 'canyon.rest.repair', '3d6')).toMatchObject({ from: '2d6' });
  expect(changeTo(study, 'start.hp', 43)).toMatchObject({ from: 42 });
  const more = changeTo(study, 'ambush.sides.raiders.units.raider.count', 4);
  expect(more).toMatchObject({ from: 3, favours: null });
  expect(more.margin.difference).toBeLessThan(0);
  expect(verdictOf(weightsPage(study, base))).toMatch(/the chance of getting through (rises|falls) from/);
});

test('compare and rulings are about getting through', async () => {
  const base = campaign({ trials: 200 });
  const study = await compare(quickRunner(), base, variantOf(base, { [`${RAIDERS}.count`]: 8 }), PARTY);
  const [{ difference, result }] = study.changes;
  expect(difference).toBeCloseTo(result.through.winRate - study.baseline.through.winRate, 10);
  expect(verdictOf(comparePage(study, base))).toMatch(
    /^With eight raiders in bridge, the chance of getting through falls from [\d.]+% to [\d.]+%\.$/,
  );
  const readings = await rulings(quickRunner(), campaign({ trials: 40 }), PARTY);
  verdictOf(rulingsPage(readings, base));
  expect(readings.changes.filter(({ unused }) => unused)).toEqual([]);
  expect(() => compare(quickRunner(), base, rivalOf(base, duel()), PARTY)).toThrow(/cannot be compared with a single/);
});

test('check judges getting through, and refuses to follow an enemy', async () => {
  const base = campaign({ expect: { through: 'at least 99%', rounds: '3..600' } });
  const stats = await play(base.scenario, 200);
  const expectations = expectationsOf(base).map((each) => judged(each, stats));
  expect(expectations).toMatchObject([{ value: stats.through.winRate, status: 'fail' }, { status: 'pass' }]);
  expect(verdictOf(checkPage({ file: 'a.yaml', trials: 200, expectations }, base))).toMatch(/Failed: Getting through/);
  expect(() => expectationsOf(campaign({ expect: { down: { bandit: '..5' } } }))).toThrow(/crew in the party/);
});

test.each([
  [{ [REPAIR]: '2d6+4' }, 'change the repair before canyon from 2d6 to 2d6+4'],
  [{ 'encounters.bridge.rest.heal': 3 }, 'raise the healing before bridge from 0 to 3'],
  [{ 'encounters.canyon.rest.reload': true }, 'turn on the reload before canyon'],
  [{ [`${RAIDERS}.count`]: 2 }, 'field two raiders in bridge instead of four'],
  [{ [`${RAIDERS}.stats.hp`]: 20 }, "raise raider's HP in bridge from 18 to 20"],
  [{ 'sides.party.units.tanker.start.hp': 50 }, "raise tanker's starting HP from 42 to 50"],
])('%j is told as "%s"', (set, text) => expect(new Names(campaign()).order(set)).toBe(text));
