// Makes a workbench's file. Of this folder, it alone runs in Node.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { groupsOf } from '../engine/roster.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { documentOf } from '../report/document.js';
import { asset, packed } from '../report/html.js';
import { type Bundle, bundleOf } from '../report/live/code.js';
import { counted } from '../report/studies/names.js';
import { disk } from '../scenario/disk.js';
import { readSource } from '../scenario/files.js';
import { statedRuleset } from '../scenario/includes.js';
import { type LoadedScenario, load } from '../scenario/load.js';
import { starterOf } from '../scenario/starter.js';
import { capitalised, listed } from '../words.js';
import { heldOf } from './dropped.js';
import type { Game, Kit } from './kit.js';

const SHIPPED = fileURLToPath(new URL('../../scenarios', import.meta.url));
const FLAGSHIP = 'rig-vs-buggy.yaml';
const EXAMPLES = ['.', 'catalogue'];
const GARAGE = 'garage';

export function workbenchHtml(given?: LoadedScenario): string {
  if (given?.ruleset.code?.needsNode)
    throw new InputError(
      `the game (${given.ruleset.id}) needs Node or an installed package, so a page cannot carry it. Play it with "chaselab run"`,
    );
  const names = EXAMPLES.flatMap((folder) =>
    readdirSync(join(SHIPPED, folder))
      .filter((name) => name.endsWith('.yaml') && name !== FLAGSHIP)
      .sort()
      .map((name) => join(folder, name)),
  );
  const examples = [FLAGSHIP, ...names].map((name) => load(join(SHIPPED, name)));
  const all = given ? [...examples, given] : examples;
  const kit: Kit = {
    games: all
      .filter((one) => one === all.find((other) => isSameGame(one, other)))
      .map((first) => gameOf(first, examples))
      .sort((a, b) => Number(Boolean(a.code)) - Number(Boolean(b.code))),
    given: given && filesOf(given),
    assets: Object.fromEntries(['live.js', 'licences.txt', 'licences-live.txt'].map((name) => [name, asset(name)])),
  };
  return documentOf({
    title: 'chaselab workbench',
    styles: ['style.css', 'workbench.css'],
    body: `<div id="workbench"><noscript>The workbench plays its fights in this page, so it needs JavaScript.</noscript></div>
<script id="kit" type="application/gzip">${packed(kit)}</script>`,
    licences: 'licences-workbench.txt',
    scripts: ['main.js', 'workbench.js'],
    asset,
  });
}

const hashesOf = ({ id, code }: Ruleset): string => code?.modules.map(({ hash }) => hash).join() ?? id;
const isSameGame = (one: LoadedScenario, other: LoadedScenario): boolean =>
  hashesOf(one.ruleset) === hashesOf(other.ruleset);

function gameOf(first: LoadedScenario, examples: readonly LoadedScenario[]): Game {
  const { ruleset, scenario } = first;
  const { title, code } = ruleset;
  const starter = bundleOf({ ...scenario, name: 'scenario' }, ruleset);
  starter.files[starter.main] = starterOf(ruleset);
  const garage = readdirSync(join(SHIPPED, GARAGE))
    .map((name) => [`${GARAGE}/${name}`, join(SHIPPED, GARAGE, name)])
    .filter(([, file]) => file.endsWith('.yaml') && statedRuleset(readSource(disk, file)) === ruleset.id);
  return {
    title,
    // Where its files lie is nobody's business.
    code: code && { ...code, modules: code.modules.map((module) => ({ ...module, file: '' })) },
    starter,
    examples: examples
      .filter((each) => isSameGame(each, first))
      .map((each) => ({
        name: each.scenario.name ?? '',
        description: each.scenario.description ?? lineUpOf(each.scenario),
        bundle: filesOf(each),
      })),
    garage: Object.fromEntries(garage.map(([path, file]) => [path, readFileSync(file, 'utf8')])),
  };
}

function lineUpOf(scenario: Scenario): string {
  const forces = Object.keys(scenario.sides).map((side) =>
    listed(groupsOf(scenario).flatMap(({ sideId, count, name }) => (sideId === side ? counted(count, name) : []))),
  );
  return `${capitalised(forces.join(' against '))}.`;
}

function filesOf({ file: main, files, ruleset }: LoadedScenario): Bundle {
  const nameOf = (file: string): string => relative(dirname(main), file).replaceAll(sep, '/');
  const held = files.map((file) => [nameOf(file), heldOf(file, readFileSync(file))]);
  // A game may import a file with any ending.
  const game = (ruleset.code?.modules ?? []).map(({ file, hash }) => [nameOf(file), { hash }]);
  return { main: nameOf(main), files: Object.fromEntries([...held, ...game]) };
}
