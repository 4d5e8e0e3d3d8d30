// Why a run came out as it did, in sentences.

import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import { listed, percent } from '../words.js';
import { Effects } from './effects.js';
import { MOST_OF_A_KIND, matchupFindings } from './matchups.js';
import { ownFindings } from './own.js';
import type { RunStats } from './result.js';
import { timeoutFindings } from './timeouts.js';

export function findingsOf(ruleset: Ruleset, scenario: Scenario, stats: RunStats, totals: Totals): string[] {
  const effects = new Effects(ruleset, scenario);
  return [
    timeoutFindings(effects, scenario, stats),
    ...matchupFindings(effects, stats),
    getaways(scenario, stats),
    ...ownFindings(ruleset, scenario, stats, totals),
    casualties(stats),
    retreats(stats),
  ].flatMap((ofOneKind) => [...new Set(ofOneKind)].slice(0, MOST_OF_A_KIND));
}

function getaways(scenario: Scenario, { trials, sides }: RunStats): string[] {
  return Object.entries(sides).flatMap(([id, { name, wins, endings }]) => {
    const others = wins - endings.getaway;
    if (scenario.sides[id].goal === 'defeat' || others <= trials / 20) return [];
    return endings.getaway === 0
      ? `No fight ends in a getaway for ${name}, but in ${percent(others / trials, 0)} no pursuer is left to escape from.`
      : `${percent(endings.getaway / trials, 0)} of fights end in a getaway for ${name}, and in another ${percent(others / trials, 0)} no pursuer is left to escape from.`;
  });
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

function retreats({ sides }: RunStats): string[] {
  return Object.values(sides)
    .filter(({ wins, endings }) => endings.escaped > wins / 10)
    .map(
      ({ name, wins, endings }) =>
        `${percent(endings.escaped / wins, 0)} of the wins for ${name} come when the last enemy retreats.`,
    );
}
