import { describe, expect, test } from 'vitest';
import { eventually, gatedStudy, PASSWORD, redisServer, startRedis } from '../helpers/redis.js';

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
