// Abilities in a game that is a file, and has no narrator.

import { expect, test } from 'vitest';
import { replayOf } from '../helpers/play.js';
import { race, raced } from '../helpers/redline.js';

const fitting = (vehicle, it, set) => ({ abilities: { it }, [`vehicles.${vehicle}.mods`]: ['it'], ...set });
const hulls = ({ views }) => views.map(({ hp }) => hp);

test.each([
  ['van', { add: { aim: 1 } }, [11, 5], [20, 15]],
  ['van', { roll: { aim: '1d2+18' } }, [20, 5], [20, 10]],
  ['car', { add: { armor: 1 } }, [12], [20, 20]],
  ['van', { add: { damage: 1 } }, [20, 5], [20, 9]],
  ['van', { roll: { damage: '1d20' } }, [12, 15], [20, 5]],
  ['van', { multiply: { damage: 2 }, if: 'natural == 13 and during.shoot' }, [13, 5], [20, 10]],
  ['van', { when: 'hit', to: 'target', damage: 1, per: 'amount' }, [12, 5], [20, 10]],
  ['van', { when: 'hit', damage: 1 }, [11], [20, 20]],
  ['car', { when: 'round-start', to: 'enemies', damage: 3 }, [11], [17, 20]],
  ['car', { when: 'wrecked', to: 'enemies', damage: 3 }, [20, 10], [17, 0]],
])('the %s has %j, and the van shoots', (vehicle, it, dice, left) => {
  const fight = raced(fitting(vehicle, it)).next();
  expect(hulls(fight.take('shoot', ...dice))).toEqual(left);
});

test('initiative gives the order', () =>
  expect(raced(fitting('car', { add: { initiative: 10 }, if: 'natural == 11' })).next().asking).toBe('car'));

test.each([
  [{ add: { sprint: 3 } }, 2, 5],
  [{ add: { sprint: -9 } }, 2, 1],
  [{ roll: { sprint: '1d8' } }, 8, 8],
])('sprint: %j', (it, die, distance) =>
  expect(raced(fitting('van', it)).next().take('floor-it', die).see('van').distance).toBe(distance),
);

test('round-end follows the last turn, and an ability may be the action of one', () => {
  const ending = raced(fitting('van', { when: 'round-end', damage: 3 })).next();
  expect([hulls(ending.take('evade')), hulls(ending.take('evade'))].flat()).toEqual([20, 20, 17, 20]);
  const acting = raced(fitting('van', { when: 'action', to: 'target', damage: 3 })).next();
  expect([hulls(acting.take('it car')), acting.asking]).toEqual([[20, 17], 'car']);
});

test('a list whose fallback is forbidden takes what is left', () => {
  const set = fitting('van', { forbid: ['shoot', 'floor-it'] }, { 'red.policy': { priority: ['floor-it'] } });
  expect(raced(set).next().choice).toBe('evade');
});

test("a replay tells a shot's damage, and then what the ability did", async () => {
  const sure = { 'van.aim': 20, 'van.speed': 20, 'van.gun': '5', 'red.policy': { priority: ['shoot'] } };
  const it = { name: 'Leech', when: 'hit', to: 'target', damage: 3, also: { damage: 2, heal: 1 } };
  const { events } = await replayOf(race(fitting('van', it, sure)), 0);
  const lines = events.map(({ text }) => text);
  expect(lines.slice(lines.indexOf('Leech (Van) takes effect.') - 1).slice(0, 6)).toEqual([
    'Car loses 5 hull, and has 15 left.',
    'Leech (Van) takes effect.',
    'Car loses 3 hull and has 12 left.',
    'Van loses 2 hull and has 18 left.',
    'Van regains 1 hull and has 19 left.',
    'Van: heat is now 1.',
  ]);
});
