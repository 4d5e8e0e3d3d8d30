// Where each kind of piece keeps its state among its cells, and the properties through which rules see it.

import type { Fields, Stats } from '../game/declared.js';
import {
  type Accessor,
  AMMO,
  accessorFor,
  DOWN,
  EMPTY,
  FATE,
  fieldsOf,
  flagAt,
  HP,
  numberAt,
  type Piece,
  UNLIMITED,
  watched,
  wordAt,
} from './cells.js';
import type { Unit } from './pieces.js';
import { camel, type Ruleset, statsOf } from './ruleset.js';
import { UNDECLARED } from './undeclared.js';

export type Kind = 'unit' | 'character' | 'weapon' | 'pair' | 'fight';

/** How many cells of the engine's own come before the game's. */
export const FIRST_FIELD: Record<Kind, number> = {
  unit: FATE + 1,
  character: DOWN + 1,
  weapon: EMPTY + 1,
  pair: 0,
  fight: 0,
};

/** Among a unit's cells, the stats that wear come after its state. */
export const wearingCell = ({ game, wearing }: Ruleset, name: string): number =>
  FIRST_FIELD.unit + Object.keys(game.state?.unit ?? {}).length + wearing.indexOf(name);

export function define<T extends object>(object: T, values: Record<string, unknown>): T {
  for (const [key, value] of Object.entries(values)) Object.defineProperty(object, key, { value, enumerable: true });
  return object;
}

/** One set serves all of a game's tables, so that its code, once compiled, stays quick from batch to batch. */
const prototypes = [new WeakMap<Ruleset, Record<Kind, object>>(), new WeakMap<Ruleset, Record<Kind, object>>()];

export function prototypesOf(ruleset: Ruleset, isWatched: boolean): Record<Kind, object> {
  const known = prototypes[Number(isWatched)].get(ruleset);
  if (known) return known;
  const { state = {}, vehicle, character } = ruleset.game;
  const make = (kind: Kind, readOnly: [name: string, cell: number, accessor: Accessor][], fields?: Fields): object => {
    const prototype = Object.create(UNDECLARED);
    const add = (name: string, cell: number, accessor: Accessor): unknown =>
      Object.defineProperty(prototype, name, isWatched ? watched(accessor, cell) : accessor);
    for (const [name, cell, { get }] of readOnly) add(name, cell, { get, set: () => refuseToSet(name) });
    for (const [place, [name, field]] of fieldsOf(fields).entries())
      add(name, FIRST_FIELD[kind] + place, accessorFor(name, field, FIRST_FIELD[kind] + place));
    return prototype;
  };
  const mortal = (stats?: Stats): [string, number, Accessor][] => {
    const names = new Set(['hp', ...statsOf(stats).flatMap(([key, { type }]) => (type === 'hp' ? camel(key) : []))]);
    return [
      ...[...names].map((name): [string, number, Accessor] => [name, HP, numberAt(HP, name)]),
      ['down', DOWN, flagAt(DOWN, 'down')],
    ];
  };
  const wearing = ruleset.wearing.map((name): [string, number, Accessor] => {
    const cell = wearingCell(ruleset, name);
    return [name, cell, numberAt(cell, name)];
  });
  const unit = make('unit', [...mortal(vehicle), ['fate', FATE, wordAt(FATE, ruleset.fates)], ...wearing], state.unit);
  const made = {
    unit: define(unit, { towards }),
    character: make('character', mortal(character), state.character),
    weapon: make('weapon', [['ammo', AMMO, { get: ammo, set() {} }]], state.weapon),
    pair: make('pair', [], state.pair),
    fight: make('fight', [], state.fight),
  };
  prototypes[Number(isWatched)].set(ruleset, made);
  return made;
}

function towards(this: Unit, enemy: Unit): Piece {
  return this._pairs[enemy.index];
}

function ammo(this: Pick<Piece, '_cells'>): number {
  return this._cells[AMMO] === UNLIMITED ? Number.POSITIVE_INFINITY : this._cells[AMMO];
}

function refuseToSet(name: string): never {
  if (name === 'ammo')
    throw new Error(
      'it sets "ammo", which only falls, by one with each shot. For a weapon that reloads, keep a magazine under "state.weapon"',
    );
  throw new Error(`it sets "${name}", which only the table changes: use table.damage, table.heal or table.remove`);
}
