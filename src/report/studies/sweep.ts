import { bandTest, type Standing } from '../../studies/aims.js';
import type { Sweep } from '../../studies/sweep.js';
import { capitalised, decimal, percent, percentRange, plural, rangeText, whole } from '../../words.js';
import { barChart } from '../charts.js';
import { colourOf, GREY, PALETTE, SLATE } from '../colours.js';
import type { Block, Page, Table } from '../page.js';
import { bandedBars, cellText, curvesChart, heatMap } from './charts.js';
import { type Context, copySection, partialNotice, soFar, studyPage, trialsText } from './frame.js';
import { Labels } from './labels.js';
import { Names } from './names.js';
import { variantRows } from './rows.js';
import { sharingText } from './sharing.js';
import {
  bandColumns,
  figureWords,
  hasUnwon,
  isPlain,
  measureColumns,
  standingCells,
  unwonColumns,
} from './standings.js';
import { type Cell, cellsOf, sweepAnswer } from './sweep-answer.js';

/** A grid with more columns than this is listed cell by cell, since it would not fit a terminal. */
const MOST_COLUMNS = 12;
/** Rarer draws or timeouts get no curve. */
const VISIBLE = 0.01;

export function sweepPage(study: Sweep, context: Context): Page {
  const { axes, variants, partial } = study;
  const names = new Names(context);
  const words = names.wording(study.side);
  const { verdict, remarks, best } = sweepAnswer(study, names);
  const varied = axes.map(({ path }) => path);
  const table = listOf(study, names, context);
  const isNumeric = axes[0].values.every((value) => typeof value === 'number');
  const blocks: Block[] =
    axes.length > 2
      ? [{ type: 'table', brief: true, table }]
      : axes.length === 2
        ? grid(study, names, table)
        : isNumeric
          ? curves(study, names, table, context)
          : [bars(study, names, table)];
  return studyPage(context, {
    work: `${plural(variants.length, 'variant')} of ${trialsText(
      variants.map(({ result }) => result.trials),
      words.trial,
    )}`,
    notice: partialNotice(partial, variants.length),
    verdict: soFar(partial, verdict),
    remarks: [...remarks, sharingText(context, study.side, varied)],
    varied,
    sections: [
      { title: 'The ranking', blocks: ranking(study, names) },
      { title: words.isCampaign ? 'How often they get through' : 'Who wins', blocks },
      copySection('To play that variant', best ? [new Labels(context).options(best.set)] : []),
    ],
    method: [
      'Every variant plays the same trials, so neighbours share their luck.',
      !words.isCampaign &&
        'A side has the lead where it wins more fights than any other, by more than chance would explain.',
      '"Maybe" marks an interval that lies across the edge of a range.',
    ],
  });
}

const markOf = ({ undecided, borderline, meets }: Standing): string =>
  undecided ? 'undecided' : borderline ? 'maybe' : meets ? 'yes' : 'no';

const lengthRange = ({ result: { rounds } }: Cell): string =>
  rounds.interval ? rangeText(rounds.interval, [], decimal, 1) : '';

function listOf(study: Sweep, names: Names, { ruleset }: Context): Table {
  const { axes, standings, side } = study;
  type Column = [string, (cell: Cell) => string];
  const ofStanding = ([title, text]: [string, (each: Standing) => string]): Column => [
    title,
    (cell) => text(cell.standing),
  ];
  const columns: Column[] = [
    ...axes.map(({ path }): Column => [names.stat(path), ({ set }) => names.value(path, set[path])]),
    [isPlain(study, standings) ? 'Fair' : 'On target', ({ standing }) => markOf(standing)],
    ...bandColumns(study, names.wording(side), standings).map(ofStanding),
    ...Object.entries(study.variants[0].result.sides)
      .filter(([id]) => id !== side)
      .map(([id, { name }]): Column => [`Wins for ${name}`, ({ result }) => percent(result.sides[id].winRate)]),
    ...unwonColumns(standings).map(ofStanding),
    [`Mean ${ruleset.terms.round}s`, (cell) => `${decimal(cell.result.rounds.mean)} (${lengthRange(cell)})`],
  ];
  const all = [
    ...columns,
    ...measureColumns(
      standings,
      columns.map(([title]) => title),
    ).map(ofStanding),
  ];
  return {
    columns: all.map(([title]) => title),
    wordColumns: axes.length + 1,
    rows: cellsOf(study).map((cell) => all.map(([, text]) => text(cell))),
  };
}

