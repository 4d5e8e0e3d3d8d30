// The finding on how a side's wins come about.

import { sum } from 'simple-statistics';
import { causeOf } from '../engine/abilities/tallies.js';
import type { Ruleset } from '../engine/ruleset.js';
import { listed, percent } from '../words.js';
import type { RunStats, SideStats } from './result.js';

/** A side that wins less of the fights than this is not explained, unless nobody wins more. Nor is a smaller part. */
const WORTH_TELLING = 0.1;
const MOST_CAUSES = 4;

type Counts = Record<string, number>;

const totalOf = (counts: Counts): number => sum(Object.values(counts));

/** What a cause of damage is called: an ability's name, or the game's word for it. */
export function causeName(
  cause: string,
  { abilities = {} }: RunStats,
  words: Readonly<Record<string, string>> = {},
): string {
  const ability = Object.entries(abilities).find(([id]) => causeOf(id) === cause)?.[1];
  return ability?.name ?? (Object.hasOwn(words, cause) ? words[cause] : cause);
}

/** For each side that often wins, the likeliest first. */
export function meansFindings(ruleset: Ruleset, stats: RunStats): string[] {
  return Object.values(stats.sides)
    .toSorted((a, b) => b.wins - a.wins)
    .filter(({ wins }, _, [top]) => wins > 0 && (wins === top.wins || wins >= WORTH_TELLING * stats.trials))
    .map((side) => [endingsText(side), ...lossesText(side, ruleset, stats)].join(' '));
}

/** Largest first, each with its share unless it is alone. */
function withShares(counts: Counts, nameOf: (key: string) => string): string[] {
  const parts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a);
  const total = totalOf(counts);
  return parts.map(([key, count]) => `${nameOf(key)}${parts.length > 1 ? ` (${percent(count / total, 0)})` : ''}`);
}

function endingsText({ name, wins, endings }: SideStats): string {
  const ways = withShares(
    endings,
    (ending) => ({ getaway: 'a getaway', escaped: 'the last enemy retreating' })[ending] ?? `the last enemy ${ending}`,
  );
  const start = ways.length > 1 ? `Wins for ${name} end` : `${wins > 1 ? 'Every' : 'The one'} win for ${name} ends`;
  return `${start} with ${listed(ways, 'or')}.`;
}

function lossesText({ wins, endings, means }: SideStats, { game, terms }: Ruleset, stats: RunStats): string[] {
  // Damage says little of wins that come by getting away.
  if (!means || wins - endings.getaway < WORTH_TELLING * wins) return [];
  const all = totalOf(means.vehicles) + totalOf(means.crew);
  const causes = (counts: Counts): string | false => {
    const named = withShares(counts, (cause) => causeName(cause, stats, game.causes));
    const kept = named.length > MOST_CAUSES + 1 ? [...named.slice(0, MOST_CAUSES), 'other causes'] : named;
    return all > 0 && totalOf(counts) >= WORTH_TELLING * all && `${kept.length > 1 ? '' : 'only '}to ${listed(kept)}`;
  };
  const [vehicles, crew] = [causes(means.vehicles), causes(means.crew)];
  const parts = [
    vehicles && `enemy vehicles lose ${terms.hp} ${vehicles}`,
    crew && `enemy crew who go down, wrecks aside, lose ${terms.crewHp} ${crew}`,
  ].filter(Boolean);
  return parts.length > 0 ? [`In ${wins > 1 ? 'those fights' : 'that fight'}, ${parts.join('; ')}.`] : [];
}
