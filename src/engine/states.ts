import type { Fight } from './fight.js';
import { Tape } from './tape.js';

/** Numbers the states of one fight in the order first seen, and can put the fight back in any of them. */
export class States {
  size = 0;
  readonly width: number;
  private readonly tape: Tape;
  /** One row for each state, and a spare one in which the present state is looked at. */
  private rows: Int16Array;
  /** A hash table of one more than each state's number. A Map of strings would take ten times the memory. */
  private slots = new Int32Array(1024);

  constructor(fight: Fight) {
    this.tape = new Tape(fight);
    this.width = this.tape.width;
    this.rows = new Int16Array(this.width * (this.slots.length / 2 + 1));
  }

  /** The number of the state that the fight is in. A new one gets the `size` that there was before. */
  present(): number {
    this.tape.save(this.rows, this.size * this.width);
    const slot = this.slotOf(this.size);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    this.slots[slot] = ++this.size;
    if (2 * this.size === this.slots.length) this.grow();
    return this.size - 1;
  }

  restore(state: number): void {
    this.tape.load(this.rows, state * this.width);
  }

  clear(): void {
    this.size = 0;
    this.slots.fill(0);
  }

  /** The slot that holds a row like this one, or else the empty one where it belongs. */
  private slotOf(state: number): number {
    const { rows, slots, width } = this;
    const start = state * width;
    let hash = 0;
    for (let cell = 0; cell < width; cell++) hash = Math.imul(hash ^ (hash >>> 15) ^ rows[start + cell], 0x2c1b3c6d);
    for (hash ^= hash >>> 15; ; hash++) {
      const slot = hash & (slots.length - 1);
      if (slots[slot] === 0) return slot;
      const other = (slots[slot] - 1) * width;
      let cell = 0;
      while (cell < width && rows[start + cell] === rows[other + cell]) cell++;
      if (cell === width) return slot;
    }
  }

  private grow(): void {
    const { rows } = this;
    this.slots = new Int32Array(2 * this.slots.length);
    this.rows = new Int16Array(this.width * (this.slots.length / 2 + 1));
    this.rows.set(rows);
    for (let state = 0; state < this.size; state++) this.slots[this.slotOf(state)] = state + 1;
  }
}
