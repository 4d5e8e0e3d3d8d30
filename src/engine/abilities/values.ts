// How `roll`, `add` and `multiply` change one of a game's values, for one unit.

import type { Distribution } from '../../dice/distribution.js';
import type { Value } from '../../game/abilities.js';
import type { Scene } from '../names.js';
import type { Actor, Unit } from '../pieces.js';
import type { Table } from '../table.js';
import { diceOf, type Holding, MOST, wholeOf } from './holding.js';
import { tellChange, tellRoll } from './telling.js';

interface Change {
  readonly holding: Holding;
  /** What it adds, or else what it multiplies by. */
  readonly dice: Distribution | null;
  readonly by: number;
  readonly tally: { times: number; total: number };
}

export class Changes {
  private readonly rolls: { holding: Holding; dice: Distribution }[] = [];
  private readonly changes: Change[] = [];
  /** The multipliers that have applied to the present value. They are counted once all that is added is known. */
  private readonly multipliers: Change[] = [];
  private readonly min: number;
  private readonly max: number;
  /** Whether it matters who drives. */
  private readonly isDrivers: boolean;

  constructor(
    private readonly table: Table,
    private readonly name: string,
    declared: Value,
    private readonly unit: Unit,
    holdings: readonly Holding[],
  ) {
    const own = <T>(figures: Record<string, T> = {}): T | undefined =>
      Object.hasOwn(figures, name) ? figures[name] : undefined;
    for (const holding of holdings) {
      const { roll, add, multiply } = holding.ability.written;
      const [instead, dice, by] = [diceOf(own(roll)), diceOf(own(add)), own(multiply)];
      if (instead) this.rolls.push({ holding, dice: instead });
      if (dice || by !== undefined) this.changes.push({ holding, dice, by: by ?? 1, tally: holding.changeOf(name) });
    }
    this.min = declared.min ?? -MOST;
    this.max = declared.max ?? MOST;
    this.isDrivers = declared.driver === true;
  }

  get isEmpty(): boolean {
    return this.rolls.length + this.changes.length === 0;
  }

  /** The dice of the first `roll` that applies, or else the usual ones. */
  dice(usual: Distribution, who: Actor, target: Unit, scene: Scene): Distribution {
    const { rolls } = this;
    for (let place = 0; place < rolls.length; place++) {
      const { holding, dice } = rolls[place];
      if (!holding.applies(this.owner(who), target, scene)) continue;
      if (this.table.story !== null) tellRoll(this.table.story, holding, this.name);
      return dice;
    }
    return usual;
  }

  value(start: number, who: Actor, target: Unit, scene: Scene): number {
    const { changes, multipliers } = this;
    const { story } = this.table;
    let sum = start;
    let count = 0;
    for (let place = 0; place < changes.length; place++) {
      const change = changes[place];
      const { holding, dice, tally } = change;
      if (!holding.applies(this.owner(who), target, scene)) continue;
      if (dice === null) {
        multipliers[count++] = change;
        continue;
      }
      const added = holding.amount(dice, holding.factor(target, scene));
      sum += added;
      tally.times++;
      tally.total += added;
      if (story !== null) tellChange(story, holding, this.name, added);
    }
    for (let place = 0; place < count; place++) {
      const { holding, by, tally } = multipliers[place];
      const change = wholeOf(sum * by) - wholeOf(sum);
      sum *= by;
      tally.times++;
      tally.total += change;
      if (story !== null) tellChange(story, holding, this.name, change, by);
    }
    return Math.max(this.min, Math.min(this.max, wholeOf(sum)));
  }

  /** Whose skills count. */
  private owner(who: Actor): Actor {
    return this.isDrivers ? (this.table.ruleset.abilities.driver(this.unit) ?? who) : who;
  }
}
