import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError, loadScenario, RunError, renderReport, run, runCampaign } from '../../src/index.js';
import { jsonOf } from '../helpers/cli.js';
import { folderWith, shipped } from '../helpers/files.js';

const DUEL = shipped('close-duel.yaml');
const withPlugin = (code) =>
  loadScenario(DUEL, { set: { 'scouts.policy': join(folderWith({ 'p.js': code }), 'p.js') } });

test('a run gives what the command prints, and its report can be drawn from saved JSON', async () => {
  const loaded = await loadScenario(DUEL, { set: { 'bike.count': 2 } });
  const progress = [];
  const result = await run(loaded, { trials: 500, seed: 3, workers: 1, onProgress: (...step) => progress.push(step) });
  expect(result).toEqual(await jsonOf(['run', DUEL, '--set', 'bike.count=2', '--trials', '500', '--seed', '3']));
  expect(progress.at(-1)).toEqual([500, 500]);
  expect(loaded.scenario.seed).toBe(1);
  const page = renderReport(JSON.parse(JSON.stringify(result)));
  expect(page).toMatch(/^<!doctype html>/i);
  expect(page).toContain(result.verdict);
});

test('a campaign has a function of its own, the same result on any workers, and a report', async () => {
  const file = shipped('shadowrun-milk-run.yaml');
  const result = await runCampaign(await loadScenario(file), { trials: 200, workers: 1 });
  expect(result).toEqual(await jsonOf(['run', file, '--trials', '200', '--workers', '3']));
  expect(renderReport(JSON.parse(JSON.stringify(result)))).toContain(result.verdict);
  await expect(run(await loadScenario(file))).rejects.toThrow(/runCampaign/);
  await expect(runCampaign(await loadScenario(DUEL))).rejects.toThrow(/no campaign/);
});

test('precision sets the number of trials', async () => {
  const { trials } = await run(await loadScenario(DUEL), { precision: 2, workers: 1 });
  expect(trials).toBe(3000);
});

test('aborting gives the trials so far, or the reason if there are none', async () => {
  const [loaded, stop] = [await loadScenario(DUEL), new AbortController()];
  const result = await run(loaded, {
    trials: 1e9,
    workers: 1,
    signal: stop.signal,
    onProgress: () => stop.abort('enough'),
  });
  expect([result.partial, result.trials > 0]).toEqual([true, true]);
  await expect(run(loaded, { workers: 1, signal: stop.signal })).rejects.toBe('enough');
});

test('bad input is an InputError', async () => {
  await expect(loadScenario('gone.yaml')).rejects.toThrow(InputError);
  await expect(loadScenario(DUEL, { set: { 'bike.count': -1 } })).rejects.toThrow(InputError);
  const loaded = await loadScenario(DUEL);
  for (const options of [
    { trials: 0 },
    { seed: 0.5 },
    { workers: 0 },
    { workers: 1e6 },
    { precision: Number.NaN },
    { pluginTimeout: -1 },
  ])
    await expect(run(loaded, options)).rejects.toThrow(InputError);
  await expect(run(DUEL)).rejects.toThrow('loadScenario');
  for (const result of [
    undefined,
    {},
    { format: 2, scenario: loaded.scenario },
    { format: 1, scenario: loaded.scenario },
  ])
    expect(() => renderReport(result)).toThrow(InputError);
});

test('a plugin that fails is a RunError, and one that is not repeatable is a warning', async () => {
  const hung = await withPlugin('export default { choose() { for (;;); } }');
  await expect(run(hung, { workers: 1, pluginTimeout: 0.3 })).rejects.toThrow(RunError);
  const warnings = [];
  const erratic = await withPlugin(
    'export default { choose: ({ options }) => options[Math.floor(Math.random() * 2)] }',
  );
  await run(erratic, { trials: 20, workers: 1, onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual([expect.stringContaining('not repeatable')]);
});
