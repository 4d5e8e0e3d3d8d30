// What a new entry starts as: enough to be valid, so that the odds go on.

import { entriesIn, idsIn, isMapping, type Path, valueAt } from '../../scenario/mapping.js';
import type { Overrides } from '../../scenario/overrides.js';
import { formOf, type Shape } from '../../scenario/shape.js';
import { Source } from '../../scenario/source.js';
import { starterOf } from '../../scenario/starter.js';
import { idFault } from '../../scenario/tidy.js';
import { findWord } from '../../spelling.js';
import type { Form } from './form.js';
import { oneOf } from './wording.js';

/** An id for a new entry of the mapping at `path`. A unit's must differ from those of every side. */
export function freeId({ data }: Form, path: Path, name: string, alsoTaken: readonly string[] = []): string {
  const key = String(path.at(-1));
  const words =
    name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? '';
  const stem = idFault(words) ? [oneOf(key), words].filter(Boolean).join('-') : words;
  const rivals = path[0] === 'sides' || path[0] === 'encounters' ? valuesUnder(data, key) : [valueAt(data, path)];
  const taken = [...rivals.flatMap(idsIn), ...alsoTaken];
  let id = stem;
  for (let copy = 2; findWord(id, taken); copy++) id = `${stem.replace(/-\d+$/, '')}-${copy}`;
  return id;
}

/** What it must have is taken from its like in the scenario, or else from the game's own starter. */
export function blankOf(form: Form, path: Path, whole: Shape): unknown {
  const shape = formOf(whole, undefined);
  const { properties, required = [], additionalProperties: each, items } = shape;
  if (properties)
    return Object.fromEntries(required.map((key) => [key, blankOf(form, [...path, key], properties[key])]));
  if (each) {
    const id = freeId(form, path, oneOf(String(path.at(-1))));
    return { [id]: blankOf(form, [...path, id], each) };
  }
  if (items) return [blankOf(form, [...path, 0], items)];
  const starter = (): unknown => new Source('', starterOf(form.ruleset)).data;
  const key = String(path.at(-1));
  return (
    form.choices.values(path, shape)?.[0]?.value ??
    [valueAt(form.data, path.slice(0, -2)), valueAt(form.data, [path[0]]), valueAt(starter(), [path[0]]), form.data]
      .flatMap((where) => valuesUnder(where, key))
      .find((value) => typeof value !== 'object') ??
    (shape.format === 'roll' ? '1d6' : Math.max(1, shape.minimum ?? 1))
  );
}

/** A fight becomes a campaign's first encounter, and its first side the party. */
export function asCampaign({ data }: Form, id: string, name?: string): Overrides | undefined {
  const [, ...enemies] = entriesIn(data.sides);
  if (enemies.length === 0) return undefined;
  const gone = enemies.flatMap(([side]) => [`sides.${side}`, `expect.wins.${side}`]).map((path) => [path, null]);
  return {
    [`encounters.${id}`]: { ...(name && { name }), sides: Object.fromEntries(enemies) },
    ...Object.fromEntries(gone),
  };
}

/** A side's copy has units with ids of their own. */
export function copyOf(form: Form, path: Path): unknown {
  const thing = valueAt(form.data, path);
  if (!isMapping(thing)) return thing;
  const copy = { ...thing, ...(typeof thing.name === 'string' && { name: `${thing.name} (copy)` }) };
  if (!isMapping(thing.units)) return copy;
  const units: [string, unknown][] = [];
  for (const [id, unit] of entriesIn(thing.units))
    units.push([
      freeId(
        form,
        [...path, 'units'],
        id,
        units.map(([taken]) => taken),
      ),
      unit,
    ]);
  return { ...copy, units: Object.fromEntries(units) };
}

/** Every value with this key, at any depth. */
function valuesUnder(data: unknown, key: string): unknown[] {
  return entriesIn(data).flatMap(([own, value]) => [...(own === key ? [value] : []), ...valuesUnder(value, key)]);
}
