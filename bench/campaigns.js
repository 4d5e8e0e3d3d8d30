// What tension costs, and what a campaign does beyond its fights.

import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { sum } from 'simple-statistics';
import { fightsOf, withFreshParty } from '../dist/engine/campaign/encounters.js';
import { Tension } from '../dist/engine/tension.js';
import { NO_PLUGINS } from '../dist/policies/plugin.js';
import { perform } from '../dist/runner/tasks.js';
import { load } from '../dist/scenario/load.js';
import { decimal, percent, whole } from '../dist/words.js';
import { WORKLOADS } from './fights.js';
import { inProject, medians, table, timed } from './tools.js';

const REFERENCE = inProject('test/fixtures/reference/lara-campaign.yaml');

// Each thread plays one way only, so that the compiler treats it as it would a version with no tension.
if (!isMainThread) {
  const { file, set, isMeasured } = workerData;
  if (!isMeasured)
    for (const name of ['fightStarted', 'acted', 'roundEnded', 'fightEnded']) Tension.prototype[name] = () => {};
  const setup = load(file, set);
  parentPort.on('message', async (to) => {
    parentPort.postMessage((await perform('batch', { setup, from: 0, to }, async () => NO_PLUGINS)).millis);
  });
}

export async function* campaigns() {
  for (const [name, file, set, buggies] of WORKLOADS) {
    const threads = [true, false].map(
      (isMeasured) => new Worker(new URL(import.meta.url), { workerData: { file, set, isMeasured } }),
    );
    const measures = threads.map((thread) => async () => {
      thread.postMessage(buggies > 1 ? 2000 : 20_000);
      return (await once(thread, 'message'))[0];
    });
    const [measured, bare] = await medians(measures, 21);
    await Promise.all(threads.map((thread) => thread.terminate()));
    yield [`${name}: tension takes`, `${percent(Math.max(0, 1 - bare / measured))} of the time`];
  }

  for (const file of [
    REFERENCE,
    inProject('scenarios/road-to-the-coast.yaml'),
    inProject('scenarios/shadowrun-milk-run.yaml'),
  ]) {
    const loaded = load(file);
    const tables = [await table(loaded)];
    for (const scenario of fightsOf(withFreshParty(loaded.scenario))) tables.push(await table({ ...loaded, scenario }));
    const [rate, ...alone] = await medians(tables.map((each) => each.rate));
    await Promise.all(tables.map(({ close }) => close()));
    const { encounters, trials } = tables[0].stats;
    const apart = sum(Object.values(encounters).map(({ reached }, place) => reached / trials / alone[place]));
    yield [
      loaded.scenario.name,
      `${whole(rate)} runs/s, ${decimal(1 / rate / apart, 2)} times as long as the fights that it reaches`,
    ];
  }

  for (const trials of [100_000, 1_000_000]) {
    const { seconds, megabytes } = await timed(['run', REFERENCE, '--trials', String(trials)]);
    yield [`A campaign of ${whole(trials)} runs`, `${decimal(seconds)} s, ${whole(megabytes)} MB`];
  }
}
