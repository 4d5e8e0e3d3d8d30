// `add`, `multiply` and `roll` in LARA, and who has an ability.

import { describe, expect, test } from 'vitest';
import { lara } from '../../src/rulesets/lara/index.js';
import { applied, fitted, hpOf, idle, ram, shoot, snipe, trace } from '../helpers/fitted.js';

const add = (value, amount, rest) => ({ add: { [value]: amount }, ...rest });
const times = (value, by, rest) => ({ multiply: { [value]: by }, ...rest });
const roll = (value, dice, rest) => ({ roll: { [value]: dice }, ...rest });
/** What the van, the car and the car's driver have lost. */
const losses = (fight) => [...hpOf(fight).map((hp) => 30 - hp), 10 - fight.crew('car')[0]];
const totals = (fight) => fight.story.events.findLast(({ rolls }) => rolls).rolls.map(({ total }) => total);
const ARMOURED = { 'van.reduce': 2, 'car.reduce': 2 };

describe('each value belongs to one vehicle', () => {
  // Both have Reduce 2. Left alone, a shot takes 3, a personal weapon 5, and a ram 7 with 2 of recoil.
  test.each([
    ['attack', 1, 'van', shoot, [7, 5], [0, 3, 0], [7], [0, 0, 0]],
    ['personal-weapon', 1, 'van', snipe, [6, 5], [0, 0, 5], [6], [0, 0, 0]],
    ['def', 1, 'car', shoot, [8], [0, 0, 0], [], [0, 3, 0]],
    ['protect', 2, 'car', snipe, [8], [0, 0, 0], [], [0, 0, 5]],
    ['attack-damage', 3, 'van', shoot, [], [0, 6, 0], [], [0, 3, 0]],
    ['personal-weapon-damage', 3, 'van', snipe, [], [0, 0, 8], [], [0, 0, 5]],
    ['ram-damage', 3, 'van', ram, [], [2, 10, 0], [], [2, 7, 0]],
    ['recoil-damage', 3, 'car', ram, [], [5, 7, 0], [], [2, 7, 0]],
    ['reduce', 1, 'car', shoot, [], [0, 2, 0], [], [0, 3, 0]],
    ['reduce', 1, 'car', ram, [], [2, 6, 0], [], [1, 7, 0]],
    ['pierce', 1, 'van', shoot, [], [0, 4, 0], [], [0, 3, 0]],
    ['pierce', 9, 'van', ram, [], [2, 9, 0], [], [4, 7, 0]],
    ['damage-taken', -1, 'car', shoot, [], [0, 2, 0], [], [0, 3, 0]],
    ['damage-taken', -1, 'car', snipe, [], [0, 0, 4], [], [0, 0, 5]],
    ['damage-taken', -1, 'car', ram, [], [2, 6, 0], [], [1, 7, 0]],
  ])('%s %i, of the %s (%#)', (value, amount, owner, act, dice, lost, otherDice, otherLost) => {
    const it = { it: add(value, amount) };
    const pair = owner === 'van' ? [it, {}] : [{}, it];
    expect(losses(act(fitted(...pair, ARMOURED), ...dice))).toEqual(lost);
    expect(losses(act(fitted(...pair.toReversed(), ARMOURED), ...otherDice))).toEqual(otherLost);
  });

  test('manoeuvre starts from the dice, Drive, Move and tokens, and is worked out afresh for a reroll', () => {
    const fight = fitted({ it: times('manoeuvre', 2) }, {}, { 'van.move': 1, 'ann.skills.drive': 2 });
    expect(totals(fight.round(2, 12).take('disengage').round(3, 2))).toEqual([14, 2]);
    const tied = fitted({ it: add('manoeuvre', 2, { uses: 1 }) }).round(5, 7, 5, 6);
    expect([totals(tied), tied.asking]).toEqual([[5, 6], 'car']);
  });

  test.each([
    [add('wreck', 2), [3, 7], 5],
    [add('wreck', 9), [3], 6],
    [add('wreck', -9), [3], 1],
    [roll('wreck', '2d6kh1'), [6], 6],
  ])('wreck, held within 1 to 6: %j', (it, dice, row) => {
    const { story } = shoot(fitted({}, { it }, { 'car.hp': 5 }), 8, 5, ...dice);
    expect(story.events.at(-1)).toMatchObject({ type: 'wreck', row });
  });
});

