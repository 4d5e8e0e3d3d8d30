// The rules of LARA vehicle combat. docs/lara.md gives them in prose, with our readings.

import type { Dice } from '../../dice/dice.js';
import type { Distribution } from '../../dice/distribution.js';
import { Field } from '../../engine/field.js';
import type { Decision, Fight } from '../../engine/fight.js';
import { Decisions } from '../../engine/roster.js';
import type { Tape } from '../../engine/tape.js';
import { actions } from './actions.js';
import type { Log } from './log.js';
import { actionOptions, boostOptions } from './options.js';
import type { LaraRulings } from './rulings.js';
import type { LaraScenario } from './schema.js';
import {
  FATES,
  type Gun,
  type LaraOption,
  neededToAttack,
  neededToShoot,
  type Occupant,
  TWO_D6,
  type Vehicle,
} from './state.js';
import { D6, WRECK_TABLE } from './wreck.js';

export class LaraFight implements Fight<LaraOption> {
  readonly field: Field<Vehicle>;
  readonly decisions: readonly Decision<LaraOption>[];
  decision: Decision<LaraOption> | null = null;
  betweenRounds = true;
  /** How many vehicles have been brought to 0 HP and have yet to roll on the wreck table. */
  private wrecks = 0;
  /** Whether anyone has a stun to wear off. */
  private stuns = false;
  /** The running vehicles are chained by `nextRunning`, so that a roll spends nothing on wrecks. */
  private firstRunning: Vehicle | null = null;
  private readonly rulings: LaraRulings;
  // The rulings that every round asks about, in their quickest form: see docs/speed.md.
  private readonly closeLasts: boolean;
  private readonly nitroOnce: boolean;
  private readonly rerollTies: boolean;
  private readonly twoRams: boolean;
  private readonly tokenBonus: number;
  /** The boosts come first in `decisions`, in listed order, and then each unit's action. */
  private readonly boosts: number;

  constructor(
    scenario: LaraScenario,
    private readonly units: readonly Vehicle[],
    private readonly log: Log,
  ) {
    this.rulings = scenario.rulings;
    this.closeLasts = this.rulings.close === 'until-broken';
    this.nitroOnce = this.rulings.nitro === 'once';
    this.rerollTies = this.rulings.ties === 'reroll';
    this.tokenBonus = this.rulings['token-bonus'];
    this.twoRams = this.rulings['ram-chain'] === 'twice';
    this.field = new Field(scenario, units, FATES);
    const decisions = new Decisions<LaraOption>(scenario, actions);
    for (const unit of units) {
      if (unit.stats.mods.nitrobooster)
        decisions.add('boost', unit, null, boostOptions(unit, this.field.enemiesOf(unit)));
    }
    this.boosts = decisions.all.length;
    for (const unit of units)
      decisions.add('action', unit, null, actionOptions(unit, this.field.enemiesOf(unit), this.rulings));
    this.decisions = decisions.all;
    for (const unit of units)
      if (this.field.enemiesOf(unit).some(({ guns }) => guns.some((gun) => gun.stats.stun))) unit.stunnable = unit.crew;
    this.lineUp();
  }

  startRound(): void {
    this.betweenRounds = false;
    if (this.stuns === true) this.recover();
    this.offerBoost(0);
  }

  advance(dice: Dice): void {
    if (this.wrecks > 0) this.wreck(dice);
    else this.manoeuvre(dice);
  }

  allows({ action, unit, target, weapon, victim }: LaraOption): boolean {
    switch (action) {
      case 'boost-close':
        return unit.closeTo === null && target?.fate === 'running';
      case 'attack':
        return weapon?.ammo !== 0 && unit.gunner !== null && target?.fate === 'running';
      case 'ram':
        return unit.closeTo === target;
      case 'close':
        return target?.fate === 'running';
      case 'personal-weapon':
        return unit.closeTo === target && weapon?.ammo !== 0 && unit.shooter !== null && victim?.hp !== 0;
      case 'boost-disengage':
        return !unit.disengaged;
      case 'escape':
        return unit.disengaged;
      case 'disengage':
      case 'pass':
        return true;
    }
  }

