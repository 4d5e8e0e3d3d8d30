import { z } from 'zod';
import type { Reading, Ruleset } from '../engine/ruleset.js';
import { idsIn, isMapping, valueAt } from './mapping.js';
import { schemaOf } from './schema.js';

/** The part of JSON Schema that the format uses. As plain data it is easier to walk than the validator. */
export interface Shape {
  type?: string;
  description?: string;
  /** Names the grammar of a string, such as `roll`. */
  format?: string;
  /** For a number, the text that may stand for it, such as `4/8`. */
  pattern?: string;
  /** A word that means the same as leaving the key out, such as `unlimited`. */
  absent?: string;
  /** Keys that books print, which are taken with a warning and not stored. */
  unused?: string[];
  /** A word that is stored in place of a number. */
  word?: string;
  /** For a string, a plain number goes too, and is stored as a number. */
  numeric?: boolean;
  /** Other spellings of its keys or words. */
  aliases?: Record<string, string>;
  /** Keys that may be expected here, each with why it does not go. */
  refused?: Record<string, string>;
  /** What messages call its keys. */
  keyIs?: string;
  /** Its ids are defined elsewhere: they are of abilities, or of the crew or weapons that a unit's `stats` changes. */
  takes?: 'abilities' | 'changes';
  /** When it came into the format, if after the first release. A shortened path means the oldest key that fits. */
  added?: number;
  /** In a file, the path of a sheet may stand for these stat blocks. */
  sheet?: boolean;
  default?: unknown;
  enum?: Reading[];
  const?: Reading;
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Shape>;
  required?: string[];
  /** For a mapping by id, the shape of each entry. */
  additionalProperties?: Shape | false;
  items?: Shape;
  maxItems?: number;
  anyOf?: Shape[];
}

const shapes = new WeakMap<Ruleset, Shape>();

export function shapeOf(ruleset: Ruleset): Shape {
  const shape = shapes.get(ruleset) ?? (z.toJSONSchema(schemaOf(ruleset), { io: 'input', target: 'draft-7' }) as Shape);
  shapes.set(ruleset, shape);
  return shape;
}

/** Of the forms that a key may take, the one that this value is in, or is nearest to. */
export function formOf(shape: Shape, value: unknown): Shape {
  if (!shape.anyOf || shape.type) return shape;
  const kinds = isMapping(value) ? ['object'] : Array.isArray(value) ? ['array'] : [];
  if (value === undefined && shape.anyOf[0].type === 'object') return shape.anyOf[0];
  return (
    shape.anyOf.find(({ type = '' }) => kinds.includes(type)) ??
    shape.anyOf.find(({ type }) => (type === 'object') === isMapping(value)) ??
    shape.anyOf[0]
  );
}

/** The shape of one key or item. A mapping is taken to be one, whatever other forms it has. */
export function childOf(shape: Shape | undefined, key: string | number): Shape | undefined {
  const { items, properties = {}, additionalProperties } = formOf(shape ?? {}, typeof key === 'number' ? [] : {});
  return items ?? (Object.hasOwn(properties, key) ? properties[key] : additionalProperties || undefined);
}

/** A key that a scenario has, or could have. */
export interface Place {
  path: string[];
  shape: Shape;
  value: unknown;
}

/** The keys directly under one, with those left at their defaults. Lists are not entered. `more` adds ids. */
export function placesUnder({ path, shape, value }: Place, more: readonly string[] = []): Place[] {
  const { properties = {}, additionalProperties: each } = formOf(shape, value);
  const ids = each ? [...new Set([...idsIn(value), ...more])].filter((id) => !Object.hasOwn(properties, id)) : [];
  return [...Object.entries(properties), ...ids.map((id): [string, Shape] => [id, each as Shape])].map(
    ([key, child]) => ({ path: [...path, key], shape: child, value: valueAt(value, [key]) }),
  );
}

/** Every key of the data at any depth. Of the keys that came after the first release, only those that it has are entered. */
export function placesIn(shape: Shape, data: unknown, path: string[] = []): Place[] {
  return placesUnder({ path, shape, value: data }).flatMap((place) => [
    place,
    ...(place.shape.added && place.value === undefined ? [] : placesIn(place.shape, place.value, place.path)),
  ]);
}
