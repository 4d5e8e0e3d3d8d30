import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jsonOf } from '../helpers/cli.js';
import { folderWith, shipped } from '../helpers/files.js';
import {
  background,
  eventually,
  gatedStudy,
  PASSWORD,
  redisServer,
  startRedis,
  startWorker,
} from '../helpers/redis.js';

/** A study whose only worker is in mid-batch. */
async function underWay() {
  const redis = await startRedis();
  const study = gatedStudy(redis);
  const worker = await study.stuckWorker();
  return { redis, study, worker, sender: await study.send() };
}

describe.skipIf(!redisServer)('in mid-study', () => {
  test('a killed worker loses nothing and counts nothing twice', async () => {
    const { redis, study, worker, sender } = await underWay();
    await study.worker();
    worker.child.kill('SIGKILL');
    expect(await sender.done).toMatchObject({ status: 0, stdout: await study.local() });
    expect(await redis.jobKeys()).toEqual([]);
  });

  test('a frozen worker that wakes after its batch was given to another counts nothing twice', async () => {
    const { redis, study, worker, sender } = await underWay();
    const [held] = await redis.active();
    await study.stuckWorker();
    worker.child.kill('SIGSTOP');
    await eventually(async () => expect(await redis.active()).not.toContain(held));
    study.release();
    worker.child.kill('SIGCONT');
    expect(await sender.done).toMatchObject({ status: 0, stdout: await study.local() });
  });

  test('Redis restarts and forgets every job, and the study still finishes', async () => {
    const { redis, study, worker, sender } = await underWay();
    await redis.kill();
    await worker.until('stderr', /was lost/);
    await redis.launch();
    study.release();
    expect(await sender.done).toMatchObject({ status: 0, stdout: await study.local() });
    expect(worker.output.stderr).toContain('Redis is back');
    expect(await redis.jobKeys()).toEqual([]);
  });

  test('Redis goes for good: the study fails clearly, and the worker can still be stopped', async () => {
    const { redis, worker, sender } = await underWay();
    await redis.kill();
    const { status, stdout, stderr } = await sender.done;
    const lost = `The connection to Redis at redis://127.0.0.1:${redis.port} was lost.`;
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toBe(`Warning: ${lost} Waiting for up to 12 s.\n${lost}\n`);
    worker.child.kill('SIGTERM');
    expect((await worker.done).status).toBe(0);
    expect(JSON.stringify(worker.output)).not.toContain(PASSWORD);
  });

  test('the last worker goes: the study fails clearly, and takes its jobs away', async () => {
    const { redis, worker, sender } = await underWay();
    worker.child.kill('SIGKILL');
    const { status, stderr } = await sender.done;
    expect(status).toBe(1);
    expect(stderr).toMatch(/^Warning: No worker is connected.*\nNo worker is connected.*\n$/);
    expect(await redis.jobKeys()).toEqual([]);
  });

  test('the sender is killed, and the worker drops its jobs', async () => {
    const { redis, sender } = await underWay();
    sender.child.kill('SIGKILL');
    await eventually(async () => expect(await redis.jobKeys()).toEqual([]));
  });
});

describe.skipIf(!redisServer)('the finished fights are reported as partial, with status 1, when', () => {
  const DUEL = shipped('close-duel.yaml');

  /** A study that would outlast the test, once some of its fights are in. */
  async function endless(args, workerArgs = []) {
    const redis = await startRedis();
    const worker = await startWorker(redis, workerArgs);
    const sender = background([...args, '--json', '--out', 'r.html', '--csv', 'r.csv', '--queue', redis.url]);
    await sender.until('stderr', /\d{3} of [\d,]+ fights/);
    return { redis, worker, sender };
  }

  async function partialOf(sender, cause) {
    const { status, stdout, stderr, cwd } = await sender.done;
    expect(status).toBe(1);
    expect(stderr.trimEnd().split('\n').at(-1)).toMatch(cause);
    const result = JSON.parse(stdout);
    expect(result.partial).toBe(true);
    expect(readFileSync(join(cwd, 'r.html'), 'utf8')).toContain('class="notice">Partial result');
    expect(readFileSync(join(cwd, 'r.csv'), 'utf8')).toContain('true');
    return result;
  }

  test('a run loses Redis, and they are the very fights of a shorter run', async () => {
    const { redis, sender } = await endless(['run', DUEL, '--trials', '1e9']);
    await redis.kill();
    const result = await partialOf(sender, /^The connection to Redis .* was lost\.$/);
    // A run that was stopped tries no other tactics.
    const { tactics: _, ...shorter } = await jsonOf(['run', DUEL, '--trials', String(result.trials)]);
    expect(result).toEqual({ ...shorter, partial: true });
  });

  test('a sweep loses its last worker', async () => {
    const { worker, sender } = await endless(['sweep', DUEL, '--vary', 'trials=5,6,1e9']);
    worker.child.kill('SIGKILL');
    const { variants } = await partialOf(sender, /^No worker is connected/);
    expect(variants.map(({ result }) => result.trials)).toEqual([5, 6]);
  });

  test('Redis runs out of memory', async () => {
    const { redis, sender } = await endless(['run', DUEL, '--trials', '1e9']);
    await redis.client.config('SET', 'maxmemory', '1');
    await partialOf(sender, /^Cannot use Redis.*OOM/);
  });

  test('a worker joins that refuses the jobs', async () => {
    const folder = folderWith({ 'first.mjs': 'export default { choose: ({ options }) => options[0] };' });
    const policy = `haulers.policy=${join(folder, 'first.mjs')}`;
    const { redis, sender } = await endless(['run', DUEL, '--set', policy, '--trials', '1e9'], ['--plugins', folder]);
    await startWorker(redis);
    await partialOf(sender, /refused a job/);
  });
});
