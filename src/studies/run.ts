// The simplest study: one scenario, played and explained.

import { sum } from 'simple-statistics';
import { guarded } from '../engine/faults.js';
import { isPath, type Setup, trialsOf } from '../engine/scenario.js';
import { merged, noTotals, type Totals } from '../engine/tally.js';
import { isOfCampaign } from '../results/campaign/result.js';
import { findingsOf } from '../results/findings.js';
import { goalWarnings } from '../results/goals.js';
import { infoOf, ownTables } from '../results/own.js';
import type { Replay, RunResult } from '../results/result.js';
import { spreadOf } from '../results/spread.js';
import { outcomeRows, outcomesOf, runStatsOf } from '../results/stats.js';
import { verdictOf } from '../results/verdict.js';
import type { Runner } from '../runner/runner.js';
import { inPlay } from '../scenario/used.js';
import { campaignResultOf, withFreshOdds } from './campaign.js';
import { type Precision, startingTrials, trialsFor } from './precision.js';
import { betterPolicies } from './tactics.js';

const STORY_EVENTS = 300;

/** If play is stopped, the result is partial. If that is before any trial was finished, the signal's reason is thrown. */
export async function runScenario(
  runner: Runner,
  { ruleset, scenario, folder }: Setup,
  precision?: Precision,
): Promise<RunResult> {
  const setup = { ruleset, scenario: inPlay(scenario), folder };
  let totals = noTotals();
  let wanted = precision ? startingTrials(precision) : trialsOf(setup.scenario);
  while (totals.trials < wanted && !runner.stopped) {
    for await (const played of runner.play([{ setup, from: totals.trials, to: wanted }]))
      totals = merged(totals, played.totals);
    if (precision && totals.trials === wanted)
      wanted = trialsFor(precision, outcomesOf(setup.scenario, totals), runner);
  }
  if (totals.trials === 0) runner.options.signal?.throwIfAborted();
  return withSecondLook(runner, setup, await resultOf(runner, setup, totals, totals.trials < wanted));
}

/** Adds what takes fights of its own: a campaign's odds with a fresh party, and how other tactics would do. */
export async function withSecondLook(runner: Runner, setup: Setup, plain: RunResult): Promise<RunResult> {
  const { ruleset } = setup;
  const result = isOfCampaign(plain) ? await withFreshOdds(runner, setup, plain) : plain;
  const warnings = guarded(ruleset, () => goalWarnings(ruleset, setup.scenario, result));
  for (const warning of warnings) runner.options.onWarning?.(warning);
  const better = await betterPolicies(runner, setup, result);
  return warnings.length + better.length > 0 ? { ...result, tactics: { warnings, better } } : result;
}

/** The whole result of a run: its figures, what they mean, and two fights to read. */
export async function resultOf(runner: Runner, setup: Setup, totals: Totals, partial = false): Promise<RunResult> {
  const { ruleset } = setup;
  const scenario = { ...inPlay(setup.scenario), trials: totals.trials };
  const stats = runStatsOf(ruleset, scenario, totals, partial);
  if (isOfCampaign(stats)) return campaignResultOf(runner, { ...setup, scenario }, stats);
  const outcomes = outcomeRows(scenario).map((row) => spreadOf(totals, [row]));
  const byFrequency = (spreads: typeof outcomes): typeof outcomes =>
    spreads.filter(({ counts }) => counts.length > 0).sort((a, b) => sum(b.counts) - sum(a.counts));
  const [commonest] = byFrequency(outcomes);
  const rarestWinner = byFrequency(outcomes.slice(0, -2)).at(-1);

  // Each story is the first fight of median length among those that ended its way.
  const tell = ({ firstTrials, median }: (typeof outcomes)[number]): Promise<Replay> =>
    runner.executor.run('replay', { setup, trial: firstTrials[median], mostEvents: STORY_EVENTS });
  const [typical, upset] = await Promise.all([
    tell(commonest),
    rarestWinner && rarestWinner !== commonest ? tell(rarestWinner) : undefined,
  ]);
  return {
    ...stats,
    verdict: verdictOf(ruleset, scenario, stats),
    findings: guarded(ruleset, () => findingsOf(ruleset, scenario, stats, totals)),
    ...(isPath(ruleset.id) && {
      game: infoOf(ruleset, scenario),
      tables: guarded(ruleset, () => ownTables(ruleset, scenario, stats, totals)),
    }),
    stories: { typical, ...(upset && { upset }) },
    scenario,
  };
}
