import { sampleCorrelation, sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { distributionOf } from '../../src/dice/notation.js';
import { SeededDice } from '../../src/dice/seeded.js';

function draws(seed, stream, trial, count = 4) {
  const dice = new SeededDice(seed, stream);
  dice.start(trial);
  return Array.from({ length: count }, () => dice.fraction());
}
const upTo = (count) => [...Array(count).keys()];

test("a trial's rolls do not depend on what was rolled before", () => {
  const dice = new SeededDice(5, 0);
  dice.start(8);
  dice.fraction();
  dice.start(3);
  expect(upTo(4).map(() => dice.fraction())).toEqual(draws(5, 0, 3));
});

test('no two seeds, streams or trials share their rolls', () => {
  const seeds = [...upTo(20), 2 ** 32, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER];
  const all = seeds.flatMap((seed) =>
    upTo(4).flatMap((stream) => upTo(100).map((trial) => draws(seed, stream, trial).join())),
  );
  expect(new Set(all).size).toBe(all.length);
});

test.each([
  ['seeds', (n) => draws(n, 0, 0), (n) => draws(n + 1, 0, 0)],
  ['trials', (n) => draws(1, 0, n), (n) => draws(1, 0, n + 1)],
  ['streams', (n) => draws(1, 0, n), (n) => draws(1, 1, n)],
  ['draws', (n) => draws(1, 0, n), (n) => draws(1, 0, n, 5).slice(1)],
])('neighbouring %s are uncorrelated from the first draw', (_, one, other) => {
  const [ours, theirs] = [upTo(10_000).map(one), upTo(10_000).map(other)];
  for (const draw of upTo(4)) {
    const [a, b] = [ours, theirs].map((runs) => runs.map((run) => run[draw]));
    expect(Math.abs(sampleCorrelation(a, b))).toBeLessThan(0.045);
    expect(a.every((value) => value >= 0 && value < 1)).toBe(true);
  }
});

test('the first roll of each trial follows its distribution', () => {
  const [dice, roll, trials] = [new SeededDice(1, 0), distributionOf('3d6'), 200_000];
  const seen = Array(19).fill(0);
  for (let trial = 0; trial < trials; trial++) {
    dice.start(trial);
    seen[dice.roll(roll)]++;
  }
  const chiSquared = sum(
    roll.values.map(
      (value, place) => (seen[value] - trials * roll.chances[place]) ** 2 / (trials * roll.chances[place]),
    ),
  );
  // Fair dice pass this 9,999 times in 10,000, with 15 degrees of freedom.
  expect(chiSquared).toBeLessThan(44.3);
});
