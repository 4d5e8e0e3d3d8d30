import fc from 'fast-check';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { check } from '../../src/scenario/check.js';
import { disk } from '../../src/scenario/disk.js';
import { withValue } from '../../src/scenario/mapping.js';
import { readScenario } from '../../src/scenario/read.js';
import { rulesets } from '../../src/scenario/rulesets.js';
import { textWith } from '../../src/scenario/save.js';
import { childOf, formOf, placesIn, shapeOf } from '../../src/scenario/shape.js';
import { inPlay } from '../../src/scenario/used.js';
import { asCosts } from '../../src/workbench/ask/questions.js';
import { Choices } from '../../src/workbench/choices.js';
import { completionsAt } from '../../src/workbench/editor/completion.js';
import { blankOf, copyOf, freeId } from '../../src/workbench/forms/blanks.js';
import { Forms } from '../../src/workbench/forms/forms.js';
import { speltOut } from '../../src/workbench/forms/printed.js';
import { read } from '../../src/workbench/reading.js';
import { scenarioFrom, shipped } from '../helpers/files.js';

function formFor(name) {
  const { ruleset, data } = readScenario(disk, shipped(name));
  return { ruleset, data, choices: new Choices(ruleset, data) };
}

const SIDE = 'sides:\n  smugglers:\n';
test.each([
  ['name: x\nru|\nseed: 1', ['rulings: ', 'ruleset: '], 'name: '],
  ['ruleset: sh|', ['shadowrun']],
  ['Vehicles:\n  car:\n    hp: 3\n    re|\n', ['reduce: '], 'hp: '],
  ['vehicles:\n  car:\n    re|\n', ['reduce: ']],
  ['vehicles:\n  car: { hp: 3, re| }', ['reduce: ']],
  ['vehicles:\n  car: { mods: [ni|] }', ['nitrobooster', 'sealant']],
  [`${SIDE}    policy: ag|`, ['aggressive', 'mcts']],
  [`${SIDE}    units:\n      runner: { vehicle: wa| }`, ['war-rig'], 'max'],
  [`${SIDE}    units:\n      runner: { crew: [max, fu|] }`, ['furiosa'], 'war-rig'],
  [`${SIDE}    policy:\n      priority:\n        - ra|`, ['ram']],
  [
    `${SIDE}    policy:\n      priority:\n        - { do: ram, if: round > 2 and se| }`,
    ['self.hp', 'self.has.sealant'],
  ],
  ['abilities:\n  x:\n    when: ro|', ['round-start']],
  ['expect:\n  wins:\n    co|', ['collectors: ']],
])('the editor completes %j', (text, wanted, unwanted = '') => {
  const { ruleset, choices } = formFor('toll-bridge.yaml');
  const [before, after] = text.split(/\w*\|/);
  const offered = completionsAt(before, after, ruleset, choices).map(({ value, isKey }) =>
    isKey ? `${value}: ` : value,
  );
  expect(offered).toEqual(expect.arrayContaining(wanted));
  expect(offered).not.toContain(unwanted);
});

test.each(['toll-bridge.yaml', 'shadowrun-getaway.yaml', 'redline-chase.yaml', 'road-to-the-coast.yaml'])(
  'whatever the forms add to %s or copy in it is valid',
  (name) => {
    const form = formFor(name);
    const { ruleset, data } = form;
    const [side] = Object.keys(data.sides);
    const [vehicle] = Object.keys(data.vehicles);
    const paths = [
      ['vehicles'],
      ['abilities'],
      ['sides', side, 'units'],
      ...(data.encounters ? [['encounters'], ['encounters', Object.keys(data.encounters)[0], 'sides']] : [['sides']]),
      ...(ruleset.game.character ? [['characters'], ['weapons'], ['vehicles', vehicle, 'weapons']] : []),
    ];
    for (const path of paths) {
      const each = formOf(path.reduce(childOf, shapeOf(ruleset)), {}).additionalProperties;
      const own = [...path, freeId(form, path, '12')];
      const added = withValue(data, own, blankOf(form, own, each));
      const next = { ...form, data: added };
      const copied = withValue(added, [...path, freeId(next, path, own.at(-1))], copyOf(next, own));
      expect(check(structuredClone(copied), ruleset).problems, path.join('.')).toEqual([]);
    }
  },
);

test('a printed stat is spelt out before one of its boxes is changed', () => {
  const { ruleset } = formFor('shadowrun-getaway.yaml');
  const data = { weapons: { gun: { damage: '16D', 'anti-vehicle': true } } };
  expect(speltOut('weapons:\n  gun: { Damage: 16D(AV) }', ['weapons', 'gun'], data, ruleset)).toBe(
    'weapons:\n  gun: { Damage: 16D, anti-vehicle: true }',
  );
});

test("prices become the costs, of a sheet's rows and of a game's own mod too", () => {
  const file = shipped('catalogue/scrapyard.yaml');
  const prices = {
    vehicles: { pickup: { price: 99 } },
    weapons: { flamer: { price: 7 } },
    mods: { plating: { price: 3 }, nitrobooster: { price: 4 } },
  };
  const text = textWith(disk, file, asCosts(prices, readScenario(disk, file).scenario));
  expect(scenarioFrom(text)).toMatchObject({
    vehicles: { pickup: { cost: 99 }, 'tow-truck': { cost: 110 } },
    weapons: { flamer: { cost: 7 } },
    abilities: { plating: { cost: 3, add: { reduce: 2 } }, nitrobooster: { cost: 4 } },
  });
});

test('the forms show a scenario that is wrong at any one key, and say so', () => {
  const { data: whole } = formFor('toll-bridge.yaml');
  const data = { ...inPlay(whole), include: undefined };
  const paths = placesIn(shapeOf(rulesets.lara), data).flatMap(({ path, value }) =>
    value && path[0] !== 'ruleset' ? [path] : [],
  );
  const wrong = fc.constantFrom('x', ['x'], [['x']], { x: 'y' }, [{ x: null }]);
  fc.assert(
    fc.property(fc.constantFrom(...paths), wrong, (path, value) => {
      const work = { main: 's.yaml', files: { 's.yaml': JSON.stringify(withValue(data, path, value)) }, pins: [] };
      const { reading, errors } = read(work, []);
      const choices = new Choices(reading.ruleset, reading.data);
      const html = renderToString(h(Forms, { session: { kit: { games: [] } }, work, reading, choices, errors }));
      expect(html.includes('class="problem"'), errors[0]?.message).toBe(errors.length > 0);
    }),
    { seed: 1, numRuns: 30 },
  );
});
