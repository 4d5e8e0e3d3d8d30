// The best choice by both sides' HP, as a coloured grid and as a table of ranges.

import { sum } from 'simple-statistics';
import type { TopLevelSpec } from 'vega-lite';
import { groupsOf } from '../../engine/roster.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { ActionMap, BestPlay, MapCell } from '../../solver/result.js';
import { capitalised, decimal, listed, percent } from '../../words.js';
import { FRAME, TOOLTIP } from '../charts.js';
import { GREY, PALETTE } from '../colours.js';
import type { Block } from '../page.js';

const MOST_MAPS = 6;
/** A map is shown if it has this share of a side's decisions, at least. */
const COMMON = 0.02;
/** A cell is drawn in full colour if its choice is the best this often. */
const SURE = 0.9;
const ANY = 'no difference';
const GUIDE =
  'Each square shows what a perfect player does against another. In a pale one the best choice also depends on ' +
  'something that is not on the axes, and the commonest is shown. Perfect play all but never reaches a blank one.';

export function mapBlocks(ruleset: Ruleset, { maps, scenario }: BestPlay, side: string): Block[] {
  const own = maps.filter((map) => map.side === side);
  const decisions = sum(own.map(({ visits }) => visits));
  const common = own.filter(({ visits }) => visits >= COMMON * decisions);
  const plain = common.filter(({ cells }) => cells.every(({ best, share }) => best === cells[0].best && share >= SURE));
  const shown = common.filter((map) => !plain.includes(map)).slice(0, MOST_MAPS);
  const { hp } = ruleset.terms;
  const groups = groupsOf(scenario);
  const enemies = groups.filter(({ sideId }) => sideId !== side);
  const enemy = enemies.length === 1 && enemies[0].count === 1 ? enemies[0].name : 'All enemies';
  // The first two colours are the sides' own, so they come last here.
  const choices = [...new Set(shown.flatMap(({ cells }) => cells.flatMap(({ best }) => best ?? [])))];
  const colourOf = (best: string | null): string =>
    best === null ? GREY : PALETTE[(choices.indexOf(best) + 2) % PALETTE.length];

  const nameOf = ({ unit }: ActionMap): string | undefined => groups.find(({ id }) => id === unit)?.name;
  const situation = (map: ActionMap): string => `${nameOf(map)}, when it may ${listed(map.choices, 'or')}`;

  const charts = shown.map((map): Block => {
    const axes = [`${nameOf(map)}: ${hp}`, `${enemy}: ${hp}`];
    return {
      type: 'chart',
      half: true,
      title: situation(map),
      note: `${decimal(map.visits, 2)} times a fight.`,
      spec: mapChart(map, axes, colourOf),
      table: { columns: [axes[0], `Best choice, by ${capitalised(axes[1])}`], rows: rangesOf(map), wordColumns: 2 },
    };
  });
  const items = plain.map((map) => `${situation(map)}: ${map.cells[0].best ?? ANY}.`);
  return [
    ...(charts.length > 0 ? [{ type: 'text', text: GUIDE } as const, ...charts] : []),
    ...(items.length > 0 ? [{ type: 'list', title: `Where ${hp} does not change the answer`, items } as const] : []),
    ...(shown.length + plain.length < own.length
      ? [{ type: 'text', text: 'Rarer situations are in the JSON and the CSV.' } as const]
      : []),
  ];
}

function mapChart(
  { cells }: ActionMap,
  axes: readonly string[],
  colourOf: (best: string | null) => string,
): TopLevelSpec {
  const values = cells.map(({ hp, enemyHp, best, share }) => ({
    left: enemyHp - 0.5,
    right: enemyHp + 0.5,
    bottom: hp - 0.5,
    top: hp + 0.5,
    choice: best ?? ANY,
    strength: share >= SURE ? 1 : 0.5,
    tip: `${axes[0]} ${hp}, ${axes[1]} ${enemyHp}: ${best ?? ANY}${share < 0.995 ? ` in ${percent(share, 0)} of cases` : ''}`,
  }));
  const used = [...new Set(cells.map(({ best }) => best))];
  const along = (field: string, title: string) =>
    ({
      field,
      type: 'quantitative',
      scale: { domainMin: 0.5, nice: false, zero: false },
      axis: { title, grid: false, format: ',d', tickMinStep: 1 },
    }) as const;
  return {
    ...FRAME,
    height: 240,
    data: { values },
    // On a dark page a pale square would be a dim one, and a blank one the strongest of all.
    view: { fill: '#fff', stroke: null },
    mark: 'rect',
    encoding: {
      x: along('left', axes[1]),
      x2: { field: 'right' },
      y: along('bottom', axes[0]),
      y2: { field: 'top' },
      color: {
        field: 'choice',
        type: 'nominal',
        scale: { domain: used.map((best) => best ?? ANY), range: used.map(colourOf) },
        legend: { title: null, columns: 2, labelLimit: 150 },
      },
      opacity: { field: 'strength', type: 'quantitative', scale: null },
      tooltip: TOOLTIP,
      description: TOOLTIP,
    },
  };
}

/** For each of its own HP, highest first, the runs of enemy HP that have one best choice. */
function rangesOf({ cells }: ActionMap): string[][] {
  const rows = [...new Set(cells.map(({ hp }) => hp))].sort((a, b) => b - a);
  return rows.map((hp) => {
    const row = cells.filter((cell) => cell.hp === hp);
    const texts = runsOf(row, (last, next) => last.best === next.best).map((run) => {
      // A blank square is left out, since nothing is known there.
      const spans = runsOf(run, (last, next) => last.enemyHp + 1 === next.enemyHp).map((span) =>
        span.length > 1 ? `${span[0].enemyHp}–${span[span.length - 1].enemyHp}` : span[0].enemyHp,
      );
      return `${spans.join(', ')}: ${run[0].best ?? ANY}`;
    });
    return [String(hp), texts.join('; ')];
  });
}

function runsOf(cells: readonly MapCell[], joins: (last: MapCell, next: MapCell) => boolean): MapCell[][] {
  const runs: MapCell[][] = [];
  for (const [place, cell] of cells.entries()) {
    if (place > 0 && joins(cells[place - 1], cell)) runs[runs.length - 1].push(cell);
    else runs.push([cell]);
  }
  return runs;
}
