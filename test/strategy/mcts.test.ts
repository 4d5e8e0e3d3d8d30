import { expect, test } from 'vitest';
import { trialsOf } from '../../src/engine/scenario.js';
import { merged } from '../../src/engine/tally.js';
import { bestByElimination } from '../../src/policies/search/elimination.js';
import { runStatsOf } from '../../src/results/stats.js';
import { rulesetOf } from '../helpers/files.js';
import { play, replayOf, totalsOf } from '../helpers/play.js';
import { chase } from '../helpers/shadowrun.js';
import { bestOf, scoreOf, tiny } from '../helpers/strategy.js';

const searching = { 'red.policy': 'mcts' };

test('comes near the best reply where the default policy is far from it', async () => {
  // The steady gun does more on average, but a van that one hit will wreck has no time for it.
  const guns = { gamble: { damage: '1d40-20' }, steady: { damage: '5' } };
  const set = { 'van.physical': 0, 'van.weapons': guns, 'van.hp': 1, 'car.hp': 11 };
  const { red } = (await bestOf(tiny(set))).sides;
  expect(red.bestReplyScore - red.ownScore).toBeGreaterThan(0.05);
  const stats = await play(tiny({ ...set, ...searching }), 1500);
  expect(scoreOf(stats, 'red')).toBeGreaterThan(red.bestReplyScore - 0.03);
});

test('does not see the real dice: it cannot beat the best reply', async () => {
  const { red } = (await bestOf(tiny({ 'van.mods.nitrobooster': true }))).sides;
  const score = scoreOf(
    await play(tiny({ 'van.mods.nitrobooster': true, ...searching, 'red.iterations': 60 }), 1500),
    'red',
  );
  expect(score).toBeLessThan(red.bestReplyScore + 0.04);
  expect(score).toBeGreaterThan(red.bestReplyScore - 0.07);
});

test('leaves the dice of the fight alone, so that a search with no choice to make changes nothing', async () => {
  const set = { 'red.forbid.actions': ['close', 'attack', 'escape'] };
  const [own, searched] = [await play(tiny(set), 50), await play(tiny({ ...set, ...searching }), 50)];
  expect(searched).toEqual(own);
});

test.each([
  ['both sides', () => tiny({ ...searching, 'blue.policy': 'mcts' })],
  [
    'three sides',
    () => tiny({ ...searching, 'sides.green': { policy: 'random', units: { bike: { vehicle: 'car', crew: 'ann' } } } }),
  ],
  ['Shadowrun', () => chase({ ...searching, 'red.iterations': 40, 'max-rounds': 10 })],
])('is repeatable in any batches, and replays as it was counted: %s', async (_, make) => {
  const scenario = make();
  const whole = runStatsOf(rulesetOf(scenario), scenario, await totalsOf(scenario, 0, 8));
  expect(
    runStatsOf(rulesetOf(scenario), scenario, merged(await totalsOf(scenario, 0, 3), await totalsOf(scenario, 3, 8))),
  ).toEqual(whole);
  for (const [rounds, trial] of Object.entries(whole.rounds.firstTrials))
    expect((await replayOf(scenario, trial)).rounds).toBe(Number(rounds));
});

test('plays fewer trials by default, but as many as a scenario asks for', () => {
  const sets = [{}, searching, { ...searching, 'car.count': 5 }, { ...searching, trials: 7000 }];
  expect(sets.map((set) => trialsOf(tiny(set)))).toEqual([100_000, 2000, 100, 7000]);
});

test('an elimination keeps to its budget, and to the favourite unless another is better', () => {
  const noise = (entrant, world) => Math.sin(1000 * entrant + world ** 2) / 2;
  let calls = 0;
  const counted = (entrant, world) => ++calls && entrant / 10 + noise(entrant, world);
  expect(bestByElimination([1, 0, 5, 2, 3], 400, counted)).toBe(5);
  expect(calls).toBeLessThan(440);
  expect(bestByElimination([1, 2, 3], 400, (_, world) => world % 2)).toBe(1);
});
