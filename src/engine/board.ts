// The pieces of one fight and the cells that hold their state. `Table` adds the play: dice, decisions and rounds.

import { suggestion } from '../spelling.js';
import { AMMO, DOWN, EMPTY, FATE, HP, OUTCOME, type Piece, RUNNING, UNLIMITED, wholeNumber } from './cells.js';
import { Losses } from './losses.js';
import { ONGOING } from './outcomes.js';
import { type Actor, Pieces, type Unit } from './pieces.js';
import { wearingCell } from './prototypes.js';
import type { Ruleset } from './ruleset.js';
import type { Scenario } from './scenario.js';
import { refusing } from './undeclared.js';
import type { Watch } from './watch.js';

export class Board {
  readonly cells: Int32Array;
  readonly watch: Watch | null;
  readonly pieces: Pieces['all'];
  readonly units: readonly Unit[];
  readonly state: Piece;
  readonly setting: object;
  readonly rulings: object;
  /** The cells of all the state that the game declares, and of abilities. */
  readonly gameCells: readonly number[];
  readonly roundCells: readonly number[];
  readonly losses: Losses;
  /** The units that have left since the cells were last loaded, in order. It plays no part in what happens next. */
  readonly departed: Unit[] = [];

  /** By unit, how badly it left, for the game's `salvage`. This plays no part in the fight either. */
  readonly severities: Int32Array;

  /** It goes up whenever anyone's HP changes. */
  hpChanges = 0;

  /** The running units, and each side's running enemies. They are worked out when asked for. */
  private knownRunning: readonly Unit[] | null = null;
  private readonly knownEnemies: (readonly Unit[] | null)[];
  private readonly allEnemies: readonly (readonly Unit[])[];
  /** Whether the fight is known to be going on: nothing that could end it has happened since that was checked. */
  protected isSettled = false;

  /** The last `spare` cells are left for abilities. */
  constructor(
    readonly ruleset: Ruleset,
    readonly scenario: Scenario,
    isWatched: boolean,
    spare: number,
  ) {
    const pieces = new Pieces(ruleset, scenario, isWatched, spare);
    this.cells = pieces.cells;
    this.watch = pieces.watch;
    this.pieces = pieces.all;
    this.units = pieces.units;
    this.state = pieces.state;
    this.setting = pieces.setting;
    this.rulings = pieces.rulings;
    this.gameCells = [...pieces.gameCells, ...[...this.cells.keys()].slice(this.cells.length - spare)];
    this.roundCells = pieces.roundCells;
    this.losses = new Losses(this.pieces.length);
    this.severities = new Int32Array(this.units.length);
    this.allEnemies = Object.keys(scenario.sides).map((_, side) => this.units.filter((unit) => unit.side !== side));
    this.knownEnemies = [...this.allEnemies];
  }

  get outcome(): number {
    return this.cells[OUTCOME];
  }

  get running(): readonly Unit[] {
    if (this.knownRunning === null || this.watch !== null) this.knownRunning = this.runningAmong(this.units);
    return this.knownRunning;
  }

  enemiesOf({ side }: Unit): readonly Unit[] {
    const known = this.knownEnemies[side];
    if (known !== null && this.watch === null) return known;
    this.knownEnemies[side] = this.runningAmong(this.allEnemies[side]);
    return this.knownEnemies[side];
  }

  damage(receiver: Actor, amount: number, cause: string): number {
    // Not a bare minus, since −0 is no whole number to the compiler.
    const lost = 0 - this.changeHp(receiver, 0 - Math.max(0, wholeNumber(amount, 'damage')));
    if (lost > 0) this.losses.add(receiver._place, cause, lost);
    return lost;
  }

  heal(receiver: Actor, amount: number): number {
    return this.changeHp(receiver, Math.max(0, wholeNumber(amount, 'healing')));
  }

  wearingCells({ _at: at }: Unit): number[] {
    return this.ruleset.wearing.map((name) => at + wearingCell(this.ruleset, name));
  }

  read(cell: number): number {
    if (this.watch !== null) this.watch.read(cell);
    return this.cells[cell];
  }

  write(cell: number, value: number): void {
    if (this.watch !== null) this.watch.write(cell);
    this.cells[cell] = value;
  }

  /** Spends a shot, or a use of an ability. */
  countDown(at: number): void {
    const { cells } = this;
    if (cells[at + AMMO] === UNLIMITED) return;
    if (this.watch !== null) this.watch.count(at + AMMO, -1);
    if (--cells[at + AMMO] === 0) cells[at + EMPTY] = 1;
  }

  /** `fate` is its place among the ruleset's. */
  protected leave(unit: Unit, fate: number): void {
    this.write(unit._at + FATE, fate);
    this.departed.push(unit);
    this.forgetRunning();
  }

  protected forgetChanges(): void {
    this.hpChanges = 0;
    while (this.departed.length > 0) this.departed.pop();
    this.forgetRunning();
  }

  /** As a fight starts, nothing needs working out. */
  protected atStart(): void {
    this.knownRunning = this.units;
    for (let side = 0; side < this.allEnemies.length; side++) this.knownEnemies[side] = this.allEnemies[side];
    this.isSettled = this.watch === null;
  }

  private changeHp({ _at: at, maxHp }: Actor, change: number): number {
    const { cells, watch } = this;
    if (change === 0 || (this.isSettled === false && cells[OUTCOME] !== ONGOING)) return 0;
    if (watch !== null) watch.count(at + HP, change);
    const before = cells[at + HP];
    const after = Math.max(0, Math.min(maxHp, before + change));
    cells[at + HP] = after;
    cells[at + DOWN] = after === 0 ? 1 : 0;
    this.hpChanges++;
    if (after === 0) this.isSettled = false;
    return watch === null || !watch.ignoresHp ? after - before : change;
  }

  private runningAmong(units: readonly Unit[]): Unit[] {
    const running: Unit[] = [];
    for (let place = 0; place < units.length; place++)
      if (this.read(units[place]._at + FATE) === RUNNING) running.push(units[place]);
    return running;
  }

  private forgetRunning(): void {
    this.knownRunning = null;
    for (let side = 0; side < this.knownEnemies.length; side++) this.knownEnemies[side] = null;
    this.isSettled = false;
  }
}

const FOR_RULES =
  'units running state rulings setting narrator enemiesOf roll order act next again value moment mayUse damage heal remove settle';

Object.setPrototypeOf(
  Board.prototype,
  refusing((key) =>
    /^(round|turn)/.test(key)
      ? `which the table does not have. Rules are not told the round's number: count it under "state.fight", and read it from table.state`
      : `which the table does not have. ${suggestion(key, FOR_RULES.split(' '))}`,
  ),
);
