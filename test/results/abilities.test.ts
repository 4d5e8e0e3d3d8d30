// What a run says of abilities, and that what it says of the rest stays true beside them.

import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { runPage } from '../../src/report/run.js';
import { load } from '../../src/scenario/load.js';
import { rulesetOf, shipped } from '../helpers/files.js';
import { duel, staged, storiesOf } from '../helpers/lara.js';
import { play } from '../helpers/play.js';
import { findingsIn, redlineResult, resultFor } from '../helpers/results.js';

const list = (...priority) => ({ priority });
const shooting = { 'red.policy': list('attack'), 'blue.policy': list('attack') };
/** The van has `it`. */
const withIt = (it, set = {}, others = {}) =>
  duel({ abilities: { ...others, it }, 'van.with': ['it'], ...shooting, ...set });
const blockOf = (result, title) =>
  runPage(rulesetOf(result.scenario), result)
    .sections.flatMap(({ blocks }) => blocks)
    .find((block) => block.title === title);

test('the figures equal a recount from replays', async () => {
  const { scenario } = load(shipped('toll-bridge.yaml'));
  const { abilities } = await play(scenario, 25);
  const events = (await storiesOf(scenario, 25)).flat();
  for (const [id, { units }] of Object.entries(abilities)) {
    for (const [unit, use] of Object.entries(units)) {
      const own = events.filter((event) => event.ability === id && event.unit === unit);
      const total = (field) => sum(own.map((event) => event[field] ?? 0));
      expect([use.applied, use.dealt + use.suffered, use.healed, use.given], id).toEqual([
        own.filter(({ type }) => type === 'ability').length,
        total('lost'),
        total('healed'),
        events.filter(({ result, status, target }) => result === 'give' && status === id && target === unit).length,
      ]);
      expect(sum(Object.values(use.changes).map((change) => change.total))).toBe(total('change'));
    }
  }
});

test('the table is for one vehicle in one fight', async () => {
  const it = { name: 'Zap', when: 'round-start', uses: 2, to: 'enemies', damage: 3, also: { damage: 1 } };
  const result = await resultFor(withIt(it, { 'van.count': 2, 'car.hp': 90 }), 10);
  expect(blockOf(result, 'What abilities did').table.rows).toEqual([
    ['Zap', 'Van (each of 2)', 'deals 6.00 HP a fight; costs its own side 2.00 HP a fight', '2.00'],
  ]);
});

test('what was played gives each rule beside its description', async () => {
  const result = await resultFor(withIt({ name: 'Sights', description: 'Aims true.', add: { attack: 1 }, uses: 2 }), 5);
  expect(blockOf(result, 'Abilities').table.rows).toEqual([
    ['Sights (it)', 'Aims true.', 'add: { attack: 1 }, uses: 2'],
  ]);
  expect(blockOf(result, 'Limits and setting').text).not.toContain('Sights');
});

test('a scenario with no abilities says nothing of them', async () => {
  const result = await resultFor(duel(shooting), 5);
  expect(result).not.toHaveProperty('abilities');
  expect(runPage(rulesetOf(result.scenario), result).sections.map(({ title }) => title)).not.toContain('Abilities');
});

