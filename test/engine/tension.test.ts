import { describe, expect, test } from 'vitest';
import { Tally } from '../../src/engine/tally.js';
import { Tension } from '../../src/engine/tension.js';
import { tensionSection } from '../../src/report/tension.js';
import { tensionOf } from '../../src/results/tension.js';
import { referenceScenario, rulesetOf } from '../helpers/files.js';
import { staged, withBike, withThirdSide } from '../helpers/lara.js';
import { play } from '../helpers/play.js';

/** Each step is a round, in which that unit wins the roll and does that. The van and the car have 40 HP. */
function tensionAfter(steps, set = {}) {
  const stage = staged({
    'van.hp': 40,
    'car.hp': 40,
    'van.weapons.cannon.damage': '1d100',
    'car.weapons.cannon.damage': '1d100',
    ...set,
  });
  const tally = new Tally();
  const tension = new Tension(stage.table, tally);
  tension.fightStarted();
  for (const [place, [id, ...action]] of steps.entries()) {
    // A stage plays a part again from its bookmark, which forgets what had changed in it.
    stage.wins(id).take(...action);
    tension.hpChanges = -1;
    tension.departed = 0;
    tension.roundEnded(place + 1);
  }
  tension.fightEnded(0, stage.table.outcome, steps.length);
  return tensionOf(tally.totals(1), ['van', 'car', 'bike'], ['']);
}

const hits = (id, target, damage) => [id, `attack ${target} cannon`, 12, damage];
const wrecks = (id, target) => [...hits(id, target, 100), 6];

describe('a comeback', () => {
  test.each([
    [9, 0],
    [10, 1],
  ])('from %i of 40 HP behind counts %i', (damage, comebacks) => {
    expect(tensionAfter([hits('car', 'van', damage), wrecks('van', 'car')]).comebacks).toBe(comebacks);
  });

  test('counts from the start', () => {
    expect(tensionAfter([wrecks('van', 'car')], { 'van.start.hp': 30 }).comebacks).toBe(1);
  });

  test('counts after the last round, against a side that has left', () => {
    const flees = [
      ['bike', 'disengage'],
      ['bike', 'escape'],
    ];
    const steps = [...flees, hits('van', 'car', 20), hits('car', 'van', 10), wrecks('van', 'car')];
    expect(tensionAfter(steps, withThirdSide).comebacks).toBe(1);
  });
});

test.each([
  [29, 0],
  [30, 1],
])('a win after losing %i of 40 HP counts %i as a close finish', (damage, closeFinishes) => {
  expect(tensionAfter([hits('car', 'van', damage), wrecks('van', 'car')]).closeFinishes).toBe(closeFinishes);
});

test('with no winner there are no such shares', () => {
  expect(tensionAfter([hits('car', 'van', 1)])).toMatchObject({ comebacks: null, closeFinishes: null });
});

test('a unit is idle in the rounds that it began running and did not act in', () => {
  const steps = [
    hits('car', 'van', 1),
    wrecks('van', 'bike'),
    ...Array(3).fill(hits('car', 'van', 1)),
    wrecks('van', 'car'),
  ];
  expect(tensionAfter(steps, withBike).units).toEqual({
    van: { idle: 4 / 6, longestWait: 3 },
    car: { idle: 2 / 6, longestWait: 1 },
    bike: { idle: 1, longestWait: 2 },
  });
});

test('a plan and a wait are no actions', async () => {
  const waits = { priority: ['wait'] };
  const scenario = referenceScenario('shadowrun-getaway.yaml', { 'runners.policy': waits, 'max-rounds': 3 });
  const { tension, units } = await play(scenario, 20);
  expect(Object.keys(units.van.actions).length).toBeGreaterThan(1);
  expect(tension.units.van.idle).toBe(1);
});

const findings = async (scenario) =>
  tensionSection({ ...(await play(scenario, 1000)), scenario }, rulesetOf(scenario)).blocks[0].items ?? [];

test('a winner that was behind only because it started worn does not show that leads are lost', async () => {
  const worn = { 'vehicles.pickup.hp': 1000, 'units.pickup.start': { hp: 500 } };
  const text = (await findings(referenceScenario('lara-small-duel.yaml', worn))).join();
  expect(text).toMatch(/comes from well behind, which includes starting the fight worn/);
  expect(text).not.toMatch(/A lead is not safe/);
});

test("the report says that the Rig's player sits idle against five buggies, and nothing of an ordinary duel", async () => {
  expect(await findings(referenceScenario('lara-rig-vs-buggy.yaml', { 'buggy.count': 5 }))).toContainEqual(
    expect.stringMatching(/Rig does nothing in about four rounds out of five/i),
  );
  expect((await findings(referenceScenario('lara-small-duel.yaml'))).join()).not.toMatch(/does nothing/);
});
