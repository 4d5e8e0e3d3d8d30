// How long whole commands take, from start to exit.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { decimal, whole } from '../dist/words.js';
import { DUEL, inProject, medians, SMALL_DUEL, scratch, secondsOf, start, timed } from './tools.js';

const FLAGSHIP = inProject('scenarios/rig-vs-buggy.yaml');
const cost = ({ seconds, megabytes }) => `${decimal(seconds, 2)} s, ${whole(megabytes)} MB`;

export async function* command() {
  const [run, help] = await medians([secondsOf('run', FLAGSHIP), secondsOf('--help')], 9);
  yield ['The flagship, 100,000 trials with the report', `${decimal(run, 2)} s`];
  yield ['--help', `${decimal(help, 2)} s`];
  for (const trials of [3_000_000, 30_000_000])
    yield [`The duel, ${whole(trials)} trials`, cost(await timed(['run', DUEL, '--trials', String(trials)]))];
}

export async function* studies() {
  const sweep = (trials) => [
    'sweep',
    DUEL,
    '--vary',
    'war-rig.hp=56..75',
    '--vary',
    'nux-buggy.hp=31..50',
    '--trials',
    trials,
  ];
  const [swept, run] = await medians([secondsOf(...sweep('10000')), secondsOf('run', DUEL, '--trials', '4000000')]);
  yield [
    '400 variants of 10,000 trials',
    `${decimal(swept, 2)} s, ${decimal(swept / run, 2)} times one run of 4 million`,
  ];
  for (const trials of [10_000, 100_000])
    yield [`400 variants of ${whole(trials)} trials`, cost(await timed(sweep(String(trials))))];
}

export async function* solver() {
  const odds = await timed(['solve', DUEL, '--json']);
  yield ['solve, Rig against Buggy', `${cost(odds)}, error ${JSON.parse(odds.stdout).error.toExponential(1)}`];
  yield ['solve --best, the small duel', cost(await timed(['solve', SMALL_DUEL, '--best']))];
  yield ['solve --best refuses the flagship', cost(await timed(['solve', FLAGSHIP, '--best'], 2))];
}

/** Resolves once the process has printed this. */
const ready = (child, text) =>
  new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => String(chunk).includes(text) && resolve());
    child.on('close', () => reject(new Error(`${child.spawnfile} ended before it was ready`)));
  });

export async function* queue() {
  if (spawnSync('redis-server', ['--version']).error) {
    yield ['Skipped', 'redis-server is not on the PATH'];
    return;
  }
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const url = `redis://127.0.0.1:${port}`;
  const children = [spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], { cwd: scratch })];
  try {
    await ready(children[0], 'Ready to accept');
    children.unshift(...[1, 2].map(() => start('worker', '--queue', url, '--workers', '1')));
    await Promise.all(children.slice(0, 2).map((worker) => ready(worker, 'Worker ready')));
    const sweep = ['sweep', SMALL_DUEL, '--set', 'scouts.policy=mcts', '--vary', 'bike.hp=16..21', '--trials', '600'];
    const [queued, local] = await medians(
      [secondsOf(...sweep, '--queue', url), secondsOf(...sweep, '--workers', '2')],
      3,
    );
    yield [
      'An mcts sweep on two queue workers',
      `${decimal(queued)} s, ${decimal(local / queued, 2)} of two local threads' speed`,
    ];
  } finally {
    for (const child of children) child.kill();
  }
}
