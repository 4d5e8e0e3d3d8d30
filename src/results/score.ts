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

/** What a draw or a timeout is worth. A campaign has one side, whose run it ends. */
export const unwonShare = (sides: number): number => (sides === 1 ? 0 : 1 / sides);

export function scoreOf({ trials, draws, timeouts, sides }: Outcomes, side: string): Score {
  const share = unwonShare(Object.keys(sides).length);
  const [wins, unwon] = [sides[side].wins, share > 0 ? draws + timeouts : 0];
  return { score: (wins + share * unwon) / trials, interval: threeWayInterval(wins, unwon, trials, share) };
}
