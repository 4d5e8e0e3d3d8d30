// By what means a side wins: the HP that its enemies lost, by cause, in the fights that it won.

import { HP } from './cells.js';
import { Losses } from './losses.js';
import type { Table } from './table.js';
import type { Tally } from './tally.js';

/** `crew` are those who went down in a vehicle that had HP left, so a wreck's blast is not taken for its cause. */
export const LOSERS = ['vehicles', 'crew'] as const;

export class Means {
  /** By cause and piece, the table's losses as this fight began. */
  private readonly before: Float64Array[] = [];
  /** By side, with a place for each of `LOSERS`. */
  private readonly bySide: Losses[];

  constructor(private readonly table: Table) {
    this.bySide = Object.keys(table.scenario.sides).map(() => new Losses(LOSERS.length));
  }

  /** `winner` is no side's place if nobody won. */
  fightEnded(winner: number): void {
    const { cells, units, losses } = this.table;
    for (let cause = 0; cause < losses.rows.length; cause++) {
      const now = losses.rows[cause];
      if (cause === this.before.length) this.before.push(new Float64Array(now.length));
      const before = this.before[cause];
      let vehicles = 0;
      let crews = 0;
      for (let place = 0; place < units.length; place++) {
        const { _place, _at, side, crew } = units[place];
        const isBeaten = winner >= 0 && side !== winner;
        if (isBeaten) vehicles += now[_place] - before[_place];
        before[_place] = now[_place];
        for (let seat = 0; seat < crew.length; seat++) {
          const own = crew[seat]._place;
          if (now[own] === before[own]) continue;
          if (isBeaten && cells[_at + HP] > 0 && cells[crew[seat]._at + HP] === 0) crews += now[own] - before[own];
          before[own] = now[own];
        }
      }
      if (vehicles > 0) this.bySide[winner].add(0, losses.causes[cause], vehicles);
      if (crews > 0) this.bySide[winner].add(1, losses.causes[cause], crews);
    }
  }

  addTo(tally: Tally): void {
    for (const [side, id] of Object.keys(this.table.scenario.sides).entries()) {
      const { causes, rows } = this.bySide[side];
      for (const [cause, word] of causes.entries())
        for (const [place, losers] of LOSERS.entries())
          tally.row(`sides.${id}.means.${losers}.${word}`, 1)[0] += rows[cause][place];
    }
  }
}