describe('one that never applied', () => {
  const repair = { when: 'action', heal: 3 };
  const bonus = { add: { attack: 1 } };
  const first = { first: { name: 'First', roll: { attack: '3d6' } } };
  test.each([
    ['nobody', 'nobody has it', bonus, { 'van.with': [] }],
    ['nobody', '"forbid" keeps it from all who would have it', bonus, { 'red.forbid.abilities': ['it'] }],
    ['no-uses', 'it has no uses', { ...bonus, uses: 0 }],
    ['condition', 'its condition, "natural > 12", never held', { ...bonus, if: 'natural > 12' }],
    ['moment', 'its moment, rammed, never came while it was held', { when: 'rammed', heal: 1 }],
    ['moment', 'ram-damage was never worked out while it was held', { add: { 'ram-damage': 1 } }],
    [
      'moment',
      'First, listed before it, replaced the roll first',
      { roll: { attack: '1d6' } },
      { 'van.with': ['first', 'it'] },
      first,
    ],
    ['chance', /^its chance, 0, never came up in \d+ tries$/, { ...bonus, chance: 0 }],
    ['not-chosen', /^no policy chose it, though it was open \d+ times$/, repair],
    ['not-chosen', 'its side is forbidden to choose it', repair, { 'red.forbid.actions': ['it'] }],
    ['condition', 'its condition, "self.hp > 99", did not hold', { ...repair, if: 'self.hp > 99' }],
    ['condition', 'its condition, "self.hp > 99", did not hold', { when: 'boost', heal: 1, if: 'self.hp > 99' }],
    ['condition', 'Bar forbade it', repair, { 'van.with': ['bar', 'it'] }, { bar: { name: 'Bar', forbid: ['it'] } }],
    ['chance', 'never came up', { ...repair, chance: 0, uses: 1 }, { 'red.policy': list('it', 'attack') }],
    ['moment', 'no choice of action came', repair, { 'van.move': -20, 'car.move': 20, 'token-bonus': 0 }],
    [
      'not-given',
      'it was never given as a status',
      bonus,
      { 'van.with': ['giver'] },
      { giver: { when: 'ram', give: 'it' } },
    ],
  ])('%s: %s', async (reason, text, it, set, others) => {
    const { applied, never } = (await play(withIt(it, set, others), 10)).abilities.it;
    expect([applied, never.reason]).toEqual([0, reason]);
    expect(never.text).toMatch(text);
  });

  test('is explained on the page, for each unit whose reason differs', async () => {
    const it = { name: 'Spikes', when: 'ram', heal: 1 };
    const set = { 'house-rules': ['it'], 'blue.policy': list('ram', 'close') };
    const result = await resultFor(withIt(it, set, { spare: { name: 'Spare', ...bonus } }), 10);
    expect(blockOf(result, 'Abilities that never applied').items).toEqual([
      'Spikes, for Van: its moment, ram, never came while it was held.',
      'Nobody has Spare.',
    ]);
  });
});

