// Results that users may have saved, each with its scenario inside. Add files as the format grows, and never edit one.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderReport } from '../../src/index.js';
import { runScenario } from '../../src/studies/run.js';
import { root, scenarioFrom } from '../helpers/files.js';
import { quickRunner, setupOf } from '../helpers/play.js';

const folder = join(root, 'test/fixtures/stored');

test.each(readdirSync(folder))('%s still opens, and its scenario still plays', async (name) => {
  const saved = JSON.parse(readFileSync(join(folder, name), 'utf8'));
  expect(renderReport(saved)).toContain(saved.verdict);
  const scenario = scenarioFrom(saved.scenario);
  expect(scenario).toMatchObject(saved.scenario);

  const fresh = await runScenario(quickRunner(), setupOf(scenario));
  const records = (result) => [
    result,
    result.rounds,
    result.details,
    ...Object.values(result.sides),
    ...Object.values(result.units),
  ];
  const fields = (result) => records(result).map(Object.keys);
  expect(fields(fresh)).toEqual(fields(saved).map((keys) => expect.arrayContaining(keys)));
});
