// A campaign in sentences. Names may be singular or plural, so no verb has to agree with one.

import type { Ruleset } from '../../engine/ruleset.js';
import type { Scenario } from '../../engine/scenario.js';
import { listed, percent, percentRange, plural, whole } from '../../words.js';
import { signTest, unseenBound } from '../rates.js';
import type { CampaignStats, EncounterStats } from './result.js';

/** Fewer arrivals than this say too little about an encounter to single it out. */
const FEWEST = 100;

export const endedAt = ({ reached, won }: EncounterStats): number => reached - won;

/** The chance of getting through, and where the runs that fail end. */
export function campaignVerdict(stats: CampaignStats): string {
  const { trials, through, sides } = stats;
  const [{ name }] = Object.values(sides);
  const runs = plural(trials, 'run');
  if (through.wins === trials)
    return `${name} got through in all ${runs}; the chance of failing is under ${unseenBound(trials)}, with 95% confidence.`;
  const chance =
    through.wins === 0
      ? `${name} got through in none of ${runs}; the chance is under ${unseenBound(trials)}, with 95% confidence.`
      : `${name} got through in ${percent(through.winRate)} of ${runs} (95% interval ${percentRange(through.interval)}).`;
  return `${chance} ${whereRunsEnd(stats)}`.trim();
}

function whereRunsEnd({ trials, through, encounters }: CampaignStats): string {
  const all = Object.values(encounters).sort((a, b) => endedAt(b) - endedAt(a));
  if (all.length === 1) return '';
  const failed = trials - through.wins;
  const [worst, next] = all;
  if (endedAt(worst) === failed) return `Every run that failed ended at ${worst.name}.`;
  const share = (encounter: EncounterStats): string => percent(endedAt(encounter) / failed, 0);
  const isClear = signTest(endedAt(worst) + endedAt(next), endedAt(worst) - endedAt(next)) < 0.05;
  if (!isClear)
    return `Of the runs that failed, ${share(worst)} ended at ${worst.name} and ${share(next)} at ${next.name}, which is too close to call.`;
  return endedAt(worst) > failed / 2
    ? `Most of the runs that failed ended at ${worst.name} (${share(worst)}).`
    : `More of the runs that failed ended at ${worst.name} (${share(worst)}) than anywhere else.`;
}

export function campaignFindings(ruleset: Ruleset, scenario: Scenario, stats: CampaignStats): string[] {
  return [...wear(stats), ...unreached(stats), ...timeouts(ruleset, scenario, stats), ...leftBehind(stats)];
}

/** The encounter whose odds fall most, if their intervals are apart. */
function wear({ encounters }: CampaignStats): string[] {
  const falls = Object.values(encounters).flatMap(({ name, winRate, interval, fresh }) =>
    fresh && interval && winRate !== null && interval[1] < fresh.interval[0]
      ? [{ name, worn: winRate, fresh: fresh.winRate }]
      : [],
  );
  return falls
    .sort((a, b) => b.fresh - b.worn - (a.fresh - a.worn))
    .filter(({ fresh, worn }) => fresh - worn >= 0.05)
    .slice(0, 2)
    .map(
      ({ name, worn, fresh }) =>
        `Wear tells at ${name}: a fresh party won it ${percent(fresh, 0)} of the time, and the party as it arrives ${percent(worn, 0)}.`,
    );
}

function unreached({ encounters, trials }: CampaignStats): string[] {
  const first = Object.values(encounters).find(({ reached }) => reached === 0);
  return first ? [`None of the ${whole(trials)} runs reached ${first.name}.`] : [];
}

function timeouts({ terms }: Ruleset, scenario: Scenario, { encounters }: CampaignStats): string[] {
  const limit = plural(scenario['max-rounds'], terms.round);
  return Object.values(encounters)
    .filter(({ reached, timeouts: count }) => count > reached / 20)
    .slice(0, 3)
    .map(
      ({ name, reached, timeouts: count }) =>
        `At ${name}, ${percent(count / reached, 0)} of fights are still undecided after ${limit}. That ends a run, though the party has not lost.`,
    );
}

function leftBehind({ encounters, units }: CampaignStats): string[] {
  const last = Object.values(encounters).findLast(({ reached }) => reached >= FEWEST);
  const missing = Object.entries(last?.party?.units ?? {})
    .filter(([, { present }]) => present <= 0.9)
    .sort(([, a], [, b]) => a.present - b.present)
    .slice(0, 3)
    .map(
      ([id, { present }]) =>
        `${units[id].name} (${percent(1 - present, 0)}${units[id].count > 1 ? ' of its copies' : ''})`,
    );
  return last && missing.length > 0
    ? [`Most often left behind, in the runs that reach ${last.name}: ${listed(missing)}.`]
    : [];
}
