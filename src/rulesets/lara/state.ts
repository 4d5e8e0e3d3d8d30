// The things on the table. What they do to each other is in fight.ts.

import type { Distribution } from '../../dice/distribution.js';
import { distributionOf } from '../../dice/notation.js';
import type { Character, Option, Unit, Weapon } from '../../engine/fight.js';
import type { Copy, CrewEntry } from '../../engine/roster.js';
import type { Tape } from '../../engine/tape.js';
import type { LaraAction } from './actions.js';
import type { LaraRulings } from './rulings.js';
import type { CharacterStats, LaraScenario, VehicleStats, WeaponStats } from './schema.js';

export const FATES = ['running', 'wrecked', 'driverless', 'escaped'] as const;
export const TWO_D6 = distributionOf('2d6');
export const BEST_TWO_OF_3D6 = distributionOf('3d6kh2');
const UNLIMITED = -1;

export type LaraOption = Option<Vehicle, Gun, LaraAction>;

export class Gun implements Weapon {
  readonly name: string;
  readonly damage: Distribution;
  /** Shots left, or below 0 if they are not counted. */
  ammo: number;

  constructor(
    readonly index: number,
    readonly id: string,
    readonly stats: WeaponStats,
    readonly mounted: boolean,
  ) {
    this.name = stats.name ?? id;
    this.damage = distributionOf(stats.damage);
    this.ammo = stats.ammo ?? UNLIMITED;
  }
}

export class Occupant implements Character {
  readonly id: string;
  readonly name: string;
  readonly stats: CharacterStats;
  readonly maxHp: number;
  /** What they add to an attack, and to a shot with a personal weapon. */
  readonly gunnerFigure: number;
  readonly shooterFigure: number;
  /** What they roll and add as the driver. */
  readonly manoeuvreDice: Distribution;
  readonly drive: number;
  hp: number;
  /** 2 when hit by a stun weapon, 1 through the next round, and then 0. */
  stun = 0;

  constructor({ id, name, stats }: CrewEntry<LaraScenario>, rulings: LaraRulings) {
    const sharpeyes = stats.skills.sharpeyes ? 2 : 0;
    this.id = id;
    this.name = name;
    this.stats = stats;
    this.maxHp = stats.hp;
    this.gunnerFigure = stats.skills.gunner + sharpeyes + (rulings.gunner === 'combat' ? stats.combat : 0);
    this.shooterFigure = stats.combat + sharpeyes;
    this.manoeuvreDice = stats.skills['ace-driver'] ? BEST_TWO_OF_3D6 : TWO_D6;
    this.drive = stats.skills.drive;
    this.hp = stats.hp;
  }
}

export class Vehicle implements Unit {
  readonly index: number;
  readonly id: string;
  readonly group: string;
  readonly name: string;
  readonly side: number;
  readonly stats: VehicleStats;
  readonly maxHp: number;
  readonly crew: readonly Occupant[];
  /** Mounted weapons, then personal ones. */
  readonly guns: readonly Gun[];
  /** What it deals when it rams, what it deals back when it is rammed, and what it takes off either. */
  readonly ramDice: Distribution;
  readonly recoilDice: Distribution;
  readonly ramReduce: number;
  private readonly countedGuns: readonly Gun[];
  /** The crew, if any enemy has a stun weapon. */
  stunnable: readonly Occupant[] = [];

  hp: number;
  fate: (typeof FATES)[number] = 'running';
  tokens = 0;
  closeTo: Vehicle | null = null;
  disengaged = false;
  /** Counted only where a ruling limits them, so that states which play alike are alike. */
  rams = 0;
  nitroSpent = false;
  /** Beaten in this round's manoeuvre roll, while others roll off a tie. */
  outrolled = false;

  // These follow from the state of the crew: see `takeStations`.
  driver: Occupant | null = null;
  gunner: Occupant | null = null;
  shooter: Occupant | null = null;
  manoeuvreDice = TWO_D6;
  manoeuvreBonus = 0;
  /** Its total in the manoeuvre roll being made. */
  total = 0;
  nextRunning: Vehicle | null = null;

  constructor({ index, id, group, name, side, stats, crew }: Copy<LaraScenario>, rulings: LaraRulings) {
    const round = rulings['recoil-rounding'] === 'up' ? Math.ceil : Math.floor;
    this.index = index;
    this.id = id;
    this.group = group;
    this.name = name;
    this.side = side;
    this.stats = stats;
    this.maxHp = stats.hp;
    this.crew = crew.map((entry) => new Occupant(entry, rulings));
    this.guns = Object.entries({ ...stats.weapons, ...stats['personal-weapons'] }).map(
      ([gun, weapon], place) => new Gun(place, gun, weapon, Object.hasOwn(stats.weapons, gun)),
    );
    this.countedGuns = this.guns.filter((gun) => gun.ammo !== UNLIMITED);
    this.ramDice = distributionOf(`${stats.physical}d6`);
    this.recoilDice = distributionOf(`${round(stats.physical / 2)}d6`);
    this.ramReduce = rulings.reduce === 'all' ? stats.reduce : 0;
    this.hp = stats.hp;
    this.takeStations();
  }

  /** The first who is not down drives. Of those who are able, the best at each kind of shot takes it. */
  takeStations(): void {
    this.driver = this.gunner = this.shooter = null;
    for (let seat = 0; seat < this.crew.length; seat++) {
      const occupant = this.crew[seat];
      if (occupant.hp === 0) continue;
      this.driver ??= occupant;
      if (occupant.stun > 0) continue;
      if (this.gunner === null || occupant.gunnerFigure > this.gunner.gunnerFigure) this.gunner = occupant;
      if (this.shooter === null || occupant.shooterFigure > this.shooter.shooterFigure) this.shooter = occupant;
    }
    const able = this.driver?.stun === 0 ? this.driver : null;
    this.manoeuvreDice = able === null ? TWO_D6 : able.manoeuvreDice;
    this.manoeuvreBonus = this.stats.move + (able === null ? 0 : able.drive);
  }

  takePosition(closeTo: Vehicle | null, disengaged = false): void {
    this.closeTo = closeTo;
    this.disengaged = disengaged;
    this.rams = 0;
  }

  sync(tape: Tape, units: readonly Vehicle[]): void {
    const { countedGuns, stunnable } = this;
    this.tokens = tape.number(this.tokens);
    this.closeTo = tape.item(this.closeTo, units);
    this.disengaged = tape.flag(this.disengaged);
    this.rams = tape.number(this.rams);
    this.nitroSpent = tape.flag(this.nitroSpent);
    this.outrolled = tape.flag(this.outrolled);
    for (let gun = 0; gun < countedGuns.length; gun++) countedGuns[gun].ammo = tape.number(countedGuns[gun].ammo);
    for (let seat = 0; seat < stunnable.length; seat++) stunnable[seat].stun = tape.number(stunnable[seat].stun);
    if (tape.loading === true) this.takeStations();
  }
}

/** What 2d6 must roll for an attack to hit. The unit must have someone able. */
export function neededToAttack(unit: Vehicle, target: Vehicle): number {
  return target.stats.def - unit.stats.combat - (unit.gunner as Occupant).gunnerFigure;
}

export function neededToShoot(unit: Vehicle, target: Vehicle, victim: Occupant): number {
  return victim.stats.def + target.stats.protect - (unit.shooter as Occupant).shooterFigure;
}
