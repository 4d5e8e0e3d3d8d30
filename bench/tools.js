import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from 'simple-statistics';
import { NO_PLUGINS } from '../dist/policies/plugin.js';
import { runStatsOf } from '../dist/results/stats.js';
import { Runner } from '../dist/runner/runner.js';
import { perform } from '../dist/runner/tasks.js';
import { Threads } from '../dist/runner/threads.js';
import { decimal } from '../dist/words.js';

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const DUEL = inProject('test/fixtures/reference/lara-rig-vs-buggy.yaml');
export const SMALL_DUEL = inProject('test/fixtures/reference/lara-small-duel.yaml');
export const GETAWAY = inProject('test/fixtures/reference/shadowrun-getaway.yaml');

export const scratch = mkdtempSync(join(tmpdir(), 'chaselab-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A runner with no threads, for parts that count and do not time. */
export const inProcess = () =>
  new Runner({ slots: 1, run: (task, request) => perform(task, request, async () => NO_PLUGINS) });

/** The median of each measure. They take turns, so that a slow spell of the machine falls on them all. */
export async function medians(measures, turns = 5) {
  const samples = measures.map(() => []);
  for (let turn = 0; turn < turns; turn++)
    for (const [place, measure] of measures.entries()) samples[place].push(await measure());
  return samples.map(median);
}

/** Compiles the C baseline, and returns what measures its fights a second. */
export function baseline(buggies) {
  const program = join(scratch, `war-party-${buggies}`);
  execFileSync('cc', ['-O3', '-march=native', `-DBUGGIES=${buggies}`, inProject('bench/war-party.c'), '-o', program]);
  return () => JSON.parse(execFileSync(program, [String(buggies === 1 ? 2_000_000 : 150_000)])).fightsPerSecond;
}

/** Threads of its own for one scenario, warmed up. `rate` plays for about half a second, with every tally kept. */
export async function table({ ruleset, scenario, folder }, workers = 1) {
  const runner = new Runner(new Threads({ workers }));
  let played = 0;
  const play = async (trials) => {
    const started = performance.now();
    const work = { setup: { ruleset, scenario, folder }, from: played, to: played + trials };
    played += trials;
    for await (const { totals } of runner.play([work]))
      return { totals, seconds: (performance.now() - started) / 1000 };
  };
  let trials = 8;
  // A slow first play may only be a cold one.
  for (let longEnough = 0; longEnough < 2; ) {
    if ((await play(trials)).seconds < 0.4) trials *= 2;
    else longEnough++;
  }
  const stats = runStatsOf(ruleset, scenario, (await play(trials)).totals);
  return { stats, rate: async () => trials / (await play(trials)).seconds, close: () => runner.executor.close() };
}

const REPORT_MEMORY = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, process.resourceUsage().maxRSS + ' '))`;

export function start(...args) {
  return spawn(process.execPath, ['--import', REPORT_MEMORY, inProject('dist/cli/main.js'), ...args], {
    cwd: scratch,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
}

/** Runs the real command from start to exit. */
export async function timed(args, expectedStatus = 0) {
  const started = performance.now();
  const child = start(...args);
  const [stdout, memory] = [child.stdout.toArray(), child.stdio[3].toArray()];
  const [status] = await once(child, 'close');
  const seconds = (performance.now() - started) / 1000;
  if (status !== expectedStatus) throw new Error(`"chaselab ${args.join(' ')}" ended with status ${status}`);
  return {
    seconds,
    megabytes: Number.parseInt(await memory, 10) / 1024,
    stdout: Buffer.concat(await stdout).toString(),
  };
}

export const secondsOf =
  (...args) =>
  async () =>
    (await timed(args)).seconds;

export const jsonOf = async (...args) => JSON.parse((await timed([...args, '--json', '--no-report'])).stdout);
export const yamlIn = (folder) =>
  readdirSync(inProject(folder)).flatMap((name) => (name.endsWith('.yaml') ? inProject(`${folder}/${name}`) : []));
export const points = (share) => decimal(Math.round(1000 * share) / 10 + 0);
