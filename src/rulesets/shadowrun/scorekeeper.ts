import type { Tally } from '../../engine/tally.js';
import { MANOEUVRES } from './actions.js';
import { LEVELS } from './damage.js';
import type { Cause, Log } from './log.js';
import { LOWEST_TN, type Test } from './pools.js';
import type { Bearing, Gun, Move, Occupant, Vehicle } from './state.js';

/** The columns of a row of tests. `dice` and `tn` are sums over the tests that were `rolled`. */
export const TEST_COLUMNS = ['attempts', 'successes', 'rolled', 'dice', 'tn', 'wasted'] as const;
/** Their places. An enum, because the bundler writes its values in place. */
enum Column {
  Attempts,
  Successes,
  Rolled,
  Dice,
  Tn,
  Wasted,
}

/** A row of damage has a column for each level taken, and then one for the boxes filled. */
export const BOXES_COLUMN = LEVELS.length;

export const testRow = (group: string, kind: string): string => `units.${group}.tests.${kind}`;
export const damageRow = (group: string, source: string): string => `units.${group}.damage.${source}`;
export const firstRow = (group: string): string => `units.${group}.first`;
export const gunKey = ({ id, owner }: Gun): string => (owner ? `crew.${owner.id}.${id}` : `mounted.${id}`);

interface Rows {
  readonly first: Float64Array;
  readonly manoeuvres: Float64Array[];
  readonly opposing: Float64Array;
  readonly crashTests: Float64Array;
  readonly rams: Float64Array;
  readonly recoils: Float64Array;
  readonly crashes: Float64Array;
  /** By gun. */
  readonly shots: Float64Array[];
  readonly hits: Float64Array[];
}

/** Counts tests by their kind, and damage by its source. */
export class Scorekeeper implements Log {
  private readonly rows: Rows[];

  constructor(units: readonly Vehicle[], tally: Tally) {
    this.rows = units.map(({ group, guns }) => {
      const tests = (kind: string): Float64Array => tally.row(testRow(group, kind), TEST_COLUMNS.length);
      const damage = (source: string): Float64Array => tally.row(damageRow(group, source), BOXES_COLUMN + 1);
      return {
        first: tally.row(firstRow(group), 1),
        manoeuvres: MANOEUVRES.map(tests),
        opposing: tests('opposing'),
        crashTests: tests('crash'),
        rams: damage('ram'),
        recoils: damage('recoil'),
        crashes: damage('crash'),
        shots: guns.map(gunKey).map(tests),
        hits: guns.map(gunKey).map(damage),
      };
    });
  }

  choice(): void {}
  initiative(): void {}
  collision(): void {}
  wound(): void {}
  out(): void {}

  order({ unit }: Occupant): void {
    this.rows[unit.index].first[0]++;
  }

  manoeuvre(move: Move, test: Test): void {
    addRoll(this.manoeuvreRow(move), test);
  }

  opposition(_move: Move, { unit }: Bearing, test: Test, beaten: boolean): void {
    const row = this.rows[unit.index].opposing;
    addRoll(row, test);
    addAttempt(row, !beaten);
  }

  outcome(move: Move, succeeded: boolean): void {
    addAttempt(this.manoeuvreRow(move), succeeded);
  }

  shot({ unit, weapon }: Move, test: Test): void {
    const row = this.rows[unit.index].shots[(weapon as Gun).index];
    addRoll(row, test);
    addAttempt(row, test.successes > 0);
  }

  hit({ unit, weapon }: Move, _test: Test, level: number, boxes: number): void {
    addDamage(this.rows[unit.index].hits[(weapon as Gun).index], level, boxes);
  }

  dent(_unit: Vehicle, cause: Cause, by: Vehicle, _test: Test, level: number, boxes: number): void {
    const rows = this.rows[by.index];
    addDamage(cause === 'ram' ? rows.rams : cause === 'recoil' ? rows.recoils : rows.crashes, level, boxes);
  }

  crashTest(unit: Vehicle, test: Test | null): void {
    const row = this.rows[unit.index].crashTests;
    if (test !== null) addRoll(row, test);
    addAttempt(row, test !== null && test.successes > 0);
  }

  private manoeuvreRow({ unit, manoeuvre }: Move): Float64Array {
    return this.rows[unit.index].manoeuvres[manoeuvre];
  }
}

function addAttempt(row: Float64Array, succeeded: boolean): void {
  row[Column.Attempts]++;
  if (succeeded) row[Column.Successes]++;
}

function addRoll(row: Float64Array, { dice, pool, tn }: Test): void {
  row[Column.Rolled]++;
  row[Column.Dice] += dice + pool;
  row[Column.Tn] += Math.max(LOWEST_TN, tn);
  if (tn < LOWEST_TN) row[Column.Wasted]++;
}

function addDamage(row: Float64Array, level: number, boxes: number): void {
  row[level]++;
  row[BOXES_COLUMN] += boxes;
}