describe('working out a value', () => {
  const damage = 'attack-damage';
  test.each([
    ['all is added before any multiplier', [times(damage, 2), add(damage, 1)], [5], 12],
    ['it is rounded down once', [times(damage, 0.5), times(damage, 3)], [5], 7],
    ['a multiplier may be 0', [times(damage, 0), add(damage, 9)], [5], 0],
    ['it is raised to 0 only at the end', [add(damage, -9), add(damage, 6)], [5], 2],
    ['an amount may be dice, with a minus sign', [add(damage, '-1d4+1')], [5, -3], 2],
    ['per multiplies an amount, rounded down', [add(damage, '1d4', { per: 'self.hp / 20' })], [5, 3], 9],
    ['and down is away from 0 for a penalty', [add(damage, -1, { per: '1 / 2' })], [5], 4],
    ['the first roll that applies is the one', [roll(damage, '9', { if: 'false' }), roll(damage, 'd20')], [20], 20],
    ['a roll is then added to', [add(damage, 1), roll(damage, '3')], [], 4],
    ['a chance that comes up', [add(damage, 1, { chance: '1/3' })], [5, 1], 6],
    ['a chance that does not', [add(damage, 1, { chance: '25%' })], [5, 0], 5],
    ['no chance is rolled unless the if holds', [add(damage, 1, { chance: 0.25, if: 'false' })], [5], 5],
    ['division by zero is a million', [add(damage, 1, { per: '1 / 0' }), times(damage, 0.00001)], [5], 10],
    ['what is not a number adds nothing', [add(damage, 1, { per: '0 / 0' })], [5], 5],
    ['nor does nothing, however often', [add(damage, 0, { per: '1e300 * 1e300' })], [5], 5],
  ])('%s', (_, all, dice, lost) => {
    const fight = fitted(Object.fromEntries(all.map((each, place) => [`it${place}`, each])));
    expect(losses(shoot(fight, 8, ...dice))[1]).toBe(lost);
  });

  test("a roll replaces a weapon's own +2, and later rolls are not asked", () => {
    const both = { first: roll(damage, '3', { uses: 1 }), second: roll(damage, '4', { uses: 1 }) };
    const fight = fitted(both, {}, { 'van.weapons.cannon.damage': '1d6+2' });
    expect([[8], [8], [8, 8]].map((dice) => losses(shoot(fight, ...dice))[1])).toEqual([3, 7, 15]);
  });

  test.each([
    ['attack', shoot, [5], [0, 5, 0]],
    ['personal-weapon', snipe, [5], [0, 0, 5]],
    ['personal-weapon-damage', snipe, [8], [0, 0, 8]],
    ['ram-damage', ram, [4], [4, 8, 0]],
    ['recoil-damage', ram, [9], [8, 9, 0]],
  ])('a roll for %s', (value, act, dice, lost) => {
    const it = { it: roll(value, '8') };
    expect(losses(act(fitted(it, it), ...dice))).toEqual(lost);
  });

  test("a roll for manoeuvre replaces Ace Driver's dice", () => {
    const fight = fitted({ it: roll('manoeuvre', '1d4') }, {}, { 'ann.skills.ace-driver': true }).round(1, 2);
    expect(fight.lines.at(-1)).toBe('Manoeuvre: Van rolls 1; Car rolls 2. Car wins it.');
  });

  test('reduce and pierce stop at 0, rolls to hit and DEF do not, and damage-taken is asked even at 0', () => {
    expect(losses(shoot(fitted({}, { it: add('reduce', -5) })))[1]).toBe(5);
    expect(losses(shoot(fitted({ it: add('pierce', -5) })))[1]).toBe(5);
    expect(losses(shoot(fitted({ a: add('attack', -10) }, { b: add('def', -9) }), 8))[1]).toBe(0);
    expect(losses(shoot(fitted({}, { it: add('damage-taken', 2) }, { 'car.reduce': 9 })))[1]).toBe(2);
  });

  test('only applying spends a use, and an ability that names two values spends one on each', () => {
    const sparing = fitted({ it: add(damage, 1, { uses: 1, chance: '1/2', if: 'round > 1' }) });
    const dice = [[5], [5, 0], [5, 1], [5]];
    expect(dice.map((each) => losses(shoot(sparing, 8, ...each))[1])).toEqual([5, 10, 16, 21]);
    const two = fitted({ it: { add: { attack: 1, [damage]: 1 }, uses: 3 } });
    expect([1, 2].map(() => losses(shoot(two, 7, 5))[1])).toEqual([6, 11]);
  });

  test('each unit has uses of its own', () => {
    const it = { it: add('manoeuvre', 1, { uses: 1 }) };
    expect(totals(fitted(it, it).round(9, 2))).toEqual([10, 3]);
  });
});

