// What must hold for any scenario, tried on generated ones.

import fc from 'fast-check';
import { sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { runPage } from '../../src/report/run.js';
import { rulesets } from '../../src/rulesets/index.js';
import { parseValue, valueText } from '../../src/scenario/source.js';
import { runScenario } from '../../src/studies/run.js';
import { scenarioFrom } from '../helpers/files.js';
import { quickRunner, setupOf } from '../helpers/play.js';
import { CLEAN, loaded, withoutFolder } from '../helpers/scenario.js';

const range = (min, max) => fc.integer({ min, max });
const weapons = (...ids) =>
  fc.dictionary(
    fc.constantFrom(...ids),
    fc.record(
      { damage: fc.constantFrom('0', '4', 'd6-3', '2d6', '4d6kh3+1'), ammo: range(0, 3), stun: fc.boolean() },
      { requiredKeys: ['damage'] },
    ),
    { maxKeys: 2 },
  );
const vehicle = fc.record({
  def: range(0, 14),
  hp: range(1, 30),
  physical: range(0, 5),
  combat: range(-2, 3),
  move: range(-3, 3),
  reduce: range(0, 8),
  protect: range(-1, 4),
  weapons: weapons('gun', 'constructor'),
  'personal-weapons': weapons('bow', 'dart'),
  mods: fc.record({ nitrobooster: fc.boolean() }),
});
const character = fc.record({
  hp: range(1, 15),
  def: range(0, 10),
  skills: fc.record({ drive: range(0, 2), 'ace-driver': fc.boolean(), sharpeyes: fc.boolean() }),
});
const unit = fc.record({
  vehicle: fc.constantFrom('van', 'car'),
  crew: fc.array(fc.constantFrom('ann', 'bob'), { minLength: 1, maxLength: 3 }),
  count: range(1, 3),
});
const side = fc.record({
  goal: fc.constantFrom('defeat', 'defeat', 'escape'),
  policy: fc.oneof(
    fc.constantFrom('random', ...Object.keys(rulesets.lara.policies)),
    fc.record({ priority: fc.shuffledSubarray(Object.keys(rulesets.lara.actions)) }),
  ),
  forbid: fc.record({ actions: fc.subarray(['attack', 'close', 'ram', 'escape', 'boost-close'], { maxLength: 2 }) }),
  units: fc.array(unit, { minLength: 1, maxLength: 2 }),
});
const named = (prefix, items) => Object.fromEntries(items.map((item, place) => [`${prefix}${place}`, item]));
const scenarios = fc.record({
  ruleset: fc.constant('lara'),
  trials: fc.constantFrom(1, 30),
  seed: fc.nat(),
  'max-rounds': range(1, 40),
  vehicles: fc.record({ van: vehicle, car: vehicle }),
  characters: fc.record({ ann: character, bob: character }),
  sides: fc.array(side, { minLength: 2, maxLength: 4 }).map((all) =>
    named(
      'side',
      all.map((each, place) => ({ ...each, units: named(`unit${place}x`, each.units) })),
    ),
  ),
  rulings: fc.record(
    Object.fromEntries(
      Object.entries(rulesets.lara.rulings).map(([id, { readings }]) => [
        id,
        fc.constantFrom(...readings.map(([value]) => value)),
      ]),
    ),
  ),
});

test('every fight, vehicle and point of HP is accounted for, and the page has no holes', async () => {
  const property = fc.asyncProperty(scenarios, async (data) => {
    const result = await runScenario(quickRunner(), setupOf(scenarioFrom(data)));
    const { trials, sides, units, rounds, details } = result;
    const total = (counts) => sum(Object.values(counts));
    const lost = ({ max, histogram }) => sum(Object.entries(histogram).map(([hp, count]) => (max - hp) * count));
    const dealt = (...sources) =>
      sum(details.damage.filter(({ source }) => sources.includes(source)).map((each) => each.dealt));

    expect(sum(Object.values(sides).map(({ wins }) => wins)) + result.draws + result.timeouts).toBe(trials);
    expect(total(rounds.histogram)).toBe(trials);
    for (const { wins, endings } of Object.values(sides)) expect(total(endings)).toBe(wins);
    const all = Object.values(units);
    for (const { count, fates, hp, crew } of all) {
      for (const counts of [fates, hp.histogram, ...Object.values(crew).map((each) => each.hp.histogram)])
        expect(total(counts)).toBe(trials * count);
      expect(hp.histogram[0] ?? 0).toBe(fates.wrecked);
    }
    expect(sum(all.map(({ hp }) => lost(hp)))).toBe(dealt('attack', 'ram', 'recoil'));
    expect(sum(all.flatMap(({ crew }) => Object.values(crew).map(({ hp }) => lost(hp))))).toBe(
      dealt('personal-weapon', 'blast'),
    );
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    expect(JSON.stringify(runPage(result))).not.toMatch(/undefined|NaN|Infinity|\[object|native code/);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a damaged file is read or refused with a place, and never crashes', () => {
  const debris = fc.constantFrom(
    '',
    ' ',
    '\n',
    '\t',
    ':',
    ': ',
    '- ',
    '? ',
    ',',
    '[',
    ']',
    '{',
    '}',
    '[]',
    '{}',
    '"',
    '#',
    '~',
    '&a ',
    '*a',
    '<<: ',
    '!',
    '.',
    '0',
    '-1',
    '|',
    '__proto__',
  );
  const slips = fc.array(fc.tuple(fc.noBias(fc.nat(CLEAN.length)), fc.nat(8), debris), { minLength: 1, maxLength: 3 });
  const property = fc.property(slips, (all) => {
    const text = all.reduce((before, [at, cut, put]) => before.slice(0, at) + put + before.slice(at + cut), CLEAN);
    try {
      loaded(text);
    } catch (error) {
      expect(error, text).toBeInstanceOf(InputError);
      expect(withoutFolder(error.message), text).toMatch(/^s\.yaml:\d+:\d+: /);
      expect(error.message, text).not.toMatch(/undefined|\[object|Invalid input/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('any value for any key is taken or refused, and never crashes', () => {
  const paths = [
    'name',
    'vehicles',
    'war-rig',
    'war-rig.weapons',
    'damage',
    'max.skills',
    'sides',
    'runaways',
    'runaways.policy',
    'priority',
    'runaways.forbid',
    'runaways.units',
    'rig.crew',
    'rig.count',
    'rulings',
    'ties',
    'seed',
  ];
  const property = fc.property(fc.constantFrom(...paths), fc.jsonValue({ maxDepth: 3 }), (path, value) => {
    try {
      loaded(CLEAN, { [path]: value });
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 800 });
});

test('text written into a command for reproducing a run is read back the same', () => {
  const property = fc.property(fc.string({ minLength: 1 }), (text) => {
    expect(parseValue(valueText(text))).toBe(text);
    expect(parseValue(valueText({ priority: [text] }))).toEqual({ priority: [text] });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
