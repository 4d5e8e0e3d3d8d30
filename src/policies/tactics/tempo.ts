// How often units get to act, and how long a position lasts. Both are counted in rounds in which nobody strikes.

import { oneOf } from '../../dice/distribution.js';
import { SeededDice } from '../../dice/seeded.js';
import { FATE } from '../../engine/cells.js';
import { type Decision, Option } from '../../engine/decisions.js';
import { diceFor } from '../../engine/match.js';
import { ONGOING } from '../../engine/outcomes.js';
import type { Unit } from '../../engine/pieces.js';
import type { Table } from '../../engine/table.js';
import type { Follower } from './foresight.js';

/** No real fight draws from these streams. */
export const [IMAGINED_DICE, IMAGINED_LOTS] = [-3, -4];
/** A count ends after this many rounds or actions, shared among the units, or else after the least. */
const SAMPLES = 1500;
const LEAST_SAMPLES = 200;
/** A duel is cheap to count, and its choices are the closest. */
const DUEL_SAMPLES = 1500;
const ROUNDS_A_LINE_UP = 20;
/** Even a position that is sure to be kept costs an action, or a unit could switch between equal targets for ever. */
const LATER = 0.9;
const WRECKED = 1;

interface Count {
  tried: number;
  kept: number;
}

/**
 * For fights that are down to so many units, whichever those are. Units of a kind are counted together, so that luck
 * cannot tell them apart.
 */
export class Tempo {
  /** By the action that everyone takes, and then by what is counted. */
  private readonly counts = new Map<string, Map<string, Count>>();

  /** The table is only lent: it is set up anew for each count. Turns are counted along with the `usual` action. */
  constructor(
    private readonly table: Table,
    private readonly kinds: readonly number[],
    readonly size: number,
    private readonly usual: string,
  ) {}

  /** How often in a round the decision comes that an option belongs to. It is never quite 0. */
  turns({ unit, character, rule }: Option): number {
    const { tried = 0, kept = 0 } = this.count(this.usual).get(this.keyOf(unit, character, rule.decision)) ?? {};
    return (kept + 0.5) / (tried + 1);
  }

  /** Of the actions spent on a preparation and what it makes legal, the share that are the latter. */
  payingShare(first: Option, { option, forecast, chance }: Follower): number {
    if (first.rule.decision !== 'action') return chance;
    // How often it is still legal at the next action, as a ram in LARA is only if the next manoeuvre roll is won.
    const { tried = 0, kept = 0 } =
      this.count(first.action).get(`${this.kinds[option.unit.index]} ${option.action}`) ?? {};
    const lasts = (kept + 0.25) / (tried + 0.25);
    // A follower that can be repeated needs no new start, and nor does one that ends the fight.
    return chance * Math.min(LATER, lasts / (1 + lasts * Math.max(0, 1 - forecast.repeats - forecast.escapes)));
  }

  private keyOf(unit: Unit, character: Option['character'], kind?: string): string {
    return `${this.kinds[unit.index]}/${character ? unit.crew.indexOf(character) : ''}/${kind}`;
  }

  private count(action: string): Map<string, Count> {
    if (!this.counts.has(action)) this.counts.set(action, this.play(action));
    return this.counts.get(action) as Map<string, Count>;
  }

  private play(action: string): Map<string, Count> {
    const { table, size } = this;
    const counts = new Map<string, Count>();
    const countOf = (key: string): Count => {
      if (!counts.has(key)) counts.set(key, { tried: 0, kept: 0 });
      return counts.get(key) as Count;
    };
    const decisions = table.decisions.map(({ unit, character, kind, options }) => ({
      unit,
      asked: countOf(this.keyOf(unit, character, kind)),
      taken: options.filter((option) => option.action === action),
      followers: [...new Set(action && kind === 'action' ? options.map((option) => option.action) : [])].map(
        (name) => ({
          alike: options.filter((option) => option.action === name),
          count: countOf(`${this.kinds[unit.index]} ${name}`),
        }),
      ),
    }));
    const isPrepared = new Uint8Array(table.units.length);
    const isLegal = (option: Option): boolean => table.allows(option);
    const nothing = new Option('', { play() {} }, table.units[0], null);
    let [rounds, actions] = [0, 0];
    const choose = ({ index, unit, kind }: Decision): Option => {
      const { asked, taken, followers } = decisions[index];
      asked.kept++;
      if (kind !== 'action') return nothing;
      actions++;
      for (const { alike, count } of isPrepared[unit.index] === 1 ? followers : []) {
        count.tried++;
        if (alike.some(isLegal)) count.kept++;
      }
      const option = taken.find(isLegal);
      isPrepared[unit.index] = Number(option !== undefined);
      return option ?? nothing;
    };

    const dice = diceFor(table, 0, IMAGINED_DICE);
    const lots = new SeededDice(0, IMAGINED_LOTS);
    table.roller = dice;
    table.players = Object.keys(table.scenario.sides).map(() => ({ choose }));
    const most = table.units.length === 2 ? DUEL_SAMPLES : Math.max(LEAST_SAMPLES, SAMPLES / size);
    while (rounds < most && actions < most) {
      const lineUp = this.setUp(lots);
      const [first, last] = [rounds, size < table.units.length ? rounds + ROUNDS_A_LINE_UP : most];
      isPrepared.fill(0);
      do {
        dice.nextRound();
        table.playRound();
      } while (++rounds < last && actions < most && table.outcome === ONGOING && table.departed.length === 0);
      for (const { unit, asked } of decisions) if (lineUp.includes(unit)) asked.tried += rounds - first;
    }
    return counts;
  }

  /** Starts a fight between some of the units, of at least two sides. They are drawn by id, and not by place. */
  private setUp(lots: SeededDice): Unit[] {
    const { table, size } = this;
    let left = table.units.toSorted((a, b) => (a.id < b.id ? -1 : 1));
    const lineUp: Unit[] = [];
    while (lineUp.length < size) {
      const pool = lineUp.length === 1 ? left.filter(({ side }) => side !== lineUp[0].side) : left;
      const drawn = pool[lots.roll(oneOf(pool.length))];
      lineUp.push(drawn);
      left = left.filter((unit) => unit !== drawn);
    }
    table.cells.set(table.start);
    for (const { _at } of left) table.cells[_at + FATE] = WRECKED;
    table.reloaded();
    return lineUp;
  }
}
