import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { coachPage, coachRows } from '../../src/report/strategy/coach.js';
import { turnsPage } from '../../src/report/strategy/coach-all.js';
import { scoreOf } from '../../src/results/score.js';
import { playContests } from '../../src/runner/contest.js';
import { coach } from '../../src/studies/coach/coach.js';
import { coachAll } from '../../src/studies/coach/turns.js';
import { runScenario } from '../../src/studies/run.js';
import { changed, scenarioFrom } from '../helpers/files.js';
import { duel, withBike } from '../helpers/lara.js';
import { play, quickRunner, setupOf } from '../helpers/play.js';
import { race } from '../helpers/redline.js';
import { bestOf, solved, tiny } from '../helpers/strategy.js';

const list = (...priority) => ({ priority });
const BRIEFLY = { side: 'red', effort: 0.01 };
const coached = (scenario, options = {}, runner = quickRunner()) =>
  coach(runner, setupOf({ trials: 1000, ...scenario }), { ...BRIEFLY, ...options });
const pageOf = (study, scenario) => coachPage(study, setupOf(scenario));
const LISTS = { 'red.policy': list('close'), 'blue.policy': list('attack') };

test('a contest gives each policy the score that a run does, although it skips fights that would be the same', async () => {
  const scenario = duel({ ...withBike, ...LISTS, 'van.hp': 70, 'max-rounds': 40 });
  const policies = [
    list('attack'),
    list({ do: 'disengage', if: 'round == 30' }, 'attack'),
    list({ do: 'attack', target: 'random' }),
    'aggressive',
  ];
  const work = { setup: setupOf(scenario), from: 0, to: 200, contest: { side: 'red', policies } };
  const [{ score, gains }] = await playContests(quickRunner(), [work]);
  const scores = [score, ...gains.map((gain) => score + gain.score.sum / 200)];
  for (const [place, policy] of policies.entries())
    expect(scores[place]).toBeCloseTo(
      (await play(changed(scenario, { 'red.policy': policy }), 200)).sides.red.score,
      9,
    );
});

describe('coach', () => {
  test('comes within 2 points of the exact best reply, and what it gives to paste scores what it says', async () => {
    const scenario = tiny({ ...LISTS, 'van.physical': 6 });
    const study = await coached(scenario, { effort: 0.03 });
    const pasted = pageOf(study, scenario).sections[0].blocks.find(({ type }) => type === 'code').text;
    const after = changed(scenario, { 'red.policy': parse(pasted).policy });
    const { sides, draw, timeout } = await solved(after);
    const exact = sides.red.winProbability + (draw + timeout) / 2;
    expect(exact).toBeGreaterThan((await bestOf(scenario)).sides.red.bestReplyScore - 0.02);
    expect(study.coached).toEqual(scoreOf(await play(after, 1000), 'red'));
    expect(study.own).toEqual(scoreOf(await play(scenario, 1000), 'red'));
    expect(study.gain.difference).toBeCloseTo(study.coached.score - study.own.score, 9);
    expect(pageOf(study, scenario).verdict).toMatch(/^The list below raises the score for Red from /);
    expect(study.entries.every(({ worth }) => worth.difference > 0)).toBe(true);
  });

  test('finds the target and the weapon that matter', async () => {
    const scenario = duel({
      ...withBike,
      ...LISTS,
      'red.forbid.actions': ['ram', 'personal-weapon'],
      'van.move': 4,
      'van.weapons': { gun: { damage: '3' }, dart: { name: 'Dart', damage: '2d6', ammo: 2 } },
      'car.weapons.cannon.damage': '1',
      'bike.stats': { hp: 10, move: 2, weapons: { cannon: { damage: '6d6' } } },
    });
    const { policy, entries } = await coached(scenario, { effort: 0.03 });
    expect(policy.priority[0]).toMatchObject({ do: 'attack', target: expect.stringMatching(/bike|weakest/) });
    expect(entries[0].words).toMatch(/^Attack.*, aimed at (Car|the weakest enemy)/);
  });

  test('takes an ability that is chosen, by its name', async () => {
    const abilities = { 'hail-mary': { name: 'Hail Mary', when: 'action', uses: 1, to: 'target', damage: 25 } };
    const { policy, entries } = await coached(duel({ ...LISTS, abilities, 'van.mods.hail-mary': true }));
    expect(JSON.stringify(policy)).toContain('hail-mary');
    expect(entries.map(({ words }) => words).join()).toContain('Use Hail Mary');
  });

  test('works on a game of its own', async () => {
    const policies = { 'red.policy': list('floor-it'), 'blue.policy': list('floor-it') };
    const { policy, gain } = await coached(race({ ...policies, 'red.goal': 'escape', 'van.hull': 6, 'van.gun': '1' }), {
      effort: 0.03,
    });
    expect(gain.clear && gain.difference > 0.05).toBe(true);
    expect(policy.priority.length).toBeLessThanOrEqual(8);
  });

  test('says so where there is no gain, and still gives a list', async () => {
    const scenario = tiny({ ...LISTS, 'red.policy': list('attack'), 'red.forbid.actions': ['ram', 'close'] });
    const study = await coached(scenario);
    expect(study).toMatchObject({ policy: list('attack'), gain: { difference: 0, clear: false } });
    expect(pageOf(study, scenario).verdict).toMatch(/^No gain for Red: the best list found is the one in the scenario/);
    expect(pageOf({ ...study, ownPolicy: 'aggressive' }, scenario).verdict).toMatch(/^No clear gain for Red: /);
    expect(coachRows(study).map(({ figure }) => figure)).toEqual([
      'own.score',
      'coached.score',
      'gain',
      'entries.0.worth',
    ]);
  });

  test('leaves a unit its own policy, and refuses a side that has no other', async () => {
    const scenario = duel({ ...LISTS, 'red.units.jeep': { vehicle: 'van', crew: ['ann'], policy: list('close') } });
    const { result } = await coached(scenario, { effort: 0.002 });
    expect(Object.keys(result.units.jeep.actions)).toEqual(['close']);
    await expect(coached(duel({ 'van.policy': 'aggressive' }))).rejects.toThrow('every unit of red has a policy');
  });

  test('searches against a stand-in for mcts, and says so', async () => {
    const scenario = tiny({ ...LISTS, 'blue.policy': 'mcts', 'blue.iterations': 20, trials: 10 });
    const study = await coached(scenario, { effort: 0.002 });
    expect(pageOf(study, scenario).remarks.join(' ')).toContain('stood in for mcts');
  });

  test('when stopped, gives the best list so far with a brief check of it', async () => {
    const stop = new AbortController();
    const onProgress = (done) => done > 60_000 && stop.abort();
    const scenario = tiny(LISTS);
    const study = await coached(scenario, { effort: 1 }, quickRunner({ signal: stop.signal, onProgress }));
    expect(study).toMatchObject({ partial: true, gain: { clear: true } });
    expect(pageOf(study, scenario).notice).toContain('the best list so far');
  });
});

