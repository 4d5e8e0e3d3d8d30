import type { Decision } from '../../engine/fight.js';
import { type BuiltInPolicy, type Player, perDecision } from '../../engine/player.js';
import { Attacker, type LaraSeat } from './attacker.js';
import type { LaraFight } from './fight.js';
import type { LaraScenario } from './schema.js';
import type { LaraOption, Vehicle } from './state.js';

const WAY_OUT = ['escape', 'disengage', 'boost-disengage', 'pass'];

/** Runs for it whenever `wantsOut` says so, and attacks otherwise. */
class Runaway implements Player<LaraOption> {
  private readonly fight: LaraFight;
  private readonly attacker: Attacker;
  private readonly exits: LaraOption[][];

  constructor(
    seat: LaraSeat,
    private readonly wantsOut: (unit: Vehicle) => boolean,
  ) {
    this.fight = seat.fight;
    this.attacker = new Attacker(seat, 1);
    const canEscape = !Object.values(seat.scenario.sides)[seat.side].forbid?.actions?.includes('escape');
    this.exits = perDecision(seat, ({ options }) =>
      canEscape ? WAY_OUT.flatMap((action) => options.filter((option) => option.action === action)) : [],
    );
  }

  choose(decision: Decision<LaraOption>): LaraOption {
    if (this.wantsOut(decision.unit)) {
      for (const option of this.exits[decision.index]) if (this.fight.allows(option)) return option;
    }
    return this.attacker.choose(decision);
  }
}

/** Down to half its HP, and worse off than the healthiest enemy. */
function isLosing(unit: Vehicle, units: readonly Vehicle[]): boolean {
  const health = unit.hp / unit.maxHp;
  return (
    health <= 0.5 &&
    units.some((other) => other.side !== unit.side && other.fate === 'running' && other.hp / other.maxHp > health)
  );
}

export const policies: Record<string, BuiltInPolicy<LaraFight, LaraScenario>> = {
  aggressive: {
    description:
      'Does the most expected damage that it can, after hit chance, Reduce and recoil, and closes in when that pays. It never runs.',
    seat: (seat) => new Attacker(seat, 1),
  },
  cautious: {
    description:
      'Fights like aggressive, but a vehicle breaks off once it is down to half its HP and worse off than an enemy.',
    seat: (seat) => new Runaway(seat, (unit) => isLosing(unit, seat.fight.field.units)),
  },
  evasive: {
    description:
      "Disengages and escapes as fast as it can. Where the side's goal is to escape, its escorts stay and fight.",
    seat(seat) {
      const { goal } = Object.values(seat.scenario.sides)[seat.side];
      return new Runaway(seat, (unit) => goal !== 'escape' || seat.fight.field.mustEscape(unit));
    },
  },
  sniper: {
    description: 'Closes in and shoots the crew. With no weapon that can, it fights like aggressive.',
    seat: (seat) => new Attacker(seat, 1e6),
  },
};
