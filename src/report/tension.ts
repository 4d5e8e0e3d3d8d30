// The part of a report that says whether the fights were any fun.

import { allSides } from '../engine/scenario.js';
import { isOfCampaign } from '../results/campaign/result.js';
import type { GameInfo, RunResult, RunStats, TensionStats } from '../results/result.js';
import { decimal, listed, percent } from '../words.js';
import { colourOf } from './colours.js';
import type { Block, Section } from './page.js';

/** With fewer fights than this, no figure is singled out. */
const FEWEST = 100;
/** In a LARA duel each player sits out half of the rounds, so that is nothing remarkable. */
const LONG_IDLE = 0.65;
const [OFTEN_BEHIND, OFTEN_CLOSE, RARE] = [0.25, 0.5, 0.03];

export const shareOrDash = (share: number | null): string => (share === null ? '–' : percent(share));

/** `more` goes after its own blocks. A result of the first release has no such figures. */
export function tensionSection(result: RunResult, game: GameInfo, more: readonly Block[] = []): Section {
  const { tension } = result;
  if (!tension) return { title: 'Tension', blocks: [] };
  const items = [...idleFindings(result, tension, game), ...finishFindings(result, tension, game)];
  const findings: Block[] = items.length > 0 ? [{ type: 'list', brief: true, title: 'What stands out', items }] : [];
  return { title: 'Tension', blocks: [...findings, ...finishes(tension, game), waits(result, tension, game), ...more] };
}

function finishes({ comebacks, closeFinishes }: TensionStats, { terms }: GameInfo): Block[] {
  if (comebacks === null) return [];
  const block: Block = {
    type: 'table',
    half: true,
    title: 'Comebacks and close finishes',
    note: `A side's health is the share of its vehicles' ${terms.hp} that is left. In a comeback, the winner's was at some point 25 points or more below another side's. In a close finish, it ends at 25% or less.`,
    table: {
      columns: ['Of the fights with a winner', 'Share'],
      rows: [
        ['Comebacks', shareOrDash(comebacks)],
        ['Close finishes', shareOrDash(closeFinishes)],
      ],
    },
  };
  return [block];
}

function waits(stats: RunStats, tension: TensionStats, { terms: { round } }: GameInfo): Block {
  const units = Object.entries(tension.units).map(([id, pace]) => ({ ...stats.units[id], ...pace }));
  return {
    type: 'table',
    half: true,
    title: 'Time spent waiting',
    note: `Idle is the share of its ${round}s in the fight in which a vehicle takes no action. The longest wait is its longest run of such ${round}s, in an average fight.`,
    table: {
      columns: ['Vehicle', 'Idle', 'Longest wait'],
      rows: units.map(({ name, idle, longestWait }) => [name, percent(idle), `${decimal(longestWait)} ${round}s`]),
      colours: units.map(({ side }) => colourOf(stats, side)),
    },
  };
}

function idleFindings({ trials, units }: RunStats, tension: TensionStats, { terms: { round } }: GameInfo): string[] {
  if (trials < FEWEST) return [];
  // A lone vehicle is likelier to be a player's than one of a swarm is.
  const idlest = Object.entries(tension.units)
    .map(([id, pace]) => ({ ...units[id], ...pace }))
    .filter(({ idle }) => idle >= LONG_IDLE)
    .sort((a, b) => a.count - b.count || b.idle - a.idle);
  if (idlest.length === 0) return [];
  const [{ name, count, idle, longestWait }, ...others] = idlest;
  const alike = others.slice(0, 3).map((other) => `${other.name} (${percent(other.idle, 0)})`);
  return [
    `Whoever plays ${count > 1 ? 'one ' : ''}${name} does nothing in ${oftenText(idle, round)}, and in an average fight waits ${decimal(longestWait)} ${round}s in a row.${alike.length > 0 ? ` Also idle for long: ${listed(alike)}.` : ''}`,
  ];
}

/** Such as "about four rounds out of five", where that is within two points. */
function oftenText(share: number, round: string): string {
  const fractions: [number, string, string][] = [
    [2 / 3, 'two', 'three'],
    [3 / 4, 'three', 'four'],
    [4 / 5, 'four', 'five'],
    [9 / 10, 'nine', 'ten'],
  ];
  const near = fractions.find(([value]) => Math.abs(value - share) <= 0.02);
  return near ? `about ${near[1]} ${round}s out of ${near[2]}` : `${percent(share, 0)} of ${round}s`;
}

/** Health is a share of the maximum, so a side may be behind before a die is rolled. */
function mayStartWorn(result: RunResult): boolean {
  return (
    isOfCampaign(result) ||
    allSides(result.scenario).some(({ units }) => Object.values(units).some(({ start }) => start?.hp))
  );
}

function finishFindings(result: RunResult, tension: TensionStats, { terms }: GameInfo): string[] {
  const { withWinner, comebacks, closeFinishes } = tension;
  if (withWinner < FEWEST || comebacks === null || closeFinishes === null) return [];
  // In a campaign, "wins" would be read as the party's getting through.
  const wins = isOfCampaign(result) ? 'fights with a winner' : 'wins';
  const ofWins = (share: number): string => (share === 0 ? `none of the ${wins}` : `${percent(share, 0)} of ${wins}`);
  const only = (share: number): string => `${share === 0 ? '' : 'only '}${ofWins(share)}`;
  const low = `ends with a quarter of its ${terms.hp} or less`;
  return [
    comebacks >= OFTEN_BEHIND &&
      (mayStartWorn(result)
        ? `In ${ofWins(comebacks)}, the winner comes from well behind, which includes starting the fight worn.`
        : `A lead is not safe: in ${ofWins(comebacks)}, the winner comes from well behind.`),
    closeFinishes >= OFTEN_CLOSE && `It goes to the wire: in ${ofWins(closeFinishes)}, the winner ${low}.`,
    comebacks <= RARE && `Comebacks are rare: the winner comes from well behind in ${only(comebacks)}.`,
    closeFinishes <= RARE && `Close finishes are rare: the winner ${low} in ${only(closeFinishes)}.`,
  ].filter((finding) => finding !== false);
}
