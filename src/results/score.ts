// A side's score: its wins, plus an equal share of the fights that nobody won, over the trials.

import { threeWayInterval } from './rates.js';
import type { Interval } from './result.js';

/** All that a score follows from, and that every saved result has. */
export interface Outcomes {
  trials: number;
  draws: number;
  timeouts: number;
  sides: Record<string, { wins: number }>;
}

export interface Score {
  score: number;
  interval: Interval;
}

export function scoreOf({ trials, draws, timeouts, sides }: Outcomes, side: string): Score {
  const [wins, unwon, share] = [sides[side].wins, draws + timeouts, 1 / Object.keys(sides).length];
  return { score: (wins + share * unwon) / trials, interval: threeWayInterval(wins, unwon, trials, share) };
}
