import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chaselab, jsonOf, start } from '../helpers/cli.js';
import { folderWith, shipped, shippedScenarios } from '../helpers/files.js';
import { DUEL, SMALL_DUEL } from '../helpers/studies.js';

const SLOW = { timeout: 200_000 };
const expecting = (expected) => `${readFileSync(DUEL, 'utf8')}\nexpect: ${expected}\n`;

describe('the studies', SLOW, () => {
  test('a cell of a sweep is the JSON of its solo run', async () => {
    const file = shipped('rig-vs-buggy.yaml');
    const { variants } = await jsonOf(['sweep', file, '--vary', 'buggy.count=4,5', '--trials', '300']);
    expect(variants[1]).toEqual({
      set: { 'sides.war-boys.units.buggy.count': 5 },
      result: await jsonOf(['run', file, '--set', 'buggy.count=5', '--trials', '300']),
    });
  });

  test.each([
    ['sweep', ['--vary', 'bike.move=-1..1'], /^vehicles.bike.move,sides.scouts.winRate.*\n-1,0\./],
    ['compare', ['--with', 'bike.hp=25'], /^figure,before,after,difference,low,high/],
    ['weights', [], /^set,side,baseline,winRate,difference,low,high.*hpEquivalent/],
    ['rulings', [], /\nrulings.ties=nobody,haulers,/],
    ['balance', ['--target', '60%..80%', '--vary', 'pickup.hp=20..60'], /\n(borderline )?fix,vehicles.pickup.hp=/],
  ])('%s writes its report and CSV, and its JSON does not depend on the workers', async (name, own, csv) => {
    const args = [name, SMALL_DUEL, ...own, '--side', 'Haulers', '--trials', '300'];
    const { status, stdout, cwd } = await chaselab([...args, '--json', '--workers', '1', '--csv', 'out.csv']);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ format: 1, partial: false, side: 'haulers' });
    expect(JSON.parse(stdout)).toEqual(await jsonOf([...args, '--workers', '3']));
    expect(readFileSync(join(cwd, 'out.csv'), 'utf8').slice(1)).toMatch(csv);
    expect(existsSync(join(cwd, `reports/lara-small-duel-${name}.html`))).toBe(true);
  });

  test('compare plays the lower count of trials, unless the first scenario states its own', async () => {
    const cwd = folderWith({ 'few.yaml': `${readFileSync(SMALL_DUEL, 'utf8')}\ntrials: 40\n` });
    const { baseline, changes } = await jsonOf(['compare', SMALL_DUEL, 'few.yaml'], { cwd });
    expect([baseline.trials, changes[0].result.trials, changes[0].identical]).toEqual([40, 40, true]);
  });

  test("a second file's plugin is found from its own folder", async () => {
    const cwd = folderWith({
      'other/after.yaml': readFileSync(SMALL_DUEL, 'utf8').replace('{ priority: [attack] }', './last.js'),
      'other/last.js': 'export default { choose: ({ options }) => options.at(-1) };',
    });
    const { changes } = await jsonOf(['compare', 'other/after.yaml', SMALL_DUEL, '--trials', '50'], { cwd });
    expect(changes[0]).toMatchObject({ set: { 'sides.scouts.policy': { priority: ['attack'] } }, identical: false });
  });

  test.each([
    [['sweep', '--vary', 'buggy.count'], /--vary needs PATH=VALUE/],
    [['sweep', '--vary', 'runaways.policy=random,./gone.ts'], /no plugin at/],
    [['compare'], /--with PATH=VALUE, or a second scenario/],
    [['compare', '--with', 'trials=5'], /same trials/],
    [['balance', '--target', '55..45'], /--target: "55..45" is empty/],
    [['check'], /nothing is expected/],
  ])('%j is refused', async ([name, ...own], message) => {
    const { status, stdout, stderr } = await chaselab([name, DUEL, ...own]);
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('varying a vehicle that nobody drives draws a warning', async () => {
    const args = ['--vary', 'pickup.hp=1..3', '--trials', '5', '--no-report'];
    const { stderr } = await chaselab(['sweep', shipped('rig-vs-buggy.yaml'), ...args]);
    expect(stderr.match(/no unit uses "pickup"/g)).toHaveLength(1);
  });

  test('Ctrl-C keeps the variants that are finished', async () => {
    const { child, done, until } = start(['sweep', DUEL, '--vary', 'trials=5,6,1e9', '--json', '--workers', '1']);
    await until('stderr', /\d{3} of [\d,]+ fights/);
    child.kill('SIGINT');
    const { status, stdout, cwd } = await done;
    expect(status).toBe(130);
    expect(JSON.parse(stdout)).toMatchObject({
      partial: true,
      variants: [{ set: { trials: 5 } }, { set: { trials: 6 } }],
    });
    expect(readFileSync(join(cwd, 'reports/lara-rig-vs-buggy-sweep.html'), 'utf8')).toContain('Partial result');
  });
});

describe('check', SLOW, () => {
  const cwd = folderWith({
    'pass.yaml': expecting('{ wins: { runaways: at least 90% } }'),
    'fail.yaml': expecting('{ wins: { runaways: 45..55 }, timeouts: ..5 }'),
    'undecided.yaml': expecting('{ timeouts: ..0.01% }'),
  });

  test.each([
    [['pass.yaml', DUEL], 0, 'pass'],
    [['pass.yaml', 'undecided.yaml'], 0, 'undecided'],
    [['pass.yaml', 'undecided.yaml', '--strict'], 1, 'undecided'],
    [['fail.yaml', 'undecided.yaml', 'pass.yaml'], 1, 'fail'],
  ])('%j exits with %i', async (args, code, verdict) => {
    const { status, stdout } = await chaselab(['check', ...args, '--trials', '200', '--json', '--no-report'], { cwd });
    expect([status, JSON.parse(stdout).status]).toEqual([code, verdict]);
  });

  test('the shipped scenarios bear out what they expect', async () => {
    const { status, stdout } = await chaselab(['check', ...shippedScenarios, '--strict', '--trials', '10000']);
    expect(stdout).toMatch(/(\d+) of \1 scenarios passed/);
    expect(status).toBe(0);
  });
});
