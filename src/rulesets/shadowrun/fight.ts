// The rules of Shadowrun quick vehicle combat. docs/shadowrun.md gives them in prose, with our readings.

import type { Dice } from '../../dice/dice.js';
import { Field, ONGOING } from '../../engine/field.js';
import type { Decision, Fight } from '../../engine/fight.js';
import { Decisions } from '../../engine/roster.js';
import type { Tape } from '../../engine/tape.js';
import { actions, type Plan } from './actions.js';
import { Collisions } from './collisions.js';
import { fill, MODERATE, SERIOUS, staged } from './damage.js';
import { Initiative } from './initiative.js';
import type { Log } from './log.js';
import { attackTn, manoeuvreTn, opposes, opposingTn, RANGE_TN } from './modifiers.js';
import { actionOptions, planOptions } from './options.js';
import { Test } from './pools.js';
import type { ShadowrunScenario } from './schema.js';
import { type Bearing, CLEAR, FATES, type Gun, type Move, type Occupant, type Vehicle } from './state.js';

export class ShadowrunFight implements Fight<Move> {
  readonly field: Field<Vehicle>;
  readonly decisions: readonly Decision<Move>[];
  decision: Decision<Move> | null = null;
  betweenRounds = true;
  /** A manoeuvre that more drivers have yet to oppose: the next of them, the actor's roll, and whether one has held. */
  private contest: Move | null = null;
  private opponent = 0;
  private successes = 0;
  private thwarted = false;

  private readonly initiative: Initiative;
  private readonly collisions: Collisions;
  private readonly test = new Test();
  /** The rulings, as play asks about them. */
  private readonly fledMayShoot: boolean;
  private readonly bothModified: boolean;
  private readonly stagesOnNet: boolean;
  private readonly freshFlight: number;
  private readonly range: number;
  /** The riggers' plans come first in `decisions`, in listed order, and then each character's action. */
  private readonly plans: number;

  constructor(
    scenario: ShadowrunScenario,
    private readonly units: readonly Vehicle[],
    private readonly log: Log,
  ) {
    const everyone = units.flatMap((unit) => unit.crew);
    const { rulings } = scenario;
    this.fledMayShoot = rulings['fled-may-shoot'];
    this.bothModified = rulings.modifiers === 'both';
    this.stagesOnNet = rulings['ram-staging'] === 'net';
    this.freshFlight = CLEAR + (rulings['escape-wait'] === 'next-turn' ? 1 : 2);
    this.range = RANGE_TN[scenario.setting.range];
    this.field = new Field(scenario, units, FATES);
    this.initiative = new Initiative(everyone, log);
    this.collisions = new Collisions(scenario, this.field, log);
    for (const unit of units) for (const enemy of this.field.enemiesOf(unit)) unit.face(enemy);

    const decisions = new Decisions<Move>(scenario, actions);
    for (const unit of units)
      if (unit.driver.vcr > 0) decisions.add('plan', unit, unit.driver, planOptions(unit.driver));
    this.plans = decisions.all.length;
    for (const [index, occupant] of everyone.entries()) {
      const { options } = decisions.add('action', occupant.unit, occupant, actionOptions(occupant));
      occupant.index = index;
      occupant.guns = [...new Set(options.flatMap(({ weapon }) => weapon ?? []))];
    }
    this.decisions = decisions.all;
  }

  startRound(): void {
    this.betweenRounds = false;
    this.offerPlan(0);
  }

  advance(dice: Dice): void {
    if (this.initiative.first === null) {
      this.initiative.roll(dice);
      this.offerPhase();
      return;
    }
    if (this.contest !== null) this.oppose(this.contest, dice);
    else this.collisions.advance(dice);
    this.settle();
  }

  allows(move: Move): boolean {
    const { action, unit } = move;
    const bearing = move.bearing as Bearing;
    if (bearing !== null && bearing.enemy.fate !== 'running') return false;
    switch (action) {
      case 'attack': {
        const gun = move.weapon as Gun;
        const inSight = bearing.back.flight === 0 && (bearing.flight === 0 || this.fledMayShoot === true);
        return inSight && gun.ammo !== 0 && (gun.owner ?? unit.gunner) === move.actor;
      }
      case 'ram':
        return unit.manoeuvred === false && bearing.inContact;
      case 'pursue':
        return unit.manoeuvred === false && !bearing.inContact;
      case 'escape':
        return unit.manoeuvred === false && isClear(unit);
      case 'flee':
        return unit.manoeuvred === false && nextOpponent(move, 0) >= 0;
      case 'flee-one':
        return unit.manoeuvred === false && bearing.flight === 0;
      case 'position':
        return unit.manoeuvred === false;
      default:
        return true;
    }
  }

  take(move: Move, dice: Dice): void {
    const { index } = this.decision as Decision;
    if (index < this.plans) {
      move.unit.plan = move.action as Plan;
      this.log.choice(move);
      this.offerPlan(index + 1);
      return;
    }
    this.decision = null;
    if (move.weapon !== null) this.attack(move, dice);
    else if (move.action === 'wait') this.log.choice(move);
    else this.manoeuvre(move, dice);
    this.settle();
  }

  subject(move: Move): Vehicle {
    if (move.target !== null) return move.target;
    const { bearings } = move.unit;
    let place = move.action === 'flee' ? nextOpponent(move, 0) : 0;
    while (bearings[place].enemy.fate !== 'running') place++;
    return bearings[place].enemy;
  }

