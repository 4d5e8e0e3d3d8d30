// All of one unit's abilities, sorted by where they are asked for, and the cells that they keep.

import { fold } from '../../spelling.js';
import { EMPTY } from '../cells.js';
import type { Unit } from '../pieces.js';
import type { Scenario } from '../scenario.js';
import type { Table } from '../table.js';
import type { Abilities } from './abilities.js';
import type { Claim } from './claims.js';
import { Few } from './few.js';
import { type Compiled, Holding } from './holding.js';
import { Effect } from './results.js';
import { STATUS_CELLS } from './statuses.js';
import { Changes } from './values.js';

const USES_CELLS = EMPTY + 1;

export function cellsFor(claims: ReadonlyMap<string, Claim>, { abilities = {} }: Scenario): number {
  let cells = 0;
  for (const [id, { statuses }] of claims)
    cells += (abilities[id].uses === undefined ? 0 : USES_CELLS) + (statuses.includes(id) ? STATUS_CELLS : 0);
  return cells;
}

export class Holder {
  /** By folded id, in the scenario's order. */
  readonly holdings = new Map<string, Holding>();
  /** By id, those that it can be given, and where their cells start. */
  readonly statuses = new Map<string, { at: number; holding: Holding }>();
  readonly values: Few<Changes>;
  /** By moment, and by the id of each that is chosen. */
  readonly moments: Few<Effect[]>;
  readonly actions: Few<Effect>;
  readonly forbidding: Holding[];

  /** Its cells start at `first`. */
  constructor(
    table: Table,
    abilities: Abilities,
    readonly unit: Unit,
    claims: ReadonlyMap<Compiled, Claim>,
    first: number,
  ) {
    let free = first;
    const take = (cells: number): number => {
      free += cells;
      return free - cells;
    };
    const given = [...claims].filter(([{ id }, { statuses }]) => statuses.includes(id));
    const statusAt = new Map(given.map(([{ id }]) => [id, take(STATUS_CELLS)]));
    for (const [ability, { always, seats, weapons, statuses }] of claims) {
      const { uses } = ability.written;
      const usesAt = uses === undefined ? undefined : take(USES_CELLS);
      if (usesAt !== undefined) table.cells.set([uses as number, Number(uses === 0)], usesAt);
      const sources = {
        always,
        crew: seats.map((seat) => unit.crew[seat]),
        weapons: unit._weapons.filter(({ _stats }) => weapons.includes(_stats)).map(({ _place }) => _place),
        statuses: statuses.map((id) => statusAt.get(id) as number),
      };
      const holding = new Holding(table, ability, unit, sources, usesAt, abilities.weaponAt);
      this.holdings.set(fold(ability.id), holding);
      if (statusAt.has(ability.id)) this.statuses.set(ability.id, { at: statusAt.get(ability.id) as number, holding });
    }

    const all = [...this.holdings.values()];
    const { values, moments, decisions } = table.ruleset.abilities;
    const effectsAt = (when: string): Effect[] =>
      all.filter(({ ability }) => ability.written.when === when).map((each) => new Effect(table, abilities, each));
    this.values = new Few(
      Object.entries(values)
        .map(([name, declared]) => [name, new Changes(table, name, declared, unit, all)] as const)
        .filter(([, { isEmpty }]) => !isEmpty),
    );
    this.moments = new Few(
      Object.keys(moments)
        .map((when) => [when, effectsAt(when)] as const)
        .filter(([, effects]) => effects.length > 0),
    );
    const chosen = Object.keys(decisions).flatMap(effectsAt);
    this.actions = new Few(chosen.map((effect) => [effect.holding.ability.id, effect]));
    this.forbidding = all.filter(({ ability }) => ability.written.forbid);
  }

  /** Whether it has an ability for this moment now. */
  hasFor(moment: string): boolean {
    const effects = this.moments.get(moment);
    if (effects !== null) for (const { holding } of effects) if (holding.isHeld()) return true;
    return false;
  }
}
