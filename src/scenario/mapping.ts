// Data as it was typed, which may be wrong in any way.

export type Path = readonly (string | number)[];
export type Mapping = Record<string, unknown>;

export interface Problem {
  path: Path;
  message: string;
  /** The key is at fault, not its value. */
  atKey?: boolean;
  /** For an unknown id, those that are known. */
  choices?: readonly string[];
}

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The entries of what should be a mapping. If it is not one, the validator says so, and there are none. */
export function entriesIn(value: unknown): [string, unknown][] {
  return isMapping(value) ? Object.entries(value) : [];
}

export const idsIn = (mapping: unknown): string[] => entriesIn(mapping).map(([id]) => id);
export const itemsIn = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce(
    (value, key) =>
      typeof value === 'object' && value && Object.hasOwn(value, key) ? (value as Mapping)[key] : undefined,
    data,
  );
}

/** A copy with one value changed, or removed if it is undefined. Whatever stands in the path's way is replaced. */
export function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(data, [key]), rest, value);
  if (typeof key === 'number') return itemsIn(data).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  const entries = entriesIn({ ...(isMapping(data) && data), [key]: inner });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}
