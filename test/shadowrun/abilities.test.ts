import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { shadowrun } from '../../src/rulesets/shadowrun/index.js';
import { root } from '../helpers/files.js';
import { replayOf } from '../helpers/play.js';
import { armed, chase, stage, withAmy, withBike } from '../helpers/shadowrun.js';

const gun = armed({ damage: '9S' });
/** This vehicle has the ability as a mod. */
const fitted = (vehicle, it, set) => stage({ ...gun, abilities: { it }, [`vehicles.${vehicle}.mods`]: ['it'], ...set });
const linesOf = (fight) => fight.story.events.map(({ text }) => text).join('\n');
const SHOT = ['attack', 1, 1];
/** The contest, two collisions that do nothing, and two crash tests that are passed. */
const RAM = ['ram car', 1, 0, 4, 4, 1, 1];

describe('values', () => {
  test.each([
    ['van', { 'driving-dice': 2 }, RAM, '7@4 5@4 4@4 4@4 5@4 7@2', '7 dice (abilities +2) at TN 4'],
    ['car', { 'driving-tn': 1 }, RAM, '5@4 5@5 4@4 4@4 5@5 5@2', 'TN 5 (Handling 4, abilities +1)'],
    ['van', { 'attack-dice': -2 }, SHOT, '4@4 4@4', '4 dice (abilities −2)'],
    ['van', { 'attack-tn': -1 }, SHOT, '6@3 4@4', 'TN 3 (short range 4, abilities −1)'],
    ['van', { power: 3 }, ['attack', 1, 1], '6@4 4@6', 'resists 12S, 6M to a vehicle'],
    ['van', { 'ram-power': 3 }, RAM, '5@4 5@4 4@7 4@4 5@4 5@2', 'The ram is 7M'],
    ['car', { armor: 1 }, SHOT, '6@4 4@3', 'TN 3 (Power 4, Armor −1)'],
    ['car', { armor: 4 }, ['attack', 1], '6@4', 'Power 4 does not get through Armor 4'],
    ['car', { 'resist-dice': 1 }, SHOT, '6@4 5@4', '5 dice (abilities +1)'],
    ['van', { 'resist-dice': 1 }, RAM, '5@4 5@4 4@4 5@4 5@4 5@2', '5 dice (abilities +1)'],
    ['van', { 'attack-dice': 999, 'attack-tn': 999 }, ['attack', 0], '50@100', 'A miss'],
    ['van', { 'driving-dice': -999, 'driving-tn': -999 }, ['position', 0, 0], '0@2 5@4', 'never below 2'],
  ])('the %s adds %j', (vehicle, add, action, tests, said) => {
    const fight = fitted(vehicle, { add })
      .turn()
      .take(...action);
    expect([fight.tests.join(' '), linesOf(fight)]).toEqual([tests, expect.stringContaining(said)]);
  });

  test('Armor counts in a collision only under collision-armor', () => {
    const rammed = (set) =>
      fitted('car', { add: { armor: 1 } }, set)
        .turn()
        .take(...RAM).tests[2];
    expect([rammed(), rammed({ 'rulings.collision-armor': true })]).toEqual(['4@4', '4@3']);
  });

  test('initiative gives the order and the phases, and is at least 1', () => {
    const fast = fitted('car', { add: { initiative: 6 } }).turn();
    expect([fast.actor, fast.see('car').crew[0].phases]).toEqual(['bob', 2]);
    expect(linesOf(fast)).toContain('Bob in Car gets 12 (5 + 1 on 1d6, abilities +6)');
    expect(
      fitted('van', { add: { initiative: -99 } })
        .turn()
        .see('van').crew[0].phases,
    ).toBe(1);
  });

  test("a skill counts for its owner's own rolls", () => {
    const it = { add: { 'attack-dice': 1, 'driving-dice': 1 } };
    const skilled = (who) => stage({ ...gun, ...withAmy, abilities: { it }, [`${who}.skills.it`]: true }).turn();
    const dice = (who) => [skilled(who).take('attack', 0).tests[0], skilled(who).take('flee', 0, 0).tests[0]];
    expect([dice('ann'), dice('amy')]).toEqual([
      ['7@4', '6@4'],
      ['6@4', '5@4'],
    ]);
  });

  test('during tells a manoeuvre from the others', () => {
    const fight = () => fitted('van', { add: { 'driving-dice': 1 }, if: 'during.flee' }).turn();
    expect([fight().take('flee', 0, 0).tests[0], fight().take('position', 0, 0).tests[0]]).toEqual(['6@4', '5@4']);
  });
});