  sync(tape: Tape): void {
    this.field.sync(tape);
    this.decision = tape.item(this.decision, this.decisions);
    this.betweenRounds = tape.flag(this.betweenRounds);
    this.initiative.sync(tape);
    this.collisions.sync(tape);
    const place = tape.number(
      this.contest === null || tape.loading === true ? -1 : this.phase.options.indexOf(this.contest),
    );
    this.contest = place < 0 ? null : this.phase.options[place];
    this.opponent = tape.number(this.opponent);
    this.successes = tape.number(this.successes);
    this.thwarted = tape.flag(this.thwarted);
    for (let index = 0; index < this.units.length; index++) this.units[index].sync(tape);
  }

  /** The decision of the character whose phase it is. */
  private get phase(): Decision<Move> {
    return this.decisions[this.plans + (this.initiative.first as Occupant).index];
  }

  /** Stops for the next running rigger. With none left, initiative comes next. */
  private offerPlan(from: number): void {
    for (let index = from; index < this.plans; index++) {
      this.decision = this.decisions[index];
      if (this.decision.unit.fate === 'running') return;
    }
    this.decision = null;
  }

  private offerPhase(): void {
    if (this.initiative.first !== null) {
      this.decision = this.phase;
      return;
    }
    for (let index = 0; index < this.units.length; index++) this.units[index].refresh();
    this.betweenRounds = true;
  }

  /** Moves on once an action is complete. */
  private settle(): void {
    if (this.contest !== null || this.collisions.pending) return;
    if (this.field.outcome === ONGOING) this.initiative.endPhase();
    else this.initiative.clear();
    this.offerPhase();
  }

  private manoeuvre(move: Move, dice: Dice): void {
    const { unit, action } = move;
    const bearing = move.bearing as Bearing;
    const opposed = action !== 'pursue' || bearing.back.flight > 0;
    if (action === 'pursue') bearing.flight = 0;
    if (opposed) {
      this.successes = this.test.roll(dice, unit.skill, unit.spendPool(true), manoeuvreTn(move));
      this.log.manoeuvre(move, this.test);
    }
    unit.manoeuvred = true;
    unit.plan = 'spend-freely';
    if (opposed) {
      if (move.bearing === null) this.opponent = nextOpponent(move, 0);
      this.oppose(move, dice);
    } else this.log.outcome(move, true, false);
  }

  private oppose(move: Move, dice: Dice): void {
    const { unit } = move;
    const bearing = move.bearing ?? unit.bearings[this.opponent];
    const { enemy, back } = bearing;
    const against = this.test.roll(dice, enemy.skill, enemy.spendPool(false), opposingTn(back, this.bothModified));
    const beaten = this.successes > against;
    this.log.opposition(move, back, this.test, beaten);
    if (beaten) this.beat(move, bearing, against);
    else this.thwarted = true;

    this.contest = move;
    this.opponent = move.bearing === null ? nextOpponent(move, this.opponent + 1) : -1;
    if (this.opponent >= 0) return;
    this.log.outcome(move, this.thwarted === false, true);
    if (move.action === 'escape' && this.thwarted === false) {
      unit.withdraw();
      this.field.remove(unit, 'escaped');
      this.log.out(unit);
      this.field.judge();
    }
    this.contest = null;
    this.opponent = this.successes = 0;
    this.thwarted = false;
  }

  private beat({ action, unit }: Move, bearing: Bearing, against: number): void {
    if (action === 'ram') {
      const counted = this.successes - (this.stagesOnNet === true ? against : 0);
      this.collisions.ram(unit, bearing.enemy, staged(MODERATE, counted));
    } else if (action === 'pursue') bearing.back.flight = 0;
    else if (action === 'position') bearing.position = 2;
    else if (action !== 'escape') bearing.flight = this.freshFlight;
  }

  private attack(move: Move, dice: Dice): void {
    const { actor } = move;
    const gun = move.weapon as Gun;
    const target = move.target as Vehicle;
    const skill = actor.skillWith(gun);
    const pool = Math.min(skill, actor.pool);
    actor.pool -= pool;
    if (gun.ammo > 0) gun.ammo--;
    const hits = this.test.roll(dice, skill, pool, attackTn(move, this.range));
    this.log.shot(move, this.test);
    if (hits === 0 || !gun.canHurt(target)) return;

    const resisted = this.test.roll(dice, target.body, target.spendPool(false), gun.power - gun.armorOf(target));
    const level = staged(gun.level, hits - resisted);
    this.log.hit(move, this.test, level, fill(target, level));
    if (level >= SERIOUS || target.hp === 0) this.collisions.forceCrashTest(target);
  }
}

/** The place among the actor's bearings of the next enemy that opposes a manoeuvre, or −1. */
function nextOpponent(move: Move, from: number): number {
  const { bearings } = move.unit;
  for (let place = from; place < bearings.length; place++) if (opposes(move, bearings[place])) return place;
  return -1;
}

/** Whether it has fled from every running enemy, long enough ago to escape. */
function isClear({ bearings }: Vehicle): boolean {
  for (let place = 0; place < bearings.length; place++)
    if (bearings[place].flight !== CLEAR && bearings[place].enemy.fate === 'running') return false;
  return true;
}
