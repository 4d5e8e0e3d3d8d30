import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished, vi } from 'vitest';
import { start } from './cli.js';
import { folderWith, shipped } from './files.js';
import { optionalProgram } from './programs.js';

export const redisServer = optionalProgram(['redis-server'], 'queue');

export const PASSWORD = 'shiny-and-chrome';

/** A server of the test's own on a free loopback port. It is closed after the test. */
export async function listening(onConnection = (socket) => socket.resume()) {
  const server = createServer((socket) => onConnection(socket.on('error', () => {}))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { server, port: server.address().port };
}

export async function freePort() {
  const { server, port } = await listening();
  await once(server.close(), 'close');
  return port;
}

/** A real Redis that keeps nothing on disk, so that a restart loses everything. It is stopped after the test. */
export async function startRedis() {
  const port = await freePort();
  const settings = { port, bind: '127.0.0.1', requirepass: PASSWORD, save: '', dir: folderWith() };
  let child = null;
  const launch = () => {
    child = spawn(
      redisServer,
      Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
    );
    return new Promise((resolve, reject) => {
      let log = '';
      child.stdout.on('data', (text) => {
        log += text;
        if (/ready to accept connections/i.test(log)) resolve();
      });
      child.on('close', () => reject(new Error(`redis-server ended:\n${log}`)));
    });
  };
  const kill = () => child.kill('SIGKILL') && once(child, 'close');
  await launch();

  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const client = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
  onTestFinished(async () => {
    client.disconnect();
    await kill();
  });
  return {
    url,
    port,
    client,
    kill,
    launch,
    /** Every key that belongs to a job: they all hold its id. */
    jobKeys: async () => (await client.keys('*')).filter((key) => /[0-9a-f]{8}-/.test(key)),
    /** The ids of the jobs that workers have taken. */
    active: () => client.lrange('bull:chaselab:active', 0, -1),
  };
}

/** Starts the command, and kills it after the test if it is still running. */
export function background(args, options) {
  const command = start(args, options);
  onTestFinished(async () => {
    command.child.kill('SIGKILL');
    await command.done;
  });
  return command;
}

/** A single-thread worker that is ready for jobs. */
export async function startWorker({ url }, args = [], options = {}) {
  const worker = background(['worker', '--queue', url, '--workers', '1', ...args], options);
  await worker.until('stdout', /Worker ready/);
  return worker;
}

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

const GATED = `import { existsSync } from 'node:fs';
export default {
  choose({ options, random }) {
    while (process.env.GATE && existsSync(process.env.GATE)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    return options[Math.floor(random() * options.length)];
  },
};`;

/** A study whose `stuckWorker` stands still in mid-batch until `release`, so that no test has to win a race. */
export function gatedStudy(redis) {
  const folder = folderWith({ 'gated.mjs': GATED, gate: '' });
  const policy = `haulers.policy=${join(folder, 'gated.mjs')}`;
  const args = ['run', shipped('close-duel.yaml'), '--set', policy, '--trials', '500', '--plugin-timeout', '600'];
  const quiet = [...args, '--json', '--no-report'];
  return {
    local: async () => (await start([...quiet, '--workers', '1']).done).stdout,
    worker: () => startWorker(redis, ['--plugins', folder]),
    stuckWorker: () => startWorker(redis, ['--plugins', folder], { env: { GATE: join(folder, 'gate') } }),
    release: () => rmSync(join(folder, 'gate')),
    /** Resolves once a worker has taken some of it. */
    async send() {
      const sender = background([...quiet, '--queue', redis.url]);
      await eventually(async () => expect(await redis.active()).toHaveLength(2));
      return sender;
    },
  };
}
