import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../helpers/files.js';

const LAYERS = [
  'errors.ts',
  'words.ts',
  'spelling.ts',
  'dice',
  'game',
  'rulesets',
  'engine',
  'policies',
  'scenario',
  'solver',
  'results',
  'runner',
  'queue',
  'studies',
  'report',
  'workbench',
  'cli',
  'index.ts',
];
/** Where a scenario's word for its ruleset becomes the ruleset, or where every built-in one is meant. */
const EDGES = /^(scenario\/|runner\/sent|queue\/job|workbench\/(reading|editor\/)|cli\/commands\/list|index)/;

const files = readdirSync(join(root, 'src'), { recursive: true })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => /\.tsx?$/.test(file));
const imports = files.flatMap((file) =>
  [...readFileSync(join(root, 'src', file), 'utf8').matchAll(/(?:from |import[ (])'([^']+)'/g)].map(([, path]) => ({
    file,
    to: path.startsWith('.') ? posix.join(dirname(file), path).replace(/\.js$/, '.ts') : null,
    path,
  })),
);
const layerOf = (file) => LAYERS.indexOf(file.split('/')[0]);

test('every file is in a layer, and imports nothing from a later one, not even types', () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(imports.filter(({ file, to }) => to && layerOf(to) > layerOf(file))).toEqual([]);
});

test('a built-in game imports nothing but its own files and what any game can', () => {
  const own = imports.filter(({ file }) => /^rulesets\/.+\//.test(file));
  expect(own.length).toBeGreaterThan(0);
  expect(own.filter(({ file, to }) => to !== 'game/index.ts' && !to?.startsWith(`${dirname(file)}/`))).toEqual([]);
});

test('only the edges look a ruleset up', () => {
  const looking = imports.filter(
    ({ file, to }) =>
      to === 'scenario/rulesets.ts' || (layerOf(file) > layerOf('rulesets') && to?.startsWith('rulesets/')),
  );
  expect(looking.length).toBeGreaterThan(0);
  expect(looking.filter(({ file }) => !EDGES.test(file))).toEqual([]);
});

test('a worker thread starts without the libraries that read scenarios', () => {
  expect(readFileSync(join(root, 'dist/runner/worker.js'), 'utf8')).not.toMatch(/node_modules\/(zod|yaml)\//);
  expect(readFileSync(join(root, 'dist/runner/worker.js'), 'utf8')).toMatch(/node_modules\/pure-rand\//);
});
