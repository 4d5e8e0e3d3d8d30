import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { disk } from '../../src/scenario/disk.js';
import { load } from '../../src/scenario/load.js';
import { textWith } from '../../src/scenario/save.js';
import { chaselab } from '../helpers/cli.js';
import { folderWith, scenarioFrom } from '../helpers/files.js';
import { GETAWAY } from '../helpers/studies.js';

const FIGHT = `# The opening scene.
name: Ambush
ruleset: lara
include: [garage.yaml]
characters: crew.csv

vehicles:
  van:   { def: 7,  HP: 12, physical: 1, weapons: { gun: { damage: 1d6 } } }   # too frail?
sides:
  red:
    policy: ./first.js
    units: { van: { vehicle: van, crew: ann } }
  blue:
    policy: { priority: [attack] }
    units: { car: { vehicle: car, crew: ann } }
`;
const files = () =>
  folderWith({
    'fight.yaml': FIGHT,
    'garage.yaml': 'vehicles: { car: { def: 7, hp: 24, physical: 1, weapons: { bow: { damage: 1d6 } } } }',
    'crew.csv': 'id,hp,def\nann,9,7\n',
    'first.js':
      "export default { choose: ({ options }) => options.find(({ action }) => action === 'attack') ?? options[0] };",
  });
const balance = (cwd, ...more) =>
  chaselab(['balance', 'fight.yaml', '--trials', '300', '--workers', '1', '--no-report', ...more], { cwd });

describe('balance --write', () => {
  test('changes the one value, and leaves the original alone', async () => {
    const cwd = files();
    const { stdout } = await balance(
      cwd,
      '--vary',
      'van.hp=12,24',
      '--target',
      '40..60',
      '--write',
      'fair.yaml',
      '--json',
    );
    expect(JSON.parse(stdout).fixes[0].set).toEqual({ 'vehicles.van.hp': 24 });
    expect(readFileSync(join(cwd, 'fair.yaml'), 'utf8')).toBe(FIGHT.replace('HP: 12', 'HP: 24'));
    expect(readFileSync(join(cwd, 'fight.yaml'), 'utf8')).toBe(FIGHT);
  });

  test('keeps what --set changed, and finds its other files from another folder', async () => {
    const cwd = files();
    await balance(cwd, '--set', 'van.hp=6', '--vary', 'car.hp=6', '--target', '35..65', '--write', 'new/fair.yaml');
    const saved = load(join(cwd, 'new/fair.yaml'));
    const { vehicles, characters } = load(join(cwd, 'fight.yaml'), { 'van.hp': 6, 'car.hp': 6 }).scenario;
    expect(saved.scenario).toMatchObject({ vehicles, characters, sides: { red: { policy: '../first.js' } } });
    expect(saved.scenario.trials).toBeUndefined();
  });

  test('refuses a file that exists before it plays, and writes nothing without a fix', async () => {
    const cwd = files();
    const taken = await balance(cwd, '--write', 'garage.yaml');
    expect(taken).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/exists already/) });
    const none = await balance(cwd, '--vary', 'van.hp=1', '--write', 'fair.yaml');
    expect(none).toMatchObject({ status: 1, stderr: expect.stringMatching(/no fix, so fair.yaml was not written/) });
    expect(existsSync(join(cwd, 'fair.yaml'))).toBe(false);
  });
});

test('an edit of a printed stat keeps all that the stat said', () => {
  const text = readFileSync(GETAWAY, 'utf8').replace('damage: 10S', 'damage: 10S(AV)');
  const file = join(folderWith({ 'scenario.yaml': text }), 'scenario.yaml');
  const weaker = { 'shotgun.damage': '9S' };
  const saved = textWith(disk, file, weaker);
  expect(saved).toMatch(/damage: 9S.*anti-vehicle: true/);
  expect(scenarioFrom(saved)).toEqual(load(file, weaker).scenario);
});
