// What things are worth at one decision, in rounds: those that a blow saves its side, or that a hurt costs it.

import { FATE, HP, RUNNING } from '../../engine/cells.js';
import type { Knowledge } from './knowledge.js';
import { at, CREW, type Curve, VEHICLE } from './lives.js';
import type { Outlook } from './race.js';

/** What the harm of a losing trade is multiplied by, so that it is taken only when nothing else hurts. */
const LAST_RESORT = 1e-6;
/** Of the fight that is left when a side's last unit puts itself out, the share that it might have won. */
const FATAL = 0.5;
/**
 * A life that is spent on running is worth so many times the whole way out, so that a runaway avoids harm where it can.
 * Where it cannot, that takes no more than this share off the step, so that it still runs.
 */
const RUNAWAY = 2.5;
const MOST_TOLL = 0.6;

/** Figures that differ by a smaller share than this differ only by rounding. */
export const ROUNDING = 1e-9;

/** What an action may do to one vehicle or character. */
export interface Term {
  readonly unit: number;
  /** Its place in an outlook's lists, and the cells of its HP and its unit's fate. */
  readonly life: number;
  readonly cell: number;
  readonly fateCell: number;
  readonly takes: Curve;
  readonly ends: Curve;
  readonly out: number;
}

/** What an action may do at once. */
export interface Effect {
  /** To enemies, and to its own side. */
  readonly hits: readonly Term[];
  readonly hurts: readonly Term[];
  /** The share of the way out that it gains, and the shares that it takes from runaways. */
  readonly exit: number;
  readonly denials: readonly { readonly unit: number; readonly share: number }[];
  /** Whether it is taken at a loss when nothing else hurts. */
  readonly isLastResort: boolean;
}

interface Body {
  readonly index: number;
  readonly fateCell: number;
  readonly cell: number;
  readonly left: Curve;
  readonly crew: readonly { readonly cell: number; readonly left: Curve }[];
}

export class Prices {
  /** By enemy, what it is worth to put it out, and the sum of those. */
  readonly bounties: Float64Array;
  remaining = 0.5;
  /** By enemy: its threat, the rounds that it would still last, and one over the other. The most urgent goes first. */
  readonly threats: Float64Array;
  private readonly spans: Float64Array;
  private readonly urgencies: Float64Array;
  /** By enemy and life: the share that is left, and the worth of a whole one at the present rate. */
  private readonly lefts: Float64Array;
  private readonly rates: Float64Array;
  private readonly bodies: readonly Body[];
  /** By side. */
  private readonly enemies: readonly (readonly Body[])[];

  constructor({ layout: { table }, lives }: Knowledge) {
    const count = table.units.length;
    this.bounties = new Float64Array(count);
    this.threats = new Float64Array(count);
    this.urgencies = new Float64Array(count);
    this.spans = new Float64Array(count);
    this.lefts = new Float64Array(2 * count);
    this.rates = new Float64Array(2 * count);
    this.bodies = table.units.map((unit) => ({
      index: unit.index,
      fateCell: unit._at + FATE,
      cell: unit._at + HP,
      left: lives.left(unit),
      crew: lives.needed[unit.index].map((each) => ({ cell: each._at + HP, left: lives.left(each) })),
    }));
    this.enemies = Object.keys(table.scenario.sides).map((_, side) =>
      this.bodies.filter(({ index }) => table.units[index].side !== side),
    );
  }

  /**
   * Call it before anything is priced. A round saved on one enemy spares the side a round of its fire, and of the fire
   * of all who will be dealt with after it.
   */
  set(side: number, outlook: Outlook, state: Int32Array): void {
    const { bounties, threats, urgencies, spans, lefts, rates } = this;
    const { foes } = outlook;
    const enemies = this.enemies[side];
    const usual = outlook.total / enemies.length;
    let danger = 0;
    for (let place = 0; place < enemies.length; place++) {
      const body = enemies[place];
      const { index } = body;
      const foe = foes[index];
      threats[index] = bounties[index] = 0;
      if (foe === null || state[body.fateCell] !== RUNNING) continue;
      const { times, recoils } = foe;
      const vehicle = at(body.left, state[body.cell]);
      const crew = crewLeft(body, state);
      const byVehicle = (times[VEHICLE] + recoils[VEHICLE]) * vehicle;
      const byCrew = (times[CREW] + recoils[CREW]) * crew;
      const isByCrew = byCrew > 0 && byCrew < byVehicle;
      const time = isByCrew ? times[CREW] * crew : times[VEHICLE] * vehicle;
      // Harm to the longer life may well be wasted.
      rates[2 * index + VEHICLE] = vehicle > 0 ? (isByCrew ? byCrew / byVehicle : 1) / vehicle : 0;
      rates[2 * index + CREW] = crew > 0 ? (isByCrew ? 1 : byVehicle / byCrew) / crew : 0;
      lefts[2 * index + VEHICLE] = vehicle;
      lefts[2 * index + CREW] = crew;
      // The shots that it would fire before it could be put out cannot be prevented.
      const surplus = state[foe.ammoCell] / foe.burn - time;
      threats[index] = surplus > 0 ? foe.spent + (foe.loaded - foe.spent) * Math.min(1, surplus / usual) : foe.spent;
      urgencies[index] = threats[index] / time;
      danger += threats[index];
      spans[index] = time;
      // Recoil that has to be borne some time is no reason to wait.
      bounties[index] = (isByCrew ? byCrew : byVehicle) - time;
    }

    let remaining = 0;
    for (let place = 0; place < enemies.length; place++) {
      const { index } = enemies[place];
      if (threats[index] === 0) continue;
      const urgency = urgencies[index] * (1 + ROUNDING);
      let spared = 0;
      for (let other = 0; other < enemies.length; other++)
        if (urgencies[enemies[other].index] <= urgency) spared += threats[enemies[other].index];
      const bounty = bounties[index] + (spans[index] * spared) / danger;
      rates[2 * index + VEHICLE] *= bounty;
      rates[2 * index + CREW] *= bounty;
      bounties[index] = bounty;
      remaining += bounty;
    }
    this.remaining = remaining;
  }