const titleOf = (study: Sweep, names: Names): string =>
  capitalised(figureWords(study, names.wording(study.side), study.standings)[1]);

function bars(study: Sweep, names: Names, table: Table): Block {
  const [{ path }] = study.axes;
  const all = cellsOf(study).map(({ set, result, standing }) => {
    const { value, interval } = bandTest(standing, study);
    const [text, colour] = standing.undecided
      ? [`undecided: ${percent(standing.timeouts)} time out`, SLATE]
      : [percent(value), colourOf(result, study.side)];
    return { label: names.value(path, set[path]), value, interval, text, colour };
  });
  return {
    type: 'chart',
    brief: true,
    title: `${titleOf(study, names)}, by ${names.stat(path)}`,
    note: 'The grey stripe is the band. The short line at the end of a bar is its 95% interval.',
    spec: bandedBars(all, study.target, { axis: titleOf(study, names) }),
    table,
  };
}

function curves(study: Sweep, names: Names, table: Table, { ruleset }: Context): Block[] {
  const { axes, standings, target } = study;
  const [{ path }] = axes;
  const words = names.wording(study.side);
  const [stat, [word], cells] = [names.stat(path), figureWords(study, words, standings), cellsOf(study)];
  const { round } = ruleset.terms;
  const point = ({ set }: Cell, text: string) => ({ x: Number(set[path]), tip: `With ${names.state(set)}: ${text}` });
  const rates = cells.flatMap((cell) =>
    Object.entries(cell.result.sides).map(([id, side]) => {
      const [value = 0, interval = side.interval] =
        word === 'score' ? [side.score, side.scoreInterval] : [side.winRate];
      const text = `${percent(value)} for ${side.name} (${percentRange(interval)})`;
      return { ...point(cell, text), curve: side.name, colour: colourOf(cell.result, id), value, interval };
    }),
  );
  const unwon = (['draws', 'timeouts'] as const)
    .filter((key) => standings.some((standing) => standing[key] > VISIBLE))
    .flatMap((key) =>
      cells.map((cell) => ({
        ...point(cell, `${percent(cell.standing[key])} ${key}`),
        curve: `Share of ${key}`,
        colour: key === 'draws' ? GREY : SLATE,
        value: cell.standing[key],
      })),
    );
  const lengths = cells.map((cell) => {
    const { mean: value, interval } = cell.result.rounds;
    return {
      ...point(cell, `${decimal(value)} ${round}s (${lengthRange(cell)})`),
      curve: 'length',
      colour: GREY,
      value,
      interval,
    };
  });
  return [
    {
      type: 'chart',
      brief: true,
      title: words.isCampaign ? `The ${word}` : `Each side's ${word}`,
      note: 'The grey stripe is the band. The ribbon round a curve is its 95% interval.',
      spec: curvesChart([...rates, ...unwon], { axes: [stat, capitalised(word)], band: target }),
      table,
    },
    {
      type: 'chart',
      title: `${capitalised(words.trial)} length`,
      spec: curvesChart(lengths, { axes: [stat, `Mean ${round}s`] }),
      table: {
        columns: [stat, `Mean ${round}s`, '95% interval'],
        rows: cells.map((cell, place) => [String(lengths[place].x), decimal(lengths[place].value), lengthRange(cell)]),
      },
    },
  ];
}

