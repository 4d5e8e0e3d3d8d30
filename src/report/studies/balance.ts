import { shareRangeText } from '../../scenario/ranges.js';
import { bandTest, isMet } from '../../studies/aims.js';
import type { Axis } from '../../studies/axes.js';
import { type Balance, type Confirmed, canLandIn } from '../../studies/balance.js';
import { capitalised, listed, percent, percentRange, plural, spelt, whole } from '../../words.js';
import { colourOf, GREY, SLATE } from '../colours.js';
import type { Block, Page } from '../page.js';
import { bandedBars } from './charts.js';
import { type Context, copySection, SCORE, type StudyPage, studyPage } from './frame.js';
import { editsText, Labels, valueLabel } from './labels.js';
import { Names } from './names.js';
import { sharingText } from './sharing.js';
import {
  aimText,
  bandColumns,
  figureWords,
  isPlain,
  measureColumns,
  missesOf,
  standingCells,
  unwonColumns,
  unwonText,
} from './standings.js';
import { stalledText } from './wording.js';

const isEdit = ({ set }: Confirmed): boolean => Object.keys(set).length > 0;
const nearestOf = ({ nearest }: Balance): Confirmed[] => Object.values(nearest ?? {}).filter((each) => each !== null);
const shownOf = (study: Balance): Confirmed[] => [study.start, ...[...study.fixes, ...nearestOf(study)].filter(isEdit)];

export function balancePage(study: Balance, context: Context): Page {
  const { fixes, searched, side, target, trials } = study;
  const [names, labels] = [new Names(context), new Labels(context)];
  const words = names.wording(side);
  const shown = shownOf(study);
  const [word, own] = figureWords(study, words, shown);
  const label = ({ set }: Confirmed): string => names.step(set) || 'As it is';
  const bars = shown.map((each) => {
    const { value, interval } = bandTest(each, study);
    const colour = each.undecided ? SLATE : isEdit(each) ? colourOf(context.scenario, side) : GREY;
    return { label: label(each), value, text: each.undecided ? 'undecided' : percent(value), interval, colour };
  });
  const figures = [...bandColumns(study, words, shown), ...unwonColumns(shown)];
  const columns = [
    ...figures,
    ...measureColumns(
      shown,
      figures.map(([title]) => title),
    ),
  ];
  const chart: Block = {
    type: 'chart',
    brief: true,
    title: `${capitalised(own)}, on ${plural(trials, `fresh ${words.trial}`)} each`,
    note: `The grey stripe is the band, ${shareRangeText(target)}. The short line at the end of a bar is its 95% interval.`,
    spec: bandedBars(bars, target, { axis: capitalised(word) }),
    table: {
      columns: ['Change', 'Result', ...columns.map(([title]) => title)],
      wordColumns: 2,
      rows: shown.map((each) => [label(each), resultOf(study, each), ...columns.map(([, text]) => text(each))]),
    },
  };
  const ranges: Block = {
    type: 'table',
    table: {
      columns: ['Stat', 'Values'],
      rows: searched.axes.map((axis) => [names.stat(axis.path), valuesText(axis)]),
      wordColumns: 2,
    },
  };
  const tried = `${plural(searched.singles, 'single edit')} and ${plural(searched.pairs, 'pair')}`;
  const { verdict, remarks = [] } = answerOf(study, names);
  return studyPage(context, {
    work: `${searched.singles > 0 ? `${tried} in ` : ''}${plural(searched.fights, words.trial)}`,
    notice: study.partial
      ? 'Partial result: the search was interrupted, so there may be other fixes, or smaller.'
      : undefined,
    verdict,
    remarks: [
      ...remarks,
      sharingText(
        context,
        side,
        searched.axes.map(({ path }) => path),
      ),
      aimText(study, words, shown),
      word === 'score' && SCORE,
    ],
    varied: Object.keys(fixes[0]?.set ?? {}),
    sections: [
      { title: fixes.length > 0 ? 'The fixes' : 'The nearest', blocks: [chart] },
      copySection(
        'The options for each change, in that order',
        shown.map(({ set }) => labels.options(set)),
      ),
      { title: 'What was searched', blocks: searched.singles > 0 ? [ranges] : [] },
    ],
    method: [
      searched.singles > 0 && `It tried ${tried}, smallest first, and dropped each as soon as it clearly would not do.`,
      `The figures are from trials ${whole(trials)} to ${whole(2 * trials - 1)}, which played no part in any search.`,
      `A variant in which ${words.undecided} is undecided, and never a fix.`,
      'A fix is borderline if an interval leaves its range.',
    ],
  });
}

function resultOf(study: Balance, each: Confirmed): string {
  if (each.undecided) return 'undecided';
  if (each.meets) return each.borderline ? 'borderline' : isPlain(study, [each]) ? 'fair' : 'on target';
  const band = bandTest(each, study);
  return isMet(band) ? 'misses a measure' : band.value < band.range[0] ? 'too low' : 'too high';
}