  /** The cells that prices against a side's only enemy depend on, but for those of what is hurt on its own side. */
  readsOf(side: number, state: Int32Array): number[] {
    const reads: number[] = [];
    for (const { fateCell, cell, crew } of this.enemies[side]) {
      if (state[fateCell] !== RUNNING) continue;
      reads.push(fateCell, cell);
      for (const each of crew) reads.push(each.cell);
    }
    return reads;
  }

  /** The share that an effect takes of what its targets have left. */
  portionOf({ hits }: Effect, state: Int32Array): number {
    let portion = 0;
    for (let place = 0; place < hits.length; place++) {
      const hit = hits[place];
      if (this.bounties[hit.unit] > 0)
        portion += hit.out + at(hit.takes, state[hit.cell]) / (this.lefts[hit.life] || 1);
    }
    return Math.min(1, portion);
  }

  /** `exit` is what the whole way out is worth to the unit, where 1 is as much as putting every enemy out. */
  worthOf(effect: Effect, outlook: Outlook, state: Int32Array, exit: number): number {
    const { bounties, rates } = this;
    const { hits, hurts, denials } = effect;
    let gain = exit * effect.exit * this.remaining;
    for (let place = 0; place < hits.length; place++) {
      const hit = hits[place];
      if (bounties[hit.unit] > 0)
        gain += at(hit.takes, state[hit.cell]) * rates[hit.life] + hit.out * bounties[hit.unit];
    }
    for (let place = 0; place < denials.length; place++) gain += denials[place].share * bounties[denials[place].unit];
    if (hurts.length === 0) return gain;
    const worth = gain - this.costOf(effect, gain, outlook, state);
    return worth <= 0 && effect.isLastResort
      ? Math.max(worth, (LAST_RESORT * gain * gain) / (gain - worth || 1))
      : worth;
  }

  /** Healing is a cost below 0. */
  private costOf({ hits, hurts, exit }: Effect, gain: number, outlook: Outlook, state: Int32Array): number {
    const { bounties, remaining } = this;
    // How much of what is left of the fight it can be expected to finish.
    let finish = 0;
    for (let place = 0; place < hits.length; place++) {
      const hit = hits[place];
      if ((hit.life & 1) === VEHICLE) finish += (at(hit.ends, state[hit.cell]) + hit.out) * bounties[hit.unit];
    }
    if (finish > 0) finish /= remaining;
    let cost = 0;
    let spent = 0;
    for (let place = 0; place < hurts.length; place++) {
      const hurt = hurts[place];
      if (state[hurt.fateCell] !== RUNNING) continue;
      const hp = state[hurt.cell];
      const body = this.bodies[hurt.unit];
      const taken = at(hurt.takes, hp) + (hurt.out > 0 ? hurt.out * at(body.left, state[body.cell]) : 0);
      cost += taken * (1 - finish) * outlook.costs[hurt.life];
      spent += taken;
      // A unit that is out takes no more part, and if it was the last, the fight is lost or drawn.
      const share = (hurt.life & 1) === VEHICLE ? 1 : at(hurt.takes, hp) / (crewLeft(body, state) || 1);
      const fatal = at(hurt.ends, hp) * share + hurt.out;
      if (fatal > 0)
        cost += (fatal * (FATAL * (1 - finish) * Math.max(0, remaining - gain) + finish * remaining)) / outlook.size;
    }
    return exit > 0 ? Math.max(cost, Math.min(MOST_TOLL * gain, RUNAWAY * spent * remaining)) : cost;
  }
}

function crewLeft({ crew }: Body, state: Int32Array): number {
  let left = 0;
  for (let seat = 0; seat < crew.length; seat++) left += at(crew[seat].left, state[crew[seat].cell]);
  return left;
}
