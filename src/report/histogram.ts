import { sum } from 'simple-statistics';
import type { Spread } from '../results/result.js';
import { decimal, percent, whole } from '../words.js';
import { histogramChart } from './charts.js';
import type { Block } from './page.js';

const MOST_COLUMNS = 80;

interface Labels {
  title: string;
  axis: string;
  colour: string;
  range: [number, number];
}

/** A chart of a spread, with its table. Many values share a column, except 0, which means a wreck or a death. */
export function histogramBlock(spread: Spread, { title, axis, colour, range }: Labels): Block {
  const width = Math.max(1, Math.ceil((range[1] - range[0]) / MOST_COLUMNS));
  const total = sum(Object.values(spread.histogram));
  const bins = new Map<number, { from: number; to: number; count: number; trial: number }>();
  for (const [value, count] of Object.entries(spread.histogram)) {
    const top = width * Math.ceil(Number(value) / width);
    const bin = bins.get(top) ?? {
      from: Math.max(range[0], top - width + 1),
      to: Math.min(range[1], top),
      count: 0,
      trial: spread.firstTrials[value],
    };
    bins.set(top, { ...bin, count: bin.count + count });
  }
  const columns = [...bins.values()].map((bin) => {
    const label = bin.from === bin.to ? whole(bin.from) : `${whole(bin.from)}–${whole(bin.to)}`;
    return { ...bin, label, share: bin.count / total, tip: `${axis} ${label}: ${percent(bin.count / total)}` };
  });
  return {
    type: 'chart',
    half: true,
    title,
    note: `Mean ${decimal(spread.mean)}, median ${whole(spread.median)}.`,
    spec: histogramChart(columns, { axis, colour, range }),
    table: {
      columns: [axis, 'Times', 'Share'],
      rows: columns.map(({ label, count, share }) => [label, whole(count), percent(share)]),
    },
  };
}
