import { sum } from 'simple-statistics';
import { actionsOf } from '../engine/abilities/rules.js';
import { encountersOf, inCampaign, isCampaign } from '../engine/campaign/encounters.js';
import { guarded } from '../engine/faults.js';
import { LOSERS } from '../engine/means.js';
import { type Group, groupsOf, sidesOf } from '../engine/roster.js';
import { maxHpOf, type Ruleset } from '../engine/ruleset.js';
import { mostRounds, type Scenario } from '../engine/scenario.js';
import { endingsOf, TIMELINE_ROUNDS, timelineSteps } from '../engine/scoreboard.js';
import { countsOf, type Totals } from '../engine/tally.js';
import { weaponIds } from '../scenario/links.js';
import { abilityStatsOf } from './abilities.js';
import { campaignFigures } from './campaign/stats.js';
import { costOf } from './cost.js';
import { detailsOf } from './own.js';
import { wilson } from './rates.js';
import type { HpSpread, RunStats, TensionStats, TimelinePoint, UnitStats } from './result.js';
import { type Outcomes, scoreOf } from './score.js';
import { SIGNATURE } from './signature.js';
import { meanOf, quantileOf, spreadOf } from './spread.js';
import { tensionOf } from './tension.js';

/** The names of the histograms of fight length: one for each side's wins, then a campaign's losses, draws and timeouts. */
export function outcomeRows(scenario: Scenario): string[] {
  const wins = Object.keys(scenario.sides).map((side) => `sides.${side}`);
  return [...wins, ...(isCampaign(scenario) ? ['losses'] : []), 'draws', 'timeouts'].map(
    (outcome) => `${outcome}.rounds`,
  );
}

/** How many fights had an outcome: `sides.<id>` for a win, `draws` or `timeouts`. */
export function endedAs(totals: Totals, outcome: string): number {
  return sum(Array.from(totals.counts[`${outcome}.rounds`] ?? []));
}

/** Far cheaper than all of a run's figures. */
export function outcomesOf({ sides }: Scenario, totals: Totals): Outcomes {
  return {
    trials: totals.trials,
    draws: endedAs(totals, 'draws'),
    timeouts: endedAs(totals, 'timeouts'),
    sides: Object.fromEntries(Object.keys(sides).map((id) => [id, { wins: endedAs(totals, `sides.${id}`) }])),
  };
}

/** For a campaign, these are `CampaignStats`. What only a single fight has is then empty. */
export function runStatsOf(ruleset: Ruleset, scenario: Scenario, totals: Totals, partial = false): RunStats {
  const { trials } = totals;
  const isFight = !isCampaign(scenario);
  const outcomes = outcomeRows(scenario).map((name) => {
    const { counts, firstTrials } = spreadOf(totals, [name]);
    return { count: sum(counts), first: counts.length > 0 ? Math.min(...Object.values(firstTrials)) : null };
  });
  const [draws, timeouts] = outcomes.slice(-2);
  const { counts: lengths, ...rounds } = spreadOf(totals, outcomeRows(scenario));
  const lastRound = isFight ? Math.min(quantileOf(lengths, 0.99), TIMELINE_ROUNDS) : -1;

  const counted = outcomesOf(scenario, totals);
  const groups = groupsOf(scenario);
  const sides = sidesOf(scenario).map(({ id, name }, side) => {
    const { count: wins, first: firstTrial } = outcomes[side];
    const endings = isFight ? named(totals, `sides.${id}.endings`, endingsOf(ruleset)) : {};
    const firsts = Object.entries(spreadOf(totals, [`sides.${id}.endings`]).firstTrials);
    const firstEndings = Object.fromEntries(firsts.map(([at, trial]) => [endingsOf(ruleset)[Number(at)], trial]));
    const { score, interval: scoreInterval } = scoreOf(counted, id);
    const rates = { winRate: wins / trials, interval: wilson(wins, trials), score, scoreInterval };
    const means = Object.fromEntries(LOSERS.map((losers) => [losers, byCause(totals, `sides.${id}.means.${losers}.`)]));
    const own = groups.filter(({ sideId }) => sideId === id);
    return [
      id,
      { name, cost: costOf(ruleset, scenario, own), wins, ...rates, endings, means, firstTrial, firstEndings },
    ];
  });
  const abilities = abilityStatsOf(ruleset, scenario, totals);
  return {
    format: 1,
    trials,
    seed: scenario.seed,
    signature: SIGNATURE,
    partial,
    draws: draws.count,
    timeouts: timeouts.count,
    firstDraw: draws.first,
    firstTimeout: timeouts.first,
    sides: Object.fromEntries(sides),
    rounds: { ...rounds, interval: meanOf(rounds.histogram, trials, [1, mostRounds(scenario)]).interval },
    units: Object.fromEntries(
      groups.map((group) => [
        group.id,
        unitStats(isFight ? ruleset : inCampaign(ruleset), scenario, group, totals, lastRound),
      ]),
    ),
    ...(Object.keys(abilities).length > 0 && { abilities }),
    tension: tensionIn(scenario, totals),
    details: isFight ? guarded(ruleset, () => detailsOf(ruleset, scenario, totals)) : null,
    ...(!isFight && campaignFigures(ruleset, scenario, totals)),
  };
}

