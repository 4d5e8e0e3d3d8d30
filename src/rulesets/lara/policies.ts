import { type Decision, firstLegal } from '../../engine/fight.js';
import { type BuiltInPolicy, type Player, perDecision } from '../../engine/player.js';
import { Attacker } from './attacker.js';
import type { LaraFight } from './fight.js';
import { outrollChance } from './odds.js';
import type { LaraScenario } from './schema.js';
import type { LaraOption, Vehicle } from './state.js';
import type { LaraSeat } from './strikes.js';

const WAY_OUT = ['escape', 'disengage', 'boost-disengage', 'pass'];

/** Runs for it whenever `wantsOut` says so, and attacks otherwise. */
class Runaway implements Player<LaraOption> {
  private readonly fight: LaraFight;
  private readonly attacker: Attacker;
  private readonly exits: LaraOption[][];

  constructor(
    seat: LaraSeat,
    private readonly wantsOut: (decision: Decision<LaraOption>, attacker: Attacker) => boolean,
  ) {
    this.fight = seat.fight;
    this.attacker = new Attacker(seat, 1);
    const canEscape = !Object.values(seat.scenario.sides)[seat.side].forbid?.actions?.includes('escape');
    this.exits = perDecision(seat, ({ options }) =>
      canEscape ? WAY_OUT.flatMap((action) => options.filter((option) => option.action === action)) : [],
    );
  }

  choose(decision: Decision<LaraOption>): LaraOption {
    const exit = this.wantsOut(decision, this.attacker) ? firstLegal(this.fight, this.exits[decision.index]) : null;
    return exit ?? this.attacker.choose(decision);
  }
}

/** Plays a getaway: the escorts fight, and so does the runaway where that is the quicker way to win. */
function getaway(seat: LaraSeat): Runaway {
  const { fight, scenario } = seat;
  // An escape takes two manoeuvre rolls in a row, and for the second everyone else has a token.
  const attempts = perDecision(seat, ({ unit }) => {
    const rivals = fight.field.units.filter((other) => other !== unit);
    return 1 / outrollChance(unit, rivals, scenario.rulings['token-bonus']);
  });
  const runaways = perDecision(seat, ({ unit }) => fight.field.mustEscape(unit));
  return new Runaway(
    seat,
    (decision, attacker) =>
      runaways[decision.index] &&
      (decision.kind === 'boost' ||
        decision.unit.disengaged ||
        attacker.actionsToWin(decision) > attempts[decision.index]),
  );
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
    seat: (seat) => new Runaway(seat, ({ unit }) => isLosing(unit, seat.fight.field.units)),
  },
  evasive: {
    description:
      "Disengages and escapes. Where the side's goal is to escape, its escorts stay and fight, and it turns on its pursuers itself if beating them is quicker than shaking them off.",
    seat: (seat) =>
      Object.values(seat.scenario.sides)[seat.side].goal === 'escape' ? getaway(seat) : new Runaway(seat, () => true),
  },
  sniper: {
    description: 'Closes in and shoots the crew. With no weapon that can, it fights like aggressive.',
    seat: (seat) => new Attacker(seat, 1e6),
  },
};
