import { describe, expect, test } from 'vitest';
import { runPage } from '../../src/report/run.js';
import { runScenario } from '../../src/studies/run.js';
import { playVariants } from '../../src/studies/variants.js';
import { rulesetOf } from '../helpers/files.js';
import { duel, staged, withBike, withThirdSide } from '../helpers/lara.js';
import { play, playWith, quickRunner, setupOf } from '../helpers/play.js';
import { race } from '../helpers/redline.js';

const RUNS = { priority: ['escape', 'disengage'] };

describe('escape-all', () => {
  const convoy = (set) => staged({ ...withBike, 'blue.goal': 'escape-all', ...set });
  const leaves = (stage, id) => stage.wins(id).take('disengage').wins(id).take('escape');

  test('is won by the last escape, although only the enemy is then running', () => {
    const stage = leaves(convoy(), 'car');
    expect(stage.winner).toBeNull();
    expect(leaves(stage, 'bike').winner).toBe('blue');
  });

  test('is shown to a plugin as an escape, which one written for the first release knows', async () => {
    const seen = new Set();
    const choose = ({ view, options }) => seen.add(`${view.goal} ${view.allMustEscape}`) && options[0];
    const scenario = duel({ 'blue.goal': 'escape-all', 'red.goal': 'escape' });
    for (const side of Object.values(scenario.sides)) side.policy = './plugin.js';
    await playWith({ choose }, scenario, 5);
    expect([...seen].sort()).toEqual(['escape false', 'escape true']);
  });

  test('needs every copy, and no unit that is left out', () => {
    expect(leaves(leaves(convoy({ 'car.count': 2 }), 'car'), 'bike').winner).toBeNull();
    expect(leaves(convoy({ 'bike.count': 0 }), 'car').winner).toBe('blue');
  });

  test('once a unit is lost, can be won only by outlasting', () => {
    const bereft = () => convoy({ 'car.hp': 2, 'van.hp': 2 }).wins('van').take('attack car', 8, 2, 6);
    expect(leaves(bereft(), 'bike').winner).toBe('red');
    expect(bereft().wins('bike').take('attack van', 8, 2, 6).winner).toBe('blue');
  });

  test('has every unit run by default, and counts as a getaway', async () => {
    const { sides, units } = await play(duel({ ...withBike, 'blue.goal': 'escape-all', 'car.move': 50 }), 40);
    expect(sides.blue.endings.getaway).toBe(40);
    expect([units.car.fates.escaped, units.bike.fates.escaped]).toEqual([40, 40]);
  });
});

test('a score is the wins and an equal share of the draws and timeouts', async () => {
  const { sides, draws, timeouts } = await play(duel({ ...withThirdSide, 'max-rounds': 22 }), 300);
  expect(timeouts).toBeGreaterThan(20);
  for (const { wins, score } of Object.values(sides))
    expect(score).toBeCloseTo((wins + (draws + timeouts) / 3) / 300, 12);
});

async function run(scenario, trials = 200) {
  const warned = [];
  const runner = quickRunner({ onWarning: (warning) => warned.push(warning) });
  const result = await runScenario(runner, setupOf({ ...scenario, trials }));
  const { warnings = [], better = [] } = result.tactics ?? {};
  expect(warned).toEqual(warnings);
  return { warnings, better, said: runPage(rulesetOf(scenario), result).remarks?.join(' ') ?? '' };
}

describe('a run warns of a policy that does not try for its goal', () => {
  test.each([
    [
      duel({ 'red.goal': 'escape', 'red.policy': 'aggressive' }),
      /Red is to escape, but the policy aggressive never runs/,
    ],
    [duel({ 'red.goal': 'escape', 'red.policy': 'sniper' }), /the policy sniper never runs/],
    [duel({ 'red.goal': 'escape', 'red.policy': { priority: ['disengage'] } }), /priority list leaves out escape/],
    [duel({ ...withBike, 'blue.goal': 'escape-all', 'bike.policy': 'aggressive' }), /aggressive of bike never runs/],
    [race({ 'red.goal': 'escape', 'red.policy': { priority: ['shoot'] } }), /leaves out floor-it/],
    [duel({ 'red.policy': 'evasive' }), /Red is to defeat their enemies, but the policy evasive runs away/],
    [duel({ 'red.policy': RUNS }), /no action that does harm/],
  ])('%#', async (scenario, expected) => {
    const { warnings, said } = await run(scenario, 20);
    expect(warnings).toEqual([expect.stringMatching(expected)]);
    expect(said).toMatch(expected);
  });

  test.each([
    { 'red.policy': 'cautious' },
    { 'red.goal': 'escape', 'red.policy': RUNS, 'van.move': -50 },
    { ...withBike, 'blue.goal': 'escape', 'bike.policy': 'aggressive', 'car.move': -50 },
  ])('but not with %j', async (set) => {
    expect((await run(duel(set), 20)).warnings).toEqual([]);
  });
});

describe("a run's trial of the other built-ins", () => {
  const poor = duel({ 'red.policy': 'random' });

  test('names one that scores far more, and points to coach', async () => {
    const { better, said } = await run(poor, 5000);
    expect(better).toMatchObject([{ side: 'red', trials: 250 }]);
    const { score } = (await play(duel({ 'red.policy': better[0].policy, 'blue.policy': 'aggressive' }), 2000)).sides
      .red;
    expect(Math.abs(better[0].score - score)).toBeLessThan(0.1);
    expect(said).toMatch(/raised the score for Red from \d+% to \d+%.*"chaselab coach" with --side red/);
  });

  test('says nothing where none does', async () => {
    expect(await run(duel({ 'van.personal-weapons': {}, 'car.personal-weapons': {} }))).toEqual({
      warnings: [],
      better: [],
      said: '',
    });
  });

  test('is left out of the results inside a study', async () => {
    const variant = { set: {}, setup: setupOf({ ...poor, trials: 20 }) };
    const { variants } = await playVariants(quickRunner(), [variant], { side: 'red', full: true });
    expect(variants[0].result).toHaveProperty('verdict');
    expect(variants[0].result).not.toHaveProperty('tactics');
  });
});
