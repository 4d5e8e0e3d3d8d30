import type { Ruleset } from '../../engine/ruleset.js';
import { policiesText } from '../../engine/scenario.js';
import type { BestPlay, SideScores } from '../../solver/result.js';
import { decimal, percent, plural } from '../../words.js';
import { barChart } from '../charts.js';
import { colourOf } from '../colours.js';
import type { Block, Page } from '../page.js';
import { heading, setupSection } from '../setup.js';
import { mapBlocks } from './maps.js';

/** Scores this near to a half print as 50.0%, and are called even. */
const EVEN = 0.0005;

/** Rounding leaves a sure win a hair from 1. */
const scoreText = (score: number): string => percent(Math.round(1e7 * score) / 1e7);

export function bestPage(ruleset: Ruleset, best: BestPlay, command?: string): Page {
  const { scenario, notes } = best;
  const explained: Block[] = notes.length > 0 ? [{ type: 'list', brief: true, items: notes }] : [];
  return {
    ...heading(ruleset, scenario, `best play · ${plural(best.states, 'state')}`),
    verdict: verdictOf(best),
    sections: [
      { title: 'Who should win', blocks: [scores(best), ...shortfalls(best), ...explained] },
      ...Object.entries(best.sides).map(([id, { name }]) => ({
        title: `Best play for ${name}`,
        blocks: mapBlocks(ruleset, best, id),
      })),
      setupSection(ruleset, scenario, command),
    ].filter(({ blocks }) => blocks.length > 0),
  };
}

function verdictOf({ sides }: BestPlay): string {
  const [first, second] = Object.values(sides);
  const leaderBy = (score: number): SideScores | null =>
    Math.abs(score - 0.5) < EVEN ? null : score > 0.5 ? first : second;
  const leader = leaderBy(first.score);
  const perfect = leader
    ? `With perfect play on both sides, the fight favours ${leader.name}, with a score of ${scoreText(leader.score)}.`
    : 'With perfect play on both sides, the fight is even.';
  if (first.ownScore === null) return perfect;
  const usual = leaderBy(first.ownScore);
  const own = usual ? `the score for ${usual.name} is ${scoreText(usual.ownScore as number)}` : 'it is even';
  if (usual && leader && usual !== leader)
    return `The verdict flips. With both on their own policies ${own}, but with perfect play it is ${scoreText(usual.score)}, and the fight favours ${leader.name}.`;
  return `${perfect} With both on their own policies ${own}.`;
}

function scores(best: BestPlay): Block {
  const ways = { ownScore: 'both on their own policies', score: 'both perfect' } as const;
  const bars = Object.entries(ways).flatMap(([key, way]) =>
    Object.entries(best.sides).flatMap(([id, side]) => {
      const value = side[key as keyof typeof ways];
      return value === null
        ? []
        : [{ label: `${side.name}, ${way}`, value, text: scoreText(value), colour: colourOf(best, id) }];
    }),
  );
  return {
    type: 'chart',
    brief: true,
    title: 'Scores',
    note: 'A win scores 1, and a draw or a fight that never ends ½. There is no limit on its length here.',
    spec: barChart(bars, { axis: 'Score', format: '%', domain: [0, 1] }),
    table: { columns: ['Side', 'Score'], rows: bars.map(({ label, text }) => [label, text]) },
  };
}

function shortfalls({ sides, scenario }: BestPlay): Block[] {
  const rows = Object.entries(sides).flatMap(([id, { name, ownScore, bestReplyScore }]) => {
    if (bestReplyScore === null) return [];
    const own =
      ownScore === null
        ? ['unknown', 'unknown']
        : [scoreText(ownScore), decimal(100 * Math.max(0, bestReplyScore - ownScore))];
    return [[name, policiesText(scenario.sides[id]), own[0], scoreText(bestReplyScore), own[1]]];
  });
  if (rows.length === 0) return [];
  return [
    {
      type: 'table',
      brief: true,
      title: "Each side's own policy, and the best reply to the other's",
      table: { columns: ['Side', 'Policy', 'Its score', 'Best reply', 'Points short'], rows, wordColumns: 2 },
    },
  ];
}

/** A row for each side's scores, then one for each cell of each map. */
export function bestRows({ sides, maps }: BestPlay): Record<string, unknown>[] {
  return [
    ...Object.entries(sides).map(([side, { name: _name, ...scores }]) => ({ side, ...scores })),
    ...maps.flatMap(({ side, unit, choices, cells }) =>
      cells.map((cell) => ({ side, unit, choices: choices.join('; '), ...cell })),
    ),
  ];
}
