// Judges lists by a side's score, which in a campaign is its chance of getting through.

import { chunk, sum } from 'simple-statistics';
import { SEARCH, type Setup } from '../../engine/scenario.js';
import { playContests } from '../../runner/contest.js';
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
  const quick = { ...setup, scenario: withoutSearch(setup.scenario) };
  let from: number = LIMITS.trials;
  return async (holder, rivals, trials) => {
    const range = { from, to: from + trials };
    from = range.to;
    const work = chunk(rivals, MOST_RIVALS).map((some) => ({
      setup: quick,
      ...range,
      contest: { side, policies: [holder, ...some].map((priority) => ({ priority })) },
    }));
    const standings = await playContests(runner, work);
    const cost = sum(standings.map((each) => each.cost));
    onPlayed(trials * (work.length + rivals.length), cost);
    return { gains: standings.flatMap(({ gains }) => gains), cost };
  };
}

/** A search of lists against `mcts` would take days, so whoever plays it gets the default for their goal. */
function withoutSearch(scenario: Setup['scenario']): Setup['scenario'] {
  return JSON.parse(JSON.stringify(scenario), (key, value) =>
    key === 'policy' && value === SEARCH ? undefined : value,
  );
}
