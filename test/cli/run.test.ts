import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { load } from '../../src/scenario/load.js';
import { chaselab, jsonOf, start } from '../helpers/cli.js';
import { folderWith, shipped } from '../helpers/files.js';
import { duel } from '../helpers/lara.js';
import { play } from '../helpers/play.js';

const DUEL = shipped('close-duel.yaml');
const QUICK = ['--trials', '500', '--workers', '1'];
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.includes('.'))
    .sort();
const read = (...path) => readFileSync(join(...path), 'utf8');

test('prints a summary and the path of its report', async () => {
  const { status, stdout, cwd } = await chaselab(['run', shipped('rig-vs-buggy.yaml'), ...QUICK]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /War Rig vs Nux Buggy[\s\S]*Runaways[\s\S]*at most 48 of[\s\S]*Report: reports.rig-vs-buggy\.html/,
  );
  expect(stdout).not.toContain('\u001B');
  expect(filesIn(cwd)).toEqual([join('reports', 'rig-vs-buggy.html')]);
});

test('--json prints one document, with the promised fields, for the options given', async () => {
  const { stdout, stderr } = await chaselab(['run', '--set', 'bike.count=2', DUEL, '--seed', '7', ...QUICK, '--json']);
  const result = JSON.parse(stdout);
  const [number, spread] = [expect.any(Number), { mean: expect.any(Number), histogram: {} }];
  expect(result).toMatchObject({
    format: 1,
    trials: 500,
    seed: 7,
    draws: number,
    timeouts: number,
    partial: false,
    rounds: spread,
    sides: { scouts: { wins: number, winRate: number, interval: [number, number] } },
    units: {
      bike: {
        count: 2,
        fates: { running: number, wrecked: number, driverless: 0, escaped: 0 },
        hp: spread,
        crew: { scout: { down: number, hp: spread } },
      },
    },
  });
  expect(result).toMatchObject(await play(load(DUEL, { 'bike.count': 2, seed: 7 }).scenario, 500));
  expect(stderr).toContain('Report: ');
});

test('gives the same bytes on 1, 2 and 7 workers', async () => {
  const args = [
    'run',
    shipped('war-party.yaml'),
    '--trials',
    '5000',
    '--set',
    'war-boys.policy=random',
    '--json',
    '--no-report',
  ];
  const outputs = [];
  for (const workers of ['1', '2', '7']) outputs.push((await chaselab([...args, '--workers', workers])).stdout);
  expect(JSON.parse(outputs[0]).trials).toBe(5000);
  expect(new Set(outputs).size).toBe(1);
});

test('plays several scenarios, each as it would alone and with a report of its own', async () => {
  const cwd = folderWith({ 'a/s.yaml': JSON.stringify(duel()), 'b/s.yaml': JSON.stringify(duel({ 'van.hp': 9 })) });
  const { runs } = JSON.parse((await chaselab(['run', 'a/s.yaml', 'b/s.yaml', ...QUICK, '--json'], { cwd })).stdout);
  expect(runs).toMatchObject([await play(duel(), 500), await play(duel({ 'van.hp': 9 }), 500)]);
  expect(filesIn(join(cwd, 'reports'))).toHaveLength(2);
});

test('--out and --csv write where they are told, and a name stays text in a spreadsheet', async () => {
  const args = ['--out', 'new/r.html', '--csv', 'new/f.csv', '--set', 'name="=1+1, ü"'];
  const { stdout, cwd } = await chaselab(['run', DUEL, ...QUICK, '--json', ...args]);
  expect(filesIn(cwd)).toEqual([join('new', 'f.csv'), join('new', 'r.html')]);
  const { winRate, interval } = JSON.parse(stdout).sides.scouts;
  const [head, first] = read(cwd, 'new/f.csv').split('\n');
  expect(head).toMatch(/^\uFEFFscenario,figure,value,low,high,/);
  expect(first).toContain(`"'=1+1, ü",sides.scouts.winRate,${winRate},${interval}`);
});

test('a name cannot steer the terminal', async () => {
  const cwd = folderWith({ 's.yaml': JSON.stringify(duel({ 'red.name': 'Red\u001B[2J' })) });
  expect((await chaselab(['run', 's.yaml', ...QUICK, '--no-report'], { cwd })).stdout).toContain('Red\uFFFD[2J');
});