describe('findings stay true', () => {
  const armoured = {
    'car.reduce': 12,
    'van.reduce': 30,
    'max-rounds': 6,
    'red.forbid.actions': ['ram', 'personal-weapon'],
  };
  const CANNOT = /cannon cannot hurt Car|cannon does no direct damage to Car|Red cannot hurt/;

  test('an ability that has no part in a shot leaves "cannot hurt" standing', async () => {
    const text = await findingsIn(withIt({ add: { manoeuvre: 1 } }, armoured), 20);
    expect(text).toContain("Van's cannon cannot hurt Car");
    expect(text).toContain('Red cannot hurt Car');
  });

  test.each([
    [{ add: { pierce: 5 } }],
    [{ add: { pierce: 5 }, if: 'self.hp < 5' }],
    [{ add: { 'attack-damage': 9 }, if: 'round > 50' }],
    [{ add: { 'attack-damage': 9 }, chance: '1/1000' }],
    [{ when: 'miss', to: 'target', damage: 1 }],
    [{ when: 'hit', to: 'target', give: 'soft' }],
  ])('"cannot hurt" is not said beside %j', async (it) => {
    expect(await findingsIn(withIt(it, armoured, { soft: { multiply: { reduce: 0 } } }), 20)).not.toMatch(CANNOT);
  });

  test.each([
    [{ when: 'round-end', to: 'enemies', damage: 1, if: 'round > 50' }],
    [{ when: 'action', to: 'target', damage: 1 }],
    [{ when: 'action', to: 'target', damage: 1, if: 'round > 50' }],
    [{ when: 'boost', to: 'target', give: 'soft' }],
  ])('a side is not called unable to hurt beside %j', async (it) => {
    const text = await findingsIn(withIt(it, armoured, { soft: { multiply: { reduce: 0 } } }), 20);
    expect(text).toContain('timed out');
    expect(text).not.toContain('Red cannot hurt');
  });

  const twoShots = { 'van.weapons.cannon.ammo': 2 };
  test('an ability that has no part in a shot leaves its ceiling standing', async () => {
    const text = await findingsIn(withIt({ add: { manoeuvre: 2 } }, twoShots), 20);
    expect(text).toContain("cannon shots can deal at most 24 of Car's 30 HP");
  });

  test.each([
    [{ when: 'action', reload: 1 }],
    [{ add: { 'attack-damage': 2 } }],
    [{ add: { 'attack-damage': 9 }, if: 'self.hp < 10' }],
    [{ add: { 'attack-damage': 1 }, per: 'round' }],
    [{ when: 'hit', to: 'target', give: 'burning' }],
  ])('no ceiling is given beside %j', async (it) => {
    const burning = { when: 'round-end', damage: 3 };
    expect(await findingsIn(withIt(it, twoShots, { burning }), 20)).not.toMatch(/cannon shots/);
  });

  test("a ram's mean counts a steady ability, and is not given for one that is spent", async () => {
    const ramming = { 'red.policy': list('ram', 'close') };
    const it = { add: { 'ram-damage': 2 } };
    expect(await findingsIn(withIt(it, ramming), 20)).toContain('it deals 12.5 damage on average and takes 3.5');
    expect(await findingsIn(withIt({ ...it, uses: 1 }, ramming), 20)).not.toContain('damage on average');
  });

  test('in a ruleset file too', async () => {
    const set = { 'cutter.gun': '0', 'blue.policy': list('shoot') };
    const barbs = { abilities: { barbs: { when: 'hit', to: 'target', damage: 2 } }, 'house-rules': ['barbs'] };
    const { findings, abilities } = await redlineResult({ ...set, ...barbs });
    expect(abilities.barbs.units.cutter.dealt).toBeGreaterThan(0);
    expect(findings.join()).not.toMatch(/Blue cannot hurt/);
  });

  test('what an ability takes off a blow is not counted as overkill', async () => {
    const result = await resultFor(withIt({ add: { 'damage-taken': -2 } }, { 'van.hp': 900 }), 20);
    const { table } = blockOf(result, 'Damage dealt per fight, by source');
    const row = table.rows.find(([source]) => source.startsWith('Car'));
    const { hits, changed } = result.details.damage.find(({ unit }) => unit === 'car');
    expect(changed).toBe(-2 * hits);
    expect(row[table.columns.indexOf('Overkill')]).toBe('0.00');
  });

  test('the wreck table counts the row that an ability leads to', async () => {
    const { details, units } = await play(withIt({ add: { wreck: 5 } }), 20);
    expect(details.wrecks.van.rows).toEqual([0, 0, 0, 0, 0, units.van.fates.wrecked]);
  });
});

test('a plugin sees who has what, and the uses left', () => {
  const abilities = {
    mark: { name: 'Mark', when: 'action', to: 'target', give: 'marked', uses: 2 },
    marked: {},
    sharp: { add: { pierce: 1 } },
  };
  const stage = staged({ abilities, 'van.with': ['mark'], 'van.weapons.cannon.traits': ['sharp'] });
  expect(stage.see('car').abilities).toEqual([]);
  stage.wins('van').take('mark car');
  expect(stage.see('van').abilities).toEqual([
    { id: 'mark', name: 'Mark', usesLeft: 1, onlyWith: null },
    { id: 'sharp', name: 'sharp', usesLeft: Infinity, onlyWith: ['cannon'] },
  ]);
  expect(stage.see('car').abilities).toMatchObject([{ id: 'marked' }]);
  expect(stage.lines.slice(-3)).toEqual([
    'Van uses Mark on Car.',
    'Mark (Van) takes effect, with 1 use left.',
    'Car has marked from the next round on.',
  ]);
});