describe('the order of events', () => {
  const { values, moments } = lara.abilities;
  const everything = Object.fromEntries([
    ...Object.keys(values).map((value) => [`on-${value}`, times(value, 1)]),
    ...['round-start', ...Object.keys(moments), 'round-end'].map((when) => [`at-${when}`, { when, reload: 1 }]),
  ]);
  const START = 'van:round-start car:round-start van:manoeuvre car:manoeuvre manoeuvre';
  const END = 'van:round-end car:round-end';
  const SHOT = 'van:attack car:def attack van:attack-damage car:reduce van:pierce car:damage-taken damage van:hit';
  const SNIPE = 'van:personal-weapon car:protect personal-weapon van:personal-weapon-damage car:damage-taken wound';
  const RAM = (reduces) =>
    `ram van:ram-damage ${reduces ? 'car:reduce van:pierce ' : ''}car:damage-taken ` +
    `car:recoil-damage ${reduces ? 'van:reduce car:pierce ' : ''}van:damage-taken damage damage`;

  test.each([
    ['a hit', shoot, [], {}, `${SHOT} car:struck ${END}`],
    ['a miss', shoot, [7], {}, `van:attack car:def attack van:miss ${END}`],
    ['a killing blow', shoot, [8, 5, 6], { 'car.hp': 5 }, `${SHOT} car:wrecked car:wreck wreck`],
    ['a personal weapon', snipe, [], {}, `${SNIPE} van:hit car:struck ${END}`],
    ['a miss with one', snipe, [2], {}, `van:personal-weapon car:protect personal-weapon van:miss ${END}`],
    ['the last driver shot', snipe, [8, 12], { 'rulings.driver-down': 'out' }, `${SNIPE} driverless van:hit`],
    ['a ram', ram, [], {}, `${RAM(true)} van:ram car:rammed ${END}`],
    ['a ram past Reduce', ram, [], { 'rulings.reduce': 'weapons-only' }, `${RAM(false)} van:ram car:rammed ${END}`],
    [
      'a ram that wrecks both',
      ram,
      [9, 4, 6, 6],
      { 'van.hp': 4, 'car.hp': 9 },
      `${RAM(true)} van:wrecked van:wreck wreck car:wrecked car:wreck wreck`,
    ],
  ])('%s', (_, act, dice, set, order) =>
    expect(trace(act(fitted(everything, everything, set), ...dice))).toBe(`${START} ${order}`),
  );

  test('a round that nobody wins has its end', () =>
    expect(trace(fitted(everything, everything, { 'rulings.ties': 'nobody' }).round(7, 7))).toBe(`${START} ${END}`));

  test('after 100 tied rerolls the round passes, with tokens kept and positions lost', () => {
    const it = { it: roll('manoeuvre', '7', { if: 'round == 2' }) };
    const fight = fitted(it, { ...it, even: add('manoeuvre', -1) })
      .wins('van')
      .take('close')
      .round();
    expect(fight.lines.filter((line) => line.includes('roll again'))).toHaveLength(100);
    expect([fight.betweenRounds, fight.tokens, fight.see('van').closeTo]).toEqual([true, [0, 1], null]);
  });

  test('abilities go in the order in which they are defined', () => {
    const it = add('attack', 1);
    const set = { 'vehicles.van.mods': ['c', 'a'], 'house-rules': ['b'] };
    expect(applied(shoot(fitted({ a: it, b: it, c: it }, {}, set)))).toEqual(['a', 'b', 'c']);
  });
});

