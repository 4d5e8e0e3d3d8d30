import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonOf } from '../helpers/cli.js';
import { folderWith, root } from '../helpers/files.js';
import { play, replayOf } from '../helpers/play.js';
import { errorsOf, loaded, withoutFolder } from '../helpers/scenario.js';

const fixture = (name) => readFileSync(join(root, 'test/fixtures', name), 'utf8');
const PLAIN = fixture('reference/shadowrun-getaway.yaml');
const PRINTED = fixture('shadowrun-as-printed.yaml');
const fights = (text, set) => play(loaded(text, set).scenario, 300);
const warningsOf = (text, set) => loaded(text, set).warnings.map(withoutFolder);
const study = (command, text, ...args) =>
  jsonOf([command, 's.yaml', '--trials', '20', '--workers', '1', ...args], { cwd: folderWith({ 's.yaml': text }) });

test('the printed stats give the very fights of the plain ones, with one warning for the unused', async () => {
  expect(await fights(PRINTED)).toEqual(await fights(PLAIN));
  expect(warningsOf(PRINTED)).toEqual([expect.stringMatching(/^s.yaml:6:59: .*do not use "accel" or "sig"/)]);
});

test('off-road, the second Handling counts, in a saved scenario too', async () => {
  const saved = JSON.stringify(loaded(PRINTED).scenario);
  const rough = await fights(PLAIN, { 'bulldog.handling': 8, 'patrol-1.handling': 8 });
  expect(await fights(saved, { terrain: 'Off Road' })).toEqual(rough);
  expect(await fights(PLAIN, { terrain: 'off-road' })).toEqual(await fights(PLAIN));
  expect(loaded(PLAIN).scenario.vehicles.bulldog.handling).toBe(4);
});

test.each([
  [{ 'bulldog.speed': '75 (105)' }, { 'bulldog.speed': 75 }],
  [{ 'samurai.reaction': '5(9)' }, { 'samurai.reaction': 5 }],
  [{ 'samurai.armor': '8 / 6' }, { 'samurai.armor': 6 }],
  [{ 'valiant.ammo': '100(belt)' }, { 'valiant.ammo': 100 }],
  [{ 'valiant.ammo': 'Unlimited' }, { 'valiant.ammo': null }],
  [{ 'valiant.damage': '16d (av)' }, { 'valiant.damage': '16D', 'valiant.anti-vehicle': true }],
  [{ 'samurai.initiative-dice': '3d6' }, { 'samurai.initiative-dice': 3 }],
])('%j is stored as %j is', (printed, plain) => {
  expect(loaded(PLAIN, printed).scenario).toEqual(loaded(PLAIN, plain).scenario);
});

test('a second Speed gets a warning, unless it is replaced or its vehicle is not in play', () => {
  const text = PLAIN.replace('speed: 85', 'speed: 75(105)');
  expect(warningsOf(text)).toEqual([
    expect.stringMatching(/^s.yaml:\d+:12: .*"75\(105\)" is read as its first figure, 75/),
  ]);
  expect(warningsOf(text, { 'bulldog.speed': 80 })).toEqual([]);
  expect(warningsOf(text, { 'van.vehicle': 'patrol-1' })).toEqual([]);
});

test('Stun does nothing to a vehicle, and is given as the reason', async () => {
  const text = PLAIN.replace('damage: 10S', 'damage: 10s stun');
  const set = { 'runners.policy': { priority: ['attack'] } };
  expect(warningsOf(text)).toEqual([expect.stringMatching(/shotgun.damage: .*does nothing to a vehicle/)]);
  expect((await fights(text, set)).units).toEqual((await fights(PLAIN, { ...set, 'shotgun.damage': '10L' })).units);
  const { events } = await replayOf(loaded(text, set).scenario, 0);
  expect(JSON.stringify(events)).toContain('Stun damage does nothing to a vehicle');
});

test.each([
  ['bulldog.handling', '4/51', /"4\/51" does not go here: each figure is a whole number from 0 to 50\. Handling: /],
  ['bulldog.handling', 'good', /"good" does not go here: each figure is a whole number from 0 to 50\. Handling: /],
  ['bulldog.handling', 51, /51 is over the limit/],
  ['bulldog.handling', 4.5, /4.5 is not whole/],
  ['bulldog.handling', [4, 8], /expected a number, but found a list/],
  ['bulldog.armor', '5/3', /expected a number, but found "5\/3"/],
  ['samurai.initiative-dice', '2d8', /expected a number, but found "2d8"/],
  ['valiant.ammo', '10001(c)', /10001 is over the limit/],
])('%s as %j is refused', (path, value, cause) => {
  expect(errorsOf(PLAIN, { [path]: value })).toEqual([expect.stringMatching(cause)]);
});

test('a short path that meant a stat block still does, now that the setting has a terrain', () => {
  const { set } = loaded(PLAIN.replaceAll('bulldog', 'terrain'), { terrain: { handling: 3, speed: 9, body: 2 } });
  expect(Object.keys(set)).toEqual(['vehicles.terrain']);
});

test('a sweep keeps all that a printed value says', async () => {
  const { variants } = await study(
    'sweep',
    PLAIN,
    '--vary',
    'valiant.damage=7S,7S(AV)',
    '--vary',
    'valiant.ammo=unlimited',
  );
  expect(variants.map(({ set }) => Object.values(set))).toEqual([
    ['7S', 'unlimited'],
    ['7S(AV)', 'unlimited'],
  ]);
  expect(variants.map(({ result }) => result.scenario.vehicles['patrol-1'].weapons.valiant)).toEqual(
    [false, true].map((is) => ({ damage: '7S', 'anti-vehicle': is, modifier: 0 })),
  );
});

test('weights steps the Handling that counts', async () => {
  const { changes } = await study('weights', PRINTED, '--set', 'terrain=off-road');
  expect(changes.flatMap(({ set }) => set['vehicles.bulldog.handling'] ?? []).sort()).toEqual([7, 9]);
});
