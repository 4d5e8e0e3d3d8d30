import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { oneOf } from '../../src/dice/distribution.js';
import { KeyedDice } from '../../src/dice/keyed.js';
import { diceFor } from '../../src/engine/match.js';
import { duel, withBike } from '../helpers/lara.js';
import { tableOf } from '../helpers/wander.js';

const WIDE = oneOf(100_000);
const NAMES = ['', 'van', 'car', 'car.2'];
const upTo = (count) => [...Array(count).keys()];

/** The results of rounds of rolls, each of which is a roller's place and a purpose. */
function rolled(rounds, { seed = 1, trial = 0, dice = new KeyedDice(seed, 0, NAMES), die = WIDE } = {}) {
  dice.start(trial);
  return rounds.map((rolls) => {
    dice.nextRound();
    return rolls.map(([who, purpose]) => dice.roll(die, who, purpose));
  });
}

const [AIM, DAMAGE, RIVAL] = [
  [1, 'aim'],
  [1, 'damage'],
  [2, 'aim'],
];

test('a roll more, or the same rolls in another order, changes no other roll', () => {
  const [[aim, rival], [later]] = rolled([[AIM, RIVAL], [AIM]]);
  const busier = rolled([
    [DAMAGE, RIVAL, RIVAL, AIM, AIM],
    [[3, 'aim'], AIM],
  ]);
  expect([busier[0][3], busier[0][1], busier[1][1]]).toEqual([aim, rival, later]);
});

test("a roller's rolls for a purpose come in the same order, in whichever rounds they fall", () => {
  const steady = rolled(new Array(100).fill([AIM])).flat();
  expect(rolled(upTo(300).map((round) => (round % 3 === 2 ? [AIM] : []))).flat()).toEqual(steady);
  expect(new Set(steady).size).toBe(100);
});

test('a reroll differs, however often it is made', () => {
  expect(new Set(rolled([new Array(50).fill(AIM)])[0]).size).toBe(50);
});

test("a trial's rolls do not depend on the trials before it", () => {
  const dice = new KeyedDice(1, 0, NAMES);
  rolled([[DAMAGE, AIM, AIM]], { dice, trial: 9 });
  expect(rolled([[AIM, RIVAL]], { dice, trial: 4 })).toEqual(rolled([[AIM, RIVAL]], { trial: 4 }));
});

test('better dice never roll less for the same key', () => {
  for (const trial of upTo(200)) {
    const [[[small]], [[large]]] = [6, 8].map((sides) => rolled([[AIM]], { trial, die: oneOf(sides) }));
    expect(large).toBeGreaterThanOrEqual(small);
  }
});

test('neighbouring seeds and trials share no round of any fight', () => {
  const rounds = new Array(5).fill([AIM, DAMAGE, RIVAL]);
  const all = upTo(10).flatMap((seed) => upTo(50).flatMap((trial) => rolled(rounds, { seed, trial }).map(String)));
  expect(new Set(all).size).toBe(2500);
});

describe('on a table', () => {
  /** The first roll of each unit and character, by id. */
  function firstRolls(set) {
    const table = tableOf(duel(set));
    const actors = table.units.flatMap((unit) => [
      [unit.id, unit],
      ...unit.crew.map((each) => [`${unit.id} ${each.id}`, each]),
    ]);
    const [rolls] = rolled([actors.map(([, { _place }]) => [_place, 'aim'])], { dice: diceFor(table, 1, 0) });
    return Object.fromEntries(actors.map(([id], place) => [id, rolls[place]]));
  }

  test('a unit is keyed by its id and copy, whoever else is there and wherever it is listed', () => {
    const few = firstRolls({ 'car.count': 2 });
    const units = { bike: withBike['blue.units.bike'], car: { vehicle: 'van', crew: ['ben', 'bob'], count: 3 } };
    expect(firstRolls({ 'van.count': 3, 'blue.units': units })).toMatchObject(few);
  });

  test('copies, and characters of one stat block, each have dice of their own', () => {
    const rolls = Object.values(firstRolls({ 'car.count': 3, 'car.crew': ['ann', 'ann'] }));
    expect(new Set(rolls).size).toBe(12);
  });
});

describe('rolls are uniform and independent', () => {
  const TRIALS = 20_000;

  /** Three d4 together have 63 degrees of freedom, and fair ones pass 9,999 times in 10,000. */
  function expectFair(rollsIn) {
    const seen = new Array(64).fill(0);
    for (let trial = 0; trial < TRIALS; trial++) seen[rollsIn(trial).reduce((cell, roll) => 4 * cell + roll)]++;
    expect(sum(seen.map((count) => (count - TRIALS / 64) ** 2 / (TRIALS / 64)))).toBeLessThan(113.5);
  }

  test.each([
    ['rollers', [[AIM, RIVAL, [3, 'aim']]]],
    ['purposes', [[AIM, DAMAGE, [1, 'ain']]]],
    ['rounds', [[AIM], [AIM], [AIM]]],
    ['rounds with gaps', [[AIM], [RIVAL], [AIM]]],
    ['repeats', [[AIM, AIM, AIM]]],
    ['repeats and rollers', [[AIM, AIM, RIVAL]]],
  ])('across %s, in their high bits and their low', (_, rounds) => {
    const dice = new KeyedDice(1, 0, NAMES);
    expectFair((trial) => rolled(rounds, { dice, trial, die: oneOf(4) }).flat());
    expectFair((trial) => rolled(rounds, { dice, trial }).flatMap((rolls) => rolls.map((roll) => roll % 4)));
  });

  test('across seeds, and across trials', () => {
    const seeded = [1, 2, 3].map((seed) => new KeyedDice(seed, 0, NAMES));
    const roll = (dice, trial) => rolled([[AIM]], { dice, trial, die: oneOf(4) })[0][0];
    expectFair((trial) => seeded.map((dice) => roll(dice, trial)));
    expectFair((trial) => upTo(3).map((next) => roll(seeded[0], 3 * trial + next)));
  });
});
