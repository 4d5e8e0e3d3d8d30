// Builds the things on the table from a game's declarations: their stats as properties, and their state as cells.

import { distributionOf } from '../dice/notation.js';
import type { Counters, Stats } from '../game/declared.js';
import { fieldsOf, HP, OUTCOME, type Piece, startOf, TABLE_CELLS } from './cells.js';
import type { Decision } from './decisions.js';
import { ONGOING } from './outcomes.js';
import { define, FIRST_FIELD, type Kind, prototypesOf, wearingCell } from './prototypes.js';
import { type Copy, copiesOf } from './roster.js';
import { camel, maxHpOf, type Ruleset, statsOf } from './ruleset.js';
import type { Scenario } from './scenario.js';
import { mostAmmo, setAmmo, startWith } from './start.js';
import { UNDECLARED } from './undeclared.js';
import { Watch } from './watch.js';

type Block = Record<string, unknown>;

interface Named extends Piece {
  readonly id: string;
  readonly name: string;
  /** Its stat block, as the scenario has it. */
  readonly _stats: Block;
}

/** A unit or a character. */
export interface Actor extends Named {
  readonly maxHp: number;
  readonly hp: number;
  readonly down: boolean;
  readonly _decisions: Decision[];
}

export interface Character extends Actor {
  readonly unit: Unit;
}

export interface Weapon extends Named {
  readonly ammo: number;
  readonly unit: Unit;
  readonly owner: Character | null;
  readonly tally: Counters;
}

/** One vehicle on the table. The copies of `buggy` have the ids `buggy`, `buggy.2` and so on. */
export interface Unit extends Actor {
  /** Its place in listed order. */
  readonly index: number;
  /** The scenario's id for it, which its copies share. */
  readonly group: string;
  readonly side: number;
  readonly fate: string;
  readonly crew: readonly Character[];
  readonly tally: Counters;
  /** The vehicle's, and then the crew's. */
  readonly _weapons: readonly Weapon[];
  /** By the enemy's index. */
  readonly _pairs: readonly Piece[];
}

export class Pieces {
  readonly cells: Int32Array;
  readonly watch: Watch | null;
  /** Nobody, and then every unit, character and weapon. */
  readonly all: (Named | null)[] = [null];
  readonly units: readonly Unit[];
  readonly state: Piece;
  readonly setting: object;
  readonly rulings: object;
  /** The cells that last only a round, and those of all the state that the game declares. */
  readonly roundCells: number[] = [];
  readonly gameCells: number[] = [];
  private readonly prototypes: Record<Kind, object>;
  private used = TABLE_CELLS;

  constructor(
    private readonly ruleset: Ruleset,
    scenario: Scenario,
    isWatched: boolean,
    /** How many cells to leave at the end, for abilities. */
    spare = 0,
  ) {
    const { game } = ruleset;
    const copies = copiesOf(scenario);
    this.prototypes = prototypesOf(ruleset, isWatched);
    this.cells = new Int32Array(this.cellsFor(copies) + spare);
    this.cells[OUTCOME] = ONGOING;
    this.watch = isWatched ? new Watch(this.cells) : null;
    this.setting = fixed(this.values(game.setting, scenario.setting ?? {}, () => []));
    // The game's own copy of a word, which its code can compare without reading the letters.
    const readings = Object.entries(ruleset.rulings).map(([id, { readings }]) => [
      camel(id),
      readings.find(([value]) => value === scenario.rulings[id])?.[0],
    ]);
    this.rulings = fixed(Object.fromEntries(readings));
    this.state = Object.freeze(this.piece('fight', {}));
    this.units = copies.map((copy) => this.unit(copy));
    if (game.state?.pair) {
      for (const unit of this.units)
        for (const enemy of this.units)
          (unit._pairs as unknown[]).push(enemy.side === unit.side ? null : Object.freeze(this.piece('pair', {})));
    }
  }

  private unit({ index, id, group, name, side, stats, crew: entries, start }: Copy): Unit {
    const crew: Character[] = [];
    const weapons: Weapon[] = [];
    const own = { side, index, crew, tally: this.tally('unit'), _pairs: [], _weapons: weapons, group };
    const unit = this.actor<Unit>('vehicle', { ...own, id, name }, stats as Block, weapons);
    for (const entry of entries)
      crew.push(this.actor('character', { unit, id: entry.id, name: entry.name }, entry.stats as Block, weapons));
    if (start) startWith(unit, start);
    return unit;
  }

