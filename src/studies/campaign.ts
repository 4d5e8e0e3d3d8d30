// The whole result of a campaign: its figures, what they mean, and two runs to read.

import { groupsOf } from '../engine/roster.js';
import { isPath, type Setup } from '../engine/scenario.js';
import { countsOf } from '../engine/tally.js';
import type { CampaignResult, CampaignStats } from '../results/campaign/result.js';
import { rateOf } from '../results/campaign/stats.js';
import { campaignFindings, campaignVerdict, endedAt } from '../results/campaign/verdict.js';
import { infoOf } from '../results/own.js';
import type { Replay } from '../results/result.js';
import { FRESH_WINS } from '../runner/fresh.js';
import type { Runner } from '../runner/runner.js';

/** Enough to know each encounter's fresh odds to a point. */
const FRESH_TRIALS = 10_000;
const STORY_EVENTS = 600;

export async function campaignResultOf(runner: Runner, setup: Setup, stats: CampaignStats): Promise<CampaignResult> {
  const { ruleset, scenario } = setup;
  const [worst] = Object.values(stats.encounters).sort((a, b) => endedAt(b) - endedAt(a));
  const [{ firstTrial }] = Object.values(stats.sides);
  const trials = stats.through.wins >= endedAt(worst) ? [firstTrial, worst.firstEnd] : [worst.firstEnd, firstTrial];
  const tell = (trial: number): Promise<Replay> =>
    runner.executor.run('replay', { setup, trial, mostEvents: STORY_EVENTS });
  const [typical, upset] = await Promise.all(trials.filter((trial) => trial !== null).map(tell));
  return {
    ...stats,
    verdict: campaignVerdict(stats),
    findings: campaignFindings(ruleset, scenario, stats),
    ...(isPath(ruleset.id) && { game: infoOf(ruleset, scenario) }),
    stories: { typical, ...(upset && { upset }) },
    scenario,
  };
}

/** Adds each encounter's odds with a fresh party, unless play is stopped. */
export async function withFreshOdds(runner: Runner, setup: Setup, result: CampaignResult): Promise<CampaignResult> {
  const trials = Math.min(result.trials, FRESH_TRIALS);
  const startsWhole = groupsOf(setup.scenario).every(({ start }) => !start);
  for await (const { totals, partial } of runner.play([{ setup, from: 0, to: trials, fresh: true }])) {
    if (partial) break;
    const all = Object.entries(result.encounters);
    const wins = countsOf(totals, FRESH_WINS, all.length);
    const encounters = all.map(([id, each], place) => {
      // A party that starts whole plays the very same fights in its first encounter, and more of them.
      const [won, played] = place === 0 && startsWhole ? [each.won, each.reached] : [wins[place], trials];
      return [id, { ...each, fresh: { trials: played, ...rateOf(won, played) } }];
    });
    const whole = { ...result, encounters: Object.fromEntries(encounters) };
    return { ...whole, findings: campaignFindings(setup.ruleset, setup.scenario, whole) };
  }
  return result;
}
