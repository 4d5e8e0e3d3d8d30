// Many policies for one side, each played on the same trials and set against the first of them.

import { sum } from 'simple-statistics';
import { playOf } from '../engine/campaign/campaign.js';
import { fightsOf } from '../engine/campaign/encounters.js';
import type { Decision, Option } from '../engine/decisions.js';
import { guarded } from '../engine/faults.js';
import type { Play, Spectator } from '../engine/match.js';
import type { Unit } from '../engine/pieces.js';
import { byPolicy, type Player, type Seat } from '../engine/player.js';
import { type PolicyChoice, policyFor, policyOf, type Scenario, type Setup } from '../engine/scenario.js';
import type { Table } from '../engine/table.js';
import { countsOf, Tally, type Totals } from '../engine/tally.js';
import type { Plugins } from '../policies/plugin.js';
import { playerFor, seated } from '../policies/seating.js';
import { unwonShare } from '../results/score.js';
import type { Pairs } from './pairs.js';
import type { Runner } from './runner.js';
import type { Batch } from './tasks.js';

export interface Contest {
  side: string;
  /** Null is the side's own, which may only come first. */
  policies: (PolicyChoice | null)[];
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
  /** How much work it was, counted in fights, rolls and choices. Unlike time, that is the same on every machine. */
  cost: number;
}

/** A win, in parts that any number of sides can share. The whole lead in HP is worth a twentieth of it. */
const WIN = 840;
const LEAD = WIN / 20;
const [CHANGED, SUM, SQUARES, COLUMNS] = [0, 1, 2, 3];
/** Roughly in proportion to the time that each takes. An opinion is a choice that is asked for and not played. */
const COSTS = { fight: 60, roll: 2, listChoice: 6, otherChoice: 40, opinion: 1 };

/** It holds the place of the contestants in a scenario. */
export const BENCH: PolicyChoice = { priority: [] };

/** They take the place of the side's policy. A unit or an encounter with one of its own keeps that. */
export const benched = (scenario: Scenario, side: string): Scenario => ({
  ...scenario,
  sides: { ...scenario.sides, [side]: { ...scenario.sides[side], policy: BENCH } },
});

/**
 * Plays one of the policies. While the first plays, the others are asked too: one that agrees at every decision
 * would have had the very same fight, and need not play it.
 */
class Bench {
  /** The places of those that have disagreed with the first in its last trial. */
  dissenters: number[] = [];
  opinions = 0;
  private readonly agreeing: number[] = [];
  private playing = 0;

  constructor(private readonly size: number) {}

  field(place: number): void {
    this.playing = place;
    this.agreeing.length = 0;
    if (place > 0) return;
    this.dissenters = [];
    for (let other = 1; other < this.size; other++) this.agreeing.push(other);
  }

  /** The one player that stands for all these, at one table. */
  seat(players: readonly Player[]): Player {
    return {
      rollsDice: players.some(({ rollsDice }) => rollsDice),
      forget: () => players[this.playing].forget?.(),
      choose: (decision) => this.choose(players, decision),
    };
  }

  private choose(players: readonly Player[], decision: Decision): Option {
    const { agreeing } = this;
    const option = players[this.playing].choose(decision);
    this.opinions += agreeing.length;
    for (let at = agreeing.length - 1; at >= 0; at--) {
      const other = players[agreeing[at]];
      // To ask one that draws lots would use up the dice.
      if (!other.rollsDice && other.choose(decision) === option) continue;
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
  const fights = fightsOf(scenario);
  const bench = new Bench(policies.length);
  const seatedAt = (seat: Seat, fight: number): Player => {
    if (seat.side !== side) return playerFor(seat, plugins);
    const one = (policy: PolicyChoice | null): Player =>
      seated(policy ?? policyOf(fights[fight].sides[id]), seat, plugins);
    return byPolicy(seat, (policy) => (policy === BENCH ? bench.seat(policies.map(one)) : one(policy)));
  };
  const counted = { cost: 0 };
  const play = playOf(ruleset, benched(scenario, id), seatedAt, (table) => counting(table, counted));

  const tally = new Tally();
  const [scores, merits] = ['score', 'merit'].map((name) => tally.row(name, COLUMNS * policies.length));
  const unwon = Math.round(WIN * unwonShare(sides.length));
  const scoreOf = (place: number, trial: number): number => {
    bench.field(place);
    play.play(trial);
    return play.outcome === side ? WIN : play.outcome < 0 ? unwon : 0;
  };
  const lastLead = (): number => Math.round((LEAD * leadOf(play, side)) / fights.length);
  const playAll = (): void => {
    for (let trial = from; trial < to; trial++) {
      const score = scoreOf(0, trial);
      const lead = lastLead();
      add(scores, 0, score);
      for (const place of bench.dissenters) {
        const gain = scoreOf(place, trial) - score;
        add(scores, place, gain);
        add(merits, place, gain + lastLead() - lead);
      }
    }
  };
  guarded(ruleset, playAll, () => `in trial ${play.trial}`);
  tally.row('cost', 1)[0] = counted.cost + sum(play.tables.map(choicesCost)) + COSTS.opinion * bench.opinions;
  return tally.totals(to - from);
}

function choicesCost({ options, scenario }: Table): number {
  const sides = Object.values(scenario.sides);
  const isList = ({ side, group }: Unit): boolean => typeof policyFor(sides[side], group) !== 'string';
  return sum(options.map(({ unit, uses }) => uses * (isList(unit) ? COSTS.listChoice : COSTS.otherChoice)));
}

/** Counts fights and rolls. A table has its dice only once its match is set up, so they are wrapped as the first fight starts. */
function counting(table: Table, counted: { cost: number }): Spectator {
  let dice: Table['roller'] | undefined;
  const roller: Table['roller'] = {
    roll(distribution, who, purpose) {
      counted.cost += COSTS.roll;
      return (dice as Table['roller']).roll(distribution, who, purpose);
    },
  };
  const fightStarted = (): void => {
    dice ??= table.roller;
    table.roller = roller;
    counted.cost += COSTS.fight;
  };
  return { fightStarted, roundEnded() {}, fightEnded() {} };
}

function add(row: Float64Array, place: number, difference: number): void {
  if (difference === 0) return;
  row[COLUMNS * place + CHANGED]++;
  row[COLUMNS * place + SUM] += difference;
  row[COLUMNS * place + SQUARES] += difference * difference;
}

/** The side's share of its HP left, less its enemies', and 2 for each encounter won. A unit that is out has no HP. */
function leadOf({ table: { units }, won }: Play, side: number): number {
  let [own, ownMost, theirs, theirMost] = [0, 0, 0, 0];
  for (const unit of units) {
    const left = unit.fate === 'running' || unit.fate === 'escaped' ? unit.hp : 0;
    if (unit.side === side) [own, ownMost] = [own + left, ownMost + unit.maxHp];
    else [theirs, theirMost] = [theirs + left, theirMost + unit.maxHp];
  }
  return 2 * won + own / ownMost - theirs / theirMost;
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
