// Ids that refer to things elsewhere in a scenario. The data may be wrong in any way.

import { fold, suggestion } from '../spelling.js';
import { entriesIn, itemsIn, type Mapping, type Path, type Problem, valueAt } from './mapping.js';

/** What is wrong with a word that is none of the ids. */
export type Refusal = (typed: string, ids: readonly string[]) => string;

export const unknown =
  (what: string): Refusal =>
  (typed, ids) =>
    `unknown ${what} "${typed}". ${suggestion(typed, ids)}`;

/** Respells references in place, as their ids are defined, and gathers what is wrong. */
export class References {
  readonly problems: Problem[] = [];
  /** By folded id, since every row of a long sheet may refer to a row of another. */
  private readonly indexes = new WeakMap<readonly string[], Map<string, string>>();

  constructor(readonly data: Mapping) {}

  at(path: Path): unknown {
    return valueAt(this.data, path);
  }

  /** The paths of a list's items, and of a mapping's entries. */
  items(path: Path): Path[] {
    return itemsIn(this.at(path)).map((_, index) => [...path, index]);
  }

  entries(path: Path): Path[] {
    return entriesIn(this.at(path)).map(([id]) => [...path, id]);
  }

  refuse(path: Path, message: string, atKey = false): void {
    this.problems.push(atKey ? { path, message, atKey } : { path, message });
  }

  private find(typed: string, ids: readonly string[]): string | undefined {
    if (ids.includes(typed)) return typed;
    const index = this.indexes.get(ids) ?? new Map(ids.toReversed().map((id) => [fold(id), id]));
    this.indexes.set(ids, index);
    return index.get(fold(typed));
  }

  one(path: Path, ids: readonly string[], refusal: Refusal): void {
    const typed = this.at(path);
    if (typeof typed !== 'string') return;
    const id = this.find(typed, ids);
    if (id === undefined) this.problems.push({ path, message: refusal(typed, ids), choices: ids });
    else (this.at(path.slice(0, -1)) as Mapping)[path[path.length - 1]] = id;
  }

  list(path: Path, ids: readonly string[], refusal: Refusal): void {
    for (const item of this.items(path)) this.one(item, ids, refusal);
  }

  /** For a mapping whose keys are references. A wrong one is taken out, so that it is refused only once. */
  keys(path: Path, ids: readonly string[], refusal: Refusal): void {
    const mapping = this.at(path) as Mapping;
    for (const [typed, value] of entriesIn(mapping)) {
      const id = this.find(typed, ids);
      delete mapping[typed];
      if (id === undefined)
        this.problems.push({ path: [...path, typed], message: refusal(typed, ids), atKey: true, choices: ids });
      else mapping[id] = value;
    }
  }
}