describe('who has an ability', () => {
  const abilities = { it: add('manoeuvre', 1), kit: { with: ['box'] }, box: { with: ['it'] } };

  test.each([
    ['nobody', {}, [9, 2]],
    ['everyone, as a house rule', { 'house-rules': ['it'] }, [10, 3]],
    ['a vehicle', { 'vehicles.car.mods': { it: true } }, [9, 3]],
    ['a unit', { 'red.units.van.with': ['it'] }, [10, 2]],
    ['a bundle, and so on down', { 'vehicles.van.mods': ['kit'] }, [10, 2]],
    ['a driver', { 'ann.skills.it': true }, [10, 2]],
    ['not a passenger, for manoeuvre', { 'amy.skills.it': true }, [9, 2]],
    ['not a weapon, out of its shots', { 'van.weapons.cannon.traits': ['it'] }, [9, 2]],
    ['once from two sources', { 'house-rules': ['it'], 'vehicles.van.mods': ['kit'], 'ann.skills.it': true }, [10, 3]],
  ])('%s', (_, set, expected) => expect(totals(fitted({}, {}, { abilities, ...set }).round(9, 2))).toEqual(expected));

  test('a skill counts while its owner is able, and for manoeuvre once they drive', () => {
    const skilled = (who, set) =>
      fitted({}, {}, { abilities: { it: { add: { manoeuvre: 1, def: 0 } } }, [`${who}.skills.it`]: true, ...set });
    const used = (fight) => trace(shoot(fight, 2)).match(/(?<=car:)\w+/g) ?? [];
    const stun = { 'van.personal-weapons.pistol.stun': true };
    expect(used(skilled('ben'))).toEqual(['def']);
    expect(used(snipe(skilled('ben'), 8, 12))).toEqual(['manoeuvre', 'def']);
    expect(used(snipe(skilled('bob'), 8, 12))).toEqual([]);
    const stunned = snipe(skilled('bob', stun));
    expect([used(stunned), used(stunned)]).toEqual([[], ['manoeuvre', 'def']]);
  });

  test("a trait counts for the shooter's values and moments, in a shot with that weapon", () => {
    const abilities = {
      it: { add: { 'damage-taken': 1, pierce: 1, 'personal-weapon-damage': 1 } },
      after: { when: 'hit', reload: 1 },
      ending: { when: 'round-end', reload: 1 },
    };
    const traits = Object.keys(abilities);
    const armed = () =>
      fitted({}, {}, { abilities, 'van.weapons.cannon.traits': traits, 'car.weapons.cannon.traits': traits });
    expect([shoot, snipe, ram, idle].map((act) => applied(act(armed())))).toEqual([['it', 'after'], [], [], []]);
  });
});

test.each([
  [add('attack', '1d4'), [8, 2, 5], 'Scope (Van): +2 to attack.'],
  [times('attack-damage', 1.5), [8, 5], 'Scope (Van): attack-damage × 1.5, which is +2.'],
  [roll('attack', '3d6kh2'), [8, 5], 'Scope (Van): the roll for attack is 3d6kh2.'],
])('a replay says that %j applied, and what it changed', (it, dice, line) =>
  expect(shoot(fitted({ it: { name: 'Scope', ...it } }), ...dice).lines).toContain(line),
);
