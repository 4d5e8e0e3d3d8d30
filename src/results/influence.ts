// Where a scenario's abilities may reach, so that no finding says what one of them could undo.

import { sum } from 'simple-statistics';
import type { Holding } from '../engine/abilities/holding.js';
import { type Results, resultsOf } from '../engine/abilities/written.js';
import type { Unit } from '../engine/pieces.js';
import type { Table } from '../engine/table.js';

export class Influence {
  /** The cells that say which action, weapon and roll are being played. They are 0 between actions. */
  readonly passing: readonly number[];
  private readonly holdings: readonly Holding[];

  constructor(private readonly table: Table) {
    const { abilities } = table;
    this.passing = abilities ? [-1, 0, 1].map((step) => abilities.weaponAt + step) : [];
    this.holdings = abilities?.holders.flatMap(({ holdings }) => [...holdings.values()]) ?? [];
  }

  /** Whether the cell is a status, a count of uses or the round. These change without any option being taken. */
  remembers(cell: number): boolean {
    return this.passing.length > 0 && cell > Math.max(...this.passing);
  }

  /** On this table so far: how often an ability was asked, and the HP that they have given back. */
  counts(): { came: number; healed: number } {
    const total = (key: 'came' | 'healed'): number => sum(this.holdings.map(({ counts }) => counts[key]));
    return { came: total('came'), healed: total('healed') };
  }

  /** Whether anyone's ability could have one of these results on this unit, or on a copy of it. */
  mayReceive(receiver: Unit, keys: readonly string[], holdings = this.holdings): boolean {
    const reaches = ({ to = 'self' }: Results, giver: Unit): boolean =>
      to === 'self' ? giver.group === receiver.group : (giver.side === receiver.side) === (to === 'allies');
    return holdings.some(({ ability, unit }) =>
      resultsOf(ability.written).some((set) => keys.some((key) => key in set) && reaches(set, unit)),
    );
  }

  /** Whether it could be hurt by an ability that nobody chooses, which no trial of an option need show. */
  mayBeHurt(receiver: Unit): boolean {
    const { decisions, results } = this.table.ruleset.abilities;
    const unchosen = this.holdings.filter(({ ability }) => !Object.hasOwn(decisions, ability.written.when ?? ''));
    return this.mayReceive(receiver, ['damage', 'wound', ...Object.keys(results)], unchosen);
  }
}
