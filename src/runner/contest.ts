// Many policies for one side, each played on the same trials and set against the first of them.

import type { Decision, Option } from '../engine/decisions.js';
import { guarded } from '../engine/faults.js';
import { Match } from '../engine/match.js';
import { byPolicy, type Player } from '../engine/player.js';
import type { PolicyChoice, Setup } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { countsOf, Tally, type Totals } from '../engine/tally.js';
import type { Plugins } from '../policies/plugin.js';
import { playerFor, seated } from '../policies/seating.js';
import type { Pairs } from './pairs.js';
import type { Runner } from './runner.js';
import type { Batch } from './tasks.js';

export interface Contest {
  side: string;
  /** Only the first may be a plugin. */
  policies: PolicyChoice[];
}

/** How one policy did, less the first. `merit` is the score and a little for HP, which tells lists apart in a walkover. */
export interface Gain {
  score: Pairs;
  merit: Pairs;
}

export interface Standings {
  /** The first policy's. */
  score: number;
  /** For each of the others. */
  gains: Gain[];
  /** How much work it was, counted in rolls and decisions. Unlike time, that is the same on every machine. */
  cost: number;
}

/** A win, in parts that any number of sides can share. The whole lead in HP is worth a twentieth of it. */
const WIN = 840;
const LEAD = WIN / 20;
const [CHANGED, SUM, SQUARES, COLUMNS] = [0, 1, 2, 3];
/** What a decision costs, and what asking a list for its opinion does, where a roll costs 2. */
const [ROLL_COST, DECISION_COST, OPINION_COST] = [2, 6, 1];

/** It holds the place of the contestants in the scenario. */
const BENCH = { priority: [] };

/**
 * Plays one of the policies. While the first plays, the others are asked too: one that agrees at every decision
 * would have had the very same fight, and need not play it.
 */
class Bench implements Player {
  readonly rollsDice: boolean;
  /** The places of those that have disagreed with the first in its last fight. */
  dissenters: number[] = [];
  opinions = 0;
  private readonly agreeing: number[] = [];
  private playing: Player;

  constructor(private readonly players: readonly Player[]) {
    this.rollsDice = this.players.some(({ rollsDice }) => rollsDice);
    this.playing = this.players[0];
  }

  field(place: number): void {
    const { players, agreeing } = this;
    this.playing = players[place];
    agreeing.length = 0;
    if (place > 0) return;
    this.dissenters = [];
    // To ask one that draws lots would use up the dice.
    for (let other = 1; other < players.length; other++)
      (players[other].rollsDice ? this.dissenters : agreeing).push(other);
  }

  forget(): void {
    this.playing.forget?.();
  }

  choose(decision: Decision): Option {
    const { players, agreeing } = this;
    const option = this.playing.choose(decision);
    this.opinions += agreeing.length;
    for (let at = agreeing.length - 1; at >= 0; at--) {
      if (players[agreeing[at]].choose(decision) === option) continue;
      this.dissenters.push(agreeing[at]);
      agreeing[at] = agreeing[agreeing.length - 1];
      agreeing.pop();
    }
    return option;
  }
}

export function playContest(
  { ruleset, scenario }: Setup,
  { side: id, policies }: Contest,
  [from, to]: readonly [number, number],
  plugins: Plugins,
): Totals {
  const sides = Object.keys(scenario.sides);
  const side = sides.indexOf(id);
  const benched = { ...scenario.sides, [id]: { ...scenario.sides[id], policy: BENCH } };
  const table = new Table(ruleset, { ...scenario, sides: benched });
  let bench!: Bench;
  const match = new Match(table, (seat) => {
    if (seat.side !== side) return playerFor(seat, plugins);
    bench = new Bench(policies.map((policy) => seated(policy, seat, plugins)));
    // They take the place of the side's policy. A unit with one of its own keeps that.
    return byPolicy(seat, (policy) => (policy === BENCH ? bench : seated(policy, seat, plugins)));
  });
  const dice = table.roller;
  let rolls = 0;
  table.roller = {
    roll(distribution, who, purpose) {
      rolls++;
      return dice.roll(distribution, who, purpose);
    },
  };

  const tally = new Tally();
  const [scores, merits] = ['score', 'merit'].map((name) => tally.row(name, COLUMNS * policies.length));
  const scoreOf = (place: number, trial: number): number => {
    bench.field(place);
    match.play(trial);
    return match.outcome === side ? WIN : match.outcome < 0 ? WIN / sides.length : 0;
  };
  const playAll = (): void => {
    for (let trial = from; trial < to; trial++) {
      const score = scoreOf(0, trial);
      const lead = leadOf(table, side);
      add(scores, 0, score);
      for (const place of bench.dissenters) {
        const gain = scoreOf(place, trial) - score;
        add(scores, place, gain);
        add(merits, place, gain + leadOf(table, side) - lead);
      }
    }
  };
  guarded(ruleset, playAll, () => `in trial ${match.trial}`);
  const decisions = table.options.reduce((total, { uses }) => total + uses, 0);
  tally.row('cost', 1)[0] = ROLL_COST * rolls + DECISION_COST * decisions + OPINION_COST * bench.opinions;
  return tally.totals(to - from);
}

function add(row: Float64Array, place: number, difference: number): void {
  if (difference === 0) return;
  row[COLUMNS * place + CHANGED]++;
  row[COLUMNS * place + SUM] += difference;
  row[COLUMNS * place + SQUARES] += difference * difference;
}

/** The side's share of its HP left, less its enemies'. A unit that has been put out has none. */
function leadOf({ units }: Table, side: number): number {
  let [own, ownMost, theirs, theirMost] = [0, 0, 0, 0];
  for (const unit of units) {
    const left = unit.fate === 'running' || unit.fate === 'escaped' ? unit.hp : 0;
    if (unit.side === side) [own, ownMost] = [own + left, ownMost + unit.maxHp];
    else [theirs, theirMost] = [theirs + left, theirMost + unit.maxHp];
  }
  return Math.round(LEAD * (own / ownMost - theirs / theirMost));
}

/** If play is stopped, the signal's reason is thrown. */
export async function playContests(
  runner: Runner,
  work: readonly (Batch & { contest: Contest })[],
): Promise<Standings[]> {
  const standings: Standings[] = [];
  for await (const { index, totals } of runner.play(work)) standings.push(standingsOf(totals, work[index].contest));
  runner.options.signal?.throwIfAborted();
  return standings;
}

function standingsOf(totals: Totals, { policies }: Contest): Standings {
  const [scores, merits] = ['score', 'merit'].map((name) => countsOf(totals, name, COLUMNS * policies.length));
  const pairsIn = (row: number[], at: number): Pairs => ({
    trials: totals.trials,
    changed: row[at + CHANGED],
    sum: row[at + SUM] / WIN,
    squares: row[at + SQUARES] / WIN ** 2,
  });
  const [first, ...gains] = policies.map((_, place) => ({
    score: pairsIn(scores, COLUMNS * place),
    merit: pairsIn(merits, COLUMNS * place),
  }));
  return { score: first.score.sum / totals.trials, gains, cost: countsOf(totals, 'cost', 1)[0] };
}
