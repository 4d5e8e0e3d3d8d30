import { InputError } from '../errors.js';
import { findWord, fold, suggestion } from '../spelling.js';
import { listed } from '../words.js';
import { changeableIds } from './block-links.js';
import { foreignNote } from './foreign.js';
import { idsIn, isMapping, type Mapping, type Path, type Problem, valueAt } from './mapping.js';
import { formOf, type Place, placesUnder, type Shape } from './shape.js';
import { idFault, tidy } from './tidy.js';
import { ADDED } from './values.js';

/** Edits to a scenario, from dotted path to new value, in the order that they apply. Null removes a key. */
export type Overrides = Record<string, unknown>;

/** `set` is by full path. */
export function isOverridden(path: Path, set: Overrides): boolean {
  return Object.keys(set).some((full) => `${path.join('.')}.`.startsWith(`${full}.`));
}

/** The one key that a dotted path means. Leading parts may be dropped while it stays unambiguous. */
export function placeOf(typed: string, shape: Shape, data: unknown, mayAdd = false): Place {
  const parts = typed.split('.');
  const root = { path: [], shape, value: data, added: 0 };
  // A study edits by full paths, thousands of times, and those need no search.
  const exact = parts.reduce<Key | undefined>(
    (parent, key) => parent && keysUnder(parent, data).find(({ path }) => path.at(-1) === key),
    root,
  );
  if (exact && isEditable(exact)) return exact;

  const allUnder = (parent: Key): Key[] => keysUnder(parent, data).flatMap((key) => [key, ...allUnder(key)]);
  const places = allUnder(root).filter(isEditable);
  const id = parts[parts.length - 1].trim();
  const withId = (parent: Key): Key[] => {
    const { additionalProperties: each, takes } = formOf(parent.shape, parent.value);
    return each && !takes ? [{ ...parent, path: [...parent.path, id], shape: each, value: undefined }] : [];
  };
  const among = (keys: readonly Key[]): Key[] => {
    const known = endingIn(parts, keys);
    const isNew = known.length === 0 && mayAdd && parts.length > 1 && !idFault(id);
    return isNew ? endingIn(parts.slice(0, -1), keys).flatMap(withId) : known;
  };
  // The path is read as each release would have, the oldest first. A whole path is never a shortened one.
  const ages = [...new Set(places.map(({ added }) => added))].sort((a, b) => a - b);
  const whole = endingIn(parts, places).filter(({ path }) => path.length === parts.length);
  const readings = [whole, ...ages.map((age) => among(places.filter(({ added }) => added <= age)))];
  const found = readings.find((keys) => keys.length > 0) ?? [];
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const paths = found.map(({ path }) => path.join('.'));
    const shown = paths.length > 6 ? [...paths.slice(0, 5), `${paths.length - 5} others`] : paths;
    throw new InputError(`"${typed}" is ambiguous: it could be ${listed(shown, 'or')}`);
  }
  if (['ruleset', 'include'].includes(fold(typed))) throw new InputError(`"${typed}" can be changed only in the file`);
  // A unit's own stats are one key further down than they seem.
  const stat = parts.toSpliced(1, 0, 'stats');
  if (parts.length > 1 && endingIn(stat, places).length > 0)
    throw new InputError(`the scenario has no "${typed}". Did you mean "${stat.join('.')}"?`);
  const [parent] = parts.length > 1 ? endingIn(parts.slice(0, -1), places) : [];
  const endings = places
    .filter(
      ({ path, added }) => (path.length > 1 || parts.length === 1) && (added < ADDED.stats || /stats/i.test(typed)),
    )
    .map(({ path }) => path.slice(path[0] === 'expect' ? 0 : -parts.length).join('.'));
  const foreign = parent ? foreignNote(id, parent.path) : '';
  throw new InputError(`the scenario has no "${typed}"${foreign}. ${suggestion(typed, [...new Set(endings)])}`);
}

/** A place, and when the newest key on its path came into the format. */
interface Key extends Place {
  added: number;
}

/** With the ids that could stand there, and do not yet. */
function keysUnder(parent: Key, data: unknown): Key[] {
  const { takes } = parent.shape;
  const more =
    takes === 'changes' ? changeableIds(data, parent.path) : takes ? idsIn(valueAt(data, ['abilities'])) : null;
  const known = more ? placesUnder(parent).map(({ path }) => path[path.length - 1]) : [];
  const places = placesUnder(
    parent,
    more?.filter((id) => !findWord(id, known)),
  );
  return places.map((place) => ({ ...place, added: Math.max(parent.added, place.shape.added ?? 0) }));
}

const isEditable = ({ path }: Place): boolean => path[0] !== 'ruleset' && path[0] !== 'include';

function endingIn(parts: readonly string[], places: readonly Key[]): Key[] {
  const wanted = parts.map(fold).reverse();
  const found = places.filter(
    ({ path }) =>
      path.length >= parts.length && wanted.every((part, back) => part === fold(path[path.length - 1 - back])),
  );
  const whole = found.filter(({ path }) => path.length === parts.length);
  // A bare "rounds" is far likelier a slip for max-rounds than an expectation, so those need their whole path.
  return whole.length > 0 ? whole : found.filter(({ path }) => path[0] !== 'expect');
}

/** Edits the data in place, and returns the edits with their full paths and tidied values. */
export function applyOverrides(data: Mapping, shape: Shape, overrides: Overrides, problems: Problem[]): Overrides {
  const applied: Overrides = {};
  for (const [typed, typedValue] of Object.entries(overrides)) {
    // Only a whole stat block can add an id, so that a mistyped one is never taken for a new one.
    const { path, shape: own } = placeOf(typed, shape, data, isMapping(typedValue));
    const value = tidy(typedValue, own, path, problems);
    const parent = path.slice(0, -1).reduce((mapping, key) => {
      if (!isMapping(mapping[key])) mapping[key] = {};
      return mapping[key] as Mapping;
    }, data);
    const key = path[path.length - 1];
    if (value === undefined) delete parent[key];
    else parent[key] = structuredClone(value);
    delete applied[path.join('.')];
    applied[path.join('.')] = value ?? (typedValue && own.absent ? own.absent : null);
  }
  return applied;
}