function grid(study: Sweep, names: Names, list: Table): Block[] {
  const { axes, variants, standings, side } = study;
  const words = names.wording(side);
  const [rows, columns] = axes.map(({ path }) => names.stat(path));
  const [down, across] = axes.map(({ path, values }) => values.map((value) => names.value(path, value)));
  const cells = cellsOf(study).map(({ set, standing }, place) => {
    const { value, interval } = bandTest(standing, study);
    const { undecided, meets: marked, score, winRate, draws, timeouts } = standing;
    const shares = `${percent(winRate)} ${words.isCampaign ? 'through' : 'wins'}, ${percent(draws)} draws, ${percent(timeouts)} timeouts`;
    const tip = `With ${names.state(set)}: ${undecided ? 'undecided' : `${percent(value)} (${percentRange(interval)})`}; ${shares}`;
    const [row, column] = [down[Math.floor(place / across.length)], across[place % across.length]];
    const reach = Math.max(interval[1] - value, value - interval[0]);
    return { row, column, score, undecided, text: cellText(value), exact: percent(value), tip, marked, reach };
  });
  const table: Table = {
    columns: [rows, ...across],
    rows: down.slice(0, Math.ceil(cells.length / across.length)).map((label, row) => [
      label,
      ...across.map((_, column) => {
        const cell = cells[row * across.length + column];
        return cell ? (cell.undecided ? 'undecided' : `${cell.marked ? '*' : ''}${cell.exact}`) : '';
      }),
    ]),
  };
  const { result } = variants[0];
  const ids = Object.keys(result.sides);
  // Not grey, which is for the undecided.
  const rival =
    ids.length === 2 ? colourOf(result, ids[1 - ids.indexOf(side)]) : PALETTE[ids.indexOf(side) === 1 ? 0 : 1];
  const reach = cells.reduce((most, cell) => Math.max(most, cell.reach), 0);
  const isNarrow = across.length <= MOST_COLUMNS;
  const good = isPlain(study, standings) ? 'fair' : 'on target';
  const chart: Block = {
    type: 'chart',
    brief: true,
    title: `${titleOf(study, names)}, by ${rows} (down) and ${columns} (across)${isNarrow && cells.some(({ marked }) => marked) ? `; * is ${good}` : ''}`,
    note: `Outlined cells are ${good}.${cells.some(({ undecided }) => undecided) ? ` In a grey one with a "?", ${words.undecided}.` : ''} Each 95% interval is within ±${decimal(Math.ceil(1000 * reach) / 10)} points.`,
    spec: heatMap(cells, {
      rows,
      columns,
      legend: words.isCampaign ? words.wins : `Score for ${words.name}`,
      colours: [rival, colourOf(result, side)],
      middle: words.isCampaign ? 0.5 : 1 / ids.length,
    }),
    table: isNarrow ? table : list,
  };
  return isNarrow ? [chart, { type: 'table', title: 'Each variant in full', table: list, folded: true }] : [chart];
}

function ranking(study: Sweep, names: Names): Block[] {
  const { ranking: ranks, axes, standings } = study;
  if (!ranks) return [];
  const word = hasUnwon(standings) ? 'score' : 'win rate';
  const all = ranks.map((rank) => ({
    label: names.value(axes[0].path, rank.vehicle),
    value: rank.score,
    text: percent(rank.score),
    colour: GREY,
    interval: rank.scoreInterval,
  }));
  const hasUndecided = ranks.some(({ undecided }) => undecided > 0);
  return [
    {
      type: 'chart',
      brief: true,
      title: `Mean ${word} against the other vehicles`,
      note: "Over its matchups on either side, with that side's crew and policy. Mirror matches are left out.",
      spec: barChart(all, { axis: capitalised(word), format: '%', domain: [0, 1] }),
      table: {
        columns: ['Vehicle', capitalised(word), '95% interval', ...(word === 'score' ? ['Wins'] : []), 'Matchups'],
        rows: ranks.map(({ winRate, matchups, undecided }, place) => [
          all[place].label,
          all[place].text,
          percentRange(all[place].interval),
          ...(word === 'score' ? [percent(winRate)] : []),
          whole(matchups) + (hasUndecided ? ` (${whole(undecided)} undecided)` : ''),
        ]),
      },
    },
  ];
}

export const sweepRows = (study: Sweep): Record<string, unknown>[] =>
  variantRows(study).map((row, place) => ({ ...row, ...standingCells(study.standings[place]) }));
