import type { Distribution } from '../../dice/distribution.js';
import type { Decision } from '../../engine/fight.js';
import { type Player, perDecision, type Seat } from '../../engine/player.js';
import type { LaraFight } from './fight.js';
import { damageOf, hitChance, isStrike, meanDamage, outrollChance, recoilOf } from './odds.js';
import type { LaraScenario } from './schema.js';
import type { LaraOption, Vehicle } from './state.js';

export type LaraSeat = Seat<LaraFight, LaraScenario>;

const LAST_RESORT = 1e-3;

/** A way to hurt one enemy, with all that can be worked out about it before the fight. */
interface Strike {
  readonly option: LaraOption;
  readonly target: Vehicle;
  /** By the HP that the victim has left, the mean damage that would count. */
  readonly meanByHp: Float64Array;
  /** Lower for a strike that hurts the striker. */
  readonly weight: number;
  /** How to get close for it, if it needs that, and the chance of still being close at the next action. */
  readonly approach: LaraOption | null;
  readonly keepsClose: number;
}

interface Plan {
  /** The most promising first. */
  readonly strikes: readonly Strike[];
  /** What to do when no strike is worth anything, in order of preference. */
  readonly idle: readonly LaraOption[];
}

/**
 * Takes the strike that removes the largest share of what an enemy has left, for the damage that the striker
 * suffers meanwhile. `crewBias` multiplies the worth of shots at the crew.
 */
export class Attacker implements Player<LaraOption> {
  private readonly fight: LaraFight;
  private readonly soleDriver: boolean;
  private readonly plans: Plan[];

  constructor(seat: LaraSeat, crewBias: number) {
    this.fight = seat.fight;
    this.soleDriver = seat.scenario.rulings['driver-down'] === 'out';
    const strikes = new Map<Vehicle, Strike[]>();
    for (const decision of seat.fight.decisions) {
      if (decision.kind !== 'action' || decision.unit.side !== seat.side) continue;
      const all = strikesOf(seat, decision, crewBias);
      strikes.set(
        decision.unit,
        all.sort((a, b) => this.worth(b) - this.worth(a)),
      );
    }
    this.plans = perDecision(seat, ({ kind, unit, options }) => {
      const own = strikes.get(unit) ?? [];
      const prey = [...new Set(own.filter(({ option }) => option.action !== 'attack').map(({ target }) => target))];
      const nearing = (target: Vehicle): LaraOption[] =>
        options.filter((option) => option.target === target && !isStrike(option));
      const harmless = options.filter(({ action }) => action === 'pass' || action === 'close');
      return { strikes: kind === 'action' ? own : [], idle: [...prey.flatMap(nearing), ...harmless, ...options] };
    });
  }

  choose(decision: Decision<LaraOption>): LaraOption {
    const { fight } = this;
    const { strikes, idle } = this.plans[decision.index];
    let best: LaraOption | null = null;
    let most = 0;
    for (const strike of strikes) {
      const { option, approach } = strike;
      const ready = fight.allows(option);
      if (!ready && !(approach !== null && strike.target.fate === 'running' && isLoaded(option))) continue;
      const worth = this.worth(strike) * (ready ? 1 : strike.keepsClose);
      if (worth <= most) continue;
      best = ready ? option : approach;
      most = worth;
    }
    if (best !== null) return best;
    let place = 0;
    while (!fight.allows(idle[place])) place++;
    return idle[place];
  }

  private worth({ option, target, meanByHp, weight }: Strike): number {
    const { victim } = option;
    const hp = (victim ?? target).hp;
    let left = hp;
    if (victim !== null && !this.soleDriver) for (const other of target.crew) if (other !== victim) left += other.hp;
    return (weight * hitChance(option) * meanByHp[Math.min(hp, meanByHp.length - 1)]) / left;
  }
}

/** Whether a strike that lacks only position could be made. */
function isLoaded({ unit, weapon, victim }: LaraOption): boolean {
  return weapon === null || (weapon.ammo !== 0 && unit.shooter !== null && victim?.hp !== 0);
}

function strikesOf(seat: LaraSeat, { unit, options }: Decision<LaraOption>, crewBias: number): Strike[] {
  const { rulings } = seat.scenario;
  const threat = threatTo(unit, seat.fight);
  const worthwhile = options.filter(
    (option) =>
      isStrike(option) &&
      meanDamage(option) > 0 &&
      !(rulings['driver-down'] === 'out' && option.victim && option.victim !== option.target?.crew[0]),
  );
  return worthwhile.map((option) => {
    const target = option.target as Vehicle;
    const again = rulings.close === 'until-broken' ? 1 : outrollChance(unit, target, rulings['token-bonus']);
    const closing = options.find((other) => other.action === 'close' && other.target === target) ?? null;
    return {
      option,
      target,
      meanByHp: meansByHp(damageOf(option)),
      weight: option.action === 'ram' ? ramWeight(option, threat) : option.victim ? crewBias : 1,
      approach: option.action === 'attack' ? null : closing,
      // A ram keeps the position and a shot spends it, so shots need closing every other time.
      keepsClose: option.action === 'ram' ? again : again / (1 + again),
    };
  });
}

/** Recoil adds to what the rammer suffers anyway. A ram that is a losing trade is only for when nothing else hurts. */
function ramWeight(ram: LaraOption, threat: number): number {
  const recoil = recoilOf(ram).mean;
  const isLosing = recoil / ram.unit.maxHp > damageOf(ram).mean / (ram.target as Vehicle).maxHp;
  return (isLosing ? LAST_RESORT : 1) * (threat / (threat + recoil));
}

/** Roughly the HP that a unit loses for each action that it takes. Never 0, so that any damage beats none. */
function threatTo(unit: Vehicle, { decisions, field }: LaraFight): number {
  const blows = decisions
    .filter((decision) => decision.unit.side !== unit.side)
    .map(({ options }) =>
      Math.max(
        0,
        ...options.filter((option) => option.target === unit && !option.victim && isStrike(option)).map(meanDamage),
      ),
    );
  const friends = field.units.filter((other) => other.side === unit.side).length;
  return Math.max(0.01, blows.reduce((sum, blow) => sum + blow, 0) / friends);
}

const known = new Map<Distribution, Float64Array>();

function meansByHp(damage: Distribution): Float64Array {
  let means = known.get(damage);
  if (!means) {
    means = new Float64Array(damage.max + 1);
    for (let hp = 1; hp <= damage.max; hp++) means[hp] = means[hp - 1] + damage.atLeast(hp);
    known.set(damage, means);
  }
  return means;
}
