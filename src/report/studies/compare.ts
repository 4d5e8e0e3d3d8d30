import { isOfCampaign } from '../../results/campaign/result.js';
import type { RunStats } from '../../results/result.js';
import { ratesOf } from '../../studies/aims.js';
import { type Compared, type Comparison, isUndecided } from '../../studies/compare.js';
import { capitalised, decimal, listed, percent, plural } from '../../words.js';
import { barChart } from '../charts.js';
import { colourOf, GREY } from '../colours.js';
import type { Block, Page, Table } from '../page.js';
import { effectText, noiseNote, noiseText, PAIRED, showsScore, sizeText, termsOf, wordingIn } from './changes.js';
import { type Context, copySection, type StudyPage, studyPage } from './frame.js';
import { changeRange, changeText, Labels } from './labels.js';
import { Names } from './names.js';
import { sharingText } from './sharing.js';
import { wordingOf } from './wording.js';

/** A figure as it is shown. `side` is whose figure it is. */
interface Shown extends Compared {
  label: string;
  kind: 'outcome' | 'score' | 'rounds' | 'hp' | 'down';
  side?: string;
}

/** `other` names the second file, if the comparison is with one. */
export function comparePage(study: Comparison, context: Context, other?: string): Page {
  const { baseline, side, changes } = study;
  const [change] = changes;
  const { terms } = context.ruleset;
  const [labels, words] = [new Labels(context), wordingIn(study)];
  const figures = change.figures
    .map((figure) => shown(figure, baseline, terms))
    .filter(({ kind, side, before, after }) => kind !== 'outcome' || side || before + after > 0);
  const before = ratesOf(baseline, side);
  const score: Shown = {
    ...change.scoreChange,
    figure: `sides.${side}.score`,
    label: `Score for ${baseline.sides[side].name}`,
    kind: 'score',
    side,
    before: before.score,
    after: change.score,
  };
  const ofKind = (kind: Shown['kind']): Shown[] => figures.filter((figure) => figure.kind === kind);
  const chart = (kind: Shown['kind'], title: string, axis: string): Block[] =>
    ofKind(kind).length > 0 ? [beforeAndAfter(study, ofKind(kind), title, axis)] : [];

  const what = other ?? (new Names(context).state(change.set) || 'no change');
  const edits = Object.entries(change.set).map(([path, value]) => labels.options({ [path]: value }));
  const { verdict, remarks = [] } = answerOf(study, what, terms.hp);
  return studyPage(context, {
    work: `${plural(baseline.trials, 'pair')} of ${words.trial}s`,
    notice: study.partial ? 'Partial result: play was interrupted.' : undefined,
    verdict,
    remarks: [...remarks, !other && sharingText(context, side, Object.keys(change.set)), ...termsOf(study)],
    varied: Object.keys(change.set),
    method: [
      ...PAIRED,
      study.decision &&
        'Play stopped as soon as the answer was known. The intervals of the changes are wider than usual, so that they hold however often they were looked at.',
    ],
    sections: [
      {
        title: 'Before and after',
        blocks: [
          {
            type: 'table',
            brief: true,
            table: tableOf(study, showsScore(study) ? [score, ...figures] : figures),
          },
          ...noiseNote(figures),
          ...unmatched(baseline, change.result),
          ...byEncounter(baseline, change.result),
          ...chart('outcome', 'How they end', `Share of ${words.trial}s`),
          ...chart('rounds', `${capitalised(words.trial)} length`, `Mean ${terms.round}s`),
          ...chart('hp', `${capitalised(terms.hp)} left`, `Mean ${terms.hp} at the end`),
          ...chart('down', 'Chance of going down', `Chance per ${words.trial}`),
        ],
      },
      copySection('What was changed', edits),
    ],
  });
}

function answerOf(study: Comparison, what: string, hp: string): Pick<StudyPage, 'verdict' | 'remarks'> {
  const { decision, baseline, side, changes } = study;
  const [change] = changes;
  const words = wordingIn(study);
  const effect = change.identical
    ? `every ${words.trial} has the same ${words.isCampaign ? 'outcome' : 'winner'}, length, vehicle ${hp} and casualties as before`
    : effectText(study, change);
  // No more trials would decide between fights that do not end.
  if (!decision || isUndecided(study))
    return { verdict: `With ${what}, ${effect}.`, remarks: [!change.identical && sizeText(change, words)] };

  const { name } = baseline.sides[side];
  const before = ratesOf(baseline, side);
  const word = showsScore(study) ? 'score' : words.rate;
  const points = Number((100 * decision.margin).toPrecision(12));
  const margin = `${points} ${points === 1 ? 'point' : 'points'}`;
  const openings = {
    variant: `It is better for ${name} with ${what}.`,
    baseline: `It is worse for ${name} with ${what}.`,
    neither: `With ${what}, it makes no difference to ${name} of more than ${margin}.`,
    open: `It is not yet known whether it is better for ${name} with ${what}, or within ${margin}.`,
  };
  const { difference, interval } = change.scoreChange;
  const [was, is] = [percent(before.score), percent(change.score)];
  return {
    verdict: `${openings[decision.better ?? 'open']} Over ${plural(baseline.trials, 'pair')} of ${words.trial}s, the ${word} ${was === is ? `stays at ${is}` : `goes from ${was} to ${is}`}.`,
    remarks: [
      `That is ${changeText(100 * difference)} points (95% interval ${changeRange(interval, 100)}).`,
      !decision.better && !study.partial && 'More --trials, or a wider --margin, would settle it.',
    ],
  };
}

