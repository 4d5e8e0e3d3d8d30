import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { runPage } from '../../src/report/run.js';
import { load } from '../../src/scenario/load.js';
import { percent } from '../../src/words.js';
import { rulesetOf, shipped } from '../helpers/files.js';
import { play, replayOf } from '../helpers/play.js';
import { findingsIn, resultFor } from '../helpers/results.js';
import { armed, chase, stage, withAmy } from '../helpers/shadowrun.js';

const list = (...priority) => ({ priority });
const fighting = { 'red.policy': list('attack', 'ram'), 'blue.policy': list('ram') };
const getaway = (set) => load(shipped('shadowrun-getaway.yaml'), set).scenario;

describe('findings', () => {
  test.each([
    [
      { ...armed({ damage: '9M' }), 'car.armor': 4 },
      "Van's gun cannot hurt Car: the Power of 9M halves to 4, which is not above Armor 4.",
    ],
    [
      { ...armed({ damage: '4M', 'anti-vehicle': true }), 'car.armor': 9 },
      'the Power of 4M is not above half its Armor, 4.',
    ],
    [armed({ damage: '9L' }), "Van's gun cannot hurt Car: against any vehicle, the Light damage of 9L drops"],
    [armed({ damage: '9S Stun' }), "Van's gun cannot hurt Car: 9S Stun does nothing to any vehicle."],
    [{ 'van.weapons': { gun: { damage: '9M' } } }, 'Nobody in Van has the Gunnery skill to fire its gun.'],
    [{ 'ann.weapons': { gun: { damage: '9M' } } }, 'Ann in Van cannot fire gun, having no Firearms skill.'],
    [{ ...withAmy, 'amy.vcr': 2 }, "Amy's VCR does nothing in Van"],
    [{ 'bob.skills.vehicle': 0 }, 'Bob drives Car with no Vehicle skill'],
    [{ 'van.handling': 0, 'ann.vcr': 3 }, "Bonuses are wasted on 100% of Van's driving tests"],
    [{ ...armed({ damage: '9S', modifier: -9 }), 'red.policy': list('attack') }, "100% of Van's shots with gun"],
    [{ 'ann.reaction': 30 }, 'Someone in Van acts first in 100% of turns.'],
    [
      { 'van.handling': 7, 'red.policy': list('flee') },
      /Van succeeds in \d% of its attempts to flee, rolling on average 5.0 dice/,
    ],
    [{ 'car.handling': 12 }, /Car fails a crash test in \d\d% of fights, and that crash leaves it /],
  ])('%j', async (set, sentence) => {
    expect(await findingsIn(chase({ ...fighting, ...set }))).toMatch(sentence);
  });

  test('are not made where they do not hold', async () => {
    const scenario = chase({ ...fighting, ...armed({ damage: '10M' }), 'car.armor': 4, 'ann.reaction': 5 });
    expect(await findingsIn(scenario)).not.toMatch(/cannot|wasted|VCR|skill|acts first|getaway/);
  });

  test('tell getaways from other wins, and rams from shots', async () => {
    const text = await findingsIn(getaway());
    expect(text).toMatch(/Wins for Runners end with a getaway \([67]\d%\), the last enemy wrecked/);
    expect(text).toMatch(/Wins for Lone Star .* lose boxes to gunfire \(\d+%\), (rams|crashes) /);
  });

  test('name a vehicle that breaks contact and stays, once it has had time to leave', async () => {
    const lost = { 'blue.policy': list('wait'), 'red.policy': list('flee') };
    const sentence = 'Van breaks contact but never tries to escape, and no enemy pursues it.';
    expect(await findingsIn(chase({ ...lost, 'max-rounds': 5 }))).toContain(sentence);
    expect(await findingsIn(chase({ ...lost, 'max-rounds': 1 }))).not.toContain(sentence);
  });

  test('do not say that a driver with no skill loses the contests that a tie wins', async () => {
    const scenario = chase({ 'bob.skills.vehicle': 0, 'van.handling': 9 });
    const stats = await resultFor(scenario, 400);
    expect(stats.details.units.car.opposing.successes).toBeGreaterThan(0);
    expect(stats.findings.join()).not.toContain('loses every contest');
  });
});

test('the details equal a recount from replays', async () => {
  const scenario = getaway({ 'runners.policy': 'random', 'lone-star.policy': 'random' });
  const stats = await play(scenario, 60);
  const replays = await Promise.all(Array.from({ length: 60 }, (_, trial) => replayOf(scenario, trial)));
  const events = replays.flatMap((replay) => replay.events);
  const totalOf = (some, field) => sum(some.map((event) => Number(event[field] ?? 0)));

  for (const [id, own] of Object.entries(stats.details.units)) {
    const told = (type) => events.filter((event) => event.type === type && event.unit.split('.')[0] === id);
    const rolls = (type) => ({
      attempts: told(type).length,
      rolled: told(type).filter(({ tn }) => tn).length,
      dice: totalOf(told(type), 'dice'),
      tn: totalOf(told(type), 'tn'),
      wasted: told(type).filter(({ text }) => text.includes('never below 2')).length,
    });
    const damage = (source) => told('damage').filter((event) => event.source === source);
    for (const [action, tests] of Object.entries(own.manoeuvres)) expect(tests).toMatchObject(rolls(action));
    expect(own.manoeuvres.ram.successes).toBe(damage('ram').length);
    expect(own.manoeuvres.escape?.successes ?? 0).toBe(stats.units[id].fates.escaped);
    expect(own.opposing).toEqual({ ...rolls('oppose'), successes: told('oppose').filter((e) => !e.beaten).length });
    expect(own.crashTests).toEqual({
      ...rolls('crash-test'),
      successes: told('crash-test').filter((e) => !e.crashed).length,
    });
    expect(own.weapons[0].shots).toEqual({ ...rolls('attack'), successes: totalOf(told('attack'), 'hit') });
    for (const [source, { levels, boxes }] of Object.entries({ ...own.collisions, attack: own.weapons[0].damage })) {
      expect(boxes).toBe(totalOf(damage(source), 'boxes'));
      for (const [level, count] of Object.entries(levels))
        expect(damage(source).filter((event) => event.level === level)).toHaveLength(count);
    }
    const firsts = events.filter(({ order }) => order?.[0].unit.split('.')[0] === id);
    expect(own.actedFirst).toBe(firsts.length);
  }
});

