// Ranked changes, as every study against a baseline shows them.

import { ratesOf } from '../../studies/aims.js';
import { type Change, type Changes, effectOf, type Measure } from '../../studies/changes.js';
import type { Difference } from '../../studies/differences.js';
import { percent, plural } from '../../words.js';
import { colourOf, GREY } from '../colours.js';
import type { Block } from '../page.js';
import { changesChart } from './charts.js';
import { type Said, SCORE, trialsText } from './frame.js';
import { changeRange, changeText } from './labels.js';
import { hasUnwon, unwonColumns } from './standings.js';
import { FIGHT, stalledText, type Wording, wordingOf } from './wording.js';

const MOST_BARS = 30;
/** For a change that is more than noise, but is no one side's gain. */
const NOBODY = '#6b5b4d';

const NOISE_NOTE =
  'The short line on a bar is its 95% interval. A bar has the colour of the side that it favours, or is grey if it could be noise, given how many changes were tried.';

/** Its interval alone would suggest more than noise. */
const isNearMiss = ({ clear, interval: [low, high] }: Difference): boolean => !clear && low * high > 0;

export const noiseText = (effect: Difference): string => (isNearMiss(effect) ? 'within noise*' : 'within noise');

/** What the star of `noiseText` refers to. */
export function noiseNote(effects: readonly Difference[]): Block[] {
  const text =
    '* Its interval leaves out 0, but that interval is approximate and holds for one change alone. Given how few trials differ, or how many changes were looked at, chance could still explain it. More --trials may settle that.';
  return effects.some(isNearMiss) ? [{ type: 'text', brief: true, text }] : [];
}

type Against = Pick<Changes, 'side' | 'baseline'>;

export const wordingIn = ({ side, baseline }: Against): Wording => wordingOf(baseline, baseline.sides[side].name);

/** More than half of the wins that went became timeouts. */
const isTimedOut = ({ side, baseline }: Against, change: Change): boolean =>
  change.difference < 0 && change.timeouts - ratesOf(baseline, side).timeouts > -change.difference / 2;

/** Who gains by a change, or why nobody can be said to. */
export function favoured({ side, baseline }: Against, change: Change, by: Measure): { text: string; colour: string } {
  const { difference, clear } = effectOf(change, by);
  if (change.identical) return { text: 'no effect', colour: GREY };
  // Wins that turn into timeouts are nobody's gain, and a margin at the limit on rounds is no victory.
  if (change.undecided && !ratesOf(baseline, side).undecided) return { text: 'undecided', colour: NOBODY };
  if (!clear) return { text: noiseText(effectOf(change, by)), colour: GREY };
  const rivals = Object.keys(baseline.sides).filter((id) => id !== side);
  const gainer = by === 'winRate' ? change.favours : difference > 0 ? side : rivals.length === 1 ? rivals[0] : null;
  const unwon = difference > 0 ? 'no one side' : 'draws or timeouts';
  const isEnemies = by === 'margin' || (rivals.length === 0 && !isTimedOut({ side, baseline }, change));
  return gainer === null
    ? { text: isEnemies ? 'its enemies' : unwon, colour: NOBODY }
    : { text: baseline.sides[gainer].name, colour: colourOf(baseline, gainer) };
}

/** Such as "the win rate for Runaways falls from 53.1% to 2.0%, which favours War Boys". */
export function effectText(study: Against, change: Change): string {
  const { winRate } = study.baseline.sides[study.side];
  const move =
    change.difference === 0
      ? `stays at ${percent(winRate)}`
      : `${change.difference > 0 ? 'rises' : 'falls'} from ${percent(winRate)} to ${percent(change.winRate)}`;
  return [`the ${wordingIn(study).ownRate} ${move}`, meaningOf(study, change)].filter(Boolean).join(', ');
}

function meaningOf(study: Against, change: Change): Said {
  const { side, baseline } = study;
  const [before, words] = [ratesOf(baseline, side), wordingIn(study)];
  if (change.undecided && !before.undecided) return `and ${stalledText(words, change.timeouts, 'is left')}`;
  if (!change.clear && change.scoreChange.clear)
    return `but the score goes from ${percent(before.score)} to ${percent(change.score)}`;
  if (!change.clear) return change.difference !== 0 && 'which is within the noise';
  if (words.isCampaign) return isTimedOut(study, change) && 'as more runs time out';
  if (change.favours) return `which favours ${baseline.sides[change.favours]?.name ?? change.favours}`;
  if (change.difference > 0) return 'as draws or timeouts turn into wins for more than one side';
  return `as wins turn into ${change.timeouts - before.timeouts > change.draws - before.draws ? 'timeouts' : 'draws'}`;
}

