// What the built-in policies owe to every game: fairness, a sense of who matters, and the use of abilities.

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { load } from '../../src/scenario/load.js';
import { changed, root } from '../helpers/files.js';
import { fitted } from '../helpers/fitted.js';
import { duel, habitsOf, staged, withBike, withThirdSide } from '../helpers/lara.js';
import { play, totalsOf } from '../helpers/play.js';
import { race } from '../helpers/redline.js';
import { chase } from '../helpers/shadowrun.js';

const fixture = (name, set = {}) => load(join(root, 'test/fixtures', name), set).scenario;
const gunsOnly = { 'van.personal-weapons': {}, 'van.physical': 0 };

describe('the order of the file', () => {
  const third = (unit) => ({ 'sides.green': { units: { bike: { vehicle: 'bike', ...unit } } } });

  test.each([
    ['LARA', () => fixture('three-equal-sides.yaml')],
    ['Shadowrun', () => chase({ ...third({ crew: ['ben'] }), 'ann.reaction': 5, 'ben.reaction': 5 })],
    ['Redline', () => race(third())],
  ])('does not tell three equal sides apart in %s', async (_, scenario) => {
    const rates = Object.values((await play(scenario(), 3000)).sides).map(({ winRate }) => winRate);
    expect(Math.min(...rates)).toBeGreaterThan(0.2);
    expect(Math.max(...rates) - Math.min(...rates)).toBeLessThan(0.05);
  });

  test('does not choose the first target: the threat does, and how soon it can be put out', () => {
    const target = (set) => {
      const bike = { def: 8, hp: 30, physical: 0, weapons: { cannon: { damage: '2d6' } } };
      const all = { ...gunsOnly, ...withBike, 'vehicles.bike': bike, 'units.bike.vehicle': 'bike', 'car.physical': 0 };
      return staged({ ...all, 'car.personal-weapons': {}, ...set }).wins('van').choice;
    };
    expect(target({ 'vehicles.bike.weapons.cannon.damage': '4d6' })).toBe('attack bike cannon');
    expect(target({ 'car.weapons.cannon.damage': '4d6' })).toBe('attack car cannon');
    expect(target({ 'vehicles.bike.hp': 20 })).toBe('attack bike cannon');
    expect(target({ 'units.bike.start.hp': 20 })).toBe('attack bike cannon');
    // It is quickly put out, but would do no harm meanwhile.
    expect(target({ 'vehicles.bike.hp': 15, 'vehicles.bike.weapons': {} })).toBe('attack car cannon');
  });

  test('does not make a later copy any less of a target, once the first is out', async () => {
    const { units } = await play(duel({ ...gunsOnly, 'van.reduce': 99, 'van.protect': 99, 'car.count': 3 }), 20);
    expect([Object.keys(units.van.actions), units.car.fates.wrecked]).toEqual([['attack'], 60]);
  });
});

test.each(['aggressive', 'mcts'])('the lots that %s draws do not depend on the batch', async (policy) => {
  const scenario = duel({ ...withThirdSide, 'bike.crew': ['bob', 'ben'], 'red.policy': policy, 'max-rounds': 4 });
  const quick = policy === 'mcts' ? changed(scenario, { 'red.iterations': 10 }) : scenario;
  const damage = async (from, to) => {
    const { counts } = await totalsOf(quick, from, to);
    return [...counts['units.car.hp']].reduce((sum, count, hp) => sum + count * hp, 0);
  };
  let singly = 0;
  for (let trial = 0; trial < 20; trial++) singly += await damage(trial, trial + 1);
  expect(singly).toBe(await damage(0, 20));
});

test('more Physical does not tempt the coupe into rams that cost it the fight, and it rams once they pay', async () => {
  const scoreWith = async (physical) =>
    (await play(fixture('coupe-and-bus.yaml', { 'coupe.physical': physical }), 6000)).sides.racers.score;
  const low = await scoreWith(3);
  for (const physical of [4, 5]) expect(await scoreWith(physical)).toBeGreaterThan(low - 0.01);
  expect(await scoreWith(6)).toBeGreaterThan(0.77);
});

describe('abilities', () => {
  const first = (van, set) => fitted(van, {}, { 'van.personal-weapons': {}, ...set }).wins('van').choice;
  const uses = async (abilities, set = {}, mods = Object.keys(abilities).slice(0, 1)) => {
    const scenario = duel({
      ...gunsOnly,
      abilities,
      'vehicles.van.mods': mods,
      'blue.policy': { priority: ['attack'] },
      ...set,
    });
    return (await habitsOf(scenario, 'van', 200))[mods[0]] ?? 0;
  };

  test('count in the worth of a ram', () => {
    const spikes = { spikes: { add: { 'ram-damage': 15 } } };
    const set = { 'van.physical': 1 };
    expect([first({}, set), first(spikes, set)]).toEqual(['attack car cannon', 'close car']);
  });

  test('count in the worth of a shot', () => {
    const set = {
      'van.weapons.dart': { damage: '1d6' },
      'van.physical': 0,
      abilities: { acid: { when: 'hit', to: 'target', damage: 9 } },
    };
    expect([first({}, set), first({}, { ...set, 'van.weapons.dart': { damage: '1d6', traits: ['acid'] } })]).toEqual([
      'attack car cannon',
      'attack car dart',
    ]);
  });

  test('a repair is made when it buys more time than it takes, and none of it is wasted', () => {
    const choice = (heal, hp) =>
      first({ repair: { when: 'action', heal, uses: 1 } }, { ...gunsOnly, 'units.van.start.hp': hp });
    expect([choice(12, 10), choice(12, 28), choice(1, 10)]).toEqual([
      'repair',
      'attack car cannon',
      'attack car cannon',
    ]);
  });

  test('a boost that gives a status is taken if that helps, and left if it harms', async () => {
    const boost = (attack) => ({ focus: { when: 'boost', give: 'focused', rounds: 1 }, focused: { add: { attack } } });
    expect(await uses(boost(3))).toBeGreaterThan(0.3);
    expect(await uses(boost(-3))).toBe(0);
  });

  test('an action that gives a status is taken if that is worth the action, and not again while it lasts', async () => {
    const overdrive = (more) => ({
      overdrive: { when: 'action', give: 'hot', rounds: 30 },
      hot: { add: { 'attack-damage': more } },
    });
    const share = await uses(overdrive(20));
    expect(share).toBeGreaterThan(0.15);
    expect(share).toBeLessThan(0.4);
    expect(await uses(overdrive(1), { 'car.hp': 10, 'van.hp': 10 })).toBe(0);
  });

  test('a weapon is reloaded once it is empty', async () => {
    const set = { 'van.weapons.cannon': { damage: '4d6', ammo: 2 } };
    expect(await uses({ locker: { when: 'action', reload: 2 } }, set)).toBeGreaterThan(0.1);
  });
});
