// A scenario's text with edits made in it, as `balance --write` saves it and the workbench applies a fix.

import { isPath, isPlugin } from '../engine/scenario.js';
import { findWord } from '../spelling.js';
import { editsBetween } from './edits.js';
import { type Files, textOf } from './files.js';
import { itemsIn, type Path, valueAt, withValue } from './mapping.js';
import type { Overrides } from './overrides.js';
import { policyPaths } from './owners.js';
import { readScenario } from './read.js';
import { rewritten } from './rewrite.js';
import { Source } from './source.js';
import { INCLUDED } from './vocabulary.js';

type Change = readonly [path: Path, value: unknown];

/**
 * A text that means what the file does with these overrides, and keeps its comments and layout. For a copy in another
 * folder, `moved` gives each path to another file as it is from there.
 */
export function textWith(files: Files, file: string, overrides: Overrides, moved?: (typed: string) => string): string {
  const dataOf = (text: string): unknown => {
    const read = (each: string): Uint8Array => (each === file ? new TextEncoder().encode(text) : files.read(each));
    return readScenario({ ...files, read }, file).data;
  };
  const edited = (text: string, changes: readonly Change[]): string => {
    let data = dataOf(text);
    return changes.reduce((before, [path, value]) => {
      const after = rewritten(before, path, value, data);
      data = withValue(data, path, value);
      return after;
    }, text);
  };
  const { data: wanted, set } = readScenario(files, file, overrides);
  const changes = Object.keys(set).map((path): Change => [path.split('.'), valueAt(wanted, path.split('.'))]);
  const first = edited(textOf(files, file), changes);
  // A printed stat such as 16D(AV) says more than its own key holds, and the rest went with the old value.
  const lost = editsBetween(dataOf(first), wanted).filter(({ path }) => path[0] !== 'shelf');
  const text = edited(
    first,
    lost.map(({ path, to }) => [path, to]),
  );
  return moved
    ? edited(
        text,
        linksIn(text, wanted).map(([path, typed]) => [path, moved(typed)]),
      )
    : text;
}

/** Where the text names other files. */
function linksIn(text: string, data: Record<string, unknown>): [Path, string][] {
  const typed = Object.entries(new Source('', text).data as object);
  const sheets = typed.filter(([key, value]) => findWord(key, INCLUDED) && typeof value === 'string');
  return [
    ...itemsIn(data.include).map((each, place): Change => [['include', place], each]),
    ...sheets.map(([key, value]): Change => [[key], value]),
    ...typed
      .filter(([key, value]) => findWord(key, ['ruleset']) && isPath(value))
      .map(([key, value]): Change => [[key], value]),
    ...policyPaths(data).flatMap((path): Change[] =>
      isPlugin(valueAt(data, path)) ? [[path, valueAt(data, path)]] : [],
    ),
  ] as [Path, string][];
}
