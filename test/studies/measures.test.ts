import { expect, test } from 'vitest';
import { balancePage } from '../../src/report/studies/balance.js';
import { sweepPage, sweepRows } from '../../src/report/studies/sweep.js';
import { aimOf } from '../../src/studies/aims.js';
import { balance } from '../../src/studies/balance.js';
import { expectationsOf, judged, talliedOf, thinned } from '../../src/studies/expectations.js';
import { sweep } from '../../src/studies/sweep.js';
import { play, quickRunner, setupOf, totalsOf } from '../helpers/play.js';
import { tiny } from '../helpers/strategy.js';
import { duel, varying } from '../helpers/studies.js';

const ATTACK = { priority: ['attack'] };
const gunfight = (set) => setupOf(tiny({ 'red.policy': ATTACK, 'blue.policy': ATTACK, trials: 1000, ...set }));
const measuring = (base, ...typed) => aimOf(base, { measures: typed.map((each) => each.split('=')) });

test('measures are read as people type them, and one of wins is the target', () => {
  expect(measuring(duel(), 'Rounds=4 to 8', 'down.Max=at most 10%', 'Close Finishes=20..', 'idle.rig=..50')).toEqual({
    side: 'runaways',
    target: [0.45, 0.55],
    judgedBy: 'score',
    measures: {
      rounds: '4 to 8',
      down: { max: 'at most 10%' },
      'close-finishes': '20..',
      idle: { rig: '..50' },
      wins: {},
    },
  });
  expect(measuring(duel(), 'wins.War Boys=20..30')).toMatchObject({
    side: 'war-boys',
    target: [0.2, 0.3],
    judgedBy: 'winRate',
  });
});

test.each([
  [['round=4..8'], /no figure "round". Did you mean "rounds"/],
  [['down=..10'], /write it like down.max=RANGE/],
  [['down.mx=..10'], /unknown character "mx"/],
  [['idle.bugy=..10'], /Did you mean "buggy"/],
  [['rounds=8..4'], /is empty/],
  [['through=60..80'], /only a campaign/],
  [['draws=..5', 'draws=..6'], /measured already/],
])('%j is refused', (typed, message) => expect(() => measuring(duel(), ...typed)).toThrow(message));

test('a sweep passes over the fair fights that are too short or too long', async () => {
  const base = gunfight();
  const axes = varying(base, 'van.hp=4,12,40', 'car.hp=4,12,40');
  const { mean } = (await play(gunfight({ 'van.hp': 12, 'car.hp': 12 }).scenario, 1000)).rounds;
  const study = await sweep(quickRunner(), base, axes, measuring(base, `rounds=${mean - 2}..${mean + 2}`));
  expect(study.standings.flatMap(({ meets }, place) => (meets ? place : []))).toEqual([4]);
  expect(sweepPage(study, base).verdict).toMatch(/^It is on target with van's HP at 12 and car's HP at 12/);
  expect(sweepRows(study)[4]).toMatchObject({ meets: true, 'rounds.mean': mean });
});

test('the nearest variant of a sweep is said to miss the band as well as a measure', async () => {
  const base = gunfight({ trials: 200 });
  const study = await sweep(quickRunner(), base, varying(base, 'van.hp=40'), measuring(base, 'rounds=150..'));
  const said = sweepPage(study, base).remarks.join(' ');
  expect(said).toMatch(/What it misses: the [a-z ]+ for Red at [\d.]+% \(wanted: 45% to 55%\); Mean rounds at /);
  expect(said).toContain('Also wanted: Mean rounds, at least 150.');
});

test('a sweep names the only side that ever leads', async () => {
  const base = gunfight({ trials: 200 });
  const study = await sweep(quickRunner(), base, varying(base, 'van.hp=12,40'), measuring(base));
  study.standings[1].undecided = true;
  expect(sweepPage(study, base).verdict).toMatch(/The lead goes to no side but Red\.$/);
});

test('balance does not vouch for a borderline fix, and names one that is not', async () => {
  const base = gunfight({ trials: 100 });
  const unsure = await balance(quickRunner(), base, varying(base, 'van.hp=6,7'), measuring(base));
  const start = { ...unsure.start, meets: true, borderline: true };
  const pageWith = (...fixes) => balancePage({ ...unsure, start, fixes }, base);
  expect(pageWith(start).verdict).toMatch(/^The fight may already be fair, so change nothing yet\./);
  const fix = (hp, borderline) => ({ ...start, set: { 'vehicles.van.hp': hp }, borderline });
  expect(pageWith(fix(20, true), fix(30, false)).remarks.join(' ')).toMatch(
    /not borderline is to raise van's HP .* to 30/,
  );
  expect(pageWith(fix(20, false), fix(30, true)).remarks.join(' ')).not.toContain('borderline');
});

test('balance changes a fair fight to lengthen it, or says what its nearest misses', async () => {
  const base = gunfight();
  const axes = varying(base, 'van.hp=6,12', 'car.hp=6,12');
  const { mean } = (await play(base.scenario, 1000)).rounds;
  const longer = await balance(quickRunner(), base, axes, measuring(base, `rounds=${1.5 * mean}..`));
  expect(longer.fixes.map(({ set }) => set)).toEqual([{ 'vehicles.van.hp': 12, 'vehicles.car.hp': 12 }]);
  const endless = await balance(quickRunner(), base, axes, measuring(base, 'rounds=150..'));
  expect(balancePage(endless, base).verdict).toMatch(
    /^No change .* leaves Mean rounds at [\d.]+ \(wanted: at least 150\)/,
  );
});

test("tension is judged on the run's own figures, in a search too", async () => {
  const wanted = { comebacks: '..100', 'close-finishes': '..100', idle: { van: '..100' } };
  const base = gunfight({ expect: wanted });
  const { tension } = await play(base.scenario, 300);
  const tallied = talliedOf(base.scenario, thinned(await totalsOf(base.scenario, 0, 300)));
  const values = expectationsOf(base).map((each) => judged(each, tallied).value);
  expect(values).toEqual([tension.comebacks, tension.closeFinishes, tension.units.van.idle]);
  expect(Math.min(...values)).toBeGreaterThan(0);
});

test('with no winner, comebacks are unknown and meet no range', async () => {
  const base = gunfight({ 'max-rounds': 1, trials: 20 });
  const study = await sweep(quickRunner(), base, varying(base, 'van.hp=60'), measuring(base, 'comebacks=..10'));
  expect(study.standings[0].measures).toMatchObject([{ value: null, status: 'undecided' }]);
  expect(JSON.stringify(sweepPage(study, base))).toContain('no fight had a winner');
});
