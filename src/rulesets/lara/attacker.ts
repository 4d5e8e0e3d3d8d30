import { type Decision, firstLegal } from '../../engine/fight.js';
import { type Player, perDecision } from '../../engine/player.js';
import type { LaraFight } from './fight.js';
import { hitChance, isStrike } from './odds.js';
import type { LaraOption, Vehicle } from './state.js';
import { type LaraSeat, type Prey, preyOf, type Strike, type Toll } from './strikes.js';

/** A ram that is a losing trade is only for when nothing else hurts. */
const LAST_RESORT = 1e-3;
/** Wrecking both vehicles is a little worse than fighting on. Of the values tried, this came nearest to best play. */
const DRAW_COST = 1.25;

interface Plan {
  readonly prey: readonly Prey[];
  /** What to do when no strike is worth anything, in order of preference. */
  readonly idle: readonly LaraOption[];
}

/**
 * Takes the strike that removes the largest share of what an enemy has left, less the share of its own HP
 * that recoil takes. `crewBias` multiplies the worth of shots at the crew.
 */
export class Attacker implements Player<LaraOption> {
  private readonly fight: LaraFight;
  private readonly soleDriver: boolean;
  private readonly plans: Plan[];

  constructor(seat: LaraSeat, crewBias: number) {
    this.fight = seat.fight;
    this.soleDriver = seat.scenario.rulings['driver-down'] === 'out';
    const preyByUnit = new Map<Vehicle, Prey[]>();
    for (const decision of seat.fight.decisions) {
      if (decision.kind !== 'action' || decision.unit.side !== seat.side) continue;
      const prey = preyOf(seat, decision, crewBias);
      preyByUnit.set(
        decision.unit,
        prey.sort((a, b) => this.bestWorth(b) - this.bestWorth(a)),
      );
    }
    this.plans = perDecision(seat, ({ kind, unit, options }) => {
      const prey = preyByUnit.get(unit) ?? [];
      const nearing = prey
        .filter(({ strikes }) => strikes.some(({ option }) => option.action !== 'attack'))
        .flatMap(({ target }) => options.filter((option) => option.target === target && !isStrike(option)));
      const harmless = options.filter(({ action }) => action === 'pass' || action === 'close');
      return { prey: kind === 'action' ? prey : [], idle: [...nearing, ...harmless, ...options] };
    });
  }

  choose(decision: Decision<LaraOption>): LaraOption {
    const { prey, idle } = this.plans[decision.index];
    return (prey.length > 0 && this.bestStrike(decision.unit, prey)) || (firstLegal(this.fight, idle) as LaraOption);
  }

  /** Roughly how many actions the unit needs to finish every enemy by itself. */
  actionsToWin({ index, unit }: Decision<LaraOption>): number {
    const { prey } = this.plans[index];
    let actions = 0;
    for (const enemy of this.fight.field.units) {
      if (enemy.side === unit.side || enemy.fate !== 'running') continue;
      const known = prey.find(({ target }) => target === enemy);
      actions += 1 / (known ? this.bestWorth(known) : 0);
    }
    return actions;
  }

  /** The strike itself, or the move that closes in for it. */
  private bestStrike(unit: Vehicle, prey: readonly Prey[]): LaraOption | null {
    let best: LaraOption | null = null;
    let most = 0;
    for (let each = 0; each < prey.length; each++) {
      const { target, approach, strikes } = prey[each];
      if (target.fate !== 'running') continue;
      for (let place = 0; place < strikes.length; place++) {
        const strike = strikes[place];
        const worth = this.worth(strike, target);
        if (worth <= most) continue;
        best = unit.closeTo === target || strike.option.action === 'attack' ? strike.option : approach;
        most = worth;
      }
    }
    return best;
  }

  private bestWorth({ target, strikes }: Prey): number {
    return strikes.reduce((most, strike) => Math.max(most, this.worth(strike, target)), 0);
  }

  /** 0 for a strike that lacks anything but position. */
  private worth({ option, hit, recoil, near, far }: Strike, target: Vehicle): number {
    const { unit, weapon, victim } = option;
    const weight = unit.closeTo === target ? near : far;
    if (weapon === null) return weight * (recoil === null ? hit.shares[target.hp] : trade(hit, target, recoil, unit));
    // Whoever can shoot can also be the gunner.
    if (weapon.ammo === 0 || unit.shooter === null) return 0;
    if (victim === null) return weight * hitChance(option) * hit.shares[target.hp];
    let crewHp = victim.hp;
    if (!this.soleDriver) for (const other of target.crew) if (other !== victim) crewHp += other.hp;
    return (weight * hitChance(option) * hit.shares[victim.hp] * victim.hp) / crewHp;
  }
}

/** A ram's share less its recoil's. Against a ram that wrecks the target, recoil counts only if it wrecks the rammer. */
function trade(hit: Toll, target: Vehicle, recoil: Toll, unit: Vehicle): number {
  const share = hit.shares[target.hp];
  const wrecks = hit.damage.atLeast(target.hp);
  const cost = (1 - wrecks) * recoil.shares[unit.hp] + DRAW_COST * wrecks * recoil.damage.atLeast(unit.hp);
  return Math.max(share - cost, LAST_RESORT * share);
}
