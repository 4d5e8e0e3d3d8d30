// Which stats a study steps, and where.

import { expect, test } from 'vitest';
import { groupsOf } from '../../src/engine/roster.js';
import { counted, Names } from '../../src/report/studies/names.js';
import { sensibleAxes } from '../../src/studies/candidates.js';
import { setTo, statsIn, stepsFrom } from '../../src/studies/steps.js';
import { variantOf } from '../../src/studies/variants.js';
import { scenarioFrom } from '../helpers/files.js';
import { setupOf } from '../helpers/play.js';

const base = setupOf(
  scenarioFrom({
    ruleset: 'lara',
    variables: { nerve: 3, edge: 0.5 },
    weapons: { mg: { name: 'Machine gun', damage: '2d6', cost: 5 } },
    abilities: {
      spikes: { name: 'Spikes', add: { 'ram-damage': '1d6', def: -1, manoeuvre: '-1d4' }, cost: 10 },
      lucky: { multiply: { 'attack-damage': 2 }, chance: '1/4', uses: 2, if: 'round > nerve * edge' },
    },
    vehicles: {
      car: { name: 'Car', def: 7, hp: 20, physical: 2, weapons: ['mg'], mods: ['spikes', 'lucky'], cost: 9 },
    },
    characters: { ann: { name: 'Ann', hp: 9, def: 7 }, bob: { hp: 9, def: 7 } },
    sides: {
      red: {
        units: {
          one: { vehicle: 'car', crew: ['ann'] },
          two: { vehicle: 'car', crew: ['ann'], stats: { hp: 30, crew: { driver: { hp: 5 } } } },
          spare: { vehicle: 'car', crew: ['ann'], count: 0, stats: { def: 9 } },
        },
      },
      blue: { units: { foe: { vehicle: 'car', crew: ['ann', 'bob'] } } },
    },
  }),
);
const stats = statsIn(base, 'red');
const statAt = (path) => stats.find((stat) => stat.path.join('.') === path);
const [ONE, TWO] = ['one', 'two'].map((unit) => `sides.red.units.${unit}.stats`);

test.each([
  ['vehicles.car.def', [`${ONE}.def`, `${TWO}.def`]],
  ['vehicles.car.hp', [`${ONE}.hp`]],
  [`${TWO}.hp`, [`${TWO}.hp`]],
  ['characters.ann.hp', [`${ONE}.crew.ann.hp`]],
  ['characters.bob.hp', ['characters.bob.hp']],
  ['weapons.mg.damage', [`${ONE}.weapons.mg.damage`, `${TWO}.weapons.mg.damage`]],
])('%s is stepped at %j', (path, paths) => expect(statAt(path).paths).toEqual(paths));

test.each([
  ['abilities.spikes.add.ram-damage', ['2d6', '1d6+1', '1d6-1']],
  ['abilities.spikes.add.def', [0, -2]],
  ['abilities.spikes.add.manoeuvre', ['-2d4', '1-1d4', '-1-1d4']],
  ['abilities.lucky.multiply.attack-damage', [2.5, 1.5]],
  ['abilities.lucky.chance', ['35%', '15%']],
  ['abilities.lucky.uses', [3, 1]],
  ['variables.nerve', [4, 2]],
  ['variables.edge', [0.6, 0.4]],
])('the steps of %s are %j', (path, steps) => expect(stepsFrom(statAt(path), base)).toEqual(steps));

test('points and a unit that is left out have no steps', () => {
  expect(stats.filter(({ path }) => path.includes('cost') || path.join().includes('spare,stats'))).toEqual([]);
});

test('no step of a shared stat reaches the other side', () => {
  const blue = ({ scenario }) => groupsOf(scenario).at(-1);
  const steps = stats
    .filter(({ shared }) => shared)
    .flatMap((stat) => stepsFrom(stat, base).map((value) => setTo(stat.paths, value)));
  expect(steps.length).toBeGreaterThan(30);
  for (const set of steps) expect(blue(variantOf(base, set).setup)).toEqual(blue(base));
});

test("balance may move abilities, variables and a unit's own stats, but no character", () => {
  const axes = Object.fromEntries(sensibleAxes(base, 'red').map(({ path, ...axis }) => [path, axis]));
  expect(axes).toMatchObject({
    [`${ONE}.def`]: { also: [`${TWO}.def`] },
    [`${TWO}.hp`]: { values: expect.arrayContaining([8, 60]) },
    'abilities.spikes.add.ram-damage': { values: expect.arrayContaining(['1d6-4', '1d6+5']) },
    'abilities.lucky.uses': { values: expect.arrayContaining([0, 7]) },
    'variables.nerve': { values: expect.arrayContaining([1, 8]) },
  });
  expect(Object.keys(axes).filter((path) => /characters|crew/.test(path))).toEqual([]);
});

test.each([
  [{ [`${ONE}.def`]: 8, [`${TWO}.def`]: 8 }, "raise Car (one) and Car (two)'s DEF from 7 to 8"],
  [{ [`${ONE}.crew.ann.def`]: 6 }, "lower Car (one)'s Ann's DEF from 7 to 6"],
  [{ 'weapons.mg.damage': '3d6' }, "change Machine gun's Damage from 2d6 to 3d6"],
  [{ 'abilities.spikes.add.ram-damage': '2d6' }, "change Spikes' bonus to ram damage from 1d6 to 2d6"],
  [{ 'variables.nerve': 2 }, 'lower the variable "nerve" from 3 to 2'],
])('%j is told as "%s"', (set, text) => expect(new Names(base).order(set)).toBe(text));

test('only a plain noun is made plural', () => {
  const names = ['War Rig', 'Nux Buggy', 'Bus', 'Gunman', 'APC', 'Wagon of Doom'];
  expect(names.map((name) => counted(2, name)).join(', ')).toBe(
    'two War Rigs, two Nux Buggies, 2 × Bus, 2 × Gunman, 2 × APC, 2 × Wagon of Doom',
  );
});
