// Tallies are named rows of whole numbers, so batches merge by addition in any order, from any thread or machine.

export type Row = ArrayLike<number>;

/** The tallies of a range of trials. Rows may be cut short: whatever is missing is 0. */
export interface Totals {
  trials: number;
  counts: Record<string, Row>;
  /** For each value of a histogram, one more than the first trial that ended with it. */
  firsts: Record<string, Row>;
}

/** Counts how often each value came up, and remembers the first fight in which it did. */
export class Histogram {
  constructor(
    private readonly counts: Float64Array,
    private readonly firsts: Float64Array,
  ) {}

  add(value: number, trial: number): void {
    if (this.counts[value]++ === 0) this.firsts[value] = trial + 1;
  }
}

export class Tally {
  private readonly counts = new Map<string, Float64Array>();
  private readonly firsts = new Map<string, Float64Array>();

  /** Asking twice for one name gives the same row, which is how a unit's copies are pooled. */
  row(name: string, length: number): Float64Array {
    return rowIn(this.counts, name, length);
  }

  histogram(name: string, highest: number): Histogram {
    return new Histogram(this.row(name, highest + 1), rowIn(this.firsts, name, highest + 1));
  }

  totals(trials: number): Totals {
    return { trials, counts: trimmed(this.counts), firsts: trimmed(this.firsts) };
  }
}

function rowIn(rows: Map<string, Float64Array>, name: string, length: number): Float64Array {
  const row = rows.get(name) ?? new Float64Array(length);
  rows.set(name, row);
  return row;
}

function trimmed(rows: Map<string, Float64Array>): Record<string, Row> {
  const kept: Record<string, Row> = {};
  for (const [name, row] of rows) {
    let length = row.length;
    while (length > 0 && row[length - 1] === 0) length--;
    if (length === 0) continue;
    const copy = new Array<number>(length);
    for (let index = 0; index < length; index++) copy[index] = row[index];
    kept[name] = copy;
  }
  return kept;
}

export const noTotals = (): Totals => ({ trials: 0, counts: {}, firsts: {} });

export function merged(a: Totals, b: Totals): Totals {
  return {
    trials: a.trials + b.trials,
    counts: combined(a.counts, b.counts, (x, y) => x + y),
    firsts: combined(a.firsts, b.firsts, (x, y) => (x && y ? Math.min(x, y) : x || y)),
  };
}

function combined(
  a: Record<string, Row>,
  b: Record<string, Row>,
  join: (x: number, y: number) => number,
): Record<string, Row> {
  const rows = { ...a, ...b };
  for (const name of Object.keys(a)) {
    if (!b[name]) continue;
    const [long, short] = a[name].length > b[name].length ? [a[name], b[name]] : [b[name], a[name]];
    const row = Array.from(long);
    for (let index = 0; index < short.length; index++) row[index] = join(row[index], short[index]);
    rows[name] = row;
  }
  return rows;
}

/** A row at its full length. Ids have no dots, so names are dotted paths that cannot collide. */
export function countsOf(totals: Totals, name: string, length: number): number[] {
  const row = totals.counts[name] ?? [];
  return Array.from({ length }, (_, index) => row[index] ?? 0);
}
