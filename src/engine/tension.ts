// Whether fights are any fun: comebacks, close finishes, and how long each unit sits idle.

import { FATE, HP, RUNNING } from './cells.js';
import type { Spectator } from './match.js';
import type { Table } from './table.js';
import type { Tally } from './tally.js';

/** A side is behind, or nearly done for, by one part in this many of its health. */
const QUARTER = 4;

/** The columns of the row `tension`, and of each unit's row `pace`. */
export const [WITH_WINNER, COMEBACKS, CLOSE_FINISHES] = [0, 1, 2];
export const [COPIES, ROUNDS, ACTIVE_ROUNDS, LONGEST_WAITS] = [0, 1, 2, 3];

interface Pace {
  readonly at: number;
  readonly side: number;
  readonly maxHp: number;
  readonly row: Float64Array;
  /** False for a unit that a campaign has left behind. */
  isPresent: boolean;
  /** The round in which it left, or 0. */
  left: number;
  lastActed: number;
  activeRounds: number;
  longestWait: number;
}

export class Tension implements Spectator {
  private readonly row: Float64Array;
  private readonly units: Pace[];
  /** By side. Health is their ratio, and is compared by cross-multiplying, so that exactly a quarter counts. */
  private readonly hp: Float64Array;
  private readonly maxHp: Float64Array;
  /** A bit for each side that has been well behind another. */
  private trailed = 0;
  private round = 1;
  /** How many of this fight's departures, and changes of HP, have been looked at. */
  private departed = 0;
  private hpChanges = 0;

  /** The names of its rows start with `prefix`. */
  constructor(
    private readonly table: Table,
    tally: Tally,
    prefix = '',
  ) {
    this.row = tally.row(`${prefix}tension`, CLOSE_FINISHES + 1);
    this.units = table.units.map(({ _at: at, side, maxHp, group }) => ({
      at,
      side,
      maxHp,
      row: tally.row(`${prefix}units.${group}.pace`, LONGEST_WAITS + 1),
      isPresent: true,
      left: 0,
      lastActed: 0,
      activeRounds: 0,
      longestWait: 0,
    }));
    this.hp = new Float64Array(Object.keys(table.scenario.sides).length);
    this.maxHp = this.hp.slice();
    table.tension = this;
  }

  fightStarted(): void {
    const { table, units, maxHp } = this;
    for (let side = 0; side < maxHp.length; side++) maxHp[side] = 0;
    for (let place = 0; place < units.length; place++) {
      const unit = units[place];
      unit.isPresent = table.cells[unit.at + FATE] === RUNNING;
      unit.left = unit.lastActed = unit.activeRounds = unit.longestWait = 0;
      if (unit.isPresent) maxHp[unit.side] += unit.maxHp;
    }
    this.trailed = this.departed = 0;
    this.round = 1;
    this.measure();
  }

  /** The table calls it with the unit's index. */
  acted(index: number): void {
    const unit = this.units[index];
    const wait = this.round - unit.lastActed - 1;
    if (wait < 0) return;
    if (wait > unit.longestWait) unit.longestWait = wait;
    unit.lastActed = this.round;
    unit.activeRounds++;
  }

  roundEnded(round: number): void {
    const { departed, hpChanges } = this.table;
    while (this.departed < departed.length) this.units[departed[this.departed++].index].left = round;
    if (hpChanges !== this.hpChanges) this.measure();
    this.round = round + 1;
  }

  fightEnded(_trial: number, outcome: number, rounds: number): void {
    const { units, row } = this;
    for (let place = 0; place < units.length; place++) {
      const unit = units[place];
      if (!unit.isPresent) continue;
      const last = unit.left === 0 ? rounds : unit.left;
      unit.row[COPIES]++;
      unit.row[ROUNDS] += last;
      unit.row[ACTIVE_ROUNDS] += unit.activeRounds;
      unit.row[LONGEST_WAITS] += Math.max(unit.longestWait, last - unit.lastActed);
    }
    if (outcome < 0) return;
    row[WITH_WINNER]++;
    row[COMEBACKS] += (this.trailed >> outcome) & 1;
    if (QUARTER * this.hp[outcome] <= this.maxHp[outcome]) row[CLOSE_FINISHES]++;
  }

  private measure(): void {
    const { table, units, hp, maxHp } = this;
    this.hpChanges = table.hpChanges;
    for (let side = 0; side < hp.length; side++) hp[side] = 0;
    for (let place = 0; place < units.length; place++) {
      const unit = units[place];
      if (unit.isPresent) hp[unit.side] += table.cells[unit.at + HP];
    }
    let best = 0;
    for (let side = 1; side < hp.length; side++) if (hp[side] * maxHp[best] > hp[best] * maxHp[side]) best = side;
    for (let side = 0; side < hp.length; side++) {
      const gap = hp[best] * maxHp[side] - hp[side] * maxHp[best];
      if (QUARTER * gap >= maxHp[best] * maxHp[side]) this.trailed |= 1 << side;
    }
  }
}
