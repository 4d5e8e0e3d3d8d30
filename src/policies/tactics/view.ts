// The state that forecasts are made from. It is simpler than the real one, so that they stay few.

import { DOWN, HP } from '../../engine/cells.js';
import type { Option } from '../../engine/decisions.js';
import type { Actor, Unit } from '../../engine/pieces.js';
import { type Foresight, optionsOf, type Prospect } from './foresight.js';
import { cellsOf, Swap } from './layout.js';

const QUARTERS = 4;

/** A hair over, so that a whole quarter is never rounded down. */
const scaleOf = (maxHp: number): number => (QUARTERS + 1e-9) / maxHp;
/** It is 4 only for the unhurt. */
export const quarterOf = (hp: number, maxHp: number): number => (hp * scaleOf(maxHp)) | 0;
/** The most HP that counts as so many quarters. */
export const topOf = (quarter: number, maxHp: number): number =>
  Math.max(1, Math.min(maxHp, Math.ceil(((quarter + 1) * maxHp) / QUARTERS) - 1 + Number(quarter === QUARTERS)));

/** The real cells that an answer depends on. */
export interface Reads {
  readonly exact: number[];
  readonly rough: number[];
}

/** A prospect, and what turns its units and cells into the real ones. */
export interface Sighting {
  readonly prospect: Prospect;
  readonly swap: Swap;
}

/**
 * How one unit sees one target, or nobody. Each takes the place of the first of its kind, a vehicle's HP goes by
 * quarters, and a character is either unhurt or down. Everyone else is as the fight starts, except in a chase.
 */
export interface Angle {
  readonly swap: Swap;
  /** The cells of the two, in their new places, and those that are nobody's. */
  readonly cells: readonly number[];
}

export class Viewer {
  /** By cell, for a `Memo`. */
  readonly scales: Float64Array;
  private readonly view: Int32Array;
  private readonly everything: readonly number[];
  /** By the cell of its HP. */
  private readonly actors: (Actor | undefined)[];
  private readonly unswapped: Swap;

  constructor(private readonly foresight: Foresight) {
    const { start, units } = foresight.table;
    this.view = start.slice();
    this.everything = [...start.keys()];
    this.scales = new Float64Array(start.length);
    this.actors = this.everything.map(() => undefined);
    this.unswapped = new Swap(foresight.layout, []);
    for (const unit of units) {
      this.scales[unit._at + HP] = scaleOf(unit.maxHp);
      for (const actor of [unit, ...unit.crew]) this.actors[actor._at + HP] = actor;
    }
  }

  angle(unit: Unit, target: Unit | null): Angle {
    const { layout } = this.foresight;
    const pairs = [unit, target].flatMap((each) => (each ? [[each, layout.standIn(each, unit)] as const] : []));
    const seen = pairs.map(([, standIn]) => standIn);
    const between = seen.flatMap((one) => seen.flatMap(({ index }) => one._pairs[index] ?? []));
    const cells = [...layout.shared, ...seen.flatMap(({ index }) => layout.own[index]), ...between.flatMap(cellsOf)];
    return { swap: new Swap(layout, pairs), cells };
  }

  /** The option that takes this one's place, if there is one. */
  counterpart({ unit, action, character, target, weapon, victim }: Option, swap: Swap): Option | undefined {
    const isAt = (piece: { _place: number } | null, real: { _place: number } | null): boolean =>
      piece?._place === (real ? swap.actor(real as Actor)._place : undefined);
    return optionsOf(swap.unit(unit)).find(
      (each) =>
        each.action === action &&
        isAt(each.target, target) &&
        isAt(each.character, character) &&
        isAt(each.weapon, weapon) &&
        isAt(each.victim, victim),
    );
  }

  /** The option must be legal in the state. Where it is not so in a simpler one, it is seen as things are. */
  sight(
    option: Option,
    counterpart: Option | undefined,
    angle: Angle,
    state: Int32Array,
    inChase: boolean,
    reads: Reads,
  ): Sighting {
    const { foresight, view } = this;
    const { swap } = angle;
    for (const cells of counterpart ? (inChase ? [this.everything] : [angle.cells, this.everything]) : []) {
      this.fill(cells, swap, state);
      const seen: number[] = [];
      const isLegal = foresight.legal([counterpart as Option], view, seen).length > 0;
      const prospect = isLegal ? foresight.prospect(counterpart as Option, view, inChase) : null;
      for (const cell of prospect ? [...seen, ...prospect.reads] : seen)
        if (cells === this.everything || cells.includes(cell)) this.note(swap.cell(cell), reads);
      if (prospect) return { prospect, swap };
    }
    const prospect = foresight.prospect(option, state, inChase);
    reads.exact.push(...prospect.reads);
    return { prospect, swap: this.unswapped };
  }

  private fill(cells: readonly number[], swap: Swap, state: Int32Array): void {
    const { view, actors, scales } = this;
    const { table, layout } = this.foresight;
    view.set(table.start);
    for (const cell of cells) {
      const real = swap.cell(cell);
      const actor = actors[cell];
      if (actor === undefined) view[cell] = layout.scratch.has(cell) ? view[cell] : swap.value(cell, state[real]);
      else if (scales[cell] > 0) view[cell] = topOf(quarterOf(state[real], actor.maxHp), actor.maxHp);
      else if (state[real] === 0) view[cell] = 0;
    }
  }

  private note(cell: number, { exact, rough }: Reads): void {
    if (this.scales[cell] > 0) rough.push(cell);
    else if (this.actors[cell]) exact.push(cell - HP + DOWN);
    else if (!this.foresight.layout.scratch.has(cell)) exact.push(cell);
  }
}
