// The time that `weights` takes for given intervals, against another version: AGAINST is the folder of a built checkout.

import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { median } from 'simple-statistics';
import { decimal, whole } from '../dist/words.js';
import { inProject, scratch } from './tools.js';

const TRIALS = Number(process.env.TRIALS ?? 10_000);
const REPORT_CPU = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log('\\f' + (process.cpuUsage().user + process.cpuUsage().system)))`;

/** Each version plays its own copy of the scenario. The reach of each step's interval is in points. */
function weighed(folder, ...options) {
  const command = [join(folder, 'dist/cli/main.js'), 'weights', join(folder, 'scenarios/war-party.yaml'), ...options];
  const started = performance.now();
  const printed = execFileSync(process.execPath, ['--import', REPORT_CPU, ...command, '--json', '--no-report'], {
    cwd: scratch,
    stdio: ['ignore', 'pipe', 'ignore'],
    maxBuffer: 2 ** 28,
  });
  const [json, cpu] = String(printed).split('\f');
  const steps = JSON.parse(json).changes.filter(({ identical }) => !identical);
  const reaches = steps.map(({ interval: [low, high] }) => 50 * (high - low));
  return { seconds: (performance.now() - started) / 1000, cpu: cpu / 1e6, reaches };
}

const told = ({ seconds, cpu, reaches }) =>
  `${decimal(seconds)} s (${decimal(cpu)} s of CPU); median ±${decimal(median(reaches), 2)}, widest ±${decimal(Math.max(...reaches), 2)}`;

export async function* weights() {
  if (!process.env.AGAINST) {
    yield ['Skipped', 'AGAINST names no other checkout'];
    return;
  }
  const theirs = weighed(resolve(process.env.AGAINST), '--trials', String(TRIALS));
  yield [`The other version, ${whole(TRIALS)} trials`, told(theirs)];
  // Intervals narrow with the root of the trials, so one run tells how many give the other's median.
  const pilot = weighed(inProject(''), '--trials', String(TRIALS / 5));
  const trials = Math.ceil((TRIALS / 5) * (median(pilot.reaches) / median(theirs.reaches)) ** 2);
  for (const [name, ...options] of [
    [`The same median interval, with ${whole(trials)} trials`, '--trials', String(trials)],
    ['The same widest interval, with --precision', '--precision', Math.max(...theirs.reaches).toFixed(2)],
  ]) {
    const ours = weighed(inProject(''), ...options);
    const [time, cpu] = [ours.seconds / theirs.seconds, ours.cpu / theirs.cpu].map((share) => decimal(share, 2));
    yield [name, `${told(ours)}; ${time} of the time, ${cpu} of the CPU`];
  }
}
