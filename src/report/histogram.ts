import { sum } from 'simple-statistics';
import type { Spread } from '../results/result.js';
import { decimal, percent, rangeText, whole } from '../words.js';
import { type Column, histogramChart } from './charts.js';
import type { Block } from './page.js';

const MOST_COLUMNS = 80;

interface Labels {
  title: string;
  axis: string;
  colour: string;
  range: [number, number];
}

/** A chart of a spread, with its table, and the outline of an `original` if there is one. */
export function histogramBlock(spread: Spread, { title, axis, colour, range }: Labels, original?: Spread): Block {
  const columns = columnsOf(spread, axis, range);
  const outline = original && columnsOf(original, axis, range);
  const was = original ? ` The original, in outline: ${decimal(original.mean)} and ${whole(original.median)}.` : '';
  const doubt = spread.interval ? ` (95% interval ${rangeText(spread.interval, [], decimal, 1)})` : '';
  return {
    type: 'chart',
    half: true,
    title,
    note: `Mean ${decimal(spread.mean)}${doubt}, median ${whole(spread.median)}.${was}`,
    spec: histogramChart(columns, { axis, colour, range, outline }),
    table: {
      columns: [axis, 'Times', 'Share'],
      rows: columns.map(({ label, count, share }) => [label, whole(count), percent(share)]),
      trials: columns.map(({ trial }) => trial),
    },
  };
}

/** Many values share a column, except 0, which means a wreck or a death. */
function columnsOf(
  { histogram, firstTrials }: Spread,
  axis: string,
  [lowest, highest]: [number, number],
): (Column & { label: string; count: number })[] {
  const width = Math.max(1, Math.ceil((highest - lowest) / MOST_COLUMNS));
  const total = sum(Object.values(histogram));
  const bins = new Map<number, { from: number; to: number; count: number; trial: number }>();
  for (const [value, count] of Object.entries(histogram)) {
    const top = width * Math.ceil(Number(value) / width);
    const bin = bins.get(top) ?? {
      from: Math.max(lowest, top - width + 1),
      to: Math.min(highest, top),
      count: 0,
      trial: firstTrials[value],
    };
    bins.set(top, { ...bin, count: bin.count + count });
  }
  return [...bins.values()].map((bin) => {
    const label = bin.from === bin.to ? whole(bin.from) : `${whole(bin.from)}–${whole(bin.to)}`;
    return { ...bin, label, share: bin.count / total, tip: `${axis} ${label}: ${percent(bin.count / total)}` };
  });
}
