// Judges lists by a side's score in a scenario's fights.

import { chunk, sum } from 'simple-statistics';
import type { Setup } from '../../engine/scenario.js';
import { costOf, type Gain, gainsOf } from '../../runner/contest.js';
import type { Runner } from '../../runner/runner.js';
import { LIMITS } from '../../scenario/values.js';
import type { Judge } from './search.js';

/** Each batch seats all its lists anew, so a long contest is cut up by lists before it is by trials. */
const MOST_RIVALS = 50;

/** It plays trials beyond any that a run can reach, so a run is always a fresh test of what it finds. */
export function fightJudge(
  runner: Runner,
  setup: Setup,
  side: string,
  onPlayed: (fights: number, cost: number) => void,
): Judge {
  let from: number = LIMITS.trials;
  return async (holder, rivals, trials) => {
    const range = { from, to: from + trials };
    from = range.to;
    const work = chunk(rivals, MOST_RIVALS).map((some) => ({
      setup,
      ...range,
      contest: { side, lists: [holder, ...some] },
    }));
    const gains: Gain[] = [];
    const costs: number[] = [];
    for await (const { index, totals } of runner.play(work)) {
      const { contest } = work[index];
      gains.push(...gainsOf(totals, contest));
      costs.push(costOf(totals));
      onPlayed(totals.trials * contest.lists.length, costOf(totals));
    }
    runner.options.signal?.throwIfAborted();
    return { gains, cost: sum(costs) };
  };
}
