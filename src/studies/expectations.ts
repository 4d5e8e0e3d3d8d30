// What a scenario's `expect` key asks for, and whether the fights bear it out.

import { groupsOf, sidesOf } from '../engine/roster.js';
import type { Scenario, Setup } from '../engine/scenario.js';
import { countsOf, type Totals } from '../engine/tally.js';
import { InputError } from '../errors.js';
import { wilson } from '../results/rates.js';
import type { Interval, Spread } from '../results/result.js';
import type { Outcomes } from '../results/score.js';
import { meanOf, spreadOf } from '../results/spread.js';
import { outcomeRows, outcomesOf } from '../results/stats.js';
import { type Range, roundsRange, shareRange, within } from '../scenario/ranges.js';
import { LIMITS } from '../scenario/values.js';

/** Worst first. */
export const STATUSES = ['fail', 'undecided', 'pass'] as const;
export type Status = (typeof STATUSES)[number];

/** The part of a run's figures that can be expected. */
export interface Tallied extends Outcomes {
  rounds: Pick<Spread, 'histogram'>;
  units: Record<string, { crew: Record<string, { down: number }> }>;
}

/** Only what `talliedOf` reads, for a search that keeps thousands of totals. */
export function thinned({ trials, counts, firsts }: Totals): Totals {
  const kept = (rows: Totals['counts']): Totals['counts'] =>
    Object.fromEntries(
      Object.entries(rows).flatMap(([name, row]) =>
        name.endsWith('.rounds') ? [[name, row]] : /\.crew\.[^.]+\.hp$/.test(name) ? [[name, [row[0]]]] : [],
      ),
    );
  return { trials, counts: kept(counts), firsts: kept(firsts) };
}

export function talliedOf(scenario: Scenario, totals: Totals): Tallied {
  const units = groupsOf(scenario).map(({ id: unit, crew }) => {
    const seats = crew.map(({ id }) => [id, { down: countsOf(totals, `units.${unit}.crew.${id}.hp`, 1)[0] }]);
    return [unit, { crew: Object.fromEntries(seats) }];
  });
  return {
    ...outcomesOf(scenario, totals),
    rounds: spreadOf(totals, outcomeRows(scenario)),
    units: Object.fromEntries(units),
  };
}

interface Measured {
  value: number;
  interval: Interval;
}

export interface Expectation {
  /** Its path in a run's result. Counts are given as shares. */
  figure: string;
  label: string;
  range: Range;
  measure(stats: Tallied): Measured;
}

export type Judged = Omit<Expectation, 'measure'> & Measured & { status: Status };

export const ROUNDS = 'rounds.mean';

/** Refuses to expect anything of a character who is in none of these fights. */
export function checkCrews(
  scenarios: readonly Scenario[],
  { down = {} }: Scenario['expect'] = {},
  where = '--measure ',
): void {
  const isAboard = (id: string, scenario: Scenario): boolean =>
    groupsOf(scenario).some(({ crew }) => crew.some((character) => character.id === id));
  const absent = Object.keys(down).find((id) => !scenarios.some((scenario) => isAboard(id, scenario)));
  if (absent) throw new InputError(`${where}down: "${absent}" is in no unit's crew in the fight`);
}

/** Its own by default. Of `others`, those about a character who is not in this variant are left out. */
export function expectationsOf(
  { ruleset, scenario }: Omit<Setup, 'folder'>,
  others?: Scenario['expect'],
): Expectation[] {
  if (!others) checkCrews([scenario], scenario.expect, 'expect.');
  const { wins = {}, rounds, down = {}, ...undecided } = others ?? scenario.expect ?? {};
  const share = (figure: string, label: string, range: string, count: (stats: Tallied) => number): Expectation => ({
    figure,
    label,
    range: shareRange(range),
    measure: (stats) => ({ value: count(stats) / stats.trials, interval: wilson(count(stats), stats.trials) }),
  });
  const seats = groupsOf(scenario).flatMap((unit) => unit.crew.map((character) => ({ unit, character })));
  const length = (range: string): Expectation => ({
    figure: ROUNDS,
    label: `Mean ${ruleset.terms.round}s`,
    range: roundsRange(range, LIMITS.rounds),
    measure({ rounds: { histogram }, trials }) {
      const { mean: value, interval } = meanOf(histogram, trials, [1, scenario['max-rounds']]);
      return { value, interval };
    },
  });

  return [
    ...sidesOf(scenario)
      .filter(({ id }) => Object.hasOwn(wins, id))
      .map(({ id, name }) => share(`sides.${id}.winRate`, `Wins for ${name}`, wins[id], ({ sides }) => sides[id].wins)),
    ...(rounds === undefined ? [] : [length(rounds)]),
    ...Object.entries(down).flatMap(([id, range]) => {
      const own = seats.filter(({ character }) => character.id === id);
      return own.map(({ unit, character }) =>
        share(
          `units.${unit.id}.crew.${id}.down`,
          `${character.name} down in ${unit.name}`,
          range,
          // Copies in one fight are not independent, so together they count as one trial.
          ({ units }) => units[unit.id].crew[id].down / unit.count,
        ),
      );
    }),
    ...(['draws', 'timeouts'] as const).flatMap((key) => {
      const range = undecided[key];
      return range === undefined
        ? []
        : [share(key, key === 'draws' ? 'Draws' : 'Timeouts', range, (stats) => stats[key])];
    }),
  ];
}

/** It passes if its whole interval is in the range, and fails if none of it is. */
export function judged({ measure, ...expectation }: Expectation, stats: Tallied): Judged {
  const { range } = expectation;
  const { value, interval } = measure(stats);
  const isOut = interval[1] < range[0] || interval[0] > range[1];
  const status = isOut ? 'fail' : interval.every((end) => within(end, range)) ? 'pass' : 'undecided';
  return { ...expectation, value, interval, status };
}

export function worstOf(all: readonly { status: Status }[]): Status {
  return STATUSES.find((status) => all.some((each) => each.status === status)) ?? 'pass';
}
