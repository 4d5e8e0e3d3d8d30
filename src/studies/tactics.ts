// A run's quick look at whether other built-in tactics would have changed it.

import { fightsOf } from '../engine/campaign/encounters.js';
import { allPolicies, policyOf, SEARCH, type Setup } from '../engine/scenario.js';
import { RunError } from '../errors.js';
import { tactics } from '../policies/tactics/styles.js';
import type { BetterPolicy, RunStats } from '../results/result.js';
import { scoreOf } from '../results/score.js';
import { playContests, type Standings } from '../runner/contest.js';
import type { Runner } from '../runner/runner.js';
import { playedByList } from './coach/repertoire.js';
import { differenceOf, scoreInterval } from './differences.js';

/** A gain in score that is worth telling of. */
const A_LOT = 0.1;
/** Each policy gets this share of the run's trials, and the one that shows most promise five times as many more. */
const GLANCE = { share: 1 / 100, least: 24, most: 120 };
const CLOSER = 5;
/** Beside a shorter run than this, the look would be most of the work. */
const FEWEST_TRIALS = 100;

/** For each side that has one, the built-in that would score far more than its own policy. */
export async function betterPolicies(runner: Runner, setup: Setup, stats: RunStats): Promise<BetterPolicy[]> {
  const { ruleset, scenario } = setup;
  // There would be nothing quick about it.
  if (stats.trials < FEWEST_TRIALS || allPolicies(scenario).includes(SEARCH)) return [];
  const quiet = runner.with({ onProgress: undefined });
  const few = Math.min(GLANCE.most, Math.max(GLANCE.least, Math.round(GLANCE.share * stats.trials)));
  const contests = (entrants: readonly Entrants[], from: number, to: number): Promise<Standings[]> =>
    playContests(
      quiet,
      entrants.map(({ side, rivals }) => ({
        setup,
        from,
        to,
        contest: { side, policies: [null, ...rivals] },
      })),
    );
  const entrants = Object.keys(scenario.sides)
    .filter((side) => scoreOf(stats, side).score <= 1 - A_LOT && playedByList(scenario, side).length > 0)
    .map((side) => {
      const own = fightsOf(scenario).map(({ sides }) => sides[side]);
      const isNew = (policy: string): boolean => own.some((each) => policyOf(each) !== policy);
      // To run away is no way to defeat anyone.
      const isFutile = (policy: string): boolean => policy === 'evasive' && own.some(({ goal }) => goal === 'defeat');
      return { side, rivals: Object.keys(tactics(ruleset)).filter((policy) => isNew(policy) && !isFutile(policy)) };
    });

  try {
    const promising = (await contests(entrants, 0, few)).flatMap(({ gains }, place) => {
      const { side, rivals } = entrants[place];
      const sums = gains.map(({ score }) => score.sum);
      const most = Math.max(...sums);
      return most >= (few * A_LOT) / 2 ? [{ side, rivals: [rivals[sums.indexOf(most)]] }] : [];
    });
    const trials = CLOSER * few;
    return (await contests(promising, few, few + trials)).flatMap(
      ({ score: own, gains: [{ score: pairs }] }, place) => {
        const { side, rivals } = promising[place];
        const { difference, interval, clear } = differenceOf(pairs, scoreInterval(pairs), []);
        return clear && difference >= A_LOT
          ? [{ side, policy: rivals[0], trials, own, score: own + difference, difference, interval }]
          : [];
      },
    );
  } catch (error) {
    // The run itself is whole, and is not to be lost over fights that nobody asked for.
    if (runner.stopped) return [];
    if (!(error instanceof RunError)) throw error;
    runner.options.onWarning?.(`The quick trial of other built-in policies failed. ${error.message}`);
    return [];
  }
}

interface Entrants {
  side: string;
  rivals: string[];
}