  private actor<A extends Actor>(kind: 'vehicle' | 'character', own: Block, block: Block, carried: Weapon[]): A {
    const maxHp = maxHpOf(this.ruleset, kind, block);
    const actor = this.piece<A>(kind === 'vehicle' ? 'unit' : kind, { _decisions: [], maxHp, ...own, _stats: block });
    actor._cells[HP] = maxHp;
    const weaponsIn = (blocks: Block): Weapon[] => {
      const made = Object.entries(blocks).map(([id, stats]) => this.weapon(id, stats as Block, actor));
      carried.push(...made);
      return made;
    };
    const values = this.values(this.ruleset.game[kind], block, weaponsIn);
    for (const name of kind === 'vehicle' ? this.ruleset.wearing : []) {
      const cell = actor._at + wearingCell(this.ruleset, name);
      this.cells[cell] = values[name] as number;
      this.gameCells.push(cell);
      delete values[name];
    }
    return Object.freeze(define(actor, values));
  }

  private weapon(id: string, block: Block, holder: Actor): Weapon {
    const owner = Object.hasOwn(holder, 'unit') ? (holder as Character) : null;
    const own = {
      owner,
      unit: owner?.unit ?? holder,
      tally: this.tally('weapon'),
      id,
      name: block.name ?? id,
      _stats: block,
    };
    const weapon = this.piece<Weapon>('weapon', own);
    setAmmo(weapon, mostAmmo(weapon));
    return Object.freeze(
      define(
        weapon,
        this.values(this.ruleset.game.weapon, block, () => []),
      ),
    );
  }

  private piece<P extends Piece>(kind: Kind, own: Block): P {
    const at = this.used;
    this.used += this.widthOf(kind);
    for (const [place, [, field]] of fieldsOf(this.ruleset.game.state?.[kind]).entries()) {
      const cell = at + FIRST_FIELD[kind] + place;
      this.cells[cell] = startOf(field);
      this.gameCells.push(cell);
      if (field.lasts === 'round') this.roundCells.push(cell);
    }
    const isNamed = 'id' in own;
    const cells = this.cells.subarray(at, this.used);
    const piece = define(Object.create(this.prototypes[kind]), {
      _cells: cells,
      _place: isNamed ? this.all.length : 0,
      _at: at,
      _pieces: this.all,
      ...own,
      _watched: this.watch && { watch: this.watch, _cells: cells, _pieces: this.all },
    });
    if (isNamed) this.all.push(piece);
    return piece;
  }

  /** A stat block as the rules see it. Its HP is left out, being state. */
  private values(stats: Stats | undefined, block: Block, weaponsIn: (blocks: Block) => Weapon[]): Block {
    const values: Block = {};
    for (const [key, stat] of statsOf(stats)) {
      const stored = block[key];
      const name = camel(key);
      if (stat.type === 'dice') values[name] = distributionOf(stored as string);
      else if (stat.type === 'numbers') values[name] = Object.freeze([stored ?? stat.default].flat());
      else if (stat.type === 'code') values[name] = stat.read(stored as string);
      else if (stat.type === 'weapons') values[name] = weaponsIn(stored as Block);
      else if (stat.type === 'group') values[name] = fixed(this.values(stat.stats, stored as Block, weaponsIn));
      else if (stat.type === 'word') values[name] = stat.words.find((word) => word === stored) ?? stat.words[0];
      else if (stat.type === 'number' && typeof stored === 'string')
        values[name] = stat.inSetting?.(stored, this.setting as never);
      else if (stat.type === 'number' || stat.type === 'flag') values[name] = stored ?? stat.default;
    }
    return values;
  }

  private tally(kind: 'unit' | 'weapon'): Counters {
    return JSON.parse(JSON.stringify(this.ruleset.game.tallies?.[kind] ?? {}));
  }

  private widthOf(kind: Kind): number {
    const { game, wearing } = this.ruleset;
    return FIRST_FIELD[kind] + Object.keys(game.state?.[kind] ?? {}).length + (kind === 'unit' ? wearing.length : 0);
  }

  private cellsFor(copies: readonly Copy[]): number {
    const weaponCells = (block: object): number =>
      Object.entries(block).reduce(
        (cells, [key, value]) =>
          cells + (key.endsWith('weapons') ? Object.keys(value).length * this.widthOf('weapon') : 0),
        0,
      );
    let cells = TABLE_CELLS + this.widthOf('fight');
    for (const { side, stats, crew } of copies) {
      cells += this.widthOf('unit') + weaponCells(stats);
      cells += this.widthOf('pair') * copies.filter((other) => other.side !== side).length;
      for (const character of crew) cells += this.widthOf('character') + weaponCells(character.stats);
    }
    return cells;
  }
}

const fixed = (values: Block): object => Object.freeze(define(Object.create(UNDECLARED), values));
