// What the headings of a sheet may be, which follows from the shape of its stat blocks.

import { distance } from 'fastest-levenshtein';
import { fold } from '../../spelling.js';
import type { Shape } from '../shape.js';

export interface Column {
  /** Its key within a stat block. The `id` has none. */
  path: readonly string[];
  shape: Shape;
  /** For a column that says yes or no to one item of the list at its path. */
  item?: string;
}

/** `Skills: Drive` and `skills.drive` are one heading. */
const folded = (heading: string): string => fold(heading.replace(/[.:?]/g, ''));

export class Columns {
  private readonly known = new Map<string, [heading: string, column: Column]>();
  private hasAbilities = false;

  /** `abilities` takes a second reading of every file, so it is called only for a heading that is no key. */
  constructor(
    readonly block: Shape,
    private readonly abilities: () => readonly string[],
  ) {
    this.add('id', { path: [], shape: { type: 'string' } });
    // Level by level, so that a block's own key is never hidden by a skill of the same name.
    const groups: Column[] = [{ path: [], shape: block }];
    for (const { path, shape } of groups) {
      const { properties = {}, unused = [] } = shape;
      for (const key of [...Object.keys(properties), ...unused]) {
        const column = { path: [...path, key], shape: properties[key] ?? {} };
        if (column.shape.properties) groups.push(column);
        if (column.shape.properties && !column.shape.takes) continue;
        this.add(key, column);
        this.add(column.path.join('.'), column);
      }
    }
  }

  private add(heading: string, column: Column): void {
    if (!this.known.has(folded(heading))) this.known.set(folded(heading), [heading, column]);
  }

  /** One of the game's own keys. */
  key(heading: string): Column | undefined {
    return this.known.get(folded(heading))?.[1];
  }

  /** That, or an ability. */
  named(heading: string): Column | undefined {
    if (!this.key(heading) && !this.hasAbilities) this.addAbilities();
    return this.key(heading);
  }

  private addAbilities(): void {
    this.hasAbilities = true;
    const { properties = {} } = this.block;
    const group = Object.keys(properties).find((key) => properties[key].takes === 'abilities');
    if (!group && !properties.traits?.items) return;
    const shape = { type: 'boolean' };
    for (const id of this.abilities()) {
      const column = group ? { path: [group, id], shape } : { path: ['traits'], shape, item: id };
      this.add(id, column);
      this.add(`${group ?? 'traits'}.${id}`, column);
    }
  }

  /** The heading that is one letter away, or has two of them the other way round. */
  nearMiss(heading: string): string | undefined {
    const typed = folded(heading.slice(0, 200));
    const swaps = Array.from(
      typed.slice(1),
      (letter, at) => typed.slice(0, at) + letter + typed[at] + typed.slice(at + 2),
    );
    return [...this.known].find(([word]) => distance(typed, word) === 1 || swaps.includes(word))?.[1][0];
  }
}