/** A campaign's fights are pooled, and its units are the party's. */
export function tensionIn(scenario: Scenario, totals: Totals): TensionStats {
  const prefixes = isCampaign(scenario) ? encountersOf(scenario).map(({ id }) => `encounters.${id}.`) : [''];
  return tensionOf(
    totals,
    groupsOf(scenario).map(({ id }) => id),
    prefixes,
  );
}

function unitStats(ruleset: Ruleset, scenario: Scenario, group: Group, totals: Totals, lastRound: number): UnitStats {
  const row = `units.${group.id}`;
  const used = (kind: string, ids: readonly string[]): Record<string, number> =>
    Object.fromEntries(
      ids.map((id) => [id, countsOf(totals, `${row}.${kind}.${id}`, 1)[0]]).filter(([, count]) => count),
    );
  const crew = group.crew.map(({ id, name, stats }) => {
    const hp = hpSpread(totals, `${row}.crew.${id}.hp`, maxHpOf(ruleset, 'character', stats));
    return [id, { name, down: hp.histogram[0] ?? 0, hp }];
  });
  const maxHp = maxHpOf(ruleset, 'vehicle', group.stats);
  return {
    name: group.name,
    side: group.sideId,
    count: group.count,
    fates: named(totals, `${row}.fates`, ruleset.fates),
    escapes: Object.fromEntries(
      [...Array.from(totals.counts[`${row}.escapes`] ?? []).entries()].filter(([, count]) => count),
    ),
    hp: hpSpread(totals, `${row}.hp`, maxHp),
    crew: Object.fromEntries(crew),
    actions: used('actions', Object.keys(actionsOf(ruleset, scenario))),
    weapons: used(
      'weapons',
      [group, ...group.crew].flatMap(({ stats }) => weaponIds(stats)),
    ),
    lost: byCause(totals, `${row}.lost.`),
    timeline: timeline(totals, group, maxHp, lastRound),
  };
}

/** The rows whose names go on from `start` with a cause of damage, less those that are empty. */
function byCause(totals: Totals, start: string): Record<string, number> {
  const rows = Object.keys(totals.counts).filter((name) => name.startsWith(start));
  return Object.fromEntries(
    rows
      .sort()
      .map((name) => [name.slice(start.length), countsOf(totals, name, 1)[0]])
      .filter(([, count]) => count),
  );
}

function named(totals: Totals, row: string, names: readonly string[]): Record<string, number> {
  return Object.fromEntries(countsOf(totals, row, names.length).map((count, index) => [names[index], count]));
}

function hpSpread(totals: Totals, row: string, max: number): HpSpread {
  const { counts: _, ...spread } = spreadOf(totals, [row]);
  return { max, ...spread, interval: meanOf(spread.histogram, totals.trials, [0, max]).interval };
}

function timeline(totals: Totals, { id, count }: Group, maxHp: number, lastRound: number): TimelinePoint[] {
  const steps = timelineSteps(maxHp);
  const changes = totals.counts[`units.${id}.timeline`] ?? [];
  const standing = new Array<number>(steps.count).fill(0);
  standing[steps.count - 1] = totals.trials * count;
  const hpAt = (share: number): number => Math.min(maxHp, quantileOf(standing, share) * steps.size);
  return Array.from({ length: lastRound + 1 }, (_, round) => {
    for (let step = 0; step < steps.count; step++) standing[step] += changes[round * steps.count + step] ?? 0;
    return { round, low: hpAt(0.1), median: hpAt(0.5), high: hpAt(0.9) };
  });
}
