// How a variant stands against what was asked for, in the words that `sweep` and `balance` share.

import { shareRangeText } from '../../scenario/ranges.js';
import { LIMITS } from '../../scenario/values.js';
import { type Aim, bandTest, isMet, type Rates, type Standing } from '../../studies/aims.js';
import { type Judged, ROUNDS } from '../../studies/expectations.js';
import { decimal, listed, percent, percentRange, rangeText } from '../../words.js';
import type { Wording } from './wording.js';

export type Band = Pick<Aim, 'target' | 'judgedBy'>;

export function wantedText({ figure, range }: Judged): string {
  if (figure !== ROUNDS) return shareRangeText(range);
  const [low, high] = range;
  return high === LIMITS.rounds ? `at least ${low}` : low === 0 ? `at most ${high}` : `${low} to ${high}`;
}

export const foundText = ({ figure, value }: Judged): string =>
  value === null ? 'unknown, as no fight had a winner' : figure === ROUNDS ? decimal(value, 2) : percent(value);

export const intervalText = ({ figure, interval, range }: Judged): string =>
  figure === ROUNDS ? rangeText(interval, range, decimal, 2) : percentRange(interval, range);

/** "Mean rounds at 9.20 (wanted: 4 to 8)". */
export const missText = (measure: Judged): string =>
  `${measure.label} ${measure.value === null ? '' : 'at '}${foundText(measure)} (wanted: ${wantedText(measure)})`;

export const missesOf = ({ measures }: Standing): string =>
  measures
    .filter((each) => !isMet(each))
    .map(missText)
    .join('; ');

/** Nothing was asked for but a fair fight. */
export const isPlain = ({ judgedBy }: Band, all: readonly Standing[]): boolean =>
  judgedBy === 'score' && all.every(({ measures }) => measures.length === 0);

export const hasUnwon = (all: readonly Pick<Rates, 'draws' | 'timeouts'>[]): boolean =>
  all.some(({ draws, timeouts }) => draws + timeouts > 0);

/** Where every fight had a winner, a score is a win rate, which needs no explaining. */
export const isByScore = ({ judgedBy }: Band, all: readonly Rates[]): boolean => judgedBy === 'score' && hasUnwon(all);

/** The figure that is judged: alone, and with its side. */
export const figureWords = (band: Band, words: Wording, all: readonly Rates[]): [plain: string, own: string] =>
  isByScore(band, all) ? ['score', `score for ${words.name}`] : [words.rate, words.ownRate];

/** All that was asked for, as a sentence. */
export function aimText(band: Band, words: Wording, all: readonly Standing[]): string {
  const range = shareRangeText(band.target);
  const figure = `a ${figureWords(band, words, all)[0]} of ${range} for ${words.name}`;
  const main = words.isCampaign
    ? `The target, which --target sets, is that ${range} of runs get through`
    : `${band.judgedBy === 'score' ? 'Fair means' : 'The target is'} ${figure}`;
  const measures = new Set(all.flatMap(({ measures }) => measures.map((each) => `${each.label}, ${wantedText(each)}`)));
  return `${main}.${measures.size > 0 ? ` Also wanted: ${[...measures].join('; ')}.` : ''}`;
}

/** ", with 24.1% draws". */
export function unwonText({ draws, timeouts }: Pick<Rates, 'draws' | 'timeouts'>, least = 0.005): string {
  const parts = [draws > least && `${percent(draws)} draws`, timeouts > least && `${percent(timeouts)} timeouts`];
  return parts.some(Boolean) ? `, with ${listed(parts.filter((part) => part !== false))}` : '';
}

/** The figure that is judged, with its interval, and then the side's wins if that is the score. */
export function bandColumns(
  band: Band,
  words: Wording,
  all: readonly Standing[],
): [string, (each: Standing) => string][] {
  const wins: [string, (each: Standing) => string] = [words.wins, ({ winRate }) => percent(winRate)];
  const interval: typeof wins = ['95% interval', (each) => percentRange(bandTest(each, band).interval, band.target)];
  const score: typeof wins = ['Score', (each) => percent(each.score)];
  return isByScore(band, all) ? [score, interval, wins] : [wins, interval];
}

export function unwonColumns<T extends Pick<Rates, 'draws' | 'timeouts'>>(
  all: readonly T[],
): [string, (each: T) => string][] {
  const titles = { draws: 'Draws', timeouts: 'Timeouts' };
  return (['draws', 'timeouts'] as const)
    .filter((key) => all.some((each) => each[key] > 0))
    .map((key) => [titles[key], (each) => percent(each[key])]);
}

/** One for each measure that has no column already. */
export function measureColumns(
  all: readonly Standing[],
  shown: readonly string[],
): [string, (each: Standing) => string][] {
  const labels = new Set(all.flatMap(({ measures }) => measures.map(({ label }) => label)));
  return [...labels]
    .filter((label) => !shown.includes(label))
    .map((label) => [
      label,
      ({ measures }) => {
        const own = measures.find((each) => each.label === label);
        return own ? `${foundText(own)} (${intervalText(own)})` : '';
      },
    ]);
}

/** For CSV. */
export function standingCells({ score, scoreInterval, undecided, meets, measures }: Standing): Record<string, unknown> {
  const figures = Object.fromEntries(measures.map(({ figure, value }) => [figure, value]));
  return { score, scoreLow: scoreInterval[0], scoreHigh: scoreInterval[1], undecided, meets, ...figures };
}
