import { mean } from 'simple-statistics';
import type { Setup } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import type { Interval } from '../results/result.js';
import type { Runner } from '../runner/runner.js';
import type { Overrides } from '../scenario/overrides.js';
import type { Range } from '../scenario/ranges.js';
import { type Aim, ratesOf, type Standing, standingOf } from './aims.js';
import type { Axis } from './axes.js';
import { checkPresent } from './expectations.js';
import { checkSize, forOption, playVariants, type StudyOptions, type Variants, variantOf } from './variants.js';

/** A vehicle's mean win rate and score against the others, from either seat. */
export interface VehicleRank {
  vehicle: string;
  winRate: number;
  interval: Interval;
  score: number;
  scoreInterval: Interval;
  matchups: number;
  /** How many of them were undecided. */
  undecided: number;
}

export interface Sweep extends Variants {
  /** The variants are every combination of their values, with the last axis changing fastest. */
  axes: Axis[];
  /** What counts as fair, of the figure that `judgedBy` names. */
  target: Range;
  judgedBy: 'score' | 'winRate';
  /** One for each variant. */
  standings: Standing[];
  /** Best score first. Only a finished sweep of two sides' vehicles has one. */
  ranking?: VehicleRank[];
}

export async function sweep(runner: Runner, base: Setup, axes: Axis[], options: StudyOptions & Aim): Promise<Sweep> {
  const { target, judgedBy = 'winRate' } = options;
  checkSize(axes.reduce((cells, { values }) => cells * values.length, 1));
  const cells = axes.reduce<Overrides[]>(
    (sets, { path, values }) => sets.flatMap((set) => values.map((value) => ({ ...set, [path]: value }))),
    [{}],
  );
  const checked = cells.map((set) => forOption('--vary', () => variantOf(base, set)));
  const sidesIn = ({ scenario }: Setup): string => Object.keys(scenario.sides).join('.');
  if (checked.some(({ setup }) => sidesIn(setup) !== sidesIn(base)))
    throw new InputError('--vary: every variant needs the same sides. Use "chaselab compare" to add or remove one');
  checkPresent(
    checked.map(({ setup }) => setup.scenario),
    options.measures,
  );
  const { variants, ...study } = await playVariants(runner, checked, options);
  // After Ctrl-C, some vehicles would have met only the strongest, or the weakest.
  const ranking = study.partial ? [] : rankingOf(axes, variants);
  const standings = variants.map(({ result }, place) => standingOf(checked[place].setup, result, options));
  return { ...study, axes, target, judgedBy, standings, ...(ranking.length > 0 && { ranking }), variants };
}

function rankingOf(axes: readonly Axis[], variants: Variants['variants']): VehicleRank[] {
  const seats = axes.map(({ path }) => ({
    path,
    side: /^sides\.([^.]+)\.units\.[^.]+\.vehicle$/.exec(path)?.[1] ?? '',
  }));
  if (seats.length !== 2 || seats.some(({ side }) => !side) || seats[0].side === seats[1].side) return [];
  const matchups = variants
    .filter(({ set }) => set[seats[0].path] !== set[seats[1].path])
    .flatMap(({ set, result }) =>
      seats.map(({ path, side }) => ({ vehicle: String(set[path]), ...ratesOf(result, side) })),
    );
  return [...new Set(matchups.map(({ vehicle }) => vehicle))]
    .map((vehicle) => {
      const own = matchups.filter((matchup) => matchup.vehicle === vehicle);
      // The matchups share their dice, so their errors may not cancel: the mean of the ends allows for that.
      const ends = (key: 'interval' | 'scoreInterval'): Interval =>
        [0, 1].map((end) => mean(own.map((matchup) => matchup[key][end]))) as Interval;
      return {
        vehicle,
        winRate: mean(own.map(({ winRate }) => winRate)),
        interval: ends('interval'),
        score: mean(own.map(({ score }) => score)),
        scoreInterval: ends('scoreInterval'),
        matchups: own.length,
        undecided: own.filter(({ undecided }) => undecided).length,
      };
    })
    .sort((a, b) => b.score - a.score);
}