  take(option: LaraOption, dice: Dice): void {
    const { index } = this.decision as Decision;
    if (index < this.boosts) {
      this.boost(option);
      this.offerBoost(index + 1);
    } else {
      this.act(option, dice);
      this.decision = null;
      this.betweenRounds = this.wrecks === 0;
    }
  }

  subject({ unit, target }: LaraOption): Vehicle {
    return target ?? (this.units.find((other) => other.side !== unit.side && other.fate === 'running') as Vehicle);
  }

  sync(tape: Tape): void {
    this.field.sync(tape);
    this.decision = tape.item(this.decision, this.decisions);
    this.betweenRounds = tape.flag(this.betweenRounds);
    this.wrecks = tape.number(this.wrecks);
    this.stuns = tape.flag(this.stuns);
    for (let place = 0; place < this.units.length; place++) this.units[place].sync(tape, this.units);
    if (tape.loading) this.lineUp();
  }

  private recover(): void {
    this.stuns = false;
    for (const unit of this.units) {
      for (const occupant of unit.crew) {
        if (occupant.stun === 0) continue;
        if (--occupant.stun > 0) this.stuns = true;
        unit.takeStations();
      }
    }
  }

  /** Stops for the next unit that can boost. With none left, the manoeuvre roll comes next. */
  private offerBoost(from: number): void {
    for (let index = from; index < this.boosts; index++) {
      const decision = this.decisions[index];
      if (decision.unit.fate !== 'running' || decision.unit.nitroSpent === true) continue;
      this.decision = decision;
      return;
    }
    this.decision = null;
  }

  private boost(option: LaraOption): void {
    const { action, unit, target } = option;
    if (action === 'pass') return;
    if (action === 'boost-close') unit.takePosition(target);
    else this.disengage(unit);
    if (this.nitroOnce === true) unit.nitroSpent = true;
    this.log.move(option);
  }

  private manoeuvre(dice: Dice): void {
    let highest = -100_000;
    let winner: Vehicle | null = null;
    for (let unit = this.firstRunning; unit !== null; unit = unit.nextRunning) {
      if (unit.outrolled === true) continue;
      const bonus = unit.manoeuvreBonus + unit.tokens;
      const tying = highest - bonus;
      // For the last to roll, one win is like another.
      const rolled = dice.roll(unit.manoeuvreDice, tying - 1, unit.nextRunning === null ? tying + 1 : undefined);
      unit.total = rolled + bonus;
      this.log.manoeuvreRoll(unit, rolled);
      if (unit.total < highest) continue;
      winner = unit.total > highest ? unit : null;
      highest = unit.total;
    }
    this.log.manoeuvreResult(winner);
    if (winner === null) {
      this.tie(highest);
      return;
    }
    for (let unit = this.firstRunning; unit !== null; unit = unit.nextRunning) {
      unit.outrolled = false;
      if (unit === winner) continue;
      unit.tokens += this.tokenBonus;
      this.losePosition(unit);
    }
    winner.tokens = 0;
    this.decision = this.decisions[this.boosts + winner.index];
  }

  private tie(highest: number): void {
    for (let unit = this.firstRunning; unit !== null; unit = unit.nextRunning) {
      if (!this.rerollTies) this.losePosition(unit);
      else if (unit.total < highest) unit.outrolled = true;
    }
    this.betweenRounds = !this.rerollTies;
  }

  private lineUp(): void {
    this.firstRunning = null;
    for (let place = this.units.length - 1; place >= 0; place--) {
      const unit = this.units[place];
      if (unit.fate !== 'running') continue;
      unit.nextRunning = this.firstRunning;
      this.firstRunning = unit;
    }
  }

  private act(option: LaraOption, dice: Dice): void {
    const { action, unit, target } = option;
    if (action === 'attack') this.attack(option, dice);
    else if (action === 'personal-weapon') this.shootCrew(option, dice);
    else {
      this.log.move(option);
      if (action === 'ram') this.ram(option, dice);
      else if (action === 'close') unit.takePosition(target);
      else if (action === 'disengage') this.disengage(unit);
      else this.leave(unit, 'escaped');
    }
  }

