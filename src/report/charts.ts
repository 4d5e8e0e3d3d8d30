// The vega-lite specs that reports share. Labels and colours arrive as data, so users' text stays text.

import type { TopLevelSpec } from 'vega-lite';
import { GREY } from './colours.js';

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
      domainColor: '#a0a4ab',
      tickColor: '#a0a4ab',
      labelOverlap: true,
      labelSeparation: 6,
    },
    legend: { labelFontSize: 12, titleFontSize: 12, orient: 'top' },
  },
} as const;

export const OWN_COLOUR = { field: 'colour', type: 'nominal', scale: null } as const;
export const TOOLTIP = { field: 'tip', type: 'nominal' } as const;

/** An unseen mark that makes a whole row or column answer the pointer, however thin its bar. */
const TARGET = {
  type: 'rect',
  opacity: 0,
  aria: false,
  cursor: { expr: "isValid(datum.trial) ? 'pointer' : 'default'" },
} as const;
/** Wide enough for a bold figure at 13 pixels. */
const LETTER_WIDTH = 7.5;
const MOST_BARS = 16;
const ROW_HEIGHT = 40;
const TALL_ROW_HEIGHT = 56;

/** In a spec's `usermeta`: the page gives the chart this height when it has less than this width. */
export interface Cramped {
  width: number;
  height: number;
}

export interface Bar {
  label: string;
  value: number;
  /** The value as it is to be read. */
  text: string;
  colour: string;
  interval?: readonly [number, number];
  /** A second length, drawn on the end of the bar. */
  extra?: { value: number; colour: string };
  /** The value before the reader's changes. */
  was?: number;
  /** A fight that ended as this bar says. */
  trial?: number | null;
}

/** A crowd's chart keeps the bars that matter most, and `cut` says so. Its table is to have them all. */
export function foremost<B extends Bar>(
  bars: readonly B[],
  most: string,
  size: (bar: B) => number = ({ value }) => value,
): { charted: readonly B[]; cut: string } {
  if (bars.length <= MOST_BARS) return { charted: bars, cut: '' };
  return {
    charted: bars.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_BARS),
    cut: `The chart has the ${MOST_BARS} ${most}, of ${bars.length}, and the table has all. `,
  };
}

