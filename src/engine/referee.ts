// How a fight ends, which is the same in every game.

import { LEFT_BEHIND, PARTY } from './campaign/encounters.js';
import { DOWN, FATE, RUNNING } from './cells.js';
import { DRAW, ONGOING } from './outcomes.js';
import type { Unit } from './pieces.js';
import { fieldedBy } from './scenario.js';
import type { Table } from './table.js';

interface Getaway {
  side: number;
  units: Unit[];
  needsAll: boolean;
}

export class Referee {
  /** For each side that wants to escape, its units whose escape counts. Those that need them all come first. */
  private readonly getaways: Getaway[];
  private readonly escaped: number;
  /** −1 outside a campaign. */
  private readonly leftBehind: number;

  constructor(private readonly table: Table) {
    this.escaped = table.ruleset.fates.indexOf('escaped');
    this.leftBehind = table.ruleset.fates.indexOf(LEFT_BEHIND);
    this.getaways = Object.values(table.scenario.sides)
      .flatMap((own, side) => {
        const needsAll = own.goal === 'escape-all';
        const counts = (unit: Unit): boolean => unit.side === side && (needsAll || unit.group === fieldedBy(own)[0][0]);
        return own.goal === 'defeat' ? [] : [{ side, units: table.units.filter(counts), needsAll }];
      })
      .sort((a, b) => Number(b.needsAll) - Number(a.needsAll));
  }

  /** Whether this unit's escape wins the fight, or is needed to win it. */
  mustEscape(unit: Unit): boolean {
    return this.getaways.some((getaway) => this.runners(getaway).some(({ index }) => index === unit.index));
  }

  /** The side that has got away, or else `ONGOING`. */
  getaway(): number {
    const { table, getaways, escaped } = this;
    for (let place = 0; place < getaways.length; place++) {
      const { side, needsAll } = getaways[place];
      const units = this.runners(getaways[place]);
      let out = 0;
      for (let each = 0; each < units.length; each++) if (table.read(units[each]._at + FATE) === escaped) out++;
      if (out >= (needsAll ? units.length : 1)) return side;
    }
    return ONGOING;
  }

  /** Wrecks any running unit that has no HP left, and gives the outcome. */
  judge(): number {
    const { table } = this;
    const { units } = table;
    let standing = DRAW;
    for (let place = 0; place < units.length; place++) {
      const unit = units[place];
      if (table.read(unit._at + FATE) !== RUNNING) continue;
      if (table.read(unit._at + DOWN) === 0)
        standing = standing === DRAW || standing === unit.side ? unit.side : ONGOING;
      else {
        table.remove(unit, 'wrecked');
        // Its last abilities may have wrecked others.
        if (table.abilities !== null) return this.judge();
      }
    }
    const getaway = this.getaway();
    return getaway === ONGOING ? standing : getaway;
  }

  /** In a campaign, only those that are still in the party count. */
  private runners({ side, units, needsAll }: Getaway): readonly Unit[] {
    const { table, leftBehind } = this;
    if (leftBehind < 0 || side !== PARTY) return units;
    const party = table.units.filter((unit) => unit.side === PARTY && table.read(unit._at + FATE) !== leftBehind);
    return needsAll ? party : party.filter(({ group }) => group === party[0].group);
  }
}
