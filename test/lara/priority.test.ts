import { describe, expect, test } from 'vitest';
import { changed } from '../helpers/files.js';
import { duel, LaraStage, staged, withBike } from '../helpers/lara.js';
import { play } from '../helpers/play.js';

/** What red's list chooses once `setUp` has played up to a decision of the van's. */
function choice(priority, set = {}, setUp = (stage) => stage.wins('van')) {
  return setUp(staged({ ...set, 'red.policy': { priority } })).choice;
}
const close = (stage) => stage.closes('van', 'car');

test('takes the first entry that is legal', () => {
  expect(choice(['escape', 'ram', 'disengage', 'attack'])).toBe('disengage');
  expect(choice(['escape', 'ram', 'disengage'], {}, close)).toBe('ram car');
});

test('closes, or passes at a boost, when no entry applies', () => {
  expect(choice(['ram'], withBike)).toBe('close car');
  expect(choice(['attack'], { 'van.mods.nitrobooster': true }, (stage) => stage.round())).toBe('pass');
  expect(choice([], { 'red.forbid.actions': ['close', 'attack'] })).toBe('disengage');
});

describe('weapon', () => {
  const guns = { 'van.weapons': { a: { damage: '6' }, b: { damage: '2d6', ammo: 1 }, c: { damage: '7' } } };

  test('is by default the highest mean damage with ammo, the first listed among equals', () => {
    expect(choice(['attack'], guns)).toBe('attack car b');
    expect(choice(['attack'], guns, (stage) => stage.wins('van').take('attack car b', 2).wins('van'))).toBe(
      'attack car c',
    );
  });

  test('is mounted before personal among equals', () => {
    expect(choice(['attack'], { 'hand-weapons-hit-vehicles': true })).toBe('attack car cannon');
    expect(choice(['personal-weapon'], { 'mounted-weapons-hit-crew': true }, close)).toBe(
      'personal-weapon car cannon bob',
    );
  });

  test('can be named, and the entry is skipped once it is empty or if it is forbidden', () => {
    const list = [
      { do: 'attack', weapon: 'b' },
      { do: 'attack', weapon: 'a' },
    ];
    expect(choice(list, guns, (stage) => stage.wins('van').take('attack car b', 2).wins('van'))).toBe('attack car a');
    expect(choice(list, { ...guns, 'red.forbid.weapons': ['b'] })).toBe('attack car a');
  });
});

describe('target', () => {
  const wreck = (id) => (stage) => stage.wins('van').take(`attack ${id}`, 8, 2, 6).wins('van');
  const frail = { ...withBike, 'car.hp': 2, 'car.count': 2 };

  test('is by default the first-listed running enemy', () => {
    expect(choice(['attack'], frail)).toBe('attack car cannon');
    expect(choice(['attack'], frail, wreck('car'))).toBe('attack car.2 cannon');
  });

  test("can be named, meaning the unit's first legal copy", () => {
    expect(choice([{ do: 'attack', target: 'bike' }], frail)).toBe('attack bike cannon');
    expect(choice([{ do: 'close', target: 'car' }], frail, wreck('car'))).toBe('close car.2');
    expect(choice([{ do: 'ram', target: 'car' }], frail, (stage) => stage.closes('van', 'car.2'))).toBe('ram car.2');
  });

  test('skips the entry when that unit is gone or out of reach', () => {
    expect(choice([{ do: 'attack', target: 'bike' }, 'disengage'], frail, wreck('bike'))).toBe('disengage');
    expect(choice([{ do: 'ram', target: 'bike' }, 'disengage'], frail, close)).toBe('disengage');
  });
});

describe('a target by word', () => {
  const three = { ...withBike, 'car.count': 2 };
  const hit = (id) => (stage) => stage.wins('van').take(`attack ${id}`, 8, 5).wins('van');
  const attack = (target, more) => [{ do: 'attack', target, ...more }, 'disengage'];

  test('is whoever has least or most HP left, and the first listed among equals', () => {
    expect(choice(attack('weakest'), three)).toBe('attack car cannon');
    expect(choice(attack('strongest'), three)).toBe('attack car cannon');
    expect(choice(attack('weakest'), three, hit('car.2'))).toBe('attack car.2 cannon');
    expect(choice(attack('Strongest'), three, hit('car'))).toBe('attack car.2 cannon');
  });

  test('goes by HP, not by the share that is left', () => {
    const small = { ...withBike, 'bike.stats.hp': 20 };
    expect(choice(attack('weakest'), small, hit('car'))).toBe('attack bike cannon');
  });

  test('is among the legal targets alone', () => {
    const closeToCar = (stage) => hit('bike')(stage).take('close car').wins('van');
    expect(choice([{ do: 'ram', target: 'weakest' }], withBike, closeToCar)).toBe('ram car');
    const crews = { ...withBike, 'bike.stats.hp': 50, 'mounted-weapons-hit-crew': true };
    const list = [{ do: 'personal-weapon', target: 'strongest', victim: 'ben', weapon: 'pistol' }];
    expect(choice(list, crews, close)).toBe('personal-weapon car pistol ben');
  });

  test('has the condition tested on it alone', () => {
    expect(choice(attack('weakest', { if: 'target.hp == 100%' }), three, hit('bike'))).toBe('disengage');
    expect(choice(attack('weakest', { if: 'target.hp == 25' }), three, hit('bike'))).toBe('attack bike cannon');
  });

  test('gives way to a unit with that id', () => {
    const named = { 'blue.units.weakest': { vehicle: 'car', crew: ['ben'] } };
    expect(choice(attack('weakest'), named, hit('car'))).toBe('attack weakest cannon');
  });

  test('by lot is each enemy as often as the next, however many weapons there are', async () => {
    const sure = { 'van.move': 50, 'van.combat': 50, 'van.weapons': { a: { damage: '1' }, b: { damage: '1' } } };
    const scenario = duel({ ...three, ...sure, 'max-rounds': 9, 'red.policy': { priority: attack('random') } });
    const { units } = await play(scenario, 1000);
    expect(units.car.hp.mean).toBeCloseTo(27, 0);
    expect(units.bike.hp.mean).toBeCloseTo(27, 0);
    expect(Object.keys(units.bike.hp.histogram).length).toBeGreaterThan(5);
  });
});

