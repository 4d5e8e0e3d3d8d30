// Every side coached in turn, each against what the others play by then.

import { isCampaign } from '../../engine/campaign/encounters.js';
import { type PolicyChoice, type PriorityList, policyOf, type Setup } from '../../engine/scenario.js';
import { InputError } from '../../errors.js';
import { signTest } from '../../results/rates.js';
import type { RunStats } from '../../results/result.js';
import type { Runner } from '../../runner/runner.js';
import { type Coaching, type CoachOptions, coach, withPolicy } from './coach.js';
import { playedByList } from './repertoire.js';

/** A side changes its tactics only for a clear gain of at least this, or the turns would never end. */
export const WORTH_CHANGING = 0.01;
const MOST_LAPS = 4;

export interface Turn extends Omit<Coaching, 'format'> {
  /** The side plays this list from here on. */
  adopted: boolean;
}

export interface Turns {
  format: 1;
  /** Play was interrupted. The last turn may then be of an unfinished search, and is not adopted. */
  partial: boolean;
  /** `settled`: nobody can gain. `circle`: they are back where they have been. `open`: neither, when the turns ran out. */
  ending: 'settled' | 'circle' | 'open';
  /** In a circle, the place of its first turn. It goes on to the last. */
  circleFrom?: number;
  /**
   * Whether the side that wins most as the scenario stands, or nobody, still does. Unless they settled, that is asked
   * after each turn of the circle, or of the last lap. It is null if play was interrupted.
   */
  survives: boolean | null;
  /** What each side plays after the last turn. */
  policies: Record<string, PolicyChoice>;
  turns: Turn[];
}

/** The side with clearly the most wins, as a run's verdict judges it. */
export function favouriteOf({ sides }: RunStats): string | null {
  const [[id, first], [, second]] = Object.entries(sides).sort(([, a], [, b]) => b.wins - a.wins);
  return signTest(first.wins + second.wins, first.wins - second.wins) < 0.05 ? id : null;
}

export const standingAfter = ({ adopted, result, baseline }: Turn): RunStats => (adopted ? result : baseline);

/** The turns that show where it all leads. */
export function lastTurns({ ending, circleFrom, turns }: Pick<Turns, 'ending' | 'circleFrom' | 'turns'>): Turn[] {
  const lap = new Set(turns.map(({ side }) => side)).size;
  return turns.slice(circleFrom ?? (ending === 'settled' ? -1 : -lap));
}

/** `side` goes first. `coachOne` is there to be replaced by a test. */
export async function coachAll(runner: Runner, base: Setup, options: CoachOptions, coachOne = coach): Promise<Turns> {
  if (isCampaign(base.scenario))
    throw new InputError('--all: in a campaign only the party can be coached. Leave it out');
  const ids = Object.keys(base.scenario.sides);
  const first = ids.indexOf(options.side);
  const order = [...ids.slice(first), ...ids.slice(0, first)].filter(
    (side) => playedByList(base.scenario, side).length > 0,
  );
  if (order.length === 0) throw new InputError('every unit has a policy of its own, so there is no side to coach');

  let setup = base;
  const policies = (): Turns['policies'] =>
    Object.fromEntries(ids.map((id) => [id, policyOf(setup.scenario.sides[id])]));
  const turns: Turn[] = [];
  /** Before each turn: whose it is, and what everyone plays. */
  const positions: string[] = [];
  let outcome: Pick<Turns, 'ending' | 'circleFrom'> = { ending: 'open' };
  let partial = false;
  for (let content = 0; outcome.ending === 'open' && !partial; ) {
    const side = order[turns.length % order.length];
    const position = JSON.stringify([side, policies()]);
    if (content === order.length) outcome = { ending: 'settled' };
    else if (positions.includes(position)) outcome = { ending: 'circle', circleFrom: positions.indexOf(position) };
    if (outcome.ending !== 'open' || turns.length === MOST_LAPS * order.length) break;
    positions.push(position);

    const earlier = turns
      .flatMap((turn) => (turn.side === side && turn.adopted ? [turn.ownPolicy] : []))
      .filter((policy): policy is PriorityList => typeof policy !== 'string');
    try {
      const { format, ...turn } = await coachOne(runner, setup, { ...options, side, earlier, full: false });
      const adopted = !turn.partial && turn.gain.clear && turn.gain.difference >= WORTH_CHANGING;
      turns.push({ ...turn, adopted });
      if (adopted) setup = withPolicy(setup, side, turn.policy);
      // A side that has just changed has nothing more to gain either.
      content = adopted ? 1 : content + 1;
      partial = turn.partial;
    } catch (error) {
      if (!runner.stopped || turns.length === 0) throw error;
      partial = true;
    }
  }
  const favourite = favouriteOf(turns[0].baseline);
  const survives = lastTurns({ ...outcome, turns }).every((turn) => favouriteOf(standingAfter(turn)) === favourite);
  return { format: 1, partial, ...outcome, survives: partial ? null : survives, policies: policies(), turns };
}
