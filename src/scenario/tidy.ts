// Turns a scenario as someone typed it into the spelling and types that the validator expects.

import { findWord, fold, suggestion } from '../spelling.js';
import { unknownKey } from './foreign.js';
import { isMapping, type Mapping, type Path, type Problem } from './mapping.js';
import { multiplierIn, numberIn } from './numbers.js';
import { formOf, type Shape } from './shape.js';

const BOOLEANS = new Map([
  ['true', true],
  ['yes', true],
  ['on', true],
  ['false', false],
  ['no', false],
  ['off', false],
]);

/** Returns a fresh copy. What it cannot make sense of it leaves for the validator, except keys, which it reports. */
export function tidy(value: unknown, whole: Shape, path: Path, problems: Problem[]): unknown {
  if (value === null || value === undefined) return undefined;
  const shape = formOf(whole, value);
  if (shape.items) {
    const items = shape.items;
    return [value].flat().map((item, index) => tidy(item, items, [...path, index], problems));
  }
  if (shape.takes === 'abilities') return tidyFlags(value, shape, path, problems);
  if (shape.type === 'object' && isMapping(value)) {
    return shape.additionalProperties
      ? tidyIds(value, shape.additionalProperties, path, problems)
      : tidyKeys(value, shape, path, problems);
  }
  return typeof value === 'object' ? value : tidyScalar(String(value).trim(), shape);
}

function tidyKeys(mapping: Mapping, shape: Shape, path: Path, problems: Problem[]): Mapping {
  const { properties = {}, unused = [], refused = {} } = shape;
  const keys = [...Object.keys(properties), ...unused];
  const tidied: Mapping = {};
  for (const [typed, value] of Object.entries(mapping)) {
    const key = findWord(typed, keys) ?? lookUp(typed, shape.aliases);
    if (key === undefined) {
      const message = lookUp(typed, refused) ?? `${unknownKey(typed, path, shape.keyIs)}. ${suggestion(typed, keys)}`;
      problems.push({ path: [...path, typed], atKey: true, message });
      continue;
    }
    tidied[key] = tidy(value, properties[key] ?? {}, [...path, key], problems);
    if (tidied[key] === undefined) delete tidied[key];
  }
  return tidied;
}

function lookUp(typed: string, words: Record<string, string> = {}): string | undefined {
  const word = findWord(typed, Object.keys(words));
  return word && words[word];
}

/** `mods` or `skills`. A list says yes to each of its items. The ids of abilities are checked once they are all known. */
function tidyFlags(value: unknown, shape: Shape, path: Path, problems: Problem[]): unknown {
  const items = [value].flat().map((item) => (typeof item === 'string' ? { [item.trim()]: true } : item));
  if (value === '') return undefined;
  if (!items.every(isMapping)) return value;
  const { properties = {}, unused = [], additionalProperties } = shape;
  const own = [...Object.keys(properties), ...unused];
  const entries = new Map<string, [string, unknown]>();
  for (const [typed, given] of items.flatMap(Object.entries)) {
    const key = findWord(typed, own);
    const each = key ? (properties[key] ?? {}) : (additionalProperties as Shape);
    const tidied = tidy(given, each, [...path, key ?? typed], problems) ?? (key ? undefined : false);
    entries.set(fold(typed), [key ?? typed, tidied]);
  }
  return Object.fromEntries([...entries.values()].filter(([, given]) => given !== undefined));
}

function tidyIds(mapping: Mapping, each: Shape, path: Path, problems: Problem[]): Mapping {
  // By folded id, so that an entry replaces one that a merge key brought in under another spelling.
  const entries = new Map<string, [string, unknown]>();
  for (const [id, value] of Object.entries(mapping)) {
    const fault = idFault(id);
    if (fault) problems.push({ path: [...path, id], atKey: true, message: `"${id}" cannot be an id: ${fault}` });
    entries.set(fold(id), [id, tidy(value ?? {}, each, [...path, id], problems)]);
  }
  return Object.fromEntries(entries.values());
}

export function idFault(id: string): string | undefined {
  if (id.includes('.')) return 'an id has no dots';
  if (numberIn(id) !== undefined) return 'an id is not a number';
  if (fold(id) === '') return 'an id needs a letter';
  return id === '__proto__' ? 'that word is reserved' : undefined;
}

function tidyScalar(text: string, shape: Shape): unknown {
  if (text === '' || text.toLowerCase() === shape.absent) return undefined;
  if (shape.type === 'boolean') return BOOLEANS.get(text.toLowerCase()) ?? text;
  if (text.toLowerCase() === shape.word) return shape.word;
  if (shape.format === 'multiplier') return multiplierIn(text) ?? text;
  if (shape.type === 'integer' || shape.type === 'number' || shape.numeric) return numberIn(text) ?? text;
  const words = shape.enum ?? (shape.const === undefined ? [] : [shape.const]);
  return findWord(text, words.map(String)) ?? lookUp(text, shape.aliases) ?? text;
}
