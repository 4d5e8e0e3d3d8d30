// A fight as a race: how many rounds each unit would last against its enemies' best ways to fight. That gives every
// life a price in rounds, and every enemy its share of the danger.

import { ALWAYS_ZERO, AMMO } from '../../engine/cells.js';
import type { Unit } from '../../engine/pieces.js';
import type { Layout } from './layout.js';
import { CREW, LIVES, VEHICLE } from './lives.js';
import type { Pace, Paces } from './paces.js';
import { ESCAPE } from './ways.js';

// The shares and factors here were tuned on random fights, against lists and exact best replies.

/** The rounds that a life lasts when nothing can take it. */
const FOR_EVER = 10_000;
/** Prices follow from the ways that are chosen, and those from the prices. */
const PASSES = 3;
/** However safe a side is, it counts on no more rounds than these, or than so many times what it needs. */
const LONG_FIGHT = 100;
const AMPLE = 3;
/** How far a side's lead makes its HP cheap. One that is ahead does well to shorten the fight, and so leave less to luck. */
const BOLDNESS = 0.25;
/** The least that a life counts for where another would be lost sooner. */
const SLACK = 0.5;
/** How much of an enemy's threat is judged as if it were the last, and the share of the mean threat that any has. */
const AS_LAST = 0.25;
const LEAST_THREAT = 0.1;
/** How much more it matters that an enemy is getting away, and that it can hurt one who has to. */
const FLIGHT = 2;
const ESCORT = 4;

/** An enemy, as one side sees it. Lists are by life. */
export interface Foe {
  /** The rounds that the side would need to take a whole life, and what its recoil would cost in that. */
  readonly times: readonly number[];
  readonly recoils: readonly number[];
  /** The harm that it does in a round, with its best weapon loaded and with none that can run out. */
  loaded: number;
  spent: number;
  /** The cell of that weapon's ammo, and the shots that it fires in a round. */
  readonly ammoCell: number;
  readonly burn: number;
}

/** How one side sees the race. */
export interface Outlook {
  /** By unit, for the enemies that are running. */
  readonly foes: readonly (Foe | null)[];
  /** By `2 * unit + life`, what it costs to lose a whole life of the side's own. */
  readonly costs: Float64Array;
  /** The rounds that it would need for all its enemies, how many those are, and how many units it has. */
  readonly total: number;
  readonly enemies: number;
  readonly size: number;
}

/** For one line-up, in which the first copies of a unit stand for whichever are left. */
export class Race {
  /** By side. */
  readonly outlooks: readonly Outlook[] = [];
  readonly paces: Paces;
  /** Those of the present pass. */
  private readonly known = new Map<number, Pace[]>();

  /** `pacesAt` gives those of a fight of so many units. */
  constructor(
    private readonly layout: Layout,
    private readonly running: readonly Unit[],
    private readonly pacesAt: (size: number) => Paces,
  ) {
    this.paces = pacesAt(running.length);
    for (let pass = 0; pass < PASSES; pass++) {
      this.outlooks = Object.keys(layout.table.scenario.sides).map((_, side) => this.outlookOf(side));
      this.known.clear();
    }
  }

