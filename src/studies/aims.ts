// What a designer wants of a fight, and how one variant stands against it.

import { isCampaign } from '../engine/campaign/encounters.js';
import { groupsOf } from '../engine/roster.js';
import type { Scenario, Setup } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { wilson } from '../results/rates.js';
import type { Interval } from '../results/result.js';
import { type Outcomes, scoreOf } from '../results/score.js';
import { edited } from '../scenario/check.js';
import { isMapping, type Mapping, valueAt } from '../scenario/mapping.js';
import { type Range, shareRange, within } from '../scenario/ranges.js';
import { findWord, suggestion } from '../spelling.js';
import { expectationsOf, type Judged, judged, type Tallied } from './expectations.js';
import { forOption, sideOf } from './variants.js';

/** With a larger share of timeouts a variant is undecided: its score says more about the limit on rounds than the sides. */
export const MOST_TIMEOUTS = 0.1;

export type Expected = NonNullable<Scenario['expect']>;

export interface Aim {
  side: string;
  /** The band for the side's score, or for its win rate. */
  target: Range;
  /** The win rate by default. */
  judgedBy?: 'score' | 'winRate';
  /** What else must hold, in the form of a scenario's `expect`. */
  measures?: Expected;
}

/** An equal share, give or take five points. A campaign is no contest of equals: most parties should make it. */
function usualAim(scenario: Scenario, side: string): Aim {
  if (isCampaign(scenario)) return { side, target: [0.6, 0.8], judgedBy: 'winRate' };
  const share = Math.round(100 / Object.keys(scenario.sides).length);
  return { side, target: [(share - 5) / 100, (share + 5) / 100], judgedBy: 'score' };
}

/** How the fights went for one side. Draws and timeouts are shares. */
export interface Rates {
  winRate: number;
  interval: Interval;
  score: number;
  scoreInterval: Interval;
  draws: number;
  timeouts: number;
  undecided: boolean;
}

export function ratesOf(outcomes: Outcomes, side: string): Rates {
  const { trials, draws, timeouts, sides } = outcomes;
  const { score, interval: scoreInterval } = scoreOf(outcomes, side);
  return {
    winRate: sides[side].wins / trials,
    interval: wilson(sides[side].wins, trials),
    score,
    scoreInterval,
    draws: draws / trials,
    timeouts: timeouts / trials,
    undecided: timeouts / trials > MOST_TIMEOUTS,
  };
}

export interface Standing extends Rates {
  measures: Judged[];
  /** It is not undecided, and its figures are in the band and in every measure's range. */
  meets: boolean;
  /** Their intervals leave room for the opposite. */
  borderline: boolean;
}

export type Test = Pick<Judged, 'value' | 'interval' | 'range'>;

/** The figure that the band is for. */
export function bandTest(
  rates: Rates,
  { target: range, judgedBy }: Pick<Aim, 'target' | 'judgedBy'>,
): Test & { value: number } {
  return judgedBy === 'score'
    ? { value: rates.score, interval: rates.scoreInterval, range }
    : { value: rates.winRate, interval: rates.interval, range };
}

export const isMet = ({ value, range }: Test): boolean => value !== null && within(value, range);

/** How far out it is, as a share of the edge that it misses, so that rounds and rates can be added up. */
export function missOf({ value, range: [low, high] }: Test): number {
  return value === null ? 1 : value < low ? 1 - value / low : value > high ? 1 - high / value : 0;
}

export function standingOf(setup: Setup, stats: Tallied, aim: Aim): Standing {
  const rates = ratesOf(stats, aim.side);
  const measures = expectationsOf(setup, aim.measures ?? {}).map((measure) => judged(measure, stats));
  const tests = [bandTest(rates, aim), ...measures];
  const isSurelyIn = tests.every(({ interval, range }) => interval.every((end) => within(end, range)));
  const isSurelyOut = tests.some(({ interval: [low, high], range }) => high < range[0] || low > range[1]);
  const borderline = !(rates.undecided || isSurelyIn || isSurelyOut);
  return { ...rates, measures, meets: !rates.undecided && tests.every(isMet), borderline };
}

const FIGURES = ['wins', 'rounds', 'down', 'draws', 'timeouts', 'through', 'comebacks', 'close-finishes', 'idle'];

/** As `--side`, `--target` and `--measure` take them. A measure is a name and its range. */
export interface TypedAim {
  side?: string;
  target?: string;
  measures?: readonly (readonly [string, string])[];
}

/** A fair fight by default. A measure of the side's wins is a target, and with no `side` it says whose wins are meant. */
export function aimOf(setup: Setup, typed: TypedAim = {}): Aim {
  const { wins = {}, through, ...others } = measuresOf(setup, typed.measures);
  const side = sideOf(setup.scenario, typed.side ?? (typed.target ? undefined : Object.keys(wins)[0]));
  const { [side]: own, ...rivals } = wins;
  const given = [typed.target && '--target', own && `--measure wins.${side}`, through && '--measure through'];
  const [first, second] = given.filter(Boolean);
  if (second) throw new InputError(`${first} and ${second} are both for the same figure. Give one`);
  const band = typed.target ?? own ?? through;
  const measures = { ...others, wins: rivals };
  if (band === undefined) return { ...usualAim(setup.scenario, side), measures };
  return { side, target: forOption('--target', () => shareRange(band)), judgedBy: 'winRate', measures };
}

/** They are checked as `expect` would be. */
function measuresOf({ ruleset, scenario }: Setup, typed: TypedAim['measures'] = []): Expected {
  const all: Mapping = {};
  for (const [name, range] of typed) {
    forOption(`--measure ${name}=${range}`, () => {
      const [word, ...ids] = name.replace(/^expect\./i, '').split('.');
      const figure = findWord(word, [`${ruleset.terms.round}s`]) ? 'rounds' : findWord(word, FIGURES);
      if (!figure) throw new InputError(`there is no figure "${word}". ${suggestion(word, FIGURES)}`);
      const [{ id: unit, sideId, crew }] = groupsOf(scenario);
      const example = { wins: sideId, down: crew[0]?.id ?? 'CHARACTER', idle: unit }[figure];
      if (ids.length !== (example ? 1 : 0))
        throw new InputError(`write it like ${example ? `${figure}.${example}` : figure}=RANGE`);
      const id = figure === 'wins' ? sideOf(scenario, ids[0], 'wins') : ids[0];
      const { expect } = edited(ruleset, scenario, {
        expect: { [figure]: example ? { [id]: range } : range },
      }).scenario;
      const own = valueAt(expect, [figure]);
      if (valueAt(all, [figure, ...(isMapping(own) ? Object.keys(own) : [])]) !== undefined)
        throw new InputError('that figure is measured already');
      all[figure] = isMapping(own) ? { ...(all[figure] as Mapping), ...own } : own;
    });
  }
  return all;
}
