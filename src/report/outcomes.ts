// Who won, and how.

import { shareText, wilson } from '../results/rates.js';
import type { RunStats } from '../results/result.js';
import { percent, percentRange, whole } from '../words.js';
import { barChart } from './charts.js';
import { colourOf, GREY, SLATE } from './colours.js';
import type { Block, Outcome } from './page.js';

function countsOf(stats: RunStats): { label: string; count: number; colour: string; trial: number | null }[] {
  return [
    ...Object.entries(stats.sides).map(([id, side]) => ({
      label: side.name,
      count: side.wins,
      colour: colourOf(stats, id),
      trial: side.firstTrial,
    })),
    { label: 'Draw', count: stats.draws, colour: GREY, trial: stats.firstDraw },
    { label: 'Timeout', count: stats.timeouts, colour: SLATE, trial: stats.firstTimeout },
  ];
}

/** Each side's wins, then draws and timeouts if there were any. An `original` has the same sides. */
export function outcomesOf(stats: RunStats, original?: RunStats): Outcome[] {
  const before = original && countsOf(original).map(({ count }) => count / original.trials);
  return countsOf(stats)
    .map((outcome, index) => ({
      ...outcome,
      share: outcome.count / stats.trials,
      interval: wilson(outcome.count, stats.trials),
      was: before?.[index],
    }))
    .filter(({ count, was }, index) => index < Object.keys(stats.sides).length || count > 0 || was);
}

export function winRates(stats: RunStats, original?: RunStats): Block {
  const bars = outcomesOf(stats, original).map((outcome) => ({
    ...outcome,
    value: outcome.share,
    text: shareText(outcome.count, stats.trials),
  }));
  return {
    type: 'chart',
    brief: true,
    folded: true,
    half: true,
    title: 'Win rates',
    note: `Lines are 95% intervals.${original ? ' A diamond marks the original.' : ''}`,
    spec: barChart(bars, { axis: 'Share of fights', format: '%', domain: [0, 1] }),
    table: {
      columns: ['Winner', 'Fights', 'Rate', '95% interval', ...(original ? ['Original'] : [])],
      rows: bars.map(({ label, count, value, interval, was }) => [
        label,
        whole(count),
        percent(value),
        percentRange(interval),
        ...(was === undefined ? [] : [percent(was)]),
      ]),
      trials: bars.map(({ trial }) => trial),
    },
  };
}

export function endings(stats: RunStats): Block {
  const how = (ending: string): string =>
    ({ getaway: 'got away', escaped: 'last enemy retreated' })[ending] ?? `last enemy ${ending}`;
  const wins = Object.entries(stats.sides).flatMap(([id, side]) =>
    Object.entries(side.endings).map(([ending, count]) => ({
      label: `${side.name}, ${how(ending)}`,
      count,
      colour: colourOf(stats, id),
      trial: side.firstEndings[ending],
    })),
  );
  const bars = [...wins, ...countsOf(stats).slice(-2)]
    .filter(({ count }) => count > 0)
    .map((bar) => ({ ...bar, value: bar.count / stats.trials, text: shareText(bar.count, stats.trials) }));
  return {
    type: 'chart',
    half: true,
    title: 'How fights ended',
    note: 'Each winner, by what settled the fight.',
    spec: barChart(bars, { axis: 'Share of fights', format: '%', domain: [0, 1] }),
    table: {
      columns: ['Ending', 'Fights', 'Share'],
      rows: bars.map(({ label, count, value }) => [label, whole(count), percent(value)]),
      trials: bars.map(({ trial }) => trial),
    },
  };
}
