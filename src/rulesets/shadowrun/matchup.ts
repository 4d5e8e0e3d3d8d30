// What each manoeuvre is worth against one enemy, in chance of winning.
//
// A pair of vehicles is taken as a race: each does so much harm a turn, and the chance of winning is one's share of
// the harm done. An action gains the harm that it deals times the chance of losing, less the harm that it takes times
// the chance of winning. So whoever is behind takes risks, and whoever is ahead does not.

import type { Distribution } from '../../dice/distribution.js';
import { LIMITS } from '../../scenario/schema.js';
import { PLANS, type Plan } from './actions.js';
import { DEADLY, LIGHT, MODERATE, staged } from './damage.js';
import { ESCAPING, POSITION, recoilPower, speedModifier } from './modifiers.js';
import { successes } from './pools.js';
import { OUTRIGHT, type Stance } from './stance.js';
import type { Bearing } from './state.js';

/** How a pair stands, as bits. Shifting one of ours left by one makes it theirs. */
const HOLDS = 1;
const HELD = 2;
const FLED = 4;
const ELUDED = 8;
const MOVED = 16;
const OURS = HOLDS | FLED;

/** The harm a turn that both are credited with, which makes an even race of a pair that cannot hurt each other. */
const DRIFT = 0.005;
/** What a vehicle that survives a ram is typically still worth. */
const DENTED = 0.3;
/** The gain of something that cannot hurt, and is better than waiting. */
const SLIGHT = 1e-6;

export function standing({ position, flight, back, enemy }: Bearing): number {
  const ours = (position > 0 ? HOLDS : 0) | (flight > 0 ? FLED : 0);
  return ours | (back.position > 0 ? HELD : 0) | (back.flight > 0 ? ELUDED : 0) | (enemy.manoeuvred ? MOVED : 0);
}

/** Harm dealt and taken. */
type Trade = readonly [number, number];

/** Every figure is worked out when first asked for, and kept. */
export class Matchup {
  private knownWinning?: number = undefined;
  private knownRam?: number = undefined;
  private knownFlight?: number = undefined;
  private knownPursue?: number = undefined;
  private knownPosition?: number = undefined;
  private knownFire?: number = undefined;
  private knownTrade?: Trade = undefined;
  private knownPlans?: number[] = undefined;
  private readonly chances: number[] = [];

  private constructor(
    readonly self: Stance,
    readonly enemy: Stance,
    private readonly bits: number,
  ) {}

  static of(self: Stance, enemy: Stance, bits: number): Matchup {
    const key = (enemy.index * LIMITS.units + enemy.profile.unit.index) * 2 * MOVED + bits;
    let matchup = self.matchups.get(key);
    if (matchup === undefined) {
      matchup = new Matchup(self, enemy, bits);
      self.matchups.set(key, matchup);
      self.profile.matchups++;
    }
    return matchup;
  }

  /** Its chance of winning the race, if each side makes the best use of its manoeuvres. */
  get winning(): number {
    this.knownWinning ??= this.race();
    return this.knownWinning;
  }

  get ram(): number {
    if (this.knownRam === undefined) {
      const [dealt, taken] = this.trade;
      // A ram may also spare it whatever the enemy had still to do this turn.
      const winning = Math.max(0, this.winning - this.threat - this.crossfire);
      // To one that could run instead, denting an enemy helps only as far as it can live to profit by it.
      const outright = this.self.profile.runs ? this.harmOfRam(OUTRIGHT) : dealt;
      const profit = this.winning / (this.winning + DENTED * (1 - this.winning));
      this.knownRam = (outright + (dealt - outright) * profit) * (1 - winning) - taken * winning;
    }
    return this.knownRam;
  }

  /** The gain of a flight that succeeds: the chance to escape, and what it is spared for the rest of this turn. */
  get flight(): number {
    if (this.knownFlight === undefined) {
      const free =
        this.bits & MOVED ? 1 : 1 - Matchup.of(this.self.after(true), this.enemy, this.bits).reverse.chance();
      const gain = this.threat + free * (this.next.getaway * (1 - this.winning) + this.crossfire);
      this.knownFlight = Math.max(SLIGHT, gain);
    }
    return this.knownFlight;
  }

  get pursue(): number {
    if (this.knownPursue === undefined) {
      const { next, winning } = this;
      const stopped = this.enemy.profile.runs && this.bits & ELUDED ? next.reverse.getaway * winning : 0;
      const gain = stopped + next.fire * (1 - winning) + next.ramming + 2 * SLIGHT;
      this.knownPursue = gain * (this.bits & ELUDED ? this.chance() : 1);
    }
    return this.knownPursue;
  }

  /** What it adds to the next turn's manoeuvre and the driver's shots, and takes from the enemy's manoeuvres. */
  get position(): number {
    if (this.knownPosition === undefined) {
      const edge = (without: Matchup, holding: Matchup): number => without.reverse.best - holding.reverse.best;
      const { next } = this;
      const ready = next.with(HOLDS);
      const later = ready.best - next.best + edge(next, ready) + (ready.fire - next.fire) * (1 - this.winning);
      const now = this.bits & MOVED ? 0 : edge(this, this.with(this.bits | HOLDS));
      this.knownPosition = this.chance() * (this.bits & (FLED | ELUDED) ? SLIGHT : later + now + SLIGHT);
    }
    return this.knownPosition;
  }

  /** For each of `PLANS`, its own manoeuvre less the enemy's, with the pool shared out between them by that plan. */
  get plans(): readonly number[] {
    this.knownPlans ??= PLANS.map((plan) => this.underPlan(plan));
    return this.knownPlans;
  }

