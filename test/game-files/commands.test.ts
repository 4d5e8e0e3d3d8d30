import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadScenario, renderReport, run } from '../../src/index.js';
import { chaselab, jsonOf, start } from '../helpers/cli.js';
import { folderWith, root, shipped } from '../helpers/files.js';
import { gameFolder, gameWith, SCENARIO } from '../helpers/game.js';

const read = (...path) => readFileSync(join(...path), 'utf8');
const REDLINE = shipped('redline-chase.yaml');
const FEW = ['--trials', '100', '--workers', '1'];

test.each(
  [
    ['run'],
    ['replay', '--out', 'a.html'],
    ['sweep', '--vary', 'courier.hull=10,20'],
    ['compare', '--with', 'cutter.aim=5'],
    ['weights'],
    ['balance', '--vary', 'courier.hull=20..30:5'],
    ['rulings'],
    ['check', '--set', 'expect.timeouts=at most 50%'],
    ['tournament'],
    ['bans'],
    ['coach', '--effort', '0.002'],
  ].map((args) => [args]),
)('%j works on Redline', async ([command, ...args]) => {
  const { status, stdout, stderr } = await chaselab([command, REDLINE, ...args, ...FEW]);
  expect(status, stderr).toBe(0);
  expect(stdout).toContain('Redline');
  expect(stdout).not.toMatch(/undefined|NaN/);
});

test('solve gives the odds that can be worked out by hand', async () => {
  // Red wins with any blow. So it wins if it goes first, or if blue rolls a 1.
  const cwd = gameFolder(
    {},
    {
      's.yaml': SCENARIO.replace('{ car:', '{ van: { hull: 1 }, car:')
        .replace('hull: 9', 'hull: 2')
        .replace('b: { vehicle: car', 'b: { vehicle: van'),
    },
  );
  const { sides } = await jsonOf(['solve', 's.yaml'], { cwd });
  expect(sides.red.winProbability).toBeCloseTo(1 / 2 + (1 / 2) * (1 / 4), 9);
});

test.each([
  ['lara', 'war-party.yaml'],
  ['shadowrun', 'shadowrun-getaway.yaml'],
])('a copy of %s, played as a ruleset file, passes every check and gives the same result', async (id, name) => {
  const cwd = folderWith({ 'game.ts': `export { ${id} as default } from './own/index.js';` });
  mkdirSync(join(cwd, 'own'));
  for (const file of readdirSync(join(root, 'src/rulesets', id)))
    writeFileSync(
      join(cwd, 'own', file),
      read(root, 'src/rulesets', id, file).replaceAll('../../game/index.js', 'chaselab/game'),
    );
  const builtIn = await jsonOf(['run', shipped(name), ...FEW]);
  const scenario = { ...builtIn.scenario, ruleset: './game.ts' };
  writeFileSync(join(cwd, 's.yaml'), JSON.stringify(scenario));
  // Only a ruleset file's result describes its game, since a report cannot look that one up.
  const described = { game: expect.objectContaining({ title: expect.any(String) }), tables: expect.any(Array) };
  expect(await jsonOf(['run', 's.yaml', ...FEW], { cwd })).toEqual({ ...builtIn, scenario, ...described });
});

test('any ending, any number of threads and the library give one result, which holds no code', async () => {
  const game = gameWith({
    top: "console.log('This is not for stdout.');",
    turn: "if (car.heat) console.log('never');",
  });
  const common = game
    .replace(/import (.*) from (.*);/, 'const $1 = require($2);')
    .replace('export default', 'module.exports =');
  const cwd = gameFolder(game, { 'game.mts': game, 'game.mjs': game, 'game.js': common });
  const result = await run(await loadScenario(join(cwd, 's.yaml')), { workers: 1 });
  for (const [place, ending] of ['.mts', '.mjs', '.js'].entries()) {
    writeFileSync(join(cwd, 's.yaml'), SCENARIO.replace('.ts', ending));
    const other = await jsonOf(['run', 's.yaml', '--workers', String(place + 1)], { cwd });
    expect(other).toEqual({ ...result, scenario: { ...result.scenario, ruleset: `./game${ending}` } });
  }
  expect(JSON.stringify(result)).not.toContain('never');
  expect(renderReport(result)).toContain('cannot try changes');
});

test('validate runs the ruleset file and says so, but runs no plugin', async () => {
  const leaving = (name) => `import { writeFileSync } from 'node:fs'; writeFileSync('${name}', '');`;
  const cwd = gameFolder({ top: leaving('game-ran') }, { 'p.js': leaving('plugin-ran') });
  const { stdout } = await chaselab(['validate', 's.yaml', '--set', 'red.policy=./p.js'], { cwd });
  expect(stdout).toContain('Its ruleset, ./game.ts, is a program, and was run');
  expect(['game-ran', 'plugin-ran'].map((name) => existsSync(join(cwd, name)))).toEqual([true, false]);
});

test('a plugin that uses Math.random still gets only its warning', async () => {
  const cwd = gameFolder(
    {},
    { 'p.js': 'export default { choose: ({ options }) => options[Math.floor(Math.random())] }' },
  );
  const { status, stderr } = await chaselab(['run', 's.yaml', '--set', 'red.policy=./p.js', ...FEW], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringContaining('not repeatable')]);
});

