// What the engine, the search and the solver rely on. Every game passes it, on every scenario that it ships.

import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SeededDice } from '../../src/dice/seeded.js';
import { fightsOf } from '../../src/engine/campaign/encounters.js';
import { legalOptions } from '../../src/engine/decisions.js';
import { Journal, Playback } from '../../src/engine/journal.js';
import { Story } from '../../src/engine/story.js';
import { merged } from '../../src/engine/tally.js';
import { builtInPolicies } from '../../src/policies/built-in.js';
import { viewsFor } from '../../src/policies/view.js';
import { runPage } from '../../src/report/run.js';
import { runStatsOf } from '../../src/results/stats.js';
import { load } from '../../src/scenario/load.js';
import { rulesets } from '../../src/scenario/rulesets.js';
import { inPlay } from '../../src/scenario/used.js';
import { runScenario } from '../../src/studies/run.js';
import { expectAgreement } from '../helpers/agreement.js';
import { changed, referenceScenario, rulesetOf, scenarioFrom, shippedScenarios } from '../helpers/files.js';
import { play, playWith, quickRunner, replayOf, setupOf, totalsOf } from '../helpers/play.js';
import { race } from '../helpers/redline.js';
import { scrap } from '../helpers/scrap.js';
import { chase } from '../helpers/shadowrun.js';
import { label } from '../helpers/stage.js';
import { solved, tiny } from '../helpers/strategy.js';
import { decisionsIn, decisionText, rollText, someOf, tableOf, wander } from '../helpers/wander.js';

const everySide = (scenario, value, key = 'policy') =>
  changed(scenario, Object.fromEntries(Object.keys(scenario.sides).map((side) => [`sides.${side}.${key}`, value])));

const scenarios = [
  // A campaign stands here by its last fight. Whole ones are in test/campaigns.
  ...shippedScenarios.map((file) => [basename(file), inPlay(fightsOf(load(file).scenario).at(-1))]),
  ...Object.entries(rulesets).map(([id, { game }]) => [`the ${id} starter`, scenarioFrom(game.starter)]),
  ['the Redline reference', referenceScenario('redline-chase.yaml')],
  ['Scrap', scrap({ 'car.count': 2 })],
].flatMap(([name, scenario]) => {
  const rulings = Object.entries(rulesetOf(scenario).rulings).map(([id, { readings }]) => [id, readings[1][0]]);
  if (rulings.length === 0) return [[name, scenario]];
  return [
    [name, scenario],
    [`${name}, with the other readings`, changed(scenario, { rulings: Object.fromEntries(rulings) })],
  ];
});

/** Brings a moment back, and plays on to the end with the answers that the fight had. It returns the questions asked. */
function resume(table, moments, rounds) {
  const [{ bookmark, round }] = moments;
  const questions = [];
  const answerTo = (question) => moments[questions.push(question) - 1].answer;
  const choose = (decision) => decision.options[answerTo(decisionText(table, decision))];
  table.roller = { roll: (...roll) => answerTo(rollText(table, ...roll)) };
  table.players = Object.keys(table.scenario.sides).map(() => ({ choose }));
  table.load(bookmark.cells);
  table.agenda.load(bookmark.calls);
  new Playback(table).play(bookmark.answers);
  table.playAgenda();
  table.endRound();
  for (let later = round; later < rounds; later++) table.playRound();
  return questions;
}