/** The size of a change, to follow its `effectText`. */
export function sizeText(change: Change, { trial }: Pick<Wording, 'trial'> = FIGHT): string {
  const doubt = isNearMiss(change)
    ? ` The result differs in only ${plural(change.changed, trial)}, which chance could split that unevenly.`
    : '';
  return `That is ${changeText(100 * change.difference)} points (95% interval ${changeRange(change.interval, 100)}).${doubt}`;
}

/** Only then is a score more than a win rate. A campaign's never is. */
export const showsScore = (study: Against & { changes: readonly Change[] }): boolean =>
  !wordingIn(study).isCampaign && hasUnwon([ratesOf(study.baseline, study.side), ...study.changes]);

/** What the words of a page of changes mean, and whether its baseline ends at all. */
export function termsOf(study: Against & { changes: readonly Change[] }): Said[] {
  const { undecided, timeouts } = ratesOf(study.baseline, study.side);
  const words = wordingIn(study);
  return [undecided && `As it is, ${stalledText(words, timeouts)}.`, words.points, showsScore(study) && SCORE];
}

/** "12 steps of 10,000 paired fights". */
export const workText = (study: Against & { changes: readonly Change[] }, noun: string): string =>
  `${plural(study.changes.length, noun)} of ${trialsText(
    [study.baseline, ...study.changes].map(({ trials }) => trials),
    `paired ${wordingIn(study).trial}`,
  )}`;

export const PAIRED = [
  'Each change plays the same trials as the scenario itself, on the same dice. Its interval comes from the differences within those pairs.',
  'A change is "within noise" unless it passes a test that allows for how many changes were tried.',
];

/** Under a verdict that puts `top` first: names the next change, if noise could have decided their order. */
export function runnerUpText<C extends Change>(
  changes: readonly C[],
  top: C,
  by: Measure,
  label: (change: C) => string,
): Said {
  const sizes = (change: C): number[] => effectOf(change, by).interval.map(Math.abs);
  const next = changes.find((change) => change !== top && effectOf(change, by).clear);
  return next && Math.max(...sizes(next)) >= Math.min(...sizes(top)) ? `${label(next)} may matter as much.` : undefined;
}

export interface Ranking<C> {
  title: string;
  label(change: C): string;
  /** The default is the win rate. */
  by?: Measure;
  /** What the ruleset calls HP, for a ranking by margin. */
  hp?: string;
  /** Further columns of figures, by heading. */
  columns?: Record<string, (change: C) => string>;
}

/** A chart of the largest changes, and a table of them all, in the order given. There must be at least one. */
export function changesBlocks<C extends Change>(
  study: Against & { changes: readonly C[] },
  { title, label, by = 'winRate', hp = 'HP', columns = {} }: Ranking<C>,
): Block[] {
  const words = wordingIn(study);
  const [scale, unit] = by === 'winRate' ? [100, 'Points'] : [1, words.isCampaign ? 'Encounters' : 'Margin'];
  const margin = words.isCampaign ? 'Encounters won' : `Margin in ${hp} for ${words.name}`;
  const shares: [string, (change: Change) => string][] = showsScore(study)
    ? [['Score', ({ score }) => percent(score)], ...unwonColumns<Change>(study.changes)]
    : unwonColumns<Change>(study.changes);
  const rows = study.changes.map((change) => {
    const { difference, interval } = effectOf(change, by);
    const { text: gainer, colour } = favoured(study, change, by);
    const text = changeText(scale * difference);
    const ends: [number, number] = [scale * interval[0], scale * interval[1]];
    const more = [...shares.map(([, column]) => column), ...Object.values(columns)].map((column) => column(change));
    return {
      bar: { label: label(change), value: scale * difference, text: `${text} (${gainer})`, colour, interval: ends },
      cells: [label(change), gainer, text, changeRange(interval, scale), percent(change.winRate), ...more],
    };
  });
  const cut = rows.length > MOST_BARS ? ` The chart has the largest ${MOST_BARS}, and the table has all.` : '';
  const chart: Block = {
    type: 'chart',
    brief: true,
    title,
    note: NOISE_NOTE + cut,
    spec: changesChart(
      rows.slice(0, MOST_BARS).map(({ bar }) => bar),
      by === 'winRate' ? `Points of ${words.ownRate}` : margin,
    ),
    table: {
      columns: [
        'Change',
        'Favours',
        unit,
        '95% interval',
        words.isCampaign ? 'Through' : 'Win rate',
        ...shares.map(([title]) => title),
        ...Object.keys(columns),
      ],
      rows: rows.map(({ cells }) => cells),
      wordColumns: 2,
    },
  };
  return [chart, ...noiseNote(study.changes.map((change) => effectOf(change, by)))];
}