test('what only looks like a fault is let be, and a loop with its limit does what it did', async () => {
  const top = `import type { A } from './types-only.js'; type B = Promise<Date>; // Math.random
    const seen = []; const own = (Date) => Date; let made = 0; made++;
    if (made) for (let n = 0; n < 2; n++) seen.push(() => n); else while (made);
    outer: for (const key in { a: 1 }) for (;;) continue outer;
    if (seen.map((each) => each()).join() !== '0,1') throw new Error('the loop was changed');`;
  expect((await loadScenario(join(gameFolder({ top }), 's.yaml'))).warnings).toEqual([]);
});

test('rulings says so of a game that has none', async () => {
  expect((await chaselab(['rulings', REDLINE, ...FEW])).stdout).toContain('Redline has no ruling with another reading');
});

test('list explains a ruleset file', async () => {
  for (const args of [['./game.ts'], ['actions', '--ruleset', 'game.ts']])
    expect((await chaselab(['list', ...args], { cwd: gameFolder() })).stdout).toMatch(/^Bump .*bump: Bump\./s);
});

test('an include names the game from its own folder, and may name no other', async () => {
  const including = (ruleset) =>
    loadScenario(
      join(
        gameFolder(
          {},
          {
            's.yaml': `${SCENARIO}include: [lib/garage.yaml]`,
            'lib/garage.yaml': `ruleset: ${ruleset}\nvehicles: { van: { hull: 30 } }`,
            'lib/game.ts': 'throw new Error("it was run");',
          },
        ),
        's.yaml',
      ),
    );
  expect((await including('../game.ts')).scenario.vehicles.van.hull).toBe(30);
  for (const other of ['./game.ts', 'lara'])
    await expect(including(other)).rejects.toThrow(`is for the ruleset "${other}"`);
});

test('compare plays each scenario by its own file, though both call it ./game.ts', async () => {
  const cwd = gameFolder(
    {},
    { 'house/s.yaml': SCENARIO, 'house/game.ts': gameWith({ turn: 'if (car.side === 1) return;' }) },
  );
  const { changes } = await jsonOf(['compare', 's.yaml', 'house/s.yaml', ...FEW], { cwd });
  expect(changes[0]).toMatchObject({ winRate: 1, favours: 'red' });
});

test("no output replaces one of a game's files, by any name", async () => {
  const cwd = gameFolder({ top: "import './lib.ts';" }, { 'lib.ts': 'export {};' });
  for (const file of ['game.ts', 'lib.ts']) {
    execFileSync('ln', [file, `${file}.html`], { cwd });
    const { status, stderr } = await chaselab(['run', 's.yaml', '--out', `${file}.html`], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('already reads')]);
  }
});

test('--watch follows the game and what it imports, through a fault, and pairs the fights across a changed rule', async () => {
  const game = gameWith({ top: "import { idle } from './lib.ts';", turn: 'if (car.side === idle) return;' });
  const cwd = gameFolder('export default {', { 'lib.ts': 'export const idle = 9;' });
  const { child, until, done } = start(['run', 's.yaml', '--watch', '--no-report', ...FEW], { cwd });
  try {
    await until('stdout', /Watching/);
    writeFileSync(join(cwd, 'game.ts'), game);
    await until('stdout', /100 fights.*Watching/s);
    writeFileSync(join(cwd, 'lib.ts'), 'export const idle = 1;');
    expect(await until('stdout', /What moved.*Wins for red[^\n]*100%.*Watching/s)).not.toContain('could not be paired');
  } finally {
    child.kill();
    await done;
  }
});

test('init --ruleset new writes a game that runs, and overwrites nothing', async () => {
  const { cwd } = await chaselab(['init', 'a b/mine', '--ruleset', 'new']);
  expect((await jsonOf(['run', 'a b/mine.yaml', ...FEW], { cwd })).timeouts).toBe(0);

  for (const kept of ['scenario.yaml', 'scenario-rules.ts']) {
    const again = await chaselab(['init', '--ruleset', 'new'], { cwd: folderWith({ [kept]: 'mine' }) });
    expect([again.status, readdirSync(again.cwd), read(again.cwd, kept)]).toEqual([2, [kept], 'mine']);
  }
});

test('init writes a scenario that runs for any ruleset file', async () => {
  const { cwd } = await chaselab(['init', 'sub/mine', '--ruleset', './game.ts'], { cwd: gameFolder() });
  expect((await jsonOf(['run', 'sub/mine.yaml', ...FEW], { cwd })).scenario.ruleset).toBe('../game.ts');
});

test('the shipped games pass the strictest check of their types against the package, which refuses a slip', () => {
  const slip = read(shipped('rulesets/redline.ts')).replace(
    '  car.evading = false;',
    '// @ts-expect-error\ncar.evadng = false;',
  );
  const cwd = folderWith({ 'package.json': '{ "type": "module" }', 'node_modules/.keep': '', 'slip.ts': slip });
  symlinkSync(root, join(cwd, 'node_modules/chaselab'));
  cpSync(shipped('rulesets/redline.ts'), join(cwd, 'redline.ts'));
  cpSync(shipped('new-game/rules.ts'), join(cwd, 'derby.ts'));
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023'];
  expect(slip).toContain('evadng');
  expect(
    execFileSync(join(root, 'node_modules/.bin/tsc'), [...options, 'redline.ts', 'derby.ts', 'slip.ts'], {
      cwd,
      encoding: 'utf8',
    }),
  ).toBe('');
});
