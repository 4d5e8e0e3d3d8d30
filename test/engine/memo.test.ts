// Forecasts and the solver's steps are kept by the cells that they read. Here they meet the states of real fights, and
// must equal what comes of playing each afresh on a table that nothing watches.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EnumeratedDice } from '../../src/dice/enumerated.js';
import { SpreadDice } from '../../src/dice/spread.js';
import { legalOptions } from '../../src/engine/decisions.js';
import { Forecaster } from '../../src/engine/forecast.js';
import { Playback } from '../../src/engine/journal.js';
import { Memo } from '../../src/engine/memo.js';
import { tactics } from '../../src/policies/tactics/styles.js';
import { Steps } from '../../src/solver/steps.js';
import { rulesetOf } from '../helpers/files.js';
import { duel } from '../helpers/lara.js';
import { race } from '../helpers/redline.js';
import { scrap } from '../helpers/scrap.js';
import { armed, chase, withAmy } from '../helpers/shadowrun.js';
import { FIRST_LOT, label } from '../helpers/stage.js';
import { decisionsIn, someOf, tableOf, wander } from '../helpers/wander.js';

test('a memo gives the answer that would be worked out, where what is read depends on what was read', () => {
  const isRight = fc.property(
    fc.array(fc.int32Array({ minLength: 5, maxLength: 5, min: 0, max: 2 }), { minLength: 60 }),
    (states) => {
      const memo = new Memo();
      for (const state of states) {
        const reads = [0, 1 + state[0]];
        const answer = reads.map((cell) => state[cell]).join();
        expect(memo.get(state) ?? memo.set(state, reads, answer)).toBe(answer);
        // No answer reads the last cell.
        expect(memo.get(state.with(4, 9))).toBe(answer);
      }
    },
  );
  fc.assert(isRight, { seed: 1, numRuns: 30 });
});

/** Chances by key, rounded so that the order of adding does not matter. */
function totals(entries) {
  const sums = {};
  for (const [key, chance] of entries) sums[key] = (sums[key] ?? 0) + chance;
  const kept = Object.entries(sums).filter(([, sum]) => Math.abs(sum) > 1e-9);
  return Object.fromEntries(kept.map(([key, sum]) => [key, Math.round(sum * 1e7 + 0.123)]));
}

const ASKED = Symbol('asked');
const callText = ({ part, a, b, c }) => [part.name, ...[a, b, c].map((each) => each?._place ?? each)].join(' ');

const lara = { 'van.hp': 12, 'car.hp': 8, 'van.mods.nitrobooster': true, 'van.personal-weapons.pistol.stun': true };
const stays = { 'red.forbid.actions': ['escape'], 'blue.forbid.actions': ['escape'] };