function shown(compared: Compared, { sides, units }: RunStats, terms: { hp: string; round: string }): Shown {
  const [kind, id, part, seat] = compared.figure.split('.');
  if (kind === 'sides')
    return { ...compared, label: wordingOf({ sides }, sides[id].name).wins, kind: 'outcome', side: id };
  if (kind === 'rounds') return { ...compared, label: `${capitalised(terms.round)}s`, kind };
  if (kind !== 'units') return { ...compared, label: capitalised(kind), kind: 'outcome' };
  const { name, side, crew } = units[id];
  return part === 'hp'
    ? { ...compared, label: `${name}: ${terms.hp} left`, kind: 'hp', side }
    : { ...compared, label: `${crew[seat].name} down in ${name}`, kind: 'down', side };
}

const isShare = ({ kind }: Shown): boolean => kind !== 'rounds' && kind !== 'hp';
const valueText = (figure: Shown, value: number): string => (isShare(figure) ? percent(value) : decimal(value));

function tableOf({ baseline, changes: [change] }: Comparison, figures: readonly Shown[]): Table {
  const timeouts = change.figures.find(({ figure }) => figure === 'timeouts');
  const reading = (figure: Shown): string => {
    const { side, kind, difference, clear, changed } = figure;
    if (!clear) return changed === 0 ? 'no change' : noiseText(figure);
    // Wins that became timeouts are no defeats, and the reverse no victories over anyone.
    const isTimedOut = (kind === 'outcome' || kind === 'score') && -(timeouts?.difference ?? 0) / difference > 0.5;
    // A party that gets further has been through more, so less HP need not be worse.
    const isWear = isOfCampaign(baseline) && (kind === 'hp' || kind === 'down');
    if (isWear || (kind === 'score' && isTimedOut)) return difference > 0 ? 'higher' : 'lower';
    if (!side || isTimedOut) return difference > 0 ? 'more' : 'fewer';
    return `${difference > 0 === (kind === 'down') ? 'worse' : 'better'} for ${baseline.sides[side].name}`;
  };
  return {
    columns: ['Figure', 'Verdict', 'Before', 'After', 'Change', '95% interval'],
    wordColumns: 2,
    rows: figures.map((figure) => {
      const scale = isShare(figure) ? 100 : 1;
      return [
        figure.label,
        reading(figure),
        valueText(figure, figure.before),
        valueText(figure, figure.after),
        changeText(scale * figure.difference),
        changeRange(figure.interval, scale),
      ];
    }),
  };
}

function beforeAndAfter(study: Comparison, figures: readonly Shown[], title: string, axis: string): Block {
  const bars = figures.flatMap((figure) =>
    (['before', 'after'] as const).map((when) => {
      const colour = figure.side ? colourOf(study.baseline, figure.side) : GREY;
      return {
        label: `${figure.label}, ${when}`,
        value: figure[when],
        text: valueText(figure, figure[when]),
        colour: when === 'before' ? `${colour}73` : colour,
      };
    }),
  );
  const spec = barChart(bars, isShare(figures[0]) ? { axis, format: '%', domain: [0, 1] } : { axis });
  return { type: 'chart', half: true, title, spec, table: tableOf(study, figures) };
}

/** Where a campaign's runs end. */
function byEncounter(before: RunStats, after: RunStats): Block[] {
  if (!isOfCampaign(before) || !isOfCampaign(after)) return [];
  const rows = Object.entries({ ...before.encounters, ...after.encounters }).map(([id, { name }]) => [
    name,
    ...[before, after].map(({ encounters, trials }) =>
      Object.hasOwn(encounters, id) ? percent(encounters[id].won / trials) : '',
    ),
  ]);
  const note = "Above, the party's figures are taken where each run ended.";
  const table = { columns: ['Encounter', 'Before', 'After'], rows };
  return [{ type: 'table', brief: true, title: 'Runs that get past each encounter', note, table }];
}

function unmatched(before: RunStats, after: RunStats): Block[] {
  const namesIn = ({ sides, units }: RunStats): string[] => [
    ...Object.keys(sides).map((id) => `the side ${id}`),
    ...Object.entries(units).flatMap(([id, { crew }]) => [id, ...Object.keys(crew).map((seat) => `${seat} in ${id}`)]),
  ];
  const [old, now] = [namesIn(before), namesIn(after)];
  const alone = [...old, ...now].filter((name) => old.includes(name) !== now.includes(name));
  return alone.length > 0
    ? [{ type: 'text', brief: true, text: `In only one of the two, and so not compared: ${listed(alone)}.` }]
    : [];
}

export function compareRows({ baseline, changes }: Comparison): Record<string, unknown>[] {
  return changes[0].figures.map(({ interval: [low, high], clear, changed: _, ...figure }) => ({
    ...figure,
    low,
    high,
    clear,
    trials: baseline.trials,
    seed: baseline.seed,
  }));
}