/** What is wanted, to follow "is already", and to follow "To". */
function goalWords(study: Balance, names: Names): [state: string, goal: string] {
  const fair = names.fair(study.side);
  if (isPlain(study, shownOf(study))) return [fair, `make it ${fair}`];
  if (!names.wording(study.side).isCampaign) return ['as you asked', 'get what you asked for'];
  const more = shownOf(study).some(({ measures }) => measures.length > 0) ? ' and meet every measure' : '';
  return ['on target', `get ${shareRangeText(study.target)} of runs through${more}`];
}

function answerOf(study: Balance, names: Names): Pick<StudyPage, 'verdict' | 'remarks'> {
  const { start, target, partial, searched, fixes, trials } = study;
  const [fix] = fixes;
  const words = names.wording(study.side);
  const [word, own] = figureWords(study, words, shownOf(study));
  const [state, goal] = goalWords(study, names);
  const figure = (each: Confirmed): string => percent(bandTest(each, study).value);
  const wins = (each: Confirmed): string =>
    word === 'score' && unwonText(each) ? ` (${percent(each.winRate)} wins${unwonText(each)})` : unwonText(each);
  const stalled = start.undecided && `As it is, ${stalledText(words, start.timeouts)}.`;
  if (fix) {
    const doubt = fix.borderline && 'That is borderline: more --trials would tell whether it is truly inside.';
    if (!isEdit(fix)) {
      const verdict = `${capitalised(words.whole)} ${fix.borderline ? 'may already be' : 'is already'} ${state}, so change nothing${fix.borderline ? ' yet' : ''}. The ${own} is ${figure(fix)}${wins(fix)}.`;
      return { verdict, remarks: [doubt] };
    }
    const sure = fix.borderline && fixes.find(({ borderline }) => !borderline);
    const move = start.undecided ? `is then ${figure(fix)}` : `then goes from ${figure(start)} to ${figure(fix)}`;
    return {
      verdict: `To ${goal}, ${names.order(fix.set)}. The ${own} ${move}${wins(fix)}.`,
      remarks: [
        `Its 95% interval is ${percentRange(bandTest(fix, study).interval, target)}.`,
        doubt,
        fixes.length > 1 && `That is the smallest of ${spelt(fixes.length)} fixes found.`,
        sure && `The smallest that is not borderline is to ${names.order(sure.set)}, which gives ${figure(sure)}.`,
        stalled,
      ],
    };
  }
  const now = stalled || `As it is, the ${own} is ${figure(start)}.`;
  if (partial) return { verdict: `No fix had been confirmed when the search was interrupted. ${now}` };
  if (!canLandIn(target, trials))
    return {
      verdict: `No ${word} over ${plural(trials, words.trial)} can be ${shareRangeText(target)}, so no fix can be found: use more --trials.`,
    };

  const inside = study.nearest?.inside;
  const where = (each: Confirmed): string => (isEdit(each) ? `with ${names.state(each.set)}` : 'as it is');
  const nearest = nearestOf(study).map((each) => `${figure(each)} ${where(each)}`);
  const second = inside
    ? `The nearest is ${where(inside)}, which leaves ${missesOf(inside)}.`
    : nearest.length > 0
      ? `At its nearest, the ${own} is ${listed(nearest)}.`
      : `In every one, ${words.undecided}.`;
  return {
    verdict: `No change that was tried would ${goal}. ${second}`,
    remarks: [
      stalled,
      nearestOf(study).some(({ borderline }) => borderline) &&
        'An interval reaches into the range, so more --trials may yet find a fix.',
      searched.untried > 0 && `${plural(searched.untried, 'larger pair')} went untried: name fewer stats with --vary.`,
    ],
  };
}

function valuesText({ values }: Axis): string {
  const [first, second] = values.map(Number);
  const step = second - first;
  const isRange = values.length > 2 && step > 0 && values.every((value, index) => value === first + index * step);
  return isRange ? `${first}..${values.at(-1)}${step > 1 ? `:${step}` : ''}` : values.map(valueLabel).join(', ');
}

export function balanceRows(study: Balance): Record<string, unknown>[] {
  const { side, trials, seed, partial } = study;
  const row = (kind: string, each: Confirmed): Record<string, unknown> => {
    const {
      set,
      winRate,
      interval: [low, high],
      noWinner,
      size,
      draws,
      timeouts,
    } = each;
    return {
      kind,
      set: editsText(set),
      side,
      winRate,
      low,
      high,
      noWinner,
      size,
      trials,
      seed,
      partial,
      draws,
      timeouts,
      ...standingCells(each),
    };
  };
  return [
    row('start', study.start),
    ...study.fixes.map((fix) => row(fix.borderline ? 'borderline fix' : 'fix', fix)),
    ...nearestOf(study).map((each) => row('nearest', each)),
  ];
}
