// The vega-lite specs that reports share. Labels and colours arrive as data, so users' text stays text.

import type { TopLevelSpec } from 'vega-lite';

/** Black on white, which is what an exported image has. The page's style sheet restyles it for dark mode. */
export const FRAME = {
  width: 'container',
  autosize: { type: 'fit-x', contains: 'padding' },
  background: 'white',
  config: {
    font: 'system-ui, sans-serif',
    view: { stroke: null },
    axis: {
      labelFontSize: 12,
      titleFontSize: 12,
      titleFontWeight: 'normal',
      gridColor: '#e3e5e8',
      labelOverlap: true,
      labelSeparation: 6,
    },
    legend: { labelFontSize: 12, titleFontSize: 12, orient: 'top' },
  },
} as const;

export const OWN_COLOUR = { field: 'colour', type: 'nominal', scale: null } as const;
export const TOOLTIP = { field: 'tip', type: 'nominal' } as const;

export interface Bar {
  label: string;
  value: number;
  /** The value as it is to be read. */
  text: string;
  colour: string;
  interval?: readonly [number, number];
  /** A second length, drawn on the end of the bar. */
  extra?: { value: number; colour: string };
  /** A fight that ended as this bar says. */
  trial?: number | null;
}

/** Horizontal bars with their labels above them, so that long names have the whole width even on a phone. */
export function barChart(
  bars: readonly Bar[],
  { axis, format, domain }: { axis: string; format?: string; domain?: [number, number] },
): TopLevelSpec {
  const values = bars.map(({ label, value, text, colour, interval, extra, trial }, row) => ({
    row,
    label,
    value,
    colour,
    trial,
    tip: `${label}: ${text}`,
    ...(interval && { low: interval[0], high: interval[1] }),
    ...(extra && { end: value + extra.value, extraColour: extra.colour }),
  }));
  const scale = domain ? { domain } : {};
  const x = (field: string) =>
    ({ field, type: 'quantitative', title: axis, scale, axis: { format, tickCount: 5, grid: false } }) as const;
  const bar = { type: 'bar', height: 14, yOffset: 7 } as const;
  return {
    ...FRAME,
    height: 40 * bars.length,
    data: { values },
    encoding: { y: { field: 'row', type: 'ordinal', axis: null }, tooltip: TOOLTIP },
    layer: [
      { mark: bar, encoding: { x: x('value'), color: OWN_COLOUR } },
      ...(bars.some(({ extra }) => extra)
        ? [
            {
              mark: bar,
              encoding: { x: x('value'), x2: { field: 'end' }, color: { ...OWN_COLOUR, field: 'extraColour' } },
            },
          ]
        : []),
      ...(bars.some(({ interval }) => interval)
        ? [
            {
              mark: { type: 'rule', yOffset: 7, strokeWidth: 2 } as const,
              encoding: { x: x('low'), x2: { field: 'high' } },
            },
          ]
        : []),
      {
        mark: { type: 'text', align: 'left', dy: -9, fontSize: 13, limit: { expr: 'width' } },
        encoding: { x: { value: 0 }, text: TOOLTIP },
      },
    ],
  };
}

/** The whole numbers from `from` to `to`, and their share of all that were counted. */
export interface Column {
  from: number;
  to: number;
  share: number;
  tip: string;
  trial?: number;
}

export function histogramChart(
  columns: readonly Column[],
  { axis, colour, range }: { axis: string; colour: string; range: [number, number] },
): TopLevelSpec {
  const values = columns.map((column) => ({ ...column, left: column.from - 0.45, right: column.to + 0.45 }));
  const margin = Math.max(0.5, (range[1] - range[0]) / 100);
  return {
    ...FRAME,
    height: 140,
    data: { values },
    mark: { type: 'rect', color: colour },
    encoding: {
      x: {
        field: 'left',
        type: 'quantitative',
        title: axis,
        scale: { domain: [range[0] - margin, range[1] + margin], nice: false, zero: false },
        axis: { grid: false, format: ',d', tickMinStep: 1 },
      },
      x2: { field: 'right' },
      y: {
        field: 'share',
        type: 'quantitative',
        title: null,
        scale: { zero: true },
        axis: { format: '~%', tickCount: 4 },
      },
      y2: { datum: 0 },
      tooltip: TOOLTIP,
    },
  };
}

export interface BandPoint {
  x: number;
  low: number;
  middle: number;
  high: number;
  tip: string;
}

export function bandChart(
  points: readonly BandPoint[],
  { axes, colour, top }: { axes: [string, string]; colour: string; top: number },
): TopLevelSpec {
  const y = (field: string) =>
    ({
      field,
      type: 'quantitative',
      title: axes[1],
      scale: { domain: [0, top] as number[] },
      axis: { tickCount: 4 },
    }) as const;
  return {
    ...FRAME,
    height: 140,
    data: { values: [...points] },
    encoding: {
      x: {
        field: 'x',
        type: 'quantitative',
        title: axes[0],
        scale: { nice: false },
        axis: { grid: false, format: 'd', tickMinStep: 1 },
      },
    },
    layer: [
      { mark: { type: 'area', color: colour, opacity: 0.25 }, encoding: { y: y('low'), y2: { field: 'high' } } },
      { mark: { type: 'line', color: colour }, encoding: { y: y('middle') } },
      // Unseen, but wide enough to hover over.
      { mark: { type: 'rule', strokeWidth: 12, opacity: 0 }, encoding: { tooltip: TOOLTIP } },
    ],
  };
}
