import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chaselab } from '../helpers/cli.js';
import { folderWith, shipped } from '../helpers/files.js';
import { eventually, gatedStudy, PASSWORD, redisServer, startRedis, startWorker } from '../helpers/redis.js';

/** Everything that a command prints and writes, but its progress. */
async function outputOf(args) {
  const { status, stdout, stderr, cwd } = await chaselab([...args, '--json', '--out', 'a.html', '--csv', 'a.csv']);
  expect(status, stderr).toBe(0);
  expect(stderr).not.toContain(PASSWORD);
  return { stdout, report: readFileSync(join(cwd, 'a.html'), 'utf8'), csv: readFileSync(join(cwd, 'a.csv'), 'utf8') };
}

const FINISHER = 'haulers.policy=./policies/finisher.ts';
const commands = {
  run: ['run', shipped('war-party.yaml'), '--trials', '3000', '--seed', '7'],
  campaign: ['run', shipped('road-to-the-coast.yaml'), '--trials', '300'],
  precision: ['run', shipped('close-duel.yaml'), '--precision', '2'],
  plugin: ['run', shipped('close-duel.yaml'), '--trials', '500', '--set', FINISHER],
  sweep: ['sweep', shipped('getaway.yaml'), '--trials', '300', '--vary', 'max-rounds=2..4'],
  tournament: ['tournament', shipped('close-duel.yaml'), '--trials', '10', '--policies', 'own,mcts'],
  coach: ['coach', shipped('close-duel.yaml'), '--trials', '200', '--effort', '0.002'],
  bans: ['bans', shipped('close-duel.yaml'), '--trials', '200'],
  compare: [
    'compare',
    shipped('close-duel.yaml'),
    '--trials',
    '500',
    '--set',
    FINISHER,
    '--with',
    'haulers.policy=random',
  ],
  weights: ['weights', shipped('shadowrun-getaway.yaml'), '--trials', '100'],
  balance: ['balance', shipped('rig-vs-buggy.yaml'), '--trials', '300', '--vary', 'buggy.count=1..6'],
  rulings: ['rulings', shipped('war-party.yaml'), '--trials', '100'],
  check: ['check', shipped('rig-vs-buggy.yaml'), '--trials', '1000'],
  replay: ['replay', shipped('getaway.yaml'), '--trial', '3'],
};

describe.skipIf(!redisServer)('a study on a queue', () => {
  test.each(Object.keys(commands))('%s gives the bytes of a local run, and leaves nothing behind', async (name) => {
    const redis = await startRedis();
    await startWorker(redis, ['--plugins', shipped('policies')]);
    const queued = await outputOf([...commands[name], '--queue', redis.url]);
    expect(queued).toEqual(await outputOf([...commands[name], '--workers', '1']));
    expect(await redis.jobKeys()).toEqual([]);
    const events = (await redis.client.xrange('bull:chaselab:events', '-', '+')).flat(2);
    expect(events.includes('active')).toBe(name !== 'replay');
    expect(events).not.toContain('returnvalue');
  });

  test('shares two workers with another study', async () => {
    const redis = await startRedis();
    await Promise.all([startWorker(redis), startWorker(redis)]);
    const studies = [commands.run, commands.precision];
    const queued = await Promise.all(studies.map((args) => outputOf([...args, '--queue', redis.url])));
    expect(queued).toEqual(await Promise.all(studies.map((args) => outputOf([...args, '--workers', '1']))));
    expect(await redis.jobKeys()).toEqual([]);
  });

  test('is withdrawn by Ctrl-C, even the batch in play, and the worker is free again', async () => {
    const redis = await startRedis();
    const study = gatedStudy(redis);
    await study.stuckWorker();
    const sender = await study.send();
    sender.child.kill('SIGINT');
    expect((await sender.done).status).toBe(130);
    await eventually(async () => expect(await redis.jobKeys()).toEqual([]));
    await outputOf([...commands.run, '--queue', redis.url]);
  });

  test('gets its batches back at once from a worker that is stopped', async () => {
    const redis = await startRedis();
    const study = gatedStudy(redis);
    const leaving = await study.stuckWorker();
    const sender = await study.send();
    await study.worker();
    leaving.child.kill('SIGINT');
    expect(await leaving.done).toMatchObject({ status: 130, stderr: '', stdout: expect.stringMatching(/stopped/) });
    expect(await sender.done).toMatchObject({ status: 0, stdout: await study.local() });
    expect((await redis.client.xrange('bull:chaselab:events', '-', '+')).flat(2)).not.toContain('stalled');
  });

  test.each([
    ['throws', 'throw new Error("flat tyre")', /threw an error in trial 0, round \d+: flat tyre/],
    ['hangs', 'for (;;);', /hung in trial 0: it gave no answer in 0.3 s/],
    ['exits', 'process.exit(3)', /ended its thread in trial 0/],
  ])('fails as a local run does if a plugin %s on a worker, which lives on', async (_, fault, message) => {
    const redis = await startRedis();
    const folder = folderWith({
      'bad.mjs': `export default { choose({ options }) { if (process.env.FAULTY) { ${fault} } return options[0]; } };`,
    });
    const faulty = { env: { FAULTY: '1' } };
    await startWorker(redis, ['--plugins', folder], faulty);
    const policy = `haulers.policy=${join(folder, 'bad.mjs')}`;
    const args = ['run', shipped('close-duel.yaml'), '--set', policy, '--plugin-timeout', '0.3', '--workers', '1'];
    const { status, stderr } = await chaselab([...args, '--queue', redis.url]);
    expect(stderr).toMatch(message);
    expect(await chaselab(args, faulty)).toMatchObject({ status, stderr });
    await outputOf([...commands.run, '--queue', redis.url]);
  });
});