  private outlookOf(side: number): Outlook {
    const { units } = this.layout.table;
    const own = this.running.filter((unit) => unit.side === side);
    const enemies = own.length === 0 ? [] : this.running.filter((unit) => unit.side !== side);
    const times = enemies.map((enemy) => this.lifetimes(enemy, own));
    const lifetimes = own.map((unit) => this.lifetimes(unit, enemies));
    const total = sum(times, shortest);
    const horizon = Math.max(LONG_FIGHT, AMPLE * total) / own.length;
    const lasting = lifetimes.map((both) => Math.min(horizon, shortest(both)));
    const ownTotal = sum(lasting, (time) => time);
    // It has no use for more time than a runaway leaves it.
    const deadline =
      (ESCAPE * roundsAt(Math.max(0, ...enemies.map((enemy) => this.paces.flightOf(enemy))))) / own.length;
    const tilt = 1 / (1 + BOLDNESS * (ownTotal / total - 1));

    const costs = new Float64Array(2 * units.length);
    const outputs = own.map((unit) =>
      sum(enemies, (enemy, place) => this.bestPace(unit, enemy).harm * shortest(times[place])),
    );
    const output = sum(outputs, (each) => each);
    for (const [place, unit] of own.entries()) {
      // While it lasts, it keeps up its own fire and that of the allies who are shot at after it: half of them, say.
      const part = this.layout.runaways[unit.index] || output === 0 ? 1 : (1 + outputs[place] / output) / 2;
      const needed = Math.min(deadline, lasting[place]);
      for (const life of LIVES) {
        const lifetime = life === VEHICLE ? Math.min(horizon, lifetimes[place][life]) : lifetimes[place][life];
        const cost = tilt * part * needed * Math.max(SLACK, needed / lifetime);
        for (const { index } of this.layout.copiesOf(unit)) costs[2 * index + life] = cost;
      }
    }

    const foes: (Foe | null)[] = units.map(() => null);
    const threats = enemies.map((enemy) => this.threatOf(enemy, own, lasting));
    const flights = enemies.map((enemy) => FLIGHT * this.paces.flightOf(enemy) * Math.min(ownTotal, AMPLE * total));
    const least = (LEAST_THREAT * sum(threats, ({ loaded }, place) => loaded + flights[place])) / enemies.length || 1;
    for (const [place, enemy] of enemies.entries()) {
      const recoil = (life: number): number =>
        sum(own, (unit) => this.pace(unit, enemy)[life].recoil * costs[2 * unit.index + VEHICLE]);
      const recoils = LIVES.map((life) => times[place][life] * recoil(life));
      const [loaded, spent] = [threats[place].loaded, threats[place].spent].map(
        (threat) => threat + flights[place] + least,
      );
      const { weapon, burn } = own
        .map((unit) => this.bestPace(enemy, unit))
        .reduce((a, b) => (b.burn > a.burn ? b : a));
      for (const { index, _weapons } of this.layout.copiesOf(enemy)) {
        const ammoCell = weapon < 0 ? ALWAYS_ZERO : _weapons[weapon]._at + AMMO;
        foes[index] = { times: times[place], recoils, loaded, spent, ammoCell, burn: burn || 1 };
      }
    }
    return { foes, costs, total, enemies: enemies.length, size: own.length };
  }

  /** By life, the rounds that a unit would last if they all went for it. */
  private lifetimes(unit: Unit, attackers: readonly Unit[]): number[] {
    return LIVES.map((life) => roundsAt(sum(attackers, (attacker) => this.pace(attacker, unit)[life].harm)));
  }

  /** What an enemy takes off the rounds that a side's units last, in a round. */
  private threatOf(enemy: Unit, own: readonly Unit[], lasting: readonly number[]): Pick<Foe, 'loaded' | 'spent'> {
    // One who is left for last may get more out of its turns then, as a rammer does with fewer to outroll.
    const atLast = this.pacesAt(own.length + 1);
    const [now, then] = [this.paces, atLast].map(({ actions }) => sum(own, ({ index }) => actions[index]));
    const scale = then > 0 ? now / then : 1;
    const threat = { loaded: 0, spent: 0 };
    const weights = own.map((unit, place) => lasting[place] * (this.layout.runaways[unit.index] ? ESCORT : 1));
    const whole = sum(weights, (weight) => weight);
    const add = (paces: readonly Pace[], share: number): void => {
      threat.loaded += share * Math.max(paces[VEHICLE].loaded, paces[CREW].loaded);
      threat.spent += share * Math.max(paces[VEHICLE].spent, paces[CREW].spent);
    };
    for (const [place, unit] of own.entries()) {
      const share = (lasting[place] * weights[place]) / whole;
      add(this.pace(enemy, unit), share * (1 - AS_LAST));
      add(atLast.reckless(enemy, unit), share * AS_LAST * scale);
    }
    return threat;
  }

  private bestPace(unit: Unit, target: Unit): Pace {
    const paces = this.pace(unit, target);
    return paces[paces[CREW].harm > paces[VEHICLE].harm ? CREW : VEHICLE];
  }

  /** By life, at the prices of the pass before. */
  private pace(unit: Unit, target: Unit): Pace[] {
    const { outlooks, paces, known } = this;
    if (outlooks.length === 0) return paces.reckless(unit, target);
    const key = paces.keyOf(unit, target);
    if (!known.has(key)) {
      const { costs, foes } = outlooks[unit.side];
      const { times, recoils } = foes[target.index] as Foe;
      const length = Math.min(...outlooks.map(({ total }) => total || FOR_EVER));
      const priceIn = (life: number): number => costs[2 * unit.index + VEHICLE] / (times[life] + recoils[life]);
      known.set(
        key,
        LIVES.map((life) => paces.of(unit, target, life, priceIn(life), length)),
      );
    }
    return known.get(key) as Pace[];
  }
}

const roundsAt = (share: number): number => Math.min(FOR_EVER, 1 / share);
const shortest = (times: readonly number[]): number => Math.min(times[VEHICLE], times[CREW]);

function sum<Item>(items: readonly Item[], of: (item: Item, place: number) => number): number {
  let total = 0;
  for (let place = 0; place < items.length; place++) total += of(items[place], place);
  return total;
}
