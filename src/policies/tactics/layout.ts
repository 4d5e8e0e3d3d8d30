// Whose each cell is, and which units are alike, so that what is learnt of one pair of units serves for all like it.

import { claimsOf } from '../../engine/abilities/claims.js';
import { cellsFor } from '../../engine/abilities/holder.js';
import { fieldsOf, type Piece } from '../../engine/cells.js';
import type { Actor, Character, Unit } from '../../engine/pieces.js';
import { FIRST_FIELD } from '../../engine/prototypes.js';
import type { Table } from '../../engine/table.js';
import type { Fields } from '../../game/declared.js';

const NOBODY = -1;

const range = (from: number, length: number): number[] => Array.from({ length }, (_, place) => from + place);
export const cellsOf = ({ _at, _cells }: Piece): number[] => range(_at, _cells.length);

export class Layout {
  /** By unit: its cells, with those of its crew, weapons and abilities. */
  readonly own: number[][];
  /** The cells that are nobody's. */
  readonly shared: number[];
  /** By cell: whose it is, and for a pair's, the enemy. */
  readonly owners: Int32Array;
  readonly enemies: Int32Array;
  /** By cell, its place among its unit's or its pair's. */
  readonly offsets: Int32Array;
  /** The cells that name a unit or a character, and those that the game hides and keeps for only a round. */
  readonly naming = new Set<number>();
  readonly scratch = new Set<number>();
  /** By unit, the first that has the very same stats and abilities. */
  readonly kinds: number[];
  /** By unit, the first of its copies. */
  readonly firstCopies: number[];
  /** By unit, whether its escape counts towards its side's goal. */
  readonly runaways: boolean[];

  constructor(readonly table: Table) {
    const { units, cells, scenario } = table;
    const claims = claimsOf(scenario);
    const spans = claims.map((own) => cellsFor(own, scenario));
    this.own = units.map((unit) => {
      const after = spans.slice(unit.index).reduce((sum, span) => sum + span, 0);
      const pieces = [unit, ...unit.crew, ...unit._weapons];
      return [...pieces.flatMap(cellsOf), ...range(cells.length - after, spans[unit.index] ?? 0)];
    });
    [this.owners, this.enemies, this.offsets] = [0, 0, 0].map(() => new Int32Array(cells.length).fill(NOBODY));
    const { state = {} } = table.ruleset.game;
    this.noteFields([table.state], FIRST_FIELD.fight, state.fight);
    for (const unit of units) {
      this.noteCells(this.own[unit.index], unit.index, NOBODY);
      for (const [enemy, pair] of unit._pairs.entries()) if (pair) this.noteCells(cellsOf(pair), unit.index, enemy);
      this.noteFields([unit], FIRST_FIELD.unit, state.unit);
      this.noteFields(unit.crew, FIRST_FIELD.character, state.character);
      this.noteFields(unit._weapons, FIRST_FIELD.weapon, state.weapon);
      this.noteFields(unit._pairs.filter(Boolean), FIRST_FIELD.pair, state.pair);
    }
    if (table.abilities) this.naming.add(table.abilities.weaponAt);
    this.shared = range(0, cells.length).filter((cell) => this.owners[cell] === NOBODY);
    const texts = units.map(({ index, _stats, crew, _weapons }) =>
      JSON.stringify(
        [_stats, _weapons.map(({ ammo }) => ammo), crew.map((each) => each._stats), [...(claims[index] ?? [])]],
        (key, value) => (key === 'name' && typeof value === 'string' ? undefined : value),
      ),
    );
    this.kinds = texts.map((text) => texts.indexOf(text));
    this.firstCopies = units.map(({ group }) => units.findIndex((unit) => unit.group === group));
    this.runaways = units.map((unit) => table.mustEscape(unit));
  }

  /** With the unit itself. */
  copiesOf({ index }: Unit): readonly Unit[] {
    const { firstCopies, table } = this;
    return table.units.slice(firstCopies[index], firstCopies.lastIndexOf(firstCopies[index]) + 1);
  }

  /** The first unit that could take this one's place, among its side or among all of another's enemies. */
  standIn(unit: Unit, seenBy: Unit): Unit {
    const { kinds, runaways } = this;
    return this.table.units.find(
      ({ index, side }) =>
        kinds[index] === kinds[unit.index] &&
        runaways[index] === runaways[unit.index] &&
        (side === seenBy.side) === (unit.side === seenBy.side),
    ) as Unit;
  }

  private noteCells(cells: readonly number[], owner: number, enemy: number): void {
    for (const [offset, cell] of cells.entries()) {
      this.owners[cell] = owner;
      this.enemies[cell] = enemy;
      this.offsets[cell] = offset;
    }
  }

  private noteFields(pieces: readonly Piece[], first: number, declared?: Fields): void {
    const fields = fieldsOf(declared);
    for (const { _at } of pieces) {
      for (const [place, [, field]] of fields.entries()) {
        const cell = _at + first + place;
        if ('names' in field) this.naming.add(cell);
        if (field.hidden && field.lasts === 'round') this.scratch.add(cell);
      }
    }
  }
}

/** Has units change places with their like. Each of its methods is its own inverse. */
export class Swap {
  /** By unit, the one whose place it takes. */
  private readonly places: number[];

  constructor(
    private readonly layout: Layout,
    pairs: readonly (readonly [Unit, Unit])[],
  ) {
    this.places = layout.table.units.map(({ index }) => index);
    for (const [a, b] of pairs) [this.places[a.index], this.places[b.index]] = [b.index, a.index];
  }

  unit({ index }: Pick<Unit, 'index'>): Unit {
    return this.layout.table.units[this.places[index]];
  }

  /** It may be of any table of the scenario. */
  actor(actor: Actor): Actor {
    return this.layout.table.pieces[this.place(actor._place)] as Actor;
  }

  cell(cell: number): number {
    const { owners, enemies, offsets, own, table } = this.layout;
    if (owners[cell] === NOBODY) return cell;
    const owner = this.places[owners[cell]];
    if (enemies[cell] === NOBODY) return own[owner][offsets[cell]];
    // Where units of two sides change places, some enemies become allies, who have no such cells.
    const pair = table.units[owner]._pairs[this.places[enemies[cell]]];
    return pair ? pair._at + offsets[cell] : cell;
  }

  value(cell: number, value: number): number {
    return value !== 0 && this.layout.naming.has(cell) ? this.place(value) : value;
  }

  private place(place: number): number {
    const piece = this.layout.table.pieces[place] as Unit | Character;
    const unit = Object.hasOwn(piece, 'unit') ? (piece as Character).unit : (piece as Unit);
    return place - unit._place + this.unit(unit)._place;
  }
}
