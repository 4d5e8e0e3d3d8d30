import { expect, test } from 'vitest';
import { duel, staged } from '../helpers/lara.js';
import { replayOf } from '../helpers/play.js';

test('a manoeuvre roll is told with every part of each total', () => {
  const stage = staged({ 'ann.skills.ace-driver': true, 'van.move': 2, 'car.move': -1 });
  expect(stage.round(9, 4).take('close car').round(4, 6).roll(2, 12).lines).toEqual([
    'Manoeuvre: Van rolls 9 (Ace Driver) + 2 = 11; Car rolls 4 − 1 = 3. Van wins it.',
    'Van closes on Car.',
    'Manoeuvre: Van rolls 4 (Ace Driver) + 2 = 6; Car rolls 6 − 1 + 1 token = 6. A tie: the highest roll again.',
    'Manoeuvre: Van rolls 2 (Ace Driver) + 2 = 4; Car rolls 12 − 1 + 1 token = 12. Car wins it.',
  ]);
  expect(staged({ ties: 'nobody' }).round(5, 5).lines).toEqual([
    'Manoeuvre: Van rolls 5; Car rolls 5. A tie: nobody acts.',
  ]);
});

test('an attack is told with its gunner, roll, ammo and armour', () => {
  const stage = staged({ 'amy.skills.gunner': 2, 'van.weapons.cannon.ammo': 2, 'car.reduce': 3 });
  expect(stage.wins('van').take('attack', 6, 10).lines.slice(1)).toEqual([
    'Amy in Van fires cannon at Car: rolls 6 + 2 = 8 against DEF 8, a hit (1 shot left).',
    'Damage 10, less 3 for Reduce: Car loses 7 HP and has 23 left.',
  ]);
  expect(stage.wins('van').take('attack', 5).lines.at(-1)).toMatch(/against DEF 8, a miss \(0 shots left\)\.$/);
});

test.each([
  [-3, 'Damage 10, less 1 for Reduce, less 3 for abilities: Car loses 6 HP and has 24 left.'],
  [2, 'Damage 10, less 1 for Reduce, plus 2 for abilities: Car loses 11 HP and has 19 left.'],
])('a change of %i to the damage taken is told as a step of the sum', (change, line) => {
  const abilities = { own: { add: { 'damage-taken': change } } };
  const stage = staged({ abilities, 'house-rules': ['own'], 'car.reduce': 1 });
  expect(stage.wins('van').take('attack', 12, 10).lines.at(-1)).toBe(line);
});

test('a ram is told with its recoil, and a wreck with its row, losses and casualties', () => {
  const stage = staged({ 'car.hp': 9, 'van.reduce': 6, 'bob.hp': 20 }).closes('van', 'car');
  expect(stage.take('ram', 11, 4, 4, 13).lines.slice(3)).toEqual([
    'Van rams Car.',
    'Damage 11: Car loses 9 HP and has 0 left.',
    'Recoil 4, less 4 for Reduce: Van is unharmed.',
    'Car is wrecked. Oh, My Vehicle! rolls 4: 4d6 blast, two stats −1 (Physical and Combat). The blast deals 13. Bob has 7 HP and Ben is down.',
  ]);
});

test('a shot at the crew is told with Protect, the stun and the empty seat', () => {
  const stage = staged({ 'van.personal-weapons.pistol.stun': true, 'car.protect': 2, 'car.crew': ['bob'] });
  expect(stage.closes('van', 'car').take('personal-weapon', 9, 4).lines.slice(3)).toEqual([
    'Ann in Van fires pistol at Bob in Car: rolls 9 against DEF + Protect 9, a hit.',
    'Damage 4: Bob has 6 HP and is stunned for the next round.',
  ]);
  expect(stage.closes('van', 'car').take('personal-weapon', 9, 7).lines.slice(-2)).toEqual([
    'Damage 7: Bob is down.',
    'Car has no driver and is out.',
  ]);
});

test('boosts and escapes are told, and copies by their number', () => {
  const stage = staged({ 'car.mods.nitrobooster': true, 'car.count': 2 });
  stage.round().take('boost-close').take('boost-disengage').wins('car.2').take('escape');
  expect(stage.lines.filter((line) => !line.startsWith('Manoeuvre'))).toEqual([
    'Car 1 hits the nitro and closes on Van.',
    'Car 2 hits the nitro and disengages.',
    'Car 2 escapes.',
  ]);
});

test('a replay numbers its rounds from 1 and ends with the result', async () => {
  const { events, rounds } = await replayOf(duel({ 'van.move': 50, 'red.goal': 'escape' }), 0);
  expect(events.map(({ round, type }) => `${round} ${type}`)).toEqual([
    '1 manoeuvre',
    '1 disengage',
    '2 manoeuvre',
    '2 escape',
    '2 end',
  ]);
  expect([rounds, events.at(-1).text]).toEqual([2, 'Victory for Red after 2 rounds.']);
});