test("the report's tables add up", async () => {
  const stats = await resultFor(getaway(), 1000);
  const blocks = runPage(rulesetOf(stats.scenario), stats).sections.flatMap((section) => section.blocks);
  const rows = (title) => blocks.find((block) => block.title?.includes(title)).table.rows;
  const { fates, escapes } = stats.units.van;
  const share = (count) => `${(count / 10).toFixed(1)}%`;

  expect(
    rows('escaped, by turn')
      .slice(0, 3)
      .map(([, text]) => text),
  ).toEqual([expect.stringContaining('0 of 1,000'), share(escapes[2]), share(escapes[2] + escapes[3])]);
  expect(rows('escaped, by turn').at(-1)[1]).toBe(share(fates.escaped));
  expect(rows('Condition monitors')[0].at(-1)).toBe(share(fates.wrecked));
  const [wrecked, crashed] = rows('What put each').map((row) => row.map(Number.parseFloat));
  expect(wrecked[1] + crashed[1]).toBeCloseTo((fates.wrecked + fates.crashed) / 10, 5);
  expect(wrecked[2] + crashed[2]).toBeCloseTo(Number.parseFloat(rows('Crash tests')[0][3]), 5);
  const lost = sum(Object.values(stats.units).map(({ hp, count }) => count * (10 - hp.mean)));
  expect(sum(rows('by source').map(([, boxes]) => Number(boxes)))).toBeCloseTo(lost, 1);
});

test('a replay shows dice, target numbers and successes', () => {
  const set = { ...armed({ damage: '9S', ammo: 2 }), 'ann.vcr': 1, 'van.speed': 90, 'car.armor': 1, 'bob.armor': 5 };
  const fight = stage(set).turn('save-for-manoeuvre').take('attack', 2, 1).take('wait');
  fight.take('ram', 3, 1, 2, 1, 4, 0, 3, 2);
  expect(fight.story.events.map(({ text }) => text)).toMatchInlineSnapshot(`
    [
      "Ann in Van saves Control Pool for the manoeuvre.",
      "Initiative: Ann in Van gets 13 (11 + 2 on 2d6); Bob in Car gets 6 (5 + 1 on 1d6).",
      "Ann in Van fires gun at Car: 6 dice at TN 4, 2 successes. A hit (1 shot left).",
      "Car resists 9S, 4M to a vehicle, with 4 dice at TN 3 (Power 4, Armor −1), 1 success. Moderate damage, 7 boxes left.",
      "Bob in Car waits.",
      "Ann in Van tries to ram Car: 10 dice (5 from the pool) at TN 2 (Handling 4, VCR −1, Speed −1), 3 successes.",
      "Bob opposes: 5 dice at TN 7 (Handling 4, vehicle damage +2, Speed +1), 1 success. Car is rammed.",
      "The ram is 4S. Car resists with 4 dice at TN 4, 2 successes. Moderate damage, 4 boxes left.",
      "Bob in Car resists 4L with 3 dice at TN 2 (Power 4, armor −5, never below 2), 1 success. Light damage, 9 boxes left.",
      "The recoil is 4L. Van resists with 9 dice (5 from the pool) at TN 4, 4 successes. No damage.",
      "Crash test for Car: 5 dice at TN 8 (Handling 4, wounds +1, vehicle damage +3), 0 successes. It crashes.",
      "The crash is 6M. Car resists with 4 dice at TN 6, 3 successes. Light damage, 3 boxes left.",
      "Car has crashed, and is out.",
      "Crash test for Van: 6 dice (1 from the pool) at TN 2 (Handling 4, VCR −1, rammer −2, never below 2), 2 successes. It stays on the road.",
    ]
  `);
});

test.each(['out', 'stopped'])(
  'the crash figures add up to the fates, and equal a recount, under crash: %s',
  async (crash) => {
    const result = await resultFor(getaway({ 'rulings.crash': crash }), 80);
    const replays = await Promise.all(Array.from({ length: 80 }, (_, trial) => replayOf(result.scenario, trial)));
    const page = runPage(rulesetOf(result.scenario), result);
    const { rows } = page.sections
      .flatMap(({ blocks }) => blocks)
      .find(({ title }) => title === 'What put each vehicle out').table;
    const [id, { name, fates }] = Object.entries(result.units)[0];
    const failedInto = { wrecked: 0, crashed: 0 };
    for (const { events, units } of replays) {
      const own = events.filter(({ unit }) => unit === id);
      const hasFailed = own.some(
        ({ type, dice, successes }) => type === 'crash-test' && dice !== undefined && successes === 0,
      );
      if (hasFailed && !own.some(({ type }) => type === 'stopped')) failedInto[units[id].fate]++;
    }
    expect(result.details.units[id].failedInto).toEqual(failedInto);
    expect(failedInto.wrecked).toBeGreaterThan(0);
    const shares = [fates.wrecked, failedInto.wrecked, fates.wrecked - failedInto.wrecked].map((times) =>
      percent(times / 80),
    );
    expect(rows).toContainEqual([`${name}: wrecked`, ...shares]);
  },
);