  private attack(option: LaraOption, dice: Dice): void {
    const target = option.target as Vehicle;
    if (this.fire(option, neededToAttack(option.unit, target), dice)) {
      this.damage(option, target, (option.weapon as Gun).damage, target.stats.reduce, dice);
    }
  }

  private shootCrew(option: LaraOption, dice: Dice): void {
    const [target, gun, victim] = [option.target as Vehicle, option.weapon as Gun, option.victim as Occupant];
    if (!this.fire(option, neededToShoot(option.unit, target, victim), dice)) return;

    const rolled = Math.max(0, dice.roll(gun.damage, 0, victim.hp));
    const dealt = Math.min(rolled, victim.hp);
    victim.hp -= dealt;
    if (gun.stats.stun) {
      victim.stun = 2;
      this.stuns = true;
    }
    target.takeStations();
    this.log.wound(option, rolled, dealt);
    if (this.rulings['driver-down'] === 'out' ? target.crew[0].hp === 0 : target.driver === null) {
      this.log.driverless(target);
      this.leave(target, 'driverless');
    }
  }

  /** Spends the shot and the position, and says whether it hits. */
  private fire(option: LaraOption, needed: number, dice: Dice): boolean {
    const gun = option.weapon as Gun;
    if (gun.ammo > 0) gun.ammo--;
    this.losePosition(option.unit);
    const rolled = dice.roll(TWO_D6, needed - 1, needed);
    this.log.shot(option, rolled, needed);
    return rolled >= needed;
  }

  private ram(option: LaraOption, dice: Dice): void {
    const { unit } = option;
    const target = option.target as Vehicle;
    this.damage(option, target, unit.ramDice, target.ramReduce, dice);
    this.damage(option, unit, target.recoilDice, unit.ramReduce, dice);
    if (this.twoRams && ++unit.rams === 2) unit.takePosition(null);
  }

  private damage(option: LaraOption, receiver: Vehicle, damage: Distribution, reduce: number, dice: Dice): void {
    const rolled = Math.max(0, dice.roll(damage, reduce, reduce + receiver.hp));
    const absorbed = Math.min(rolled, reduce);
    const dealt = Math.min(rolled - absorbed, receiver.hp);
    receiver.hp -= dealt;
    if (receiver.hp === 0) this.wrecks++;
    this.log.damage(option, receiver, rolled, absorbed, dealt);
  }

  /** Oh, My Vehicle! */
  private wreck(dice: Dice): void {
    const unit = this.units.find(({ hp, fate }) => hp === 0 && fate === 'running') as Vehicle;
    const row = dice.roll(D6);
    const { blast } = WRECK_TABLE[row - 1];
    const rolled = blast === null ? 0 : dice.roll(blast);
    let dealt = 0;
    for (const occupant of unit.crew) {
      const lost = blast === null ? occupant.hp : Math.min(rolled, occupant.hp);
      occupant.hp -= lost;
      dealt += lost;
    }
    this.log.wreck(unit, row, rolled, dealt);
    this.betweenRounds = --this.wrecks === 0;
    this.leave(unit, 'wrecked');
  }

  private disengage(unit: Vehicle): void {
    unit.takePosition(null, true);
    if (this.closeLasts === true) this.shakeOff(unit);
  }

  /** After a lost roll or a shot. */
  private losePosition(unit: Vehicle): void {
    if (this.closeLasts === true) unit.disengaged = false;
    else unit.takePosition(null);
  }

  private shakeOff(unit: Vehicle): void {
    for (const other of this.units) if (other.closeTo === unit) other.takePosition(null);
  }

  private leave(unit: Vehicle, fate: Vehicle['fate']): void {
    unit.tokens = 0;
    unit.takePosition(null);
    this.shakeOff(unit);
    this.field.remove(unit, fate);
    this.lineUp();
    // A ram can wreck both vehicles, and neither side has won until both have been dealt with.
    if (this.wrecks === 0) this.field.judge();
  }
}
