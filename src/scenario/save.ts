// A scenario's text with edits made in it, as `balance --write` saves it.

import { isPath, isPlugin } from '../engine/scenario.js';
import { findWord } from '../spelling.js';
import { editsBetween } from './edits.js';
import { type Files, textOf } from './files.js';
import { entriesIn, itemsIn, type Mapping, type Path, valueAt } from './mapping.js';
import type { Overrides } from './overrides.js';
import { policyPaths } from './owners.js';
import { readScenario } from './read.js';
import { rewritten, withEdits } from './rewrite.js';
import { Source } from './source.js';
import { INCLUDED } from './vocabulary.js';

/**
 * A text that means what the file does with these overrides, and keeps its comments and layout. For a copy in another
 * folder, `moved` gives each path to another file as it is from there.
 */
export function textWith(files: Files, file: string, overrides: Overrides, moved?: (typed: string) => string): string {
  const dataOf = (text: string): unknown => {
    const read = (each: string): Uint8Array => (each === file ? new TextEncoder().encode(text) : files.read(each));
    return readScenario({ ...files, read }, file).data;
  };
  const { data: wanted, set } = readScenario(files, file, overrides);
  const original = textOf(files, file);
  const first = withEdits(original, set, dataOf(original));
  // A printed stat such as 16D(AV) says more than its own key holds, and the rest went with the old value.
  const meant = dataOf(first);
  const lost = editsBetween(meant, wanted).filter(({ path }) => path[0] !== 'shelf');
  const text = lost.reduce((before, { path, to }) => rewritten(before, path, to, meant), first);
  if (!moved) return text;
  return linksIn(text, wanted).reduce((before, [path, typed]) => rewritten(before, path, moved(typed), wanted), text);
}

/** Where the text names other files. */
function linksIn(text: string, data: Mapping): [Path, string][] {
  const includes = itemsIn(data.include).map((typed, place) => [['include', place], typed]);
  const sheetsAndGame = entriesIn(new Source('', text).data)
    .filter(
      ([key, typed]) => typeof typed === 'string' && findWord(key, isPath(typed) ? [...INCLUDED, 'ruleset'] : INCLUDED),
    )
    .map(([key, typed]) => [[key], typed]);
  const plugins = policyPaths(data)
    .map((path) => [path, valueAt(data, path)])
    .filter(([, policy]) => isPlugin(policy));
  return [...includes, ...sheetsAndGame, ...plugins] as [Path, string][];
}