describe.each([
  ['LARA', duel({ ...lara, ...stays, 'van.weapons.cannon.ammo': 1 })],
  [
    'LARA with other readings',
    duel({ ...lara, 'car.count': 2, 'rulings.close': 'until-broken', 'ram-chain': 'twice' }),
  ],
  ['Shadowrun', chase({ ...armed({ damage: '9S', ammo: 3 }), ...withAmy, 'ann.combat-pool': 2, 'bob.vcr': 1 })],
  ['Redline', race({ 'van.hull': 9, 'van.gun': '1d4', 'car.gun': '1d3', 'car.hull': 6, 'red.goal': 'escape' })],
  ['Scrap', scrap({ 'car.count': 2, 'van.weapons.gun.ammo': 4 })],
])('%s', (_, scenario) => {
  const ruleset = rulesetOf(scenario);
  const fights = wander(scenario, 25);
  const decisions = someOf(decisionsIn(fights), 120);

  test('a kept forecast equals a fresh one', () => {
    const [forecaster, table, memos] = [new Forecaster(ruleset, scenario), tableOf(scenario), new Map()];
    const plain = ({ blows, advances, reads: _, changes, ...rest }) => ({
      ...rest,
      changes: changes.toSorted(),
      blows: blows.map(({ actor, amounts, chances, out }) => [actor._place, amounts, chances, out]),
      advances: advances.map(({ unit, share }) => [unit.id, share]),
    });
    let reused = 0;
    for (const { cells, decision } of decisions) {
      table.load(cells);
      for (const option of legalOptions(table, table.decisions[decision])) {
        const own = forecaster.table.options[option.index];
        const memo = memos.get(own) ?? memos.set(own, new Memo()).get(own);
        const [kept, fresh] = [memo.get(cells), forecaster.forecast(cells, own, new SpreadDice(16))];
        if (kept && ++reused) expect(JSON.stringify(plain(kept)), label(option)).toBe(JSON.stringify(plain(fresh)));
        else memo.set(cells, fresh.reads, fresh);
      }
    }
    expect(reused).toBeGreaterThan(50);
  });

  test('a forecast gives the HP lost, and the chances of leaving, that playing the option does', () => {
    const [forecaster, table] = [new Forecaster(ruleset, scenario), tableOf(scenario)];
    const actors = table.units.flatMap((unit) => [unit, ...unit.crew].map((actor) => [actor, unit]));
    const choose = (asked) => legalOptions(table, asked).find(({ action }) => ruleset.actions[action].fallback);
    table.players = Object.keys(scenario.sides).map(() => ({ choose }));
    table.roller = new SpreadDice(16);
    for (const { cells, decision } of decisions) {
      table.load(cells);
      const hp = Object.fromEntries(actors.map(([actor]) => [actor._place, actor.hp]));
      for (const option of legalOptions(table, table.decisions[decision])) {
        const played = [];
        do {
          table.take(option);
          table.playAgenda();
          const { chance } = table.roller;
          for (const { id, fate } of table.departed) played.push([fate === 'escaped' ? fate : `${id} out`, chance]);
          for (const [{ _place, hp: left }, unit] of actors)
            if (!table.departed.includes(unit)) played.push([_place, chance * (hp[_place] - left)]);
          table.load(cells);
        } while (table.roller.next());
        const own = forecaster.table.options[option.index];
        const { blows, escapes } = forecaster.forecast(cells, own, new SpreadDice(16));
        const foreseen = blows.flatMap((blow) => [
          [`${blow.actor.id} out`, blow.out],
          [blow.actor._place, blow.lost(hp[blow.actor._place])],
        ]);
        expect(totals([['escaped', escapes], ...foreseen]), label(option)).toEqual(totals(played));
      }
    }
  });

  test("a solver's step, kept or not, leads where playing every run of its dice does", () => {
    const [watched, table] = [tableOf(scenario, true), tableOf(scenario)];
    const steps = new Steps(watched, () => {});
    const own = (argument) => (argument?._place ? watched.pieces[argument._place] : argument);
    const choose = () => {
      throw ASKED;
    };
    table.players = Object.keys(scenario.sides).map(() => ({ choose }));

    /** Null if the dice can fall in too many ways to try them all here. */
    function played({ cells, calls, answers }) {
      const [dice, ends] = [new EnumeratedDice(), []];
      do {
        const rolls = [];
        table.roller = { roll: (roll) => rolls[rolls.push(dice.roll(roll)) - 1] };
        table.load(cells);
        table.agenda.load(calls.slice(-1));
        try {
          new Playback(table).play(answers);
          ends.push([`${table.cells} then ${table.agenda.save().map(callText)}`, dice.chance]);
        } catch (thrown) {
          if (thrown !== ASKED) throw thrown;
          ends.push([
            rolls.length > 0 ? `asks after ${[...answers, ...rolls]}` : `asks in ${table.cells}`,
            dice.chance,
          ]);
        }
        if (ends.length > 450) return null;
      } while (dice.next());
      return ends;
    }

    const bookmarks = fights.flatMap(({ moments }) =>
      moments.flatMap(({ bookmark, decision, answer }) => {
        if (decision === null) return bookmark.answers.length === 0 ? [bookmark] : [];
        return [bookmark, { ...bookmark, answers: [...bookmark.answers, answer] }];
      }),
    );
    let reused = 0;
    for (const bookmark of someOf(bookmarks, 250)) {
      const expected = played(bookmark);
      if (!expected) continue;
      const { part, a, b, c } = bookmark.calls.at(-1);
      const step = bookmark.answers.reduce((last, answer) => last.after(answer), steps.of(part, ...[a, b, c].map(own)));
      const { plays } = steps;
      const { decision, branches } = steps.transition(step, bookmark.cells);
      if (steps.plays === plays) reused++;
      const ends = branches.map(({ chance, writes, steps: next }) => {
        const cells = bookmark.cells.slice();
        for (let place = 0; place < writes.length; place += 2) cells[writes[place]] = writes[place + 1];
        if (decision) return [`asks in ${cells}`, chance];
        if (next[0]?.answers.length > 0) return [`asks after ${next[0].answers}`, chance];
        return [`${cells} then ${next.map(({ call }) => callText(call))}`, chance];
      });
      expect(totals(ends)).toEqual(totals(expected));
    }
    expect(reused).toBeGreaterThan(10);
  });

  test.each(['aggressive', 'evasive'])('%s chooses the same whatever it has met before', (policy) => {
    // What a policy has worked out is kept by scenario, so under a new name it starts from nothing.
    const choices = (name, moments) => {
      const table = tableOf({ ...scenario, name: `${policy} ${name}` });
      const players = [0, 1].map((side) => tactics(ruleset)[policy].seat({ table, side, dice: FIRST_LOT }));
      return moments.map(({ cells, decision }) => {
        table.load(cells);
        return label(players[table.decisions[decision].unit.side].choose(table.decisions[decision]));
      });
    };
    const forwards = choices('forwards', decisions);
    expect(choices('backwards', decisions.toReversed()).reverse()).toEqual(forwards);
    expect(new Set(forwards).size).toBeGreaterThan(1);
  });
});