  /** The chance that its manoeuvre beats this enemy, at a target number of its own or else the usual one. */
  chance(tn = this.tn): number {
    const place = Math.max(0, tn);
    if (this.chances[place] === undefined) {
      const roll = successes(this.self.skill + this.self.poolFor(true), tn);
      this.chances[place] = this.opposition.expected((against) => roll.atLeast(against + 1));
    }
    return this.chances[place];
  }

  private underPlan(plan: Plan): number {
    const self = this.self.with(this.self.pool, plan);
    const at = (stance: Stance): Matchup => Matchup.of(stance, this.enemy, this.bits);
    const [ours, theirs] = [at(self), at(self).reverse];
    const first = ours.best - ours.spares * at(self.after(true)).reverse.best;
    const second = theirs.spares * at(self.after(false)).best - theirs.best;
    const leads = self.chanceToLead(this.enemy);
    return leads * first + (1 - leads) * second;
  }

  private get tn(): number {
    return this.self.tn + speedModifier(this.self.speed, this.enemy.speed) + (this.bits & HOLDS ? POSITION : 0);
  }

  private get opposition(): Distribution {
    const { enemy } = this;
    const tn = enemy.profile.scenario.rulings.modifiers === 'both' ? this.reverse.tn : enemy.tn;
    return successes(enemy.skill + enemy.poolFor(false), tn);
  }

  private with(bits: number): Matchup {
    return Matchup.of(this.self, this.enemy, bits);
  }

  /** The same pair as the enemy sees it. */
  private get reverse(): Matchup {
    return Matchup.of(this.enemy, this.self, ((this.bits & OURS) << 1) | ((this.bits >> 1) & OURS));
  }

  /** The same pair at the start of a turn, in contact. */
  private get next(): Matchup {
    return Matchup.of(this.self.refreshed, this.enemy.refreshed, 0);
  }

  /** What it stands to lose to a ram that the enemy has yet to try this turn. */
  private get threat(): number {
    if (this.bits & (MOVED | FLED | ELUDED) || !this.enemy.profile.mayRam) return 0;
    const [suffered, recoil] = this.reverse.trade;
    return Math.max(0, suffered * this.winning - recoil * (1 - this.winning));
  }

  /** What it stands to lose by the half of this turn's shooting, on both sides, that is likely to be left. */
  private get crossfire(): number {
    return (this.reverse.fire * this.winning - this.fire * (1 - this.winning)) / 2;
  }

  private get ramming(): number {
    return this.self.profile.mayRam && !(this.bits & (FLED | ELUDED)) ? Math.max(0, this.ram) : 0;
  }

  /** How much of the enemy will be left to answer its manoeuvre. */
  private get spares(): number {
    return this.ramming > 0 ? 1 - this.trade[0] : 1;
  }

  /** The gain of its best manoeuvre other than Position. */
  private get best(): number {
    const { runs } = this.self.profile;
    if (this.bits & FLED && runs) return this.chance(this.tn + ESCAPING) * (1 - this.winning);
    if (this.bits & (FLED | ELUDED) && !runs) return this.pursue;
    return Math.max(this.ramming, runs ? this.chance() * this.flight : 0);
  }

  /** Having fled, the chance that it escapes before it is caught. */
  private get getaway(): number {
    const waits = this.self.profile.scenario.rulings['escape-wait'] === 'full-turn' ? 2 : 1;
    const free = 1 - this.reverse.chance();
    // The pool has to serve for both rolls.
    const escapes = Matchup.of(this.self.after(false), this.enemy, this.bits).chance(this.tn + ESCAPING);
    return escapes === 0 ? 0 : (free ** waits * escapes) / (1 - free * (1 - escapes));
  }

  private race(): number {
    const { next } = this;
    if (next !== this) return next.winning;
    const { reverse } = this;
    const share = ([dealt, taken]: Trade, [suffered, recoil]: Trade): number => {
      const ours = DRIFT + this.fire + dealt + recoil;
      return ours / (ours + DRIFT + reverse.fire + suffered + taken);
    };
    return Math.max(...this.habits.map((own) => Math.min(...reverse.habits.map((other) => share(own, other)))));
  }

  /** What it could do with its manoeuvre turn after turn: nothing, ram or run. An escape is as good as a wreck. */
  private get habits(): Trade[] {
    const { mayRam, runs } = this.self.profile;
    return [[0, 0], mayRam ? this.trade : [0, 0], [runs ? this.chance() * this.getaway : 0, 0]];
  }

  /** Of an attempt to ram. */
  private get trade(): Trade {
    if (this.knownTrade === undefined) {
      const { self, enemy } = this;
      const { scenario, unit } = self.profile;
      const power = recoilPower(unit, enemy.profile.unit, scenario.rulings['ram-recoil'] === 'own-body');
      const recoil = self.after(true).harmOfCollision(power, LIGHT);
      this.knownTrade = [this.harmOfRam(), recoil * this.chance()];
    }
    return this.knownTrade;
  }

  private harmOfRam(worth?: number[]): number {
    const { self, opposition } = this;
    const { scenario, unit } = self.profile;
    const target = this.enemy.after(false);
    const harms: number[] = [];
    for (let level = MODERATE; level <= DEADLY; level++) harms[level] = target.harmOfCollision(unit.body, level, worth);
    const net = scenario.rulings['ram-staging'] === 'net';
    return successes(self.skill + self.poolFor(true), this.tn).expected((own) =>
      opposition.expected((against) => (own > against ? harms[staged(MODERATE, net ? own - against : own)] : 0)),
    );
  }

  /** The harm that its crew's shooting does in a turn. */
  private get fire(): number {
    this.knownFire ??= this.self.fireAt(this.enemy, (this.bits & HOLDS) > 0);
    return this.knownFire;
  }
}
