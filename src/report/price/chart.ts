// Cost against worth. As in every chart, users' text arrives only as data.

import type { TopLevelSpec } from 'vega-lite';
import type { Interval } from '../../results/result.js';
import { FRAME, TOOLTIP } from '../charts.js';
import { GREY } from '../colours.js';

export interface PricePoint {
  kind: string;
  colour: string;
  cost: number;
  price: number;
  interval: Interval;
  name: string;
  tip: string;
}

/** The room that a label takes, as a share of each axis on a phone. */
const [LETTER, LINE] = [0.024, 0.04];
const MOST_LABELS = 16;
/** Where a label may go, the best first: to the right or left of its point, and then a line up or down. */
const SPOTS = [0, 1, -1].flatMap((line) => [1, -1].map((way) => ({ way, line })));

/** On the diagonal, a part costs what it is worth. Earlier points get their labels first, where there is room. */
export function costChart(points: readonly PricePoint[]): TopLevelSpec {
  const ends = points.flatMap(({ cost, interval }) => [cost, ...interval]);
  const [low, high] = [Math.min(0, ...ends), 1.03 * Math.max(...ends)];
  const share = (value: number): number => (value - low) / (high - low);
  const taken = points.map(({ cost, price }) => ({
    from: share(cost) - 0.01,
    to: share(cost) + 0.01,
    at: share(price),
  }));
  const values = points.map(({ interval, ...point }, rank) => {
    const [x, at, width] = [share(point.cost), share(point.price), LETTER * Math.min(point.name.length, 16)];
    const places = SPOTS.map(({ way, line }) => {
      const ends = [x + 0.02 * way, x + (0.02 + width) * way];
      return { from: Math.min(...ends), to: Math.max(...ends), at: at + LINE * line };
    });
    const spot = places.findIndex(
      ({ from, to, at }) =>
        rank < MOST_LABELS &&
        from >= 0 &&
        to <= 1 &&
        !taken.some((each) => Math.abs(each.at - at) < 0.9 * LINE && each.from < to && from < each.to),
    );
    if (spot >= 0) taken.push(places[spot]);
    return { ...point, low: interval[0], high: interval[1], spot };
  });
  const kinds = new Map(
    points.toSorted((a, b) => a.kind.localeCompare(b.kind)).map(({ kind, colour }) => [kind, colour]),
  );
  const along = (field: string, title: string) =>
    ({
      field,
      type: 'quantitative',
      title,
      scale: { domain: [low, high] as number[], nice: false },
      axis: { tickCount: 5 },
    }) as const;
  const [x, y] = [
    (field: string) => along(field, 'What it costs'),
    (field: string) => along(field, 'What it is worth'),
  ];
  const byKind = { field: 'kind', type: 'nominal', title: null } as const;
  const color = { ...byKind, scale: { domain: [...kinds.keys()], range: [...kinds.values()] } };
  const at = { x: x('cost'), y: y('price') };
  const labels = SPOTS.map(({ way, line }, spot) => ({
    transform: [{ filter: { field: 'spot', equal: spot } }],
    mark: {
      type: 'text',
      align: way > 0 ? 'left' : 'right',
      dx: way * (line ? 4 : 9),
      dy: -14 * line,
      fontSize: 12,
      limit: 110,
      aria: false,
    },
    encoding: { ...at, text: { field: 'name' } },
  }));
  return {
    ...FRAME,
    height: 380,
    data: { values },
    layer: [
      {
        data: { values: [{ end: low }, { end: high }] },
        mark: { type: 'line', color: GREY, strokeDash: [5, 4], aria: false },
        encoding: { x: x('end'), y: y('end') },
      },
      {
        mark: { type: 'rule', color: GREY, aria: false },
        encoding: { x: x('cost'), y: y('low'), y2: { field: 'high' } },
      },
      {
        mark: { type: 'point', filled: true, opacity: 1, size: 80 },
        encoding: { ...at, color, shape: byKind, tooltip: TOOLTIP, description: TOOLTIP },
      },
      ...labels,
    ],
  } as TopLevelSpec;
}
