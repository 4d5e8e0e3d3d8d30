// What each file that is dropped on the page is.

import { InputError, messageOf } from '../errors.js';
import { type Bundle, fileStem, type Held } from '../report/live/code.js';
import { toBase64 } from '../report/live/packing.js';
import { scenarioYaml } from '../report/setup.js';
import type { RunResult } from '../results/result.js';
import { isReplayable } from '../results/signature.js';
import { MAX_BYTES, TOO_LARGE, utf8 } from '../scenario/files.js';
import { hashOf } from '../scenario/game-file/hash.js';
import { idsIn, isMapping, valueAt } from '../scenario/mapping.js';
import { SHEET_ENDING } from '../scenario/sheets/index.js';
import { Source } from '../scenario/source.js';
import { findWord } from '../spelling.js';
import { isKept, keptIn, type Work } from './work.js';

const PROGRAM = /\.[cm]?[jt]sx?$/i;
const YAML = /\.(ya?ml|json|txt)$/i;
/** A result or a piece of work may be much larger than a scenario. */
const MOST_JSON_BYTES = 64 * 1024 * 1024;

export const OTHER_VERSION =
  'It comes from another version of chaselab, whose dice or built-in policies differ, so the numbers here may not be the same.';

/** A program's text goes no further than this. */
export function heldOf(name: string, bytes: Uint8Array): Held {
  if (PROGRAM.test(name)) return { hash: hashOf(new TextDecoder().decode(bytes)) };
  // The loader says what is wrong with text that is not UTF-8.
  return utf8(bytes)?.replace(/\r\n?/g, '\n') ?? { base64: toBase64(bytes) };
}

export interface Dropped {
  /** Scenarios, each with the other files. */
  works: Work[];
  /** Includes, sheets and programs. */
  others: Bundle['files'];
  remarks: string[];
}

export async function sorted(files: readonly File[]): Promise<Dropped> {
  const dropped: Dropped = { works: [], others: {}, remarks: [] };
  for (const file of files) {
    try {
      await sortOne(file, dropped);
    } catch (error) {
      dropped.remarks.push(`${file.name} was not opened: ${messageOf(error)}.`);
    }
  }
  // One scenario may include another.
  const all = Object.assign({}, dropped.others, ...dropped.works.map(({ main, files }) => ({ [main]: files[main] })));
  const named = (work: Work): object =>
    Object.fromEntries(
      Object.entries(all).filter(([name]) => name in dropped.others || String(work.files[work.main]).includes(name)),
    );
  return { ...dropped, works: dropped.works.map((work) => ({ ...work, files: { ...named(work), ...work.files } })) };
}

async function sortOne(file: File, { works, others, remarks }: Dropped): Promise<void> {
  const { name, size } = file;
  if (![PROGRAM, YAML, SHEET_ENDING].some((ending) => ending.test(name)))
    throw new InputError('the workbench reads files that end in .yaml, .json, .csv, .tsv or .xlsx');
  const json = /\.json$/i.test(name) && size <= MOST_JSON_BYTES ? jsonIn(await file.text()) : undefined;
  if (isKept(json)) return void works.push(keptIn(json).work);
  if (valueAt(json, ['format']) !== undefined) {
    const result = json as RunResult;
    if (result.format !== 1 || !isMapping(result.scenario))
      throw new InputError('it is a result, but not that of one run in a format that this version knows');
    const main = `${fileStem(name.replace(/\.json$/i, ''))}.yaml`;
    if (!isReplayable(result)) remarks.push(`${name} is played again here. ${OTHER_VERSION}`);
    return void works.push({ main, files: { [main]: scenarioYaml(result.scenario) }, pins: [] });
  }
  if (size > MAX_BYTES) throw new InputError(TOO_LARGE);
  const held = heldOf(name, new Uint8Array(await file.arrayBuffer()));
  if (YAML.test(name) && typeof held !== 'string')
    throw new InputError('it is not UTF-8 text. Save it again with the UTF-8 encoding');
  if (YAML.test(name) && isScenario(held as string)) works.push({ main: name, files: { [name]: held }, pins: [] });
  else others[name] = held;
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A scenario with a slip in its YAML is opened too, so that the slip can be mended. */
function isScenario(text: string): boolean {
  const { data, readable } = new Source('', text);
  const keys = readable ? idsIn(data) : (text.match(/^\w+/gm) ?? []);
  return ['sides', 'catalogue', 'catalog'].some((key) => findWord(key, keys));
}
