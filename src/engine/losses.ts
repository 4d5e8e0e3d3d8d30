const MOST_CAUSES = 200;

/** The HP that each piece on the table has lost, by cause. */
export class Losses {
  readonly causes: string[] = [];
  /** By cause, and then by the piece's place. */
  readonly rows: Float64Array[] = [];
  /** The same, since they were last taken. */
  private readonly recent: Float64Array[] = [];
  /** The cause and piece of each that is not 0 there, so that taking them need not look through the rest. */
  private readonly touched: number[] = [];
  private touchedCount = 0;

  constructor(private readonly pieces: number) {}

  add(piece: number, cause: string, hp: number): void {
    const { causes } = this;
    let place = 0;
    // A game has few causes, and this is quicker than a Map.
    while (place < causes.length && causes[place] !== cause) place++;
    if (place === causes.length) this.addCause(cause);
    this.rows[place][piece] += hp;
    const recent = this.recent[place];
    if (recent[piece] === 0) {
      this.touched[this.touchedCount++] = place;
      this.touched[this.touchedCount++] = piece;
    }
    recent[piece] += hp;
  }

  /** Hands over what has been lost since it was last called. `cause` is a place in `causes`. */
  takeRecent(taker: { take(cause: number, piece: number, hp: number): void }): void {
    const { recent, touched } = this;
    for (let next = 0; next < this.touchedCount; next += 2) {
      const cause = touched[next];
      const piece = touched[next + 1];
      taker.take(cause, piece, recent[cause][piece]);
      recent[cause][piece] = 0;
    }
    this.touchedCount = 0;
  }

  private addCause(cause: string): void {
    if (typeof cause !== 'string')
      throw new Error('table.damage takes who is hurt, an amount, and a word for the cause');
    if (this.causes.push(cause) > MOST_CAUSES)
      throw new Error(`its damage has over ${MOST_CAUSES} causes, such as "${cause}". Use a few fixed words`);
    this.rows.push(new Float64Array(this.pieces));
    this.recent.push(new Float64Array(this.pieces));
  }
}
