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
  const values = points.map(({ interval, ...point }) => {
    const [x, at, width] = [share(point.cost), share(point.price), LETTER * Math.min(point.name.length, 16)];
    const places = [
      { from: x + 0.02, to: x + 0.02 + width, at },
      { from: x - 0.02 - width, to: x - 0.02, at },
    ];
    const side = places.findIndex(
      ({ from, to }) =>
        from >= 0 &&
        to <= 1 &&
        !taken.some((each) => Math.abs(each.at - at) < LINE && each.from < to && from < each.to),
    );
    if (side >= 0) taken.push(places[side]);
    return { ...point, low: interval[0], high: interval[1], side };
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
  const label = (side: number, align: 'left' | 'right', dx: number) =>
    ({
      transform: [{ filter: { field: 'side', equal: side } }],
      mark: { type: 'text', align, dx, fontSize: 12, limit: 110, aria: false },
      encoding: { ...at, text: { field: 'name' } },
    }) as const;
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
      label(0, 'left', 9),
      label(1, 'right', -9),
    ],
  } as TopLevelSpec;
}
