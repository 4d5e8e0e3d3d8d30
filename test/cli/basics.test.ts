import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtInPolicies } from '../../src/policies/built-in.js';
import { rulesets } from '../../src/scenario/rulesets.js';
import { chaselab, jsonOf, start } from '../helpers/cli.js';
import { folderWith, root, shipped, shippedScenarios } from '../helpers/files.js';
import { CLEAN, typed } from '../helpers/scenario.js';

const DUEL = shipped('close-duel.yaml');

describe('replay', () => {
  test('tells the very fights of a run', async () => {
    const options = ['--seed', '5', '--set', 'pickup.hp=30', '--set', 'scouts.policy=random'];
    const { sides, stories } = await jsonOf(['run', DUEL, '--trials', '400', ...options]);
    const replay = (trial) => jsonOf(['replay', DUEL, '--trial', String(trial), ...options]);
    expect(await replay(stories.typical.trial)).toMatchObject(stories.typical);
    expect(await replay(sides.scouts.firstTrial)).toMatchObject({ trial: sides.scouts.firstTrial, winner: 'scouts' });
  });

  test('prints the rounds with their rolls, and writes no file unless asked', async () => {
    const { status, stdout, cwd } = await chaselab(['replay', DUEL, '--trial', '3']);
    expect([status, readdirSync(cwd)]).toEqual([0, []]);
    expect(stdout).toMatch(/Round 1\n {2}Manoeuvre: Scout bike rolls \d+ \+ 3 = \d+; Pickup rolls[\s\S]*Round 2\n/);
    await chaselab(['replay', DUEL, '--out', 'fight.html', '--csv', 'fight.csv'], { cwd });
    expect(readFileSync(join(cwd, 'fight.html'), 'utf8')).toContain('Manoeuvre: Scout bike rolls');
    expect(readFileSync(join(cwd, 'fight.csv'), 'utf8')).toContain('0,1,manoeuvre,');
  });

  test.each([[['--trial', '-1']], [['--trial', '1.5']], [['--trial', '10', '--trials', '10']]])(
    'refuses %j',
    async (args) => {
      expect(await chaselab(['replay', DUEL, ...args])).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining('--trial'),
      });
    },
  );

  test.each([[[]], [['--json']]])('ends quietly when its reader goes away (%j)', async (args) => {
    const idle = ['scouts', 'haulers'].flatMap((side) => ['--set', `${side}.policy={priority: [close]}`]);
    const command = start(['replay', DUEL, ...idle, '--set', 'max-rounds=5000', ...args]);
    command.child.stdout.once('data', () => command.child.stdout.destroy());
    expect(await command.done).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('validate', () => {
  test('passes every shipped scenario with no warning', async () => {
    const { status, stdout, stderr } = await chaselab(['validate', ...shippedScenarios]);
    expect([status, stderr, stdout.match(/ is valid: /g).length]).toEqual([0, '', shippedScenarios.length]);
  });

  test('gives every error of every file with status 2, and a warning alone with status 0', async () => {
    const cwd = folderWith({ 'good.yaml': CLEAN, 'bad.yaml': typed('move', 'mvoe').replace('65', 'x') });
    const { status, stdout, stderr } = await chaselab(['validate', 'bad.yaml', 'good.yaml', '--json'], { cwd });
    const errors = [expect.stringMatching(/^bad\.yaml:8:9: /), expect.stringMatching(/^bad\.yaml:10:5: /)];
    expect([status, stderr.trim().split('\n')]).toEqual([
      2,
      [...errors, expect.stringMatching(/^Warning: good\.yaml:26:23: /)],
    ]);
    expect(JSON.parse(stdout).files).toMatchObject([
      { file: 'bad.yaml', valid: false, errors },
      { valid: true, warnings: [expect.any(String)] },
    ]);
    expect((await chaselab(['validate', 'good.yaml'], { cwd })).status).toBe(0);
    expect((await chaselab(['validate', 'good.yaml', '--set', 'max.hp=0'], { cwd })).status).toBe(2);
  });
});

describe('init', () => {
  test.each(Object.keys(rulesets))('writes a commented %s starter that runs with no warning', async (ruleset) => {
    const { status, stdout, cwd } = await chaselab(['init', '--ruleset', ruleset]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('chaselab run scenario.yaml')]);
    const text = readFileSync(join(cwd, 'scenario.yaml'), 'utf8');
    expect(text).toMatch(/^# /);
    expect(existsSync(new URL(text.match(/\$schema=(.*)/)[1]))).toBe(true);
    const run = await chaselab(['run', 'scenario.yaml', '--trials', '200', '--workers', '1'], { cwd });
    expect([run.status, run.stderr]).toEqual([0, expect.not.stringContaining('Warning')]);
  });

  test('makes the folder and adds the ending, but overwrites nothing', async () => {
    const cwd = folderWith({ 'mine.yaml': 'precious' });
    expect((await chaselab(['init', 'new/chase'], { cwd })).status).toBe(0);
    expect(existsSync(join(cwd, 'new/chase.yaml'))).toBe(true);
    expect(await chaselab(['init', 'mine'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already exists'),
    });
    expect(readFileSync(join(cwd, 'mine.yaml'), 'utf8')).toBe('precious');
  });
});

describe('list', () => {
  test('explains every policy, action and reading of every ruleset', async () => {
    const { stdout } = await chaselab(['list']);
    for (const ruleset of Object.values(rulesets)) {
      for (const [id, { description, question, readings = [] }] of [
        builtInPolicies(ruleset),
        ruleset.actions,
        ruleset.rulings,
      ].flatMap(Object.entries)) {
        expect(stdout).toContain(`${id}: ${description ?? question}`);
        for (const [, meaning] of readings) expect(stdout).toContain(meaning);
      }
    }
  });

  test("gives each game's words for abilities, with results in the order in which they happen", async () => {
    const listed = JSON.parse((await chaselab(['list', '--json'])).stdout).rulesets;
    for (const [id, { abilities }] of Object.entries(rulesets)) {
      expect(Object.keys(listed[id].values)).toEqual(Object.keys(abilities.values));
      expect(Object.keys(listed[id].moments)).toEqual(expect.arrayContaining(['round-start', 'hit', 'action']));
    }
    expect(Object.keys(listed.lara.results).join(' ')).toBe(
      'damage wound heal treat reload tokens stun position give remove',
    );
    expect(listed.lara.values.def.description).toContain('Its target is the shooter.');
  });

  test('narrows to a topic and a ruleset', async () => {
    const listed = JSON.parse((await chaselab(['list', 'Rulings', '--ruleset', 'LARA', '--json'])).stdout).rulesets;
    expect([Object.keys(listed), Object.keys(listed.lara)]).toEqual([['lara'], ['rulings']]);
    expect(listed.lara.rulings.ties.readings).toMatchObject([
      { value: 'reroll', default: true },
      { value: 'nobody', default: false },
    ]);
  });
});

test('--help and --version answer with status 0', async () => {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  expect(await chaselab(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(await chaselab(['run', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--precision'),
  });
});

test.each([
  [[], 'Name a command'],
  [['rnu', 'x.yaml'], 'Did you mean "run"?'],
  [['fly'], 'unknown command "fly". The choices are run, '],
  [['run'], 'arguments'],
  [['list', 'polices'], 'Did you mean "policies"?'],
  [['init', '--ruleset', 'laura'], 'Did you mean "lara"?'],
])('%j is a usage error', async (args, cause) => {
  expect(await chaselab(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
