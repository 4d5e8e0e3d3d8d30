const NO_SLOTS = [0, 0];
const NONE: readonly number[] = [];

/** The answers to one question about a fight, kept by the values of the cells that were read to find them. */
export class Memo<T> {
  /** Every cell that any answer has read. Those from `exact` on were read only roughly. */
  cells = NONE;
  private exact = 0;
  private answers: T[] = [];
  /** For each answer, the values of those cells. The row after the last holds the key that is being looked for. */
  private keys: number[] = [];
  /** A hash table of one more than each answer's place. Its length is a power of 2. */
  private slots: number[] = NO_SLOTS;
  /** The place of the answer that was last given, which is often wanted again. */
  private last = -1;

  /** A cell that is read roughly counts by the whole part of its value times its scale. */
  constructor(private readonly scales: ArrayLike<number> = NONE) {}

  get(state: Int32Array): T | undefined {
    if (this.last < 0) return undefined;
    if (!this.isLast(state)) {
      const found = this.slots[this.slotOf(state)];
      if (found === 0) return undefined;
      this.last = found - 1;
    }
    return this.answers[this.last];
  }

  set(state: Int32Array, reads: readonly number[], answer: T, roughReads = NONE): T {
    const { cells, exact } = this;
    const isKnown =
      reads.every((cell) => cells.includes(cell) && cells.indexOf(cell) < exact) &&
      roughReads.every((cell) => cells.includes(cell));
    if (!isKnown || this.slots === NO_SLOTS) {
      // The older answers still hold, but their keys are too short now. It happens only a few times.
      const exactly = new Set([...cells.slice(0, exact), ...reads]);
      this.exact = exactly.size;
      this.cells = [...new Set([...exactly, ...cells, ...roughReads])];
      this.answers = [];
      this.resize(4);
    }
    this.last = this.answers.length;
    this.slots[this.slotOf(state)] = this.last + 1;
    if (2 * this.answers.push(answer) >= this.slots.length) this.resize(4 * this.slots.length);
    return answer;
  }

  private isLast(state: Int32Array): boolean {
    const { cells, exact, keys, scales } = this;
    const start = this.last * cells.length;
    for (let place = 0; place < exact; place++) if (state[cells[place]] !== keys[start + place]) return false;
    for (let place = exact; place < cells.length; place++)
      if (((state[cells[place]] * scales[cells[place]]) | 0) !== keys[start + place]) return false;
    return true;
  }

  /** The slot of the answer for a state, or else the empty one where it belongs. */
  private slotOf(state: Int32Array): number {
    const { cells, exact, keys, slots, scales } = this;
    const width = cells.length;
    const wanted = this.answers.length * width;
    let hash = 0;
    for (let place = 0; place < width; place++) {
      const cell = cells[place];
      const value = place < exact ? state[cell] : (state[cell] * scales[cell]) | 0;
      keys[wanted + place] = value;
      hash = hashed(hash, value);
    }
    for (let slot = hash >>> Math.clz32(slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) return slot;
      const start = (slots[slot] - 1) * width;
      let place = 0;
      while (place < width && keys[start + place] === keys[wanted + place]) place++;
      if (place === width) return slot;
    }
  }

  private resize(size: number): void {
    const { keys } = this;
    const width = this.cells.length;
    const slots: number[] = [];
    while (slots.length < size) slots.push(0);
    for (let answer = 0; answer < this.answers.length; answer++) {
      let hash = 0;
      for (let place = 0; place < width; place++) hash = hashed(hash, keys[answer * width + place]);
      let slot = hash >>> Math.clz32(size - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (size - 1);
      slots[slot] = answer + 1;
    }
    this.slots = slots;
    while (keys.length < (width * size) / 2) keys.push(0);
  }
}

const hashed = (hash: number, value: number): number => Math.imul(hash + value, 0x2c1b3c6d);
