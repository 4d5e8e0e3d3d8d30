import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edited } from '../../src/scenario/check.js';
import { load } from '../../src/scenario/load.js';
import { placeOf } from '../../src/scenario/overrides.js';
import { shapeOf } from '../../src/scenario/shape.js';
import { allWeaponIds } from '../../src/scenario/vocabulary.js';
import { root } from '../helpers/files.js';

/** Every path that release 0.1.0 took for its two scenarios, with the parts that could be dropped in brackets. */
const PATHS = JSON.parse(readFileSync(join(root, 'test/fixtures/old-paths.json'), 'utf8'));

/** The scenario with every newer key, under ids that its older keys and ids have too. */
function crowded({ ruleset, scenario }) {
  const each = (ids, value) => Object.fromEntries(ids.map((id) => [id, value]));
  const [vehicle] = Object.keys(scenario.vehicles);
  const weapon = Object.values(scenario.vehicles).flatMap(({ weapons }) => Object.values(weapons))[0];
  const ids = ['vehicles', 'characters', 'sides'].flatMap((kind) => Object.keys(scenario[kind]));
  const units = Object.entries(scenario.sides).flatMap(([side, { units }]) =>
    Object.keys(units).map((id) => `sides.${side}.units.${id}`),
  );
  const loadouts = units.flatMap((unit) => [
    [`${unit}.policy`, { priority: ['ram'] }],
    [`${unit}.with`, [vehicle]],
    [`${unit}.stats`, { name: 'Changed' }],
  ]);
  return edited(ruleset, scenario, {
    weapons: each(allWeaponIds(scenario), weapon),
    abilities: each(ids, { name: 'Namesake', when: 'round-end', damage: 1 }),
    variables: each([...Object.keys(scenario.rulings).filter((id) => id !== 'close'), 'count', 'seed', 'goal'], 1),
    ...Object.fromEntries(loadouts),
  }).scenario;
}

test.each(Object.keys(PATHS))('every shortened path of the release means what it did in %s', (name) => {
  const setup = load(join(root, 'test/fixtures/release', name));
  const meanings = PATHS[name].flatMap((entry) => {
    const parts = entry.replace(/[()]/g, '').split('.');
    const droppable = entry.includes(')') ? entry.split(')')[0].split('.').length - 1 : 0;
    return parts.slice(0, droppable + 1).map((_, from) => [parts.slice(from).join('.'), parts.join('.')]);
  });
  expect(meanings.length).toBeGreaterThan(200);
  const meantIn = (scenario) =>
    meanings.map(([typed]) => [typed, placeOf(typed, shapeOf(setup.ruleset), scenario).path.join('.')]);
  expect(meantIn(setup.scenario)).toEqual(meanings);
  // Where a file has that shared weapon, this is its whole path, and it has no other.
  expect(meantIn(crowded(setup))).toEqual(
    meanings.map(([typed, full]) => [typed, typed.startsWith('weapons.') ? typed : full]),
  );
});