describe('coach, on a campaign', () => {
  const gate = (stats, more) => ({
    sides: { blue: { policy: list('attack'), units: { car: { vehicle: 'car', crew: ['ann'], stats } } } },
    ...more,
  });
  const { sides, ...rest } = tiny({ 'van.move': 3, 'red.policy': list('attack') });
  const campaign = (more) =>
    scenarioFrom({
      ...rest,
      sides: { red: sides.red },
      encounters: { first: gate({ hp: 1 }, more), last: gate({ hp: 200 }, { goal: 'escape', ...more }) },
    });

  test('finds one list that fights where it must and runs where it may', async () => {
    const scenario = campaign();
    const study = await coached(scenario);
    expect(study.own.score).toBe(0);
    expect(study.coached.score).toBeGreaterThan(0.8);
    const { through } = await play(changed(scenario, { 'red.policy': study.policy }), 1000);
    expect(study.coached.score).toBe(through.winRate);
    expect(pageOf(study, scenario).verdict).toMatch(/raises the chance of getting through for Red from 0%/);
  });

  test('refuses what a list for the party would not change', async () => {
    await expect(coached(campaign({ policy: 'evasive' }))).rejects.toThrow('has a policy of its own');
    await expect(coachAll(quickRunner(), setupOf(campaign()), BRIEFLY)).rejects.toThrow('only the party');
  });

  test('a run warns of the encounter that its list cannot run from', async () => {
    const { tactics } = await runScenario(quickRunner(), setupOf({ ...campaign(), trials: 20 }));
    expect(tactics.warnings).toEqual([
      expect.stringMatching(/^The goal for Red in last is to escape, but the priority/),
    ]);
  });
});

describe('coach --all', () => {
  const setup = setupOf(tiny({ ...LISTS, 'van.hp': 9, trials: 1000 }));

  test('settles when nobody can gain, and says that the verdict turned', async () => {
    const study = await coachAll(quickRunner(), setup, BRIEFLY);
    expect(study).toMatchObject({ ending: 'settled', survives: false, partial: false });
    expect(study.turns.at(-1).adopted).toBe(false);
    expect(turnsPage(study, setup).verdict).toMatch(
      /^The verdict does not survive coaching. Blue had the most wins, with [\d.]+%, and now the most go to Red, with /,
    );
  });

  test('when stopped, keeps the list in hand and gives no verdict', async () => {
    const stop = new AbortController();
    const runner = quickRunner({ signal: stop.signal, onProgress: (done) => done > 60_000 && stop.abort() });
    const study = await coachAll(runner, setup, { side: 'red' });
    expect(study).toMatchObject({ partial: true, survives: null, turns: [{ partial: true, adopted: false }] });
    const { verdict, sections } = turnsPage(study, setup);
    expect(verdict).toMatch(/too soon/);
    expect(sections[1].title).toBe('Turn 1: the list so far for Red');
  });

  test('sees a circle', async () => {
    // Red wants the two lists alike, and Blue wants them to differ.
    const lists = [list('attack'), list('ram')];
    const { baseline, ...real } = await coach(quickRunner(), setup, BRIEFLY);
    const wonBy = (side) => ({
      ...baseline,
      sides: Object.fromEntries(
        Object.entries(baseline.sides).map(([id, each]) => {
          const wins = id === side ? 700 : 300;
          return [id, { ...each, wins, winRate: wins / 1000 }];
        }),
      ),
    });
    const answer = async (_, { scenario: { sides } }, { side }) => {
      const other = side === 'red' ? 'blue' : 'red';
      const place = Number(sides[other].policy.priority[0] === 'ram');
      const policy = lists[side === 'red' ? place : 1 - place];
      return { ...real, side, policy, ownPolicy: sides[side].policy, baseline: wonBy(other), result: wonBy(side) };
    };
    const study = await coachAll(quickRunner(), setup, BRIEFLY, answer);
    expect(study).toMatchObject({ ending: 'circle', circleFrom: 1, survives: false, turns: { length: 5 } });
    expect(turnsPage(study, setup).verdict).toMatch(/round in a circle.*depends on who adapted last: Blue or Red/);
  });
});
