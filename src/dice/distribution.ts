/** The chances of each whole-number result of one roll, with a table to sample it in one draw. */
export class Distribution {
  /** The possible results, lowest first. */
  readonly values: readonly number[];
  readonly chances: readonly number[];
  readonly min: number;
  readonly max: number;
  readonly mean: number;
  private readonly tail: Float64Array;
  /** Walker's alias table. Each column holds a threshold, the result below it and the result above it. */
  private readonly columns: Int32Array;
  /** How many of a draw's 32 bits are left for the threshold once the top ones have picked a column. */
  private readonly spareBits: number;

  /** `weights[i]` is in proportion to the chance of `lowest + i`. */
  constructor(weights: ArrayLike<number>, lowest = 0) {
    const all = Array.from(weights);
    const total = all.reduce((sum, weight) => sum + weight, 0);
    this.values = all.flatMap((weight, index) => (weight > 0 ? [lowest + index] : []));
    this.chances = this.values.map((value) => all[value - lowest] / total);
    this.min = this.values[0];
    this.max = this.values[this.values.length - 1];
    this.mean = this.expected((value) => value);

    this.tail = new Float64Array(this.max - this.min + 2);
    for (let value = this.max; value >= this.min; value--) {
      this.tail[value - this.min] = this.tail[value - this.min + 1] + all[value - lowest] / total;
    }
    this.spareBits = 32 - Math.max(2, Math.ceil(Math.log2(this.values.length)));
    this.columns = aliasTable(this.values, this.chances, this.spareBits);
  }

  atLeast(value: number): number {
    return value <= this.min ? 1 : value > this.max ? 0 : this.tail[value - this.min];
  }

  expected(of: (value: number) => number): number {
    return this.values.reduce((sum, value, index) => sum + of(value) * this.chances[index], 0);
  }

  /** The distribution of `to(roll)`. */
  map(to: (value: number) => number): Distribution {
    const results = this.values.map(to);
    const lowest = Math.min(...results);
    const weights = new Float64Array(Math.max(...results) - lowest + 1);
    for (const [index, result] of results.entries()) weights[result - lowest] += this.chances[index];
    return new Distribution(weights, lowest);
  }

  /** The result that 32 random bits stand for. No branch, since the processor could never predict it. */
  pick(bits: number): number {
    const column = 3 * (bits >>> this.spareBits);
    const height = bits & ((1 << this.spareBits) - 1);
    return this.columns[column + 1 + ((this.columns[column] - 1 - height) >>> 31)];
  }
}

function aliasTable(values: readonly number[], chances: readonly number[], spareBits: number): Int32Array {
  const count = 2 ** (32 - spareBits);
  const heights = Array.from({ length: count }, (_, column) => (chances[column] ?? 0) * count);
  const short = [...heights.keys()].filter((column) => heights[column] < 1);
  const tall = [...heights.keys()].filter((column) => heights[column] >= 1);
  const table = new Int32Array(3 * count);
  // A column that nothing tops up gives its own result whatever the height.
  for (const [column, value] of values.entries()) table.set([0, value, value], 3 * column);

  while (short.length > 0 && tall.length > 0) {
    const column = short.pop() as number;
    const donor = tall[tall.length - 1];
    table[3 * column] = Math.round(heights[column] * 2 ** spareBits);
    table[3 * column + 2] = values[donor];
    heights[donor] -= 1 - heights[column];
    if (heights[donor] < 1) short.push(tall.pop() as number);
  }
  return table;
}

const uniforms: Distribution[] = [];

/** 0 to `count` − 1, all equally likely. */
export function oneOf(count: number): Distribution {
  uniforms[count] ??= new Distribution(new Array(count).fill(1));
  return uniforms[count];
}
