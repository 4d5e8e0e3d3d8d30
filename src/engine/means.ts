// By what means a side wins: the HP that its enemies lost, by cause, in the fights that it won.

import { HP } from './cells.js';
import type { Table } from './table.js';
import type { Tally } from './tally.js';

/** `crew` are those who went down in a vehicle that had HP left, so a wreck's blast is not taken for its cause. */
export const LOSERS = ['vehicles', 'crew'] as const;

interface Loser {
  readonly side: number;
  /** Its place in `LOSERS`. */
  readonly kind: number;
  /** The cells of its HP, and of its vehicle's. */
  readonly hpAt: number;
  readonly vehicleHpAt: number;
}

export class Means {
  /** By the place of each vehicle and character. */
  private readonly losers: Loser[] = [];
  /** By cause, and then by winner and kind of loser. */
  private readonly totals: Float64Array[] = [];
  private readonly sides: string[];
  private winner = 0;

  constructor(private readonly table: Table) {
    this.sides = Object.keys(table.scenario.sides);
    for (const { side, _at, _place, crew } of table.units) {
      const vehicle = { side, kind: 0, hpAt: _at + HP, vehicleHpAt: _at + HP };
      this.losers[_place] = vehicle;
      for (const character of crew) this.losers[character._place] = { ...vehicle, kind: 1, hpAt: character._at + HP };
    }
  }

  /** `winner` is no side's place if nobody won. */
  fightEnded(winner: number): void {
    const { losses } = this.table;
    while (this.totals.length < losses.causes.length)
      this.totals.push(new Float64Array(LOSERS.length * this.sides.length));
    this.winner = winner;
    losses.takeRecent(this);
  }

  take(cause: number, piece: number, hp: number): void {
    const { winner, table } = this;
    const { side, kind, hpAt, vehicleHpAt } = this.losers[piece];
    if (winner < 0 || side === winner) return;
    if (kind === 0 || (table.cells[hpAt] === 0 && table.cells[vehicleHpAt] > 0))
      this.totals[cause][LOSERS.length * winner + kind] += hp;
  }

  addTo(tally: Tally): void {
    const { losses } = this.table;
    const rows = this.sides.flatMap((id) => LOSERS.map((kind) => `sides.${id}.means.${kind}`));
    for (const [cause, totals] of this.totals.entries())
      for (const [place, row] of rows.entries())
        if (totals[place] > 0) tally.row(`${row}.${losses.causes[cause]}`, 1)[0] += totals[place];
  }
}
