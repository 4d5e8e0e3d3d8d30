import type { Fight } from './fight.js';

/**
 * Saves and restores a fight as a row of small whole numbers. A ruleset lists its state once, in lines like
 * `unit.hp = tape.number(unit.hp)`, which serve in both directions: resetting, copying and keying cannot disagree.
 */
export class Tape {
  /** How many numbers the fight's state takes. */
  readonly width: number;
  /** True while the fight is being restored, when it should work out again whatever follows from its state. */
  loading = false;
  private cells: Int16Array = new Int16Array(0);
  private at = 0;

  constructor(private readonly fight: Fight) {
    // Writing past the end of a typed array does nothing, so a dry run measures the state.
    fight.sync(this);
    this.width = this.at;
  }

  save(cells: Int16Array = new Int16Array(this.width), offset = 0): Int16Array {
    this.run(cells, offset, false);
    return cells;
  }

  load(cells: Int16Array, offset = 0): void {
    this.run(cells, offset, true);
  }

  number(value: number): number {
    if (this.loading === true) return this.cells[this.at++];
    this.cells[this.at++] = value;
    return value;
  }

  flag(value: boolean): boolean {
    return this.number(value === true ? 1 : 0) === 1;
  }

  word<W extends string>(value: W, words: readonly W[]): W {
    return words[this.number(this.loading === true || value === words[0] ? 0 : words.indexOf(value))];
  }

  /** One of a list whose items know their place in it, or null. */
  item<T extends { readonly index: number }>(value: T | null, items: readonly T[]): T | null {
    const index = this.number(value === null ? -1 : value.index);
    return index < 0 ? null : items[index];
  }

  private run(cells: Int16Array, offset: number, loading: boolean): void {
    this.cells = cells;
    this.at = offset;
    this.loading = loading;
    this.fight.sync(this);
  }
}