describe('--precision', () => {
  const margins = ({ sides }) =>
    Object.values(sides).flatMap(({ winRate, interval }) => interval.map((end) => Math.abs(end - winRate)));

  test('plays until every win rate is known that well, no further, and repeatably', async () => {
    const result = await jsonOf(['run', DUEL, '--precision', '0.7', '--workers', '1']);
    expect(Math.max(...margins(result))).toBeLessThanOrEqual(0.007);
    expect(Math.max(...margins(result))).toBeGreaterThan(0.0065);
    expect(await jsonOf(['run', DUEL, '--precision', '0.7', '--workers', '3'])).toEqual(result);
    expect(await jsonOf(['run', DUEL, '--trials', String(result.trials)])).toEqual(result);
  });

  test('needs few fights for a walkover', async () => {
    const result = await jsonOf(['run', shipped('rig-vs-buggy.yaml'), '--precision', '0.1']);
    expect(Math.max(...margins(result))).toBeLessThanOrEqual(0.001);
    expect(result.trials).toBeLessThan(20_000);
  });

  test('stops at --trials, and says that it fell short', async () => {
    const { stdout, stderr } = await chaselab([
      'run',
      DUEL,
      '--precision',
      '0.1',
      '--trials',
      '2500',
      '--json',
      '--no-report',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ trials: 2500, partial: false });
    expect(stderr).toContain('short of ±0.1 points');
  });
});

describe.skipIf(process.platform === 'win32')('Ctrl-C', () => {
  test('reports the trials that were finished, marked as partial, with status 130', async () => {
    const command = start(['run', DUEL, '--trials', '1e9', '--json', '--workers', '2']);
    await command.until('stderr', /of [\d,]+ fights/);
    command.child.kill('SIGINT');
    const { status, stdout, cwd } = await command.done;
    const result = JSON.parse(stdout);
    expect([status, result.partial]).toEqual([130, true]);
    expect(result).toMatchObject({ ...(await play(load(DUEL).scenario, result.trials)), partial: true });
    expect(read(cwd, 'reports/close-duel.html')).toMatch(/Partial/);
  });

  test('ends a plugin that hangs, with nothing to report', async () => {
    const plugin = "export default { choose() { console.log('inside'); for (;;); } };";
    const cwd = folderWith({ 's.yaml': JSON.stringify(duel()), 'p.js': plugin });
    const command = start(
      ['run', 's.yaml', '--set', 'red.policy=./p.js', '--plugin-timeout', '1000', '--workers', '1'],
      { cwd },
    );
    await command.until('stderr', /inside/);
    command.child.kill('SIGINT');
    expect(await command.done).toMatchObject({
      status: 130,
      stdout: '',
      stderr: expect.stringContaining('Interrupted'),
    });
  });
});

describe('is refused with status 2, before any fight, for', () => {
  test.each([
    [['--out', 'file/r.html'], 'cannot write file/r.html'],
    [['--out', '.'], 'it is a folder'],
    [['--csv', `${'x'.repeat(300)}.csv`], 'name too long'],
    [['--out', 's.yaml'], 'already reads or writes that file'],
    [['--out', 'x', '--csv', './x'], 'already reads or writes that file'],
    [['--out', 'x', '--no-report'], '--no-report cannot go with --out'],
    [['s.yaml', '--out', 'x'], 'several scenarios'],
    [['gone.yaml'], 'cannot read gone.yaml'],
    [['--set', 'van.hpp=3'], 'Did you mean "van.hp"?'],
    [['--seed', 'abc'], '--seed must be a whole number'],
    [['--workers', '0'], '--workers must be a whole number from 1'],
    [['--precision', '0'], '--precision must be a number'],
    [['--seed', '1', '--seed', '2'], 'more than once'],
    [['--sede', '1'], 'sede'],
    ...(process.platform === 'linux' ? [[['--out', '/proc/none/r.html'], 'cannot write /proc/none/r.html']] : []),
  ])('%j', async (args, cause) => {
    // So many trials would outlast the test.
    const text = JSON.stringify(duel({ trials: 1e9 }));
    const { status, stdout, stderr, cwd } = await chaselab(['run', 's.yaml', ...args], {
      cwd: folderWith({ 's.yaml': text, file: '' }),
    });
    expect([status, stdout, read(cwd, 's.yaml')]).toEqual([2, '', text]);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
