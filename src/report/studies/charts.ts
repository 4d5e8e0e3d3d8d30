// The charts of studies. As in every chart, users' text arrives only as data or as an axis's title.

import type { TopLevelSpec } from 'vega-lite';
import type { Interval } from '../../results/result.js';
import type { Range } from '../../scenario/ranges.js';
import { percent } from '../../words.js';
import { type Bar, barChart, FRAME, TOOLTIP } from '../charts.js';
import { GREY } from '../colours.js';

// Cells keep their colours in dark mode, so their ink must not be the black that the style sheet swaps.
const CELL_INK = '#111';
const DESCRIBED = { tooltip: TOOLTIP, description: TOOLTIP } as const;

export interface Cell {
  row: string;
  column: string;
  /** It is coloured by this, so that a draw is not shown as a defeat. */
  score: number;
  /** It is grey, and has no figure. */
  undecided: boolean;
  /** Shown in the cell, if there is room. */
  text: string;
  tip: string;
  /** It gets an outline. */
  marked?: boolean;
}

export const cellText = (share: number): string =>
  share > 0 && share < 0.01 ? '<1%' : share < 1 && share > 0.99 ? '>99%' : percent(share, 0);

/** Rows and columns come in the order that the cells first name them. `colours` are those of 0 and of 1. */
export function heatMap(
  cells: readonly Cell[],
  labels: { rows: string; columns: string; legend: string; colours: [string, string]; middle?: number },
): TopLevelSpec {
  const rows = new Set(cells.map(({ row }) => row)).size;
  const slanted = cells.some(({ column }) => column.length > 4);
  const axis = { ticks: false, domain: false, labelLimit: 120, labelPadding: 6 };
  return {
    ...FRAME,
    height: Math.min(36 * rows, 720),
    data: {
      values: cells.map(({ row, column, score, undecided, text, tip, marked }) => ({
        row,
        column,
        score,
        undecided,
        text: undecided ? '?' : text,
        tip,
        marked,
      })),
    },
    encoding: {
      x: {
        field: 'column',
        type: 'ordinal',
        sort: null,
        axis: { ...axis, title: labels.columns, labelAngle: slanted ? -40 : 0, labelOverlap: !slanted },
      },
      y: { field: 'row', type: 'ordinal', sort: null, axis: { ...axis, title: labels.rows } },
      ...DESCRIBED,
    },
    layer: [
      {
        mark: 'rect',
        encoding: {
          color: {
            condition: { test: { field: 'undecided', equal: true }, value: GREY },
            field: 'score',
            type: 'quantitative',
            scale: {
              domain: [0, labels.middle ?? 0.5, 1],
              range: [paler(labels.colours[0]), '#f7f7f7', paler(labels.colours[1])],
              interpolate: 'rgb',
            },
            legend: { title: labels.legend, format: '%', gradientLength: 160, titleLimit: 220 },
          },
        },
      },
      {
        transform: [{ filter: { field: 'marked', equal: true } }],
        mark: { type: 'rect', filled: false, stroke: CELL_INK, strokeWidth: 2 },
      },
      {
        mark: {
          type: 'text',
          color: CELL_INK,
          fontSize: { expr: "bandwidth('x') < 44 ? 10 : 12" },
          opacity: { expr: "bandwidth('x') < 28 || bandwidth('y') < 13 ? 0 : 1" },
        },
        encoding: { text: { field: 'text' } },
      },
    ],
  };
}

/** Light enough to read dark figures on. */
function paler(colour: string): string {
  return colour.replace(/\w\w/g, (channel) =>
    Math.round(0.72 * Number.parseInt(channel, 16) + 0.28 * 255).toString(16),
  );
}

/** Bars to either side of zero, on a scale that is as long each way. */
export function changesChart(bars: readonly (Bar & { interval: Interval })[], axis: string): TopLevelSpec {
  const reach = Math.max(...bars.flatMap(({ interval }) => interval.map(Math.abs)));
  const zero = { mark: { type: 'tick', color: GREY, size: 20, yOffset: 7 }, encoding: { x: { datum: 0 } } };
  return behind(barChart(bars, { axis, format: '+~r', domain: [-reach, reach] }), zero);
}

/** Bars against a shaded range, on a scale from 0 to `top`. */
export function bandedBars(
  bars: readonly Bar[],
  [low, high]: Range,
  { axis = 'Share of fights', format = '~%', top = 1 } = {},
): TopLevelSpec {
  const stripe = {
    mark: { type: 'bar', color: GREY, opacity: 0.35, height: 16, yOffset: 7 },
    encoding: { x: { datum: low, type: 'quantitative' }, x2: { datum: Math.min(high, top) } },
  };
  return behind(barChart(bars, { axis, format, domain: [0, top] }), stripe);
}

function behind(chart: TopLevelSpec, layer: object): TopLevelSpec {
  return { ...chart, layer: [layer, ...('layer' in chart ? chart.layer : [])] } as TopLevelSpec;
}

export interface CurvePoint {
  curve: string;
  colour: string;
  x: number;
  value: number;
  interval?: Interval;
  tip: string;
}

/** With a `band` the values are shares, and the band is shaded. */
export function curvesChart(
  points: readonly CurvePoint[],
  { axes, band }: { axes: [string, string]; band?: Range },
): TopLevelSpec {
  const values = points.map(({ interval, ...point }) => ({ ...point, low: interval?.[0], high: interval?.[1] }));
  const curves = [...new Map(points.map(({ curve, colour }) => [curve, colour]))];
  const y = (field: string) =>
    ({
      field,
      type: 'quantitative',
      scale: band ? { domain: [0, 1] as number[] } : {},
      axis: { title: axes[1], tickCount: 5, ...(band && { format: '%' }) },
    }) as const;
  const along = {
    x: {
      field: 'x',
      type: 'quantitative',
      scale: { zero: false, nice: false, padding: 8 },
      axis: {
        title: axes[0],
        grid: false,
        format: ',~f',
        ...(points.every(({ x }) => Number.isInteger(x)) && { tickMinStep: 1 }),
      },
    },
    color: {
      field: 'curve',
      type: 'nominal',
      scale: { domain: curves.map(([curve]) => curve), range: curves.map(([, colour]) => colour) },
      legend: curves.length > 1 ? { title: null, columns: 2, labelLimit: 130, symbolOpacity: 1 } : null,
    },
    ...DESCRIBED,
  } as const;
  const shading = band && [
    {
      data: { values: [{ low: band[0], high: band[1] }] },
      mark: { type: 'rect', color: GREY, opacity: 0.25 },
      encoding: { y: y('low'), y2: { field: 'high' } },
    } as const,
  ];
  return {
    ...FRAME,
    height: band ? 260 : 160,
    data: { values },
    layer: [
      ...(shading ?? []),
      { mark: { type: 'area', opacity: 0.25 }, encoding: { ...along, y: y('low'), y2: { field: 'high' } } },
      { mark: 'line', encoding: { ...along, y: y('value') } },
      {
        mark: { type: 'circle', opacity: 1, size: points.length > 60 * curves.length ? 8 : 40 },
        encoding: { ...along, y: y('value') },
      },
    ],
  } as TopLevelSpec;
}
