// Seeded random sets of abilities, in every game.

import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { abilityTally } from '../../src/engine/abilities/tallies.js';
import { merged } from '../../src/engine/tally.js';
import { Runner } from '../../src/runner/runner.js';
import { Threads } from '../../src/runner/threads.js';
import { abilitiesFor, IDS } from '../helpers/abilities.js';
import { expectAgreement } from '../helpers/agreement.js';
import { changed, rulesetOf } from '../helpers/files.js';
import { play, replayOf, setupOf, totalsOf } from '../helpers/play.js';
import { race } from '../helpers/redline.js';
import { chase } from '../helpers/shadowrun.js';
import { solved, tiny } from '../helpers/strategy.js';

const PISTOL = { 'van.personal-weapons': { pistol: { damage: '1d2', ammo: 2, stun: true } }, 'ann.hp': 3 };
const GAMES = {
  lara: () => tiny({ ...PISTOL, 'van.hp': 4, 'car.hp': 4, 'max-rounds': 4 }),
  redline: () => race({ 'van.hull': 4, 'car.hull': 4, 'van.gun': '1d2', 'car.gun': '2', 'max-rounds': 2 }),
  shadowrun: () => chase({ 'max-rounds': 4 }),
};

/** Each ability goes to one vehicle, to both, to a weapon, to a character, or to nobody until it is given. */
function scenarios(base, policy, wild) {
  const [ours, theirs] = Object.values(base.sides).map(({ units }) => Object.values(units)[0]);
  const [weapon] = Object.keys(base.vehicles[ours.vehicle].weapons ?? {});
  const places = [
    'ours',
    'theirs',
    'house',
    'nobody',
    ...(weapon ? ['weapon'] : []),
    ...(ours.crew[0] ? ['crew'] : []),
  ];
  const owners = fc.array(fc.constantFrom(...places), { minLength: IDS.length, maxLength: IDS.length });
  return fc.tuple(abilitiesFor(rulesetOf(base), wild), owners).map(([abilities, own]) => {
    const at = (place) => IDS.filter((_, each) => own[each] === place);
    const flags = (place, path) => at(place).map((id) => [`${path}.${id}`, true]);
    return changed(changed(base, { abilities }), {
      'house-rules': at('house'),
      ...Object.fromEntries([
        ...flags('ours', `vehicles.${ours.vehicle}.mods`),
        ...flags('theirs', `vehicles.${theirs.vehicle}.mods`),
        ...flags('crew', `characters.${ours.crew[0]}.skills`),
        ...Object.keys(base.sides).map((side) => [`sides.${side}.policy`, policy]),
      ]),
      ...(weapon && { [`vehicles.${ours.vehicle}.weapons.${weapon}.traits`]: at('weapon') }),
    });
  });
}

const holds = (arbitrary, numRuns, check) =>
  fc.assert(fc.asyncProperty(arbitrary, check), { seed: 7, numRuns, endOnFailure: true });

test.each([
  ['lara', 'random', 25],
  ['lara', 'aggressive', 6],
  ['redline', 'random', 6],
  ['shadowrun', 'random', 4, { 'max-rounds': 1 }],
])('%s, played by %s: the solver agrees with sampling', (game, policy, runs, set = {}) =>
  holds(scenarios(changed(GAMES[game](), set), policy), runs, async (scenario) =>
    expectAgreement(await play(scenario, 3000), await solved(scenario)),
  ),
);

describe.each(Object.keys(GAMES))('%s', (game) => {
  test('the tallies equal a recount from replays', async () => {
    const TRIALS = 8;
    let applied = 0;
    await holds(scenarios(GAMES[game](), 'random'), 20, async (scenario) => {
      const totals = await totalsOf(scenario, 0, TRIALS);
      const replays = await Promise.all(Array.from({ length: TRIALS }, (_, trial) => replayOf(scenario, trial)));
      const events = replays.flatMap((replay) => replay.events);
      for (const unit of Object.keys(replays[0].units)) {
        for (const [id, { add, multiply }] of Object.entries(scenario.abilities)) {
          const own = events.filter((event) => event.unit === unit && event.ability === id);
          const total = (key) => own.reduce((sum, event) => sum + (event[key] ?? 0), 0);
          const tally = abilityTally(totals, unit, id, Object.keys({ ...add, ...multiply }));
          expect(tally.applied).toBe(own.filter(({ type }) => type === 'ability').length);
          expect(Object.values(tally.changes).reduce((sum, each) => sum + each.total, 0)).toBe(total('change'));
          expect(tally.given).toBe(
            events.filter((e) => e.result === 'give' && e.target === unit && e.status === id).length,
          );
          expect([tally.dealt + tally.suffered, tally.healed]).toEqual([total('lost'), total('healed')]);
          applied += tally.applied;
        }
      }
    });
    expect(applied).toBeGreaterThan(100);
  });

  test('nothing carries over from one fight or batch to the next', () =>
    holds(scenarios(GAMES[game](), null), 6, async (scenario) => {
      const [late, early] = [await totalsOf(scenario, 13, 40), await totalsOf(scenario, 0, 13)];
      expect(merged(early, late)).toEqual(await totalsOf(scenario, 0, 40));
    }));

  test('no combination hangs a fight, or gives a figure that is not whole', () =>
    holds(scenarios(changed(GAMES[game](), { 'max-rounds': 30 }), 'random', true), 60, async (scenario) => {
      const { counts } = await totalsOf(scenario, 0, 20);
      expect(Object.keys(counts).filter((name) => !counts[name].every(Number.isSafeInteger))).toEqual([]);
    }));
});

test('worker threads change nothing', async () => {
  const runner = new Runner(new Threads({ workers: 2 }));
  onTestFinished(() => runner.executor.close());
  const all = ['lara', 'shadowrun'].flatMap((game) =>
    ['random', null].flatMap((policy) => fc.sample(scenarios(GAMES[game](), policy), { seed: 7, numRuns: 2 })),
  );
  const played = [];
  for await (const { totals } of runner.play(all.map((each) => ({ setup: setupOf(each), from: 0, to: 100 }))))
    played.push(totals);
  expect(played).toEqual(await Promise.all(all.map((each) => totalsOf(each, 0, 100))));
});

test('the solver gives up on a tie after as many rerolls as a fight does', async () => {
  // Red wins a roll 1 time in 200, and otherwise ties. Its shot ends the fight.
  const scenario = tiny({
    abilities: { steady: { roll: { manoeuvre: '7' } }, burst: { add: { manoeuvre: 1 }, chance: '1/200' } },
    'house-rules': ['steady'],
    'van.mods.burst': true,
    'van.combat': 9,
    'gun.damage': '6',
    'red.policy': { priority: ['attack'] },
    'max-rounds': 1,
  });
  const odds = await solved(scenario);
  expect(odds.timeout).toBeCloseTo(0.995 ** 101, 12);
  expectAgreement(await play(scenario, 1000), odds);
  expect((await solved(changed(scenario, { 'van.mods.burst': false }))).timeout).toBeCloseTo(1, 12);
});