describe.each(scenarios)('%s', (_, scenario) => {
  const ruleset = rulesetOf(scenario);

  test('offers a legal option at every decision, and never to or against a unit that is out', () => {
    const table = tableOf(scenario);
    const moments = decisionsIn(wander(scenario, 20, 100));
    const faults = moments.flatMap(({ cells, decision }) => {
      table.load(cells);
      const { unit, character, kind } = table.decisions[decision];
      const legal = legalOptions(table, table.decisions[decision]);
      const units = [unit, ...legal.map((option) => table.subject(option))];
      const crew = [character, ...legal.map(({ victim }) => victim)];
      return [
        ...(legal.some(({ action }) => table.actions[action].always) ? [] : [`${unit.id} has no sure ${kind}`]),
        ...legal.filter(({ action }) => table.actions[action].decision !== kind).map(label),
        ...legal.filter(({ weapon }) => weapon && !(weapon.ammo > 0)).map(label),
        ...units.filter(({ fate, hp }) => fate !== 'running' || !(hp > 0)).map(({ id }) => id),
        ...crew.filter((each) => each && !(each.hp > 0)).map(({ id }) => id),
      ];
    });
    expect(moments.length).toBeGreaterThan(20);
    expect(faults).toEqual([]);
  });

  test('is saved between parts or inside one, and plays on alike on a table that is narrated or watched', () => {
    const [narrated, watched] = [tableOf(scenario), tableOf(scenario, true)];
    narrated.narrator = ruleset.game.narrator?.(new Story(), narrated) ?? null;
    const wasInside = new Set();
    for (const { moments, rounds, end } of wander(scenario, 6)) {
      // Backwards, so that anything kept outside the cells is stale.
      for (const start of someOf([...moments.keys()], 7).reverse()) {
        const rest = moments.slice(start);
        wasInside.add(rest[0].bookmark.answers.length > 0);
        for (const table of [narrated, watched]) {
          expect(resume(table, rest, rounds)).toEqual(rest.map(({ question }) => question));
          expect(table.cells.join()).toBe(end.join());
        }
      }
    }
    expect(wasInside).toEqual(new Set([false, true]));
  });

  test('carries nothing over from one fight to the next', async () => {
    for (const each of [scenario, everySide(scenario, 'random')]) {
      const pieces = await Promise.all([totalsOf(each, 0, 1), totalsOf(each, 1, 37), totalsOf(each, 37, 200)]);
      const [whole, joined] = [await totalsOf(each, 0, 200), pieces.reduce(merged)];
      expect(runStatsOf(rulesetOf(each), each, joined)).toEqual(runStatsOf(rulesetOf(each), each, whole));
    }
  });

  test('has tallies that equal a recount from replays', async () => {
    const random = everySide(scenario, 'random');
    const stats = await play(random, 40);
    const replays = await Promise.all(Array.from({ length: 40 }, (_, trial) => replayOf(random, trial)));
    const recount = (values) =>
      values.reduce((counts, value) => Object.assign(counts, { [value]: (counts[value] ?? 0) + 1 }), {});
    expect(stats.rounds.histogram).toEqual(recount(replays.map(({ rounds }) => rounds)));
    for (const [id, { wins }] of Object.entries(stats.sides))
      expect(replays.filter(({ winner }) => winner === id)).toHaveLength(wins);
    for (const [id, unit] of Object.entries(stats.units)) {
      const copies = replays.flatMap(({ units }) =>
        Object.entries(units).flatMap(([copy, end]) => (copy.split('.')[0] === id ? end : [])),
      );
      expect(unit.hp.histogram).toEqual(recount(copies.map(({ hp }) => hp)));
      expect(unit.fates).toMatchObject(recount(copies.map(({ fate }) => fate)));
      for (const [seat, { hp }] of Object.entries(unit.crew))
        expect(hp.histogram).toEqual(recount(copies.map(({ crew }) => crew[seat].hp)));
    }
    expect(
      replays.flatMap(({ events }) => events).filter(({ text }) => /undefined|NaN|null|\[object/.test(text)),
    ).toEqual([]);
  });

  test('shows plugins a view that cannot be changed at any depth', () => {
    const table = tableOf(scenario);
    const view = viewsFor({ table, side: 0, clock: { round: 1 } })(table.decisions[0]);
    const writable = (value) => {
      if (typeof value !== 'object' || value === null) return typeof value === 'function' ? [value] : [];
      const stored = Object.values(Object.getOwnPropertyDescriptors(value)).map(
        (property) => property.set ?? property.value,
      );
      return [...(Object.isFrozen(value) ? [] : [value]), ...stored.flatMap(writable)];
    };
    expect(writable(view)).toEqual([]);
    expect(JSON.parse(JSON.stringify(view)).units).toHaveLength(table.units.length);
  });

  test.each(Object.keys(builtInPolicies(ruleset)))('is played legally by %s, which only looks', (policy) => {
    const table = tableOf(everySide(scenario, 4, 'iterations'));
    const clock = { trial: 0, round: 1 };
    table.journal = new Journal(table);
    const players = Object.keys(scenario.sides).map((_, side) =>
      builtInPolicies(ruleset)[policy].seat({ table, side, clock, dice: new SeededDice(1, side) }),
    );
    const moments = someOf(decisionsIn(wander(scenario, 10, 100)), policy === 'mcts' ? 10 : 200);
    for (const { cells, bookmark, round, decision: index } of moments) {
      const decision = table.decisions[index];
      table.load(cells);
      Object.assign(table.journal, bookmark);
      clock.round = round;
      const choice = players[decision.unit.side].choose(decision);
      expect(legalOptions(table, decision).includes(choice), label(choice)).toBe(true);
      expect(table.cells.join()).toBe(cells.join());
    }
  });

  test('is played alike by a list, and by a plugin that follows the list', async () => {
    const priority = Object.keys(ruleset.actions);
    const choose = ({ options }) => priority.map((name) => options.find(({ action }) => action === name)).find(Boolean);
    const short = changed(scenario, { 'max-rounds': 30 });
    const listed = await play(everySide(short, { priority }), 30);
    expect(await playWith({ choose }, everySide(short, './plugin.js'), 30)).toEqual(listed);
    expect(Object.values(listed.units).flatMap(({ actions }) => Object.keys(actions))).not.toEqual([]);
  });

  test('gives a result that survives JSON, and a page with no holes', async () => {
    const result = await runScenario(quickRunner(), setupOf({ ...scenario, trials: 300 }));
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    expect(JSON.stringify(runPage(rulesetOf(result.scenario), result))).not.toMatch(/undefined|NaN|Infinity|\[object/);
    expect(await play(scenarioFrom(result.scenario), 300)).toEqual(await play(scenario, 300));
  });
});

describe.each([
  ['LARA', tiny({ 'van.mods.nitrobooster': true, 'max-rounds': 8 })],
  ['Shadowrun', chase({ 'max-rounds': 2 })],
  [
    'Redline',
    race({ 'van.hull': 3, 'van.gun': '1d2', 'van.speed': 4, 'car.hull': 3, 'car.gun': '1', 'max-rounds': 3 }),
  ],
  ['Scrap', scrap({ 'max-rounds': 12 })],
])('a small fight of %s', (_, scenario) => {
  test.each(['aggressive', 'evasive', 'random'])('is solved as it is sampled, with red playing %s', async (policy) => {
    const played = changed(scenario, { 'red.policy': policy });
    expectAgreement(await play(played, 4000), await solved(played));
  });
});
