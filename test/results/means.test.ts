// By what means a side wins.

import { sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { duel, withThirdSide } from '../helpers/lara.js';
import { play, replayOf } from '../helpers/play.js';
import { findingsIn, redlineResult } from '../helpers/results.js';

const list = (...priority) => ({ priority });
const passive = { 'blue.policy': list('close') };

test.each([
  [
    { ...passive, 'red.policy': list('attack') },
    'Every win for Red ends with the last enemy wrecked. In those fights, enemy vehicles lose HP only to gunfire.',
  ],
  [
    { ...passive, 'red.policy': list('personal-weapon') },
    'Every win for Red ends with the last enemy driverless. In those fights, enemy crew who go down, wrecks aside, lose HP only to shots at the crew.',
  ],
  [
    {
      ...passive,
      'red.policy': list('close'),
      'van.with': ['ray'],
      abilities: { ray: { name: 'Death ray', when: 'round-end', to: 'enemies', damage: 9 } },
    },
    'Every win for Red ends with the last enemy wrecked. In those fights, enemy vehicles lose HP only to Death ray.',
  ],
  [
    {
      'blue.policy': list('attack'),
      'car.weapons.cannon.ammo': 1,
      'red.goal': 'escape',
      'red.policy': list('escape', 'disengage'),
    },
    'Every win for Red ends with a getaway.',
  ],
])('%j', async (set, sentence) => {
  expect((await findingsIn(duel(set), 40)).split('\n')).toContain(sentence);
});

test('a side that seldom wins is not explained', async () => {
  expect(
    await findingsIn(duel({ 'van.hp': 300, 'red.policy': list('attack'), 'blue.policy': list('attack') }), 40),
  ).not.toMatch(/for Blue end/);
});

test('a ruleset file gets it in its own words', async () => {
  const { findings } = await redlineResult({ 'blue.policy': list('shoot') });
  expect(findings.join('\n')).toMatch(
    /for Blue ends? with the last enemy wrecked.* lose hull to shots \(\d+%\) and overheating/,
  );
});

test('the tallies equal a recount from the replays of the fights that each side won', async () => {
  const policies = { 'red.policy': list('personal-weapon'), 'blue.policy': 'random', 'green.policy': 'random' };
  const scenario = duel({ ...withThirdSide, ...policies });
  const { sides, units } = await play(scenario, 40);
  const replays = await Promise.all(Array.from({ length: 40 }, (_, trial) => replayOf(scenario, trial)));
  for (const [side, { means }] of Object.entries(sides)) {
    const beaten = replays
      .filter(({ winner }) => winner === side)
      .flatMap((replay) => Object.entries(replay.units).filter(([id]) => units[id].side !== side))
      .map(([, unit]) => unit);
    const downed = beaten.flatMap(({ hp, crew }) =>
      hp > 0 ? Object.values(crew).filter((each) => each.hp === 0) : [],
    );
    expect(sum(Object.values(means.vehicles))).toBe(sum(beaten.map(({ hp }) => 30 - hp)));
    expect(means.crew).toEqual(downed.length > 0 ? { 'personal-weapon': 10 * downed.length } : {});
  }
});
