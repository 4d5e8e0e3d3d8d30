// The package as others install it. It is built in a copy, because other tests are running this checkout's build.

import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { hasBrowser, openPage } from '../helpers/browser.js';
import { folderWith, root } from '../helpers/files.js';

const MINUTES = 60_000;
const SOURCES = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  '.gitignore',
  'LICENSE',
  'src',
  'scripts',
  'scenarios',
];

const PROGRAM = `
import { InputError, loadScenario, type Policy, type RunResult, renderReport, run } from 'chaselab';
import type { LaraView } from 'chaselab/rulesets/lara';

export const policy: Policy<LaraView, { turns: number }> = {
  choose({ view, options, memory }) {
    memory.turns = (memory.turns ?? 0) + view.self.tokens;
    // @ts-expect-error The view is read-only.
    view.self.hp = 1;
    return options[0];
  },
};

const result: RunResult = await run(await loadScenario('scenario.yaml'), { trials: 200 });
// @ts-expect-error A count is not text.
export const wrong: string = result.sides.law.wins;
console.log(result.trials, renderReport(result).includes(result.verdict), InputError.name);
`;

/** Without the settings that `npm test` passes down, which point at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^(npm_config_local_prefix|GIT_DIR|GIT_INDEX_FILE)$/.test(key)),
);

async function exec(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

function copyOfSources() {
  const folder = folderWith();
  for (const name of SOURCES) cpSync(join(root, name), join(folder, name), { recursive: true });
  return folder;
}

async function tarball() {
  const folder = copyOfSources();
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  await exec(folder, 'npm', 'pack');
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}

async function gitUrl() {
  const folder = copyOfSources();
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((each) => [
    '-c',
    each,
  ]);
  for (const args of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Copy']])
    await exec(folder, 'git', ...settings, ...args);
  return `git+${pathToFileURL(folder)}`;
}

describe.skipIf(process.platform === 'win32').each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('installed from %s', (_, source) => {
  const app = folderWith({ 'package.json': '{ "type": "module" }', 'program.ts': PROGRAM });
  const chaselab = (...args) => exec(app, join(app, 'node_modules/.bin/chaselab'), ...args);

  beforeAll(async () => {
    await exec(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await source());
    await chaselab('init');
  }, 10 * MINUTES);

  test('the command plays a shipped scenario with its TypeScript plugin, and writes a report', async () => {
    const scenario = 'node_modules/chaselab/scenarios/close-duel.yaml';
    const summary = await chaselab(
      'run',
      scenario,
      '--trials',
      '200',
      '--set',
      'haulers.policy=./policies/finisher.ts',
    );
    expect(summary).toContain('200 fights');
    expect(existsSync(join(app, 'reports/close-duel.html'))).toBe(true);
  });

  test("a designer's ruleset file and sheet play, and go into a workbench", async () => {
    await chaselab('init', 'derby.yaml', '--ruleset', 'new');
    const { vehicles, ...rest } = parse(readFileSync(join(app, 'derby.yaml'), 'utf8'));
    const rows = Object.entries(vehicles).map(([id, stats]) => ({ id, ...stats }));
    const columns = [...new Set(rows.flatMap(Object.keys))];
    const sheet = [columns, ...rows.map((row) => columns.map((key) => row[key]))].map((cells) => cells.join(','));
    writeFileSync(join(app, 'cars.csv'), sheet.join('\n'));
    writeFileSync(join(app, 'sheet.yaml'), JSON.stringify({ ...rest, vehicles: 'cars.csv' }));
    const sidesOf = async (file) => JSON.parse(await chaselab('run', file, '--trials', '100', '--json')).sides;
    expect(await sidesOf('sheet.yaml')).toEqual(await sidesOf('derby.yaml'));

    await chaselab('workbench', 'sheet.yaml', '--out', 'workbench.html');
    if (!hasBrowser) return;
    const { page, complaints } = await openPage(readFileSync(join(app, 'workbench.html')));
    const [{ name }] = Object.values(await sidesOf('sheet.yaml'));
    await page.locator('.odds', { hasText: name }).first().waitFor();
    expect(complaints).toEqual([]);
  });

  test('a program that uses the library passes the strictest check of its types, runs and exits', async () => {
    await exec(
      app,
      join(root, 'node_modules/.bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      'program.ts',
    );
    expect(await exec(app, process.execPath, 'program.js')).toBe('200 true InputError\n');
  });
});
