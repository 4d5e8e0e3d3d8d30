// What must hold for any scenario, tried on generated ones.

import fc from 'fast-check';
import { sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { runPage } from '../../src/report/run.js';
import { parseValue, valueText } from '../../src/scenario/source.js';
import { runScenario } from '../../src/studies/run.js';
import { rulesetOf, scenarioFrom } from '../helpers/files.js';
import { generated } from '../helpers/generated.js';
import { quickRunner, setupOf } from '../helpers/play.js';
import { CLEAN, loaded, withoutFolder } from '../helpers/scenario.js';

const total = (counts) => sum(Object.values(counts));
const lost = ({ max, histogram }) => sum(Object.entries(histogram).map(([hp, count]) => (max - hp) * count));

/** That each ruleset's own tables agree with how the vehicles and crews ended. */
const ACCOUNTS = {
  lara({ units, details }) {
    const all = Object.values(units);
    const dealt = (...sources) =>
      sum(details.damage.filter(({ source }) => sources.includes(source)).map((each) => each.dealt));
    expect(sum(all.map(({ hp }) => lost(hp)))).toBe(dealt('attack', 'ram', 'recoil'));
    expect(sum(all.flatMap(({ crew }) => Object.values(crew).map(({ hp }) => lost(hp))))).toBe(
      dealt('personal-weapon', 'blast'),
    );
  },
  redline({ units }) {
    for (const { hp, lost: byCause, actions } of Object.values(units)) {
      expect(total(byCause)).toBe(lost(hp));
      if (byCause.overheating) expect((actions.shoot ?? 0) + 2 * (actions['floor-it'] ?? 0)).toBeGreaterThan(4);
    }
  },
  shadowrun({ units, details, scenario }) {
    const damages = Object.values(details.units).flatMap(({ collisions, weapons }) => [
      ...Object.values(collisions),
      ...weapons.map(({ damage }) => damage),
    ]);
    expect(sum(Object.values(units).map(({ hp }) => lost(hp)))).toBe(sum(damages.map(({ boxes }) => boxes)));
    for (const [id, { manoeuvres, crashTests, collisions, weapons }] of Object.entries(details.units)) {
      const { actions, fates } = units[id];
      for (const [action, { attempts }] of Object.entries(manoeuvres)) expect(attempts).toBe(actions[action]);
      expect(sum(weapons.map(({ shots }) => shots.attempts))).toBe(actions.attack ?? 0);
      expect(manoeuvres.escape?.successes ?? 0).toBe(fates.escaped);
      expect(manoeuvres.ram?.successes ?? 0).toBe(total(collisions.ram.levels));
      const [failed, out] = [crashTests.attempts - crashTests.successes, fates.wrecked + fates.crashed];
      // One that is only stopped may fight on to the end.
      if (scenario.rulings.crash === 'stopped') expect(failed).toBeGreaterThanOrEqual(out);
      else expect(failed).toBe(out);
    }
  },
};

test.each(Object.keys(generated))(
  'in %s, every fight, vehicle and point of HP is accounted for, and the page has no holes',
  async (ruleset) => {
    const fatesSeen = new Set();
    const { fates: allFates } = rulesetOf(fc.sample(generated[ruleset], { seed: 1, numRuns: 1 })[0]);
    const property = fc.asyncProperty(generated[ruleset], async (data) => {
      const result = await runScenario(quickRunner(), setupOf(scenarioFrom(data)));
      const { trials, sides, units, rounds } = result;

      expect(sum(Object.values(sides).map(({ wins }) => wins)) + result.draws + result.timeouts).toBe(trials);
      expect(total(rounds.histogram)).toBe(trials);
      for (const { wins, endings } of Object.values(sides)) expect(total(endings)).toBe(wins);
      for (const { count, fates, hp, crew } of Object.values(units)) {
        for (const counts of [fates, hp.histogram, ...Object.values(crew).map((each) => each.hp.histogram)])
          expect(total(counts)).toBe(trials * count);
        expect(hp.histogram[0] ?? 0).toBe(fates.wrecked);
        for (const [fate, times] of Object.entries(fates)) if (times > 0) fatesSeen.add(fate);
      }
      ACCOUNTS[ruleset](result);
      expect(JSON.parse(JSON.stringify(result))).toEqual(result);
      expect(JSON.stringify(runPage(rulesetOf(result.scenario), result))).not.toMatch(
        /undefined|NaN|Infinity|\[object|native code/,
      );
    });
    // The built-ins take seconds to learn a crowded Shadowrun fight.
    await fc.assert(property, { seed: 1, numRuns: ruleset === 'lara' ? 200 : 25 });
    // The accounts would also balance if nothing ever happened.
    expect(fatesSeen).toEqual(new Set(allFates));
  },
);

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
