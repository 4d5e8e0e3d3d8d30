// Why a run came out as it did, in sentences.

import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import { listed, percent } from '../words.js';
import { Effects } from './effects.js';
import { MOST_OF_A_KIND, matchupFindings } from './matchups.js';
import { meansFindings } from './means.js';
import { ownFindings } from './own.js';
import type { RunStats } from './result.js';
import { timeoutFindings } from './timeouts.js';

export function findingsOf(ruleset: Ruleset, scenario: Scenario, stats: RunStats, totals: Totals): string[] {
  const effects = new Effects(ruleset, scenario);
  return [
    timeoutFindings(effects, scenario, stats),
    meansFindings(ruleset, stats),
    ...matchupFindings(effects, stats),
    ...ownFindings(ruleset, scenario, stats, totals),
    casualties(stats),
  ].flatMap((ofOneKind) => [...new Set(ofOneKind)].slice(0, MOST_OF_A_KIND));
}

function casualties({ trials, units }: RunStats): string[] {
  const risks = Object.values(units)
    .flatMap((unit) =>
      Object.values(unit.crew).map(({ name, down }) => ({
        who: `${name} in ${unit.name}`,
        share: down / (trials * unit.count),
      })),
    )
    .filter(({ share }) => share >= 0.05)
    .sort((a, b) => b.share - a.share)
    .slice(0, 3);
  return risks.length > 0
    ? [`Most likely to go down: ${listed(risks.map(({ who, share }) => `${who} (${percent(share, 0)})`))}.`]
    : [];
}