describe('victim', () => {
  const down = (id) => (stage) => close(close(stage).take(`personal-weapon car pistol ${id}`, 7, 10));

  test('is by default whoever is driving', () => {
    expect(choice(['personal-weapon'], {}, close)).toBe('personal-weapon car pistol bob');
    expect(choice(['personal-weapon'], {}, down('bob'))).toBe('personal-weapon car pistol ben');
  });

  test('can be named, and the entry is skipped once they are down', () => {
    const list = [{ do: 'personal-weapon', victim: 'ben' }, 'disengage'];
    expect(choice(list, {}, close)).toBe('personal-weapon car pistol ben');
    expect(choice(list, {}, down('ben'))).toBe('disengage');
  });

  test('can be the second of one stat block', () => {
    expect(choice([{ do: 'personal-weapon', victim: 'bob-2' }], { 'car.crew': ['bob', 'bob'] }, close)).toBe(
      'personal-weapon car pistol bob-2',
    );
  });
});

describe('if', () => {
  const hurtBike = (stage) => stage.wins('van').take('attack bike', 8, 12).wins('van');

  test('is tested on the chosen target alone, and then the next entry is tried', () => {
    const entry = { do: 'attack', if: 'target.hp < target.maxHp' };
    expect(choice([entry, 'disengage'], withBike, hurtBike)).toBe('disengage');
    expect(choice([{ ...entry, target: 'bike' }, 'disengage'], withBike, hurtBike)).toBe('attack bike cannon');
  });

  test('means by target the first running enemy, for an action without one', () => {
    expect(choice([{ do: 'disengage', if: 'target.hp == 30' }], withBike, hurtBike)).toBe('disengage');
  });

  test('sees the round, from 1, and tokens at a boost', () => {
    expect(choice([{ do: 'disengage', if: 'round == 1' }])).toBe('disengage');
    const [list, nitro] = [[{ do: 'boost-close', if: 'self.tokens >= 1' }], { 'van.mods.nitrobooster': true }];
    expect(choice(list, nitro, (stage) => stage.round())).toBe('pass');
    expect(choice(list, nitro, (stage) => stage.round().take('pass').wins('car').take('disengage').round())).toBe(
      'boost-close car',
    );
  });

  test("takes a share of that vehicle's own maximum", () => {
    const big = { 'car.hp': 60 };
    const hurt = (stage) => stage.wins('van').take('attack', 8, 12).wins('van');
    const when = (text) => choice([{ do: 'disengage', if: text }, 'attack'], big, hurt) === 'disengage';
    expect(['target.hp < 80%', 'target.hp <= 80%', 'self.hp == 100%'].map(when)).toEqual([false, true, true]);
  });

  test('reads variables, which --set reaches by their full or short path', () => {
    const list = [{ do: 'disengage', if: 'self.hp <= last_nerve' }, 'attack'];
    const scenario = duel({ variables: { 'last-nerve': 10 }, 'red.policy': { priority: list } });
    const chosen = (set) => new LaraStage(changed(scenario, set)).wins('van').choice;
    expect([{}, { 'variables.last-nerve': 30 }, { 'last-nerve': 29.5 }].map(chosen)).toEqual([
      'attack car cannon',
      'disengage',
      'attack car cannon',
    ]);
    expect(() => duel({ variables: { round: 3 } })).toThrow(`"round" cannot be a variable's name`);
    expect(() => duel({ 'red.policy': { priority: list } })).toThrow('unknown name "last_nerve"');
  });

  test('follows the round and HP in whole fights', async () => {
    const list = [{ do: 'escape' }, { do: 'disengage', if: 'round >= 4' }, 'close'];
    const late = await play(duel({ 'van.move': 50, 'red.policy': { priority: list } }), 50);
    expect(late.rounds.histogram).toEqual({ 5: 50 });
    const merciful = [{ do: 'attack', if: 'target.hp > 12' }, 'escape', 'disengage'];
    const { units } = await play(duel({ 'van.move': 500, 'red.policy': { priority: merciful } }), 200);
    expect(Object.keys(units.car.hp.histogram).filter((hp) => !(hp >= 1 && hp <= 12))).toEqual([]);
  });
});
