// Every block of YAML in the cookbook loads, and each of its abilities applies.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { canApply } from '../../src/results/abilities.js';
import { root, scenarioFrom, shipped } from '../helpers/files.js';
import { duel } from '../helpers/lara.js';
import { play } from '../helpers/play.js';

const page = readFileSync(join(root, 'docs/cookbook.md'), 'utf8');
const [opening, ...recipes] = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, block]) => parse(block));

test('the opening example', async () => {
  const rivals = { units: { rival: { vehicle: 'pickup', crew: ['trucker'] } } };
  const include = [shipped('garage/lara.yaml')];
  const scenario = scenarioFrom({ ruleset: 'lara', include, ...opening, sides: { ...opening.sides, rivals } });
  expect((await play(scenario, 20)).abilities.snowplough.applied).toBeGreaterThan(0);
});

test.each(recipes.map((abilities) => [Object.keys(abilities)[0], abilities]))('%s', async (first, abilities) => {
  const scenario = duel({ abilities, 'van.with': [first], 'red.policy': 'random', 'blue.policy': 'random' });
  for (const [id, { applied, units }] of Object.entries((await play(scenario, 40)).abilities)) {
    // A bundle or a mark has nothing to apply, but must be had or given.
    if (canApply(abilities[id])) expect(applied, id).toBeGreaterThan(0);
    else if (id !== first) expect(Math.max(...Object.values(units).map(({ given }) => given)), id).toBeGreaterThan(0);
  }
});
