// Compiles a ruleset file once, so that every thread plays the text that was checked, even if the file is saved again.

import { readFileSync } from 'node:fs';
import { createRequire as requireFrom } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GameFault, gameFault, lineIn } from '../../engine/faults.js';
import type { GameCode } from '../../engine/ruleset.js';
import { reasonFor } from '../paths.js';
import { PUBLISHED } from './evaluate.js';
import { hashOf } from './hash.js';
import { type Inspection, inspector } from './inspection.js';

const IMPORT = /\brequire\((["'])(.+?)\1\)/g;
/** How jiti gives a syntax error. */
const UNREADABLE = /^exports\.__JITI_ERROR__ = (.*)/s;

/** `files` gains each file that is read, even if it then throws. It runs none of them. */
export function compile(id: string, entry: string, files: string[] = []): GameCode {
  // Only now, since it takes longer to load than a built-in game takes to play.
  const { createJiti } = requireFrom(import.meta.url)('jiti') as typeof import('jiti');
  const modules: GameCode['modules'][number][] = [];
  let needsNode = false;

  function add(file: string): number {
    const known = modules.findIndex((module) => module.file === file);
    if (known >= 0) return known;
    const name = modules.length === 0 ? '' : relative(dirname(modules[0].file), file);
    const jiti = createJiti(file, { fsCache: false, interopDefault: false });
    const found: Inspection = { faults: [], needsNode: false };
    files.push(file);
    const source = sourceOf(id, file, name);
    const babel = { comments: false, plugins: [inspector(found)] };
    const text = file.endsWith('.json')
      ? `module.exports = ${source}`
      : jiti.transform({ source, filename: file, ts: /\.[cm]?ts$/.test(file), babel });

    const unreadable = UNREADABLE.exec(text);
    if (unreadable) {
      const { line, message } = JSON.parse(unreadable[1]);
      throw gameFault(id, `it cannot be read as a program: ${message.trim()}`, [line ? lineIn(name, line) : name]);
    }
    const faults = found.faults
      .sort((a, b) => a.line - b.line)
      .map(({ line, cause }) => gameFault(id, cause, [lineIn(name, line)]).message);
    if (faults.length > 0) throw new GameFault([...new Set(faults)].join('\n'));

    const imports: Record<string, number> = {};
    const place = modules.push({ name, file, hash: hashOf(source), text, imports }) - 1;
    needsNode ||= found.needsNode;
    for (const [, , path] of text.matchAll(IMPORT)) {
      if (path === PUBLISHED) continue;
      const url = jiti.esmResolve(path, { try: true });
      if (!url) throw gameFault(id, `it imports "${path}", which is not there`, [name && `in ${name}`]);
      if (path.startsWith('.')) imports[path] = add(fileURLToPath(url));
      else needsNode = true;
    }
    return place;
  }

  add(resolve(entry));
  return { modules, needsNode };
}

function sourceOf(id: string, file: string, name: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw gameFault(id, `${name || 'it'} cannot be read: ${reasonFor(error)}`);
  }
}
