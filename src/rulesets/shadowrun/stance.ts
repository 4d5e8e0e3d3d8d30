// A vehicle as the built-in policies see it: a fixed snapshot, and the odds of what can befall it.
// Odds are worked out from snapshots alone, never from the fight, so caching them cannot change a choice.

import { PLANS, type Plan } from './actions.js';
import { BOXES, BOXES_BY_LEVEL, LIGHT, PENALTY, SERIOUS, SPEED_SHARE, staged } from './damage.js';
import type { Matchup } from './matchup.js';
import { collisionTn, RAMMER } from './modifiers.js';
import { LOWEST_TN, successes } from './pools.js';
import type { ShadowrunScenario } from './schema.js';
import { type Gun, poolAllowed, type Vehicle } from './state.js';

/** By boxes left, how much of a fresh vehicle it is still worth. It falls most where a penalty starts. */
const WORTH = [0, 0.06, 0.07, 0.09, 0.11, 0.24, 0.27, 0.3, 0.6, 0.65, 1];

/** Ammo is followed for this many of a unit's guns. Any more that can run out are not counted on. */
const FOLLOWED_GUNS = 4;

/** What never changes about a unit, and its stances so far. A unit's copies share one. */
export class Profile {
  /** The places of the guns that can run out. */
  readonly limited: readonly number[];
  private readonly stances: Stance[];
  private made = 0;

  constructor(
    readonly scenario: ShadowrunScenario,
    /** The first copy. Only its stats are read. */
    readonly unit: Vehicle,
    readonly mayRam: boolean,
    /** Whether it is trying to win by escaping. */
    readonly runs: boolean,
  ) {
    const limited = unit.guns.filter(({ stats }) => stats.ammo !== undefined);
    this.limited = limited.slice(0, FOLLOWED_GUNS).map(({ index }) => index);
    this.stances = new Array(2 ** this.limited.length * (unit.fullPool + 1) * PLANS.length * 4 * (BOXES + 1));
  }

  of(unit: Vehicle): Stance {
    let loaded = 0;
    for (let place = 0; place < this.limited.length; place++)
      if (unit.guns[this.limited[place]].ammo > 0) loaded |= 1 << place;
    return this.stance(unit.hp, unit.driver.penalty, unit.pool, unit.plan, loaded);
  }

  stance(hp: number, wounds: number, pool: number, plan: Plan, loaded: number): Stance {
    const planned = plan === 'spend-freely' ? 0 : plan === 'save-for-manoeuvre' ? 1 : 2;
    const key = (((loaded * (this.unit.fullPool + 1) + pool) * PLANS.length + planned) * 4 + wounds) * (BOXES + 1) + hp;
    this.stances[key] ??= new Stance(this, this.made++, hp, wounds, pool, plan, loaded);
    return this.stances[key];
  }
}

/** Harm is the share of a vehicle's present worth that it can expect to lose: 1 if it is sure to be out. */
export class Stance {
  readonly skill: number;
  readonly tn: number;
  readonly speed: number;
  /** By the enemy's unit, its stance, and how the two stand. */
  readonly matchups: Matchup[][][] = [];
  private readonly shots = new Map<number, number>();

  constructor(
    readonly profile: Profile,
    /** Its place among the profile's stances. */
    readonly index: number,
    readonly hp: number,
    /** The driver's penalty. */
    readonly wounds: number,
    readonly pool: number,
    readonly plan: Plan,
    /** A bit for each of the profile's limited guns that has ammo. */
    readonly loaded: number,
  ) {
    const { skill, stats, driver } = profile.unit;
    this.skill = skill;
    this.tn = stats.handling - driver.vcr + wounds + PENALTY[hp];
    this.speed = stats.speed * SPEED_SHARE[hp];
  }

  with(pool: number, plan: Plan): Stance {
    return this.profile.stance(this.hp, this.wounds, pool, plan, this.loaded);
  }

  /** As it will start the next turn. */
  get refreshed(): Stance {
    return this.with(this.profile.unit.fullPool, 'spend-freely');
  }

  poolFor(ownManoeuvre: boolean): number {
    return poolAllowed(this.pool, this.skill, this.plan, ownManoeuvre);
  }

  /** Once it has made a test. */
  after(ownManoeuvre: boolean): Stance {
    return this.with(this.pool - this.poolFor(ownManoeuvre), ownManoeuvre ? 'spend-freely' : this.plan);
  }

  hasAmmo(gun: Gun): boolean {
    const place = this.profile.limited.indexOf(gun.index);
    return gun.stats.ammo === undefined || (place >= 0 && (this.loaded & (1 << place)) > 0);
  }

  harmOfShot(gun: Gun, dice: number, tn: number): number {
    const { unit } = this.profile;
    if (!gun.canHurt(unit)) return 0;
    const power = gun.power - gun.armorOf(unit);
    const key = ((power * 5 + gun.level) * 128 + dice) * 128 + Math.max(LOWEST_TN, tn);
    const known = this.shots.get(key);
    if (known !== undefined) return known;

    const resistance = successes(unit.stats.body + this.poolFor(false), power);
    const shaken = this.after(false);
    const harms = BOXES_BY_LEVEL.map((_, level) => shaken.harmOfBlow(level, level >= SERIOUS ? 0 : null));
    const harm = successes(dice, tn).expected((hits) =>
      hits === 0 ? 0 : resistance.expected((resisted) => harms[staged(gun.level, hits - resisted)]),
    );
    this.shots.set(key, harm);
    return harm;
  }

  /** Of a ram or its recoil, which is the only collision at Light, and of the crash test that follows. */
  harmOfCollision(power: number, level: number): number {
    const { unit, scenario } = this.profile;
    const shaken = this.after(false);
    return successes(unit.stats.body + this.poolFor(false), collisionTn(unit, power, scenario)).expected((resisted) =>
      shaken.harmOfBlow(staged(level, -resisted), level === LIGHT ? RAMMER : 0),
    );
  }

  /** Of damage that has been resisted down to this level, then a crash test at this modifier, if there is one. */
  private harmOfBlow(level: number, crashTest: number | null): number {
    const hp = Math.max(0, this.hp - BOXES_BY_LEVEL[level]);
    const tn = this.tn - PENALTY[this.hp] + PENALTY[hp] + (crashTest ?? 0);
    const holds = crashTest === null ? 1 : successes(this.skill + this.poolFor(false), tn).atLeast(1);
    return 1 - (holds * WORTH[hp]) / WORTH[this.hp];
  }
}