describe('moments', () => {
  const moments = ['hit', 'miss', 'struck', 'ram', 'rammed', 'crash', 'wrecked'];
  const abilities = Object.fromEntries(moments.map((when) => [`on-${when}`, { when, reload: 1 }]));
  const told = (...action) =>
    stage({ ...gun, abilities, 'house-rules': Object.keys(abilities) })
      .turn()
      .take(...action)
      .story.events.slice(1)
      .map(({ type, unit, when }) => (when ? `${unit}:${when}` : type))
      .join(' ');

  test.each([
    [['attack', 0], 'attack van:miss'],
    [['attack', 2, 0, 1], 'attack damage van:hit car:struck crash-test'],
    [['attack', 4, 0, 4], 'attack damage van:hit crash-test damage car:wrecked wrecked'],
    [['ram', 0, 0], 'ram oppose'],
    [
      ['ram', 1, 0, 4, 4, 0, 4, 1],
      'ram oppose damage van:ram car:rammed damage crash-test damage car:crash crashed crash-test',
    ],
  ])('%j', (action, order) => expect(told(...action)).toBe(order));

  test('amount is the boxes of the level taken', () => {
    const fight = fitted('van', { when: 'hit', damage: 1, per: 'amount' })
      .turn()
      .take(...SHOT);
    expect(fight.see('van').hp).toBe(7);
  });
});

describe('a vehicle that an ability leaves with no boxes, or with its driver down, crashes with no test', () => {
  test.each([
    [{ damage: 10 }, 'wrecked'],
    [{ wound: 10 }, 'crashed'],
  ])('%j', (result, fate) => {
    const hurt = (when, set) => fitted('van', { when, to: 'enemies', ...result }, set);
    const fights = [
      hurt('miss').turn().take('attack', 0, 4),
      hurt('action').turn().take('it', 4),
      hurt('ram').turn().take('ram', 1, 0, 4, 4, 4, 1),
      hurt('round-start').round(4),
      hurt('round-end', { 'rulings.crash': 'stopped' }).turn().take('wait').take('wait', 4),
    ];
    for (const fight of fights) {
      expect([fight.see('car').fate, fight.winner]).toEqual([fate, 'red']);
      expect(linesOf(fight).match(/Car crashes/g)).toHaveLength(1);
    }
  });

  test('a rammer that is put out takes no recoil', () => {
    const fight = fitted('car', { when: 'rammed', to: 'target', damage: 10 }).turn().take('ram', 1, 0, 4, 4, 1);
    expect([fight.see('van').fate, fight.winner]).toEqual(['wrecked', 'blue']);
  });

  test('a wreck may take its enemy with it', () => {
    const fight = fitted('car', { when: 'wrecked', to: 'enemies', damage: 10 }, withBike)
      .turn()
      .take('attack car', 4, 0, 4, 4);
    expect([fight.see('van').fate, fight.winner]).toEqual(['wrecked', 'blue']);
  });
});

test("an action ability is the driver's, and takes the turn's manoeuvre", () => {
  const patched = (set) =>
    fitted('van', { when: 'action', heal: 2 }, { 'ann.reaction': 15, ...set })
      .boxes('van', 5)
      .turn();
  const fight = patched().take('it').take('wait');
  expect([fight.see('van').hp, fight.options]).toEqual([7, ['attack car gun', 'wait']]);
  expect(patched().take('position', 0, 0).take('wait').options).not.toContain('it');
  const passenger = patched({ ...withAmy, 'amy.skills.gunnery': 9 }).take('wait');
  expect([passenger.actor, passenger.options]).toEqual(['amy', ['attack car gun', 'wait']]);
});

describe('the docs', () => {
  const page = readFileSync(join(root, 'docs/shadowrun.md'), 'utf8');

  test('name every value and moment', () => {
    const { values, moments } = shadowrun.abilities;
    expect(Object.keys({ ...values, ...moments }).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
  });

  test('have examples that play', async () => {
    const { abilities } = parse(/```yaml\n(abilities:.*?)```/s.exec(page)[1]);
    const priority = ['caltrops', { do: 'attack', if: 'round == 2' }, 'ram'];
    const set = { ...gun, abilities, 'vehicles.van.mods': ['ram-plate', 'targeting', 'caltrops'] };
    const { events } = await replayOf(chase({ ...set, 'red.policy': { priority }, 'vehicles.car.body': 30 }), 0);
    expect(new Set(events.flatMap(({ ability }) => ability ?? []))).toEqual(new Set(Object.keys(abilities)));
  });
});