/** Horizontal bars with their labels above them, so that long names have the whole width even on a phone. */
export function barChart(
  bars: readonly Bar[],
  { axis, format, domain }: { axis: string; format?: string; domain?: [number, number] },
): TopLevelSpec {
  const values = bars.map(({ label, value, text, colour, interval, extra, was, trial }, row) => ({
    row,
    label,
    value,
    text,
    room: LETTER_WIDTH * (text.length + 1),
    was,
    colour,
    trial,
    tip: `${label}: ${text}`,
    ...(interval && { low: interval[0], high: interval[1] }),
    ...(extra && { end: value + extra.value, extraColour: extra.colour }),
  }));
  const scale = domain ? { domain } : {};
  const x = (field: string) =>
    ({ field, type: 'quantitative', title: axis, scale, axis: { format, tickCount: 5, grid: false } }) as const;
  // Where a name and its figure do not fit side by side, rows are taller and they take a line each.
  const cramped: Cramped = {
    width: Math.max(...values.map(({ label, room }) => 0.9 * LETTER_WIDTH * label.length + room)),
    height: TALL_ROW_HEIGHT * bars.length,
  };
  const ifTall = (tall: number | string, otherwise: number | string) => ({
    expr: `height > ${ROW_HEIGHT * bars.length} ? ${tall} : ${otherwise}`,
  });
  const yOffset = ifTall(17, 7);
  const bar = { type: 'bar', height: 12, yOffset, cornerRadius: 2 } as const;
  const words = { type: 'text', fontSize: 13, aria: false } as const;
  const across = { x: { value: 0 }, x2: { value: 'width' } } as const;
  const ifAny = <T>(key: keyof Bar, layer: T): T[] => (bars.some((each) => each[key] !== undefined) ? [layer] : []);
  return {
    ...FRAME,
    height: ROW_HEIGHT * bars.length,
    usermeta: { cramped },
    data: { values },
    encoding: { y: { field: 'row', type: 'ordinal', axis: null }, tooltip: TOOLTIP, description: TOOLTIP },
    layer: [
      { mark: { ...bar, color: GREY, opacity: 0.16, aria: false }, encoding: across },
      { name: 'bars', mark: bar, encoding: { x: x('value'), color: OWN_COLOUR } },
      ...ifAny('extra', {
        mark: { ...bar, aria: false },
        encoding: { x: x('value'), x2: { field: 'end' }, color: { ...OWN_COLOUR, field: 'extraColour' } },
      }),
      ...ifAny('interval', {
        mark: { type: 'rule', yOffset, strokeWidth: 2, aria: false } as const,
        encoding: { x: x('low'), x2: { field: 'high' } },
      }),
      ...ifAny('was', {
        mark: { type: 'point', shape: 'diamond', yOffset, size: 110, color: 'black', aria: false } as const,
        encoding: { x: x('was') },
      }),
      // A name that is too long is cut short, never the figure.
      {
        mark: { ...words, align: 'left', dy: ifTall(-13, -9), limit: ifTall('width', 'max(40, width - datum.room)') },
        encoding: { x: { value: 0 }, text: { field: 'label' } },
      },
      {
        mark: { ...words, align: ifTall("'left'", "'right'"), dy: ifTall(2, -9), fontWeight: 600 },
        encoding: { x: { value: ifTall(0, 'width') }, text: { field: 'text' } },
      },
      { name: 'targets', mark: TARGET, encoding: across },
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
  { axis, colour, range, outline }: { axis: string; colour: string; range: [number, number]; outline?: Column[] },
): TopLevelSpec {
  const values = columns.map((column) => ({ ...column, left: column.from - 0.45, right: column.to + 0.45 }));
  const margin = Math.max(0.5, (range[1] - range[0]) / 100);
  const x = {
    field: 'left',
    type: 'quantitative',
    title: axis,
    scale: { domain: [range[0] - margin, range[1] + margin] as number[], nice: false, zero: false },
    axis: { grid: false, format: ',d', tickMinStep: 1 },
  } as const;
  const y = {
    field: 'share',
    type: 'quantitative',
    title: null,
    scale: { zero: true },
    axis: { format: '~%', tickCount: 4, domain: false, ticks: false, labelPadding: 6 },
  } as const;
  const column = { x, x2: { field: 'right' }, tooltip: TOOLTIP };
  const before = (steps: Column[]) =>
    ({
      data: { values: outlineOf(steps) },
      mark: { type: 'line', color: 'black', strokeWidth: 1, opacity: 0.7, aria: false },
      encoding: { x, y, order: { field: 'order' } },
    }) as const;
  return {
    ...FRAME,
    height: 130,
    data: { values },
    layer: [
      {
        name: 'bars',
        mark: { type: 'rect', color: colour },
        encoding: { ...column, y, y2: { datum: 0 }, description: TOOLTIP },
      },
      ...(outline ? [before(outline)] : []),
      { name: 'targets', mark: TARGET, encoding: column },
    ],
  };
}

/** The corners of a line over the tops of the columns, which drops to the axis wherever there is a gap. */
function outlineOf(columns: readonly Column[]): { left: number; share: number; order: number }[] {
  return columns
    .flatMap(({ from, to, share }, index) => [
      [from - 0.5, columns[index - 1]?.to === from - 1 ? share : 0],
      [from - 0.5, share],
      [to + 0.5, share],
      [to + 0.5, columns[index + 1]?.from === to + 1 ? share : 0],
    ])
    .map(([left, share], order) => ({ left, share, order }));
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
      axis: { tickCount: 4, domain: false, ticks: false, labelPadding: 6 },
    }) as const;
  return {
    ...FRAME,
    height: 130,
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
