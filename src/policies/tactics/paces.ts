// What one unit does to another in a round, if it takes its best way at each of its turns.

import type { Unit } from '../../engine/pieces.js';
import type { Layout } from './layout.js';
import { LIVES } from './lives.js';
import type { Tempo } from './tempo.js';
import type { Way, Ways } from './ways.js';

/** For one life of the target. Harm and recoil are in shares of a life a round. */
export interface Pace {
  /** Over the whole fight. */
  harm: number;
  recoil: number;
  /** The harm while its ammo lasts, and after that. */
  loaded: number;
  spent: number;
  /** The weapon that runs out, by its place among the unit's or −1, and the shots that it fires in a round. */
  weapon: number;
  burn: number;
}

interface Timed {
  readonly way: Way;
  /** How often in a round it can be done. */
  readonly often: number;
}

/** At one tempo. */
export class Paces {
  /** By `keyOf`, and then by turn. */
  private readonly timed = new Map<number, Timed[][]>();
  private readonly plain = new Map<number, Pace[]>();
  private readonly flights: number[];
  /** By unit, how many actions it and its crew get in a round. */
  readonly actions: number[];

  constructor(
    private readonly layout: Layout,
    private readonly ways: Ways,
    readonly tempo: Tempo,
  ) {
    const { units, decisions } = layout.table;
    this.actions = units.map(() => 0);
    for (const { unit, kind, options } of decisions)
      if (kind === 'action' && options.length > 0) this.actions[unit.index] += tempo.turns(options[0]);
    this.flights = units.map((unit) => {
      const exits = layout.runaways[unit.index] ? ways.of(unit, null) : [];
      return Math.max(0, ...exits.map((way) => way.exit * this.timesARound(way)));
    });
  }

  /** The share of the way out that a runaway gains in a round. */
  flightOf({ index }: Unit): number {
    return this.flights[index];
  }

  /** By life, for a unit that heeds neither recoil nor ammo. */
  reckless(unit: Unit, target: Unit): Pace[] {
    const key = this.keyOf(unit, target);
    if (!this.plain.has(key))
      this.plain.set(
        key,
        LIVES.map((life) => this.of(unit, target, life, 0, 0)),
      );
    return this.plain.get(key) as Pace[];
  }

  /** `price` is that of its own vehicle, in lives of the target. Its ammo has to last for `length` rounds. */
  of(unit: Unit, target: Unit, life: number, price: number, length: number): Pace {
    const pace = { harm: 0, recoil: 0, loaded: 0, spent: 0, weapon: -1, burn: 0 };
    for (const turn of this.turnsOf(unit, target)) {
      const top = best(turn, life, price, false);
      if (top === null) continue;
      const endless = best(turn, life, price, true);
      const armed = Math.min(1, top.way.shots / (top.often * length));
      const [loaded, spent] = [top.often * top.way.harms[life], endless ? endless.often * endless.way.harms[life] : 0];
      pace.loaded += loaded;
      pace.spent += spent;
      pace.harm += armed * loaded + (1 - armed) * spent;
      pace.recoil +=
        armed * top.often * top.way.recoil + (1 - armed) * (endless ? endless.often * endless.way.recoil : 0);
      if (top === endless || top.way.weapon < 0) continue;
      pace.weapon = top.way.weapon;
      pace.burn = top.often;
    }
    return pace;
  }

  keyOf(unit: Unit, target: Unit): number {
    const { firstCopies } = this.layout;
    return firstCopies.length * firstCopies[unit.index] + firstCopies[target.index];
  }

  private turnsOf(unit: Unit, target: Unit): Timed[][] {
    const key = this.keyOf(unit, target);
    if (!this.timed.has(key)) {
      const all = this.ways.of(unit, target).map((way) => ({ way, often: this.timesARound(way) }));
      const turns = [...new Set(all.map(({ way }) => way.turn))];
      this.timed.set(
        key,
        turns.map((turn) => all.filter(({ way }) => way.turn === turn)),
      );
    }
    return this.timed.get(key) as Timed[][];
  }

  private timesARound({ first, follower, isOnceARound }: Way): number {
    const turns = this.tempo.turns(follower?.option ?? first);
    return (isOnceARound ? Math.min(1, turns) : turns) * (follower ? this.tempo.payingShare(first, follower) : 1);
  }
}

/** Null if none pays. */
function best(turn: readonly Timed[], life: number, price: number, mustLast: boolean): Timed | null {
  let [found, most]: [Timed | null, number] = [null, 0];
  for (const timed of turn) {
    const { harms, recoil, shots } = timed.way;
    const worth = timed.often * (harms[life] - price * recoil);
    if (worth <= most || (mustLast && Number.isFinite(shots))) continue;
    found = timed;
    most = worth;
  }
  return found;
}
