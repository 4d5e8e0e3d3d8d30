import { expect, test } from 'vitest';
import { errorsOf, loaded, withoutFolder } from '../helpers/scenario.js';

const scenario = (include, rest = '') => `ruleset: lara
include: ${include}
sides:
  red: { units: { a: { vehicle: car, crew: ann } } }
  blue: { units: { b: { vehicle: car, crew: ann } } }
${rest}`;
const car = (hp, id = 'car') => `vehicles:\n  ${id}: { def: 8, hp: ${hp}, physical: 3 }\n`;
const ANN = 'characters:\n  ann: { hp: 10, def: 7 }\n';
const hpOf = (files) => Object.values(loaded(files).scenario.vehicles).map(({ hp }) => hp);

test('each path starts from the file that gives it, with either slash', () => {
  const files = {
    's.yaml': scenario('garage\\cars.yaml'),
    'garage/cars.yaml': `include: [../people/ann.yaml]\n${car(20)}`,
    'people/ann.yaml': ANN,
  };
  expect(hpOf(files)).toEqual([20]);
  expect(loaded(files).files.map(withoutFolder)).toEqual(Object.keys(files));
});

test("the file's own definition replaces an included one whole, however its id is spelt", () => {
  const garage = `${car('20, reduce: 5')}${ANN}`;
  const { vehicles } = loaded({ 's.yaml': scenario('a.yaml', car(33, 'Car')), 'a.yaml': garage }).scenario;
  expect(Object.values(vehicles)).toMatchObject([{ hp: 33, reduce: 0 }]);
});

test('two includes may agree about an id, or share a third file', () => {
  expect(hpOf({ 's.yaml': scenario('[a.yaml, b.yaml]', ANN), 'a.yaml': car(20), 'b.yaml': car('"+20"') })).toEqual([
    20,
  ]);
  const both = 'include: c.yaml';
  expect(
    hpOf({ 's.yaml': scenario('[a.yaml, b.yaml]', ANN), 'a.yaml': both, 'b.yaml': both, 'c.yaml': car(20) }),
  ).toEqual([20]);
});

test('two includes that differ are an error, unless the file settles it', () => {
  const garages = { 'a.yaml': car(20), 'b.yaml': car(21) };
  expect(errorsOf({ 's.yaml': scenario('[a.yaml, b.yaml]', ANN), ...garages })).toEqual([
    expect.stringMatching(/^s\.yaml:2:19: a\.yaml and b\.yaml define "car" differently/),
  ]);
  expect(hpOf({ 's.yaml': scenario('[a.yaml, b.yaml]', ANN + car(22)), ...garages })).toEqual([22]);
});

test('another scenario lends its stat blocks and nothing else', () => {
  const other = scenario('[]', `${car(20)}${ANN}seed: 9\nrulings: { ties: nobody }`).replace('red', 'green');
  const ours = loaded({ 's.yaml': scenario('other.yaml'), 'other.yaml': other }).scenario;
  expect([Object.keys(ours.sides), ours.seed, ours.rulings.ties]).toEqual([['red', 'blue'], 1, 'reroll']);
});

test.each([
  ['a cycle', { 'a.yaml': 'include: s.yaml' }, /^a\.yaml:1:10: .*cycle: s\.yaml → a\.yaml → s\.yaml/],
  ['a missing file', {}, /^s\.yaml:2:10: cannot read a\.yaml: no such file/],
  ['another ruleset', { 'a.yaml': 'ruleset: chess' }, /^s\.yaml:2:10: a\.yaml is for the ruleset "chess"/],
  ['a wrong stat', { 'a.yaml': car('x', 'van') }, /^a\.yaml:2:22: vehicles\.van\.hp: expected a number/],
  ['a mistyped key', { 'a.yaml': 'vehicle: {}' }, /^a\.yaml:1:1: unknown key "vehicle"\. Did you mean "vehicles"/],
  ['a tab', { 'a.yaml': 'vehicles:\n\tvan: {}' }, /^a\.yaml:2:1: .*tab/],
])('%s is reported where it is', (_, files, error) => {
  expect(errorsOf({ 's.yaml': scenario('a.yaml', car(20) + ANN), ...files })).toEqual([expect.stringMatching(error)]);
});
