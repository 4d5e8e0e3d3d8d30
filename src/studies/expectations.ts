// What a scenario's `expect` key asks for, and whether the fights bear it out.

import { isCampaign } from '../engine/campaign/encounters.js';
import { groupsOf, sidesOf } from '../engine/roster.js';
import { mostRounds, type Scenario, type Setup } from '../engine/scenario.js';
import { countsOf, type Totals } from '../engine/tally.js';
import { InputError } from '../errors.js';
import { wilson } from '../results/rates.js';
import type { Interval, Spread, TensionStats } from '../results/result.js';
import type { Outcomes } from '../results/score.js';
import { meanOf, spreadOf } from '../results/spread.js';
import { outcomeRows, outcomesOf, tensionIn } from '../results/stats.js';
import { valueAt } from '../scenario/mapping.js';
import { type Range, roundsRange, shareRange, within } from '../scenario/ranges.js';
import { LIMITS } from '../scenario/values.js';
import { capitalised } from '../words.js';

/** Worst first. */
export const STATUSES = ['fail', 'undecided', 'pass'] as const;
export type Status = (typeof STATUSES)[number];

/** The part of a run's figures that can be expected. */
export interface Tallied extends Outcomes {
  rounds: Pick<Spread, 'histogram'>;
  units: Record<string, { crew: Record<string, { down: number }> }>;
  tension?: TensionStats;
}

/** Only what `talliedOf` reads, for a search that keeps thousands of totals. */
export function thinned({ trials, counts, firsts }: Totals): Totals {
  const kept = (rows: Totals['counts']): Totals['counts'] =>
    Object.fromEntries(
      Object.entries(rows).flatMap(([name, row]) =>
        /(\.rounds|\.pace|tension)$/.test(name)
          ? [[name, row]]
          : /\.crew\.[^.]+\.hp$/.test(name)
            ? [[name, [row[0]]]]
            : [],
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
    tension: tensionIn(scenario, totals),
  };
}

interface Measured {
  /** Null for a share of the fights with a winner, if none had one. */
  value: number | null;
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
const THROUGH = 'Getting through';

/** Refuses to expect anything of a character or unit that is in none of these fights. */
export function checkPresent(
  scenarios: readonly Scenario[],
  { down = {}, idle = {} }: Scenario['expect'] = {},
  where = '--measure ',
): void {
  const units = scenarios.flatMap((scenario) => groupsOf(scenario));
  const among = scenarios.some(isCampaign) ? 'the party' : 'the fight';
  const character = Object.keys(down).find((id) => !units.some(({ crew }) => crew.some((each) => each.id === id)));
  if (character) throw new InputError(`${where}down: "${character}" is in no unit's crew in ${among}`);
  const unit = Object.keys(idle).find((id) => !units.some((each) => each.id === id));
  if (unit) throw new InputError(`${where}idle: "${unit}" has a count of 0, so it is not in ${among}`);
}

/** A share, and of how many. */
type Share = (stats: Tallied) => [share: number | null | undefined, of: number];

const ofTrials =
  (count: (stats: Tallied) => number): Share =>
  (stats) => [count(stats) / stats.trials, stats.trials];
const ofWon =
  (key: 'comebacks' | 'closeFinishes'): Share =>
  ({ tension }) => [tension?.[key], tension?.withWinner ?? 0];

/** There is one only if it has a range. */
function share(figure: string, label: string, range: string | undefined, read: Share): Expectation[] {
  const measure = (stats: Tallied): Measured => {
    const [value = null, of] = read(stats);
    return { value, interval: value === null ? [0, 1] : wilson(value * of, of) };
  };
  return range === undefined ? [] : [{ figure, label, range: shareRange(range), measure }];
}

/** Its own by default. Of `others`, those about a character or unit that is not in this variant are left out. */
export function expectationsOf(
  { ruleset, scenario }: Omit<Setup, 'folder'>,
  others?: Scenario['expect'],
): Expectation[] {
  if (!others) checkPresent([scenario], scenario.expect, 'expect.');
  const wanted = others ?? scenario.expect ?? {};
  const rangeOf = (key: 'wins' | 'down' | 'idle', id: string): string | undefined =>
    valueAt(wanted, [key, id]) as string | undefined;
  const [sides, units] = [sidesOf(scenario), groupsOf(scenario)];
  const wins = (id: string): Share => ofTrials((stats) => stats.sides[id].wins);
  const length = (range: string): Expectation => ({
    figure: ROUNDS,
    label: `Mean ${ruleset.terms.round}s`,
    range: roundsRange(range, LIMITS.rounds),
    measure({ rounds: { histogram }, trials }) {
      const { mean: value, interval } = meanOf(histogram, trials, [1, mostRounds(scenario)]);
      return { value, interval };
    },
  });

  return [
    share('through.winRate', THROUGH, wanted.through, wins(sides[0].id)),
    ...sides.map(({ id, name }) =>
      share(`sides.${id}.winRate`, isCampaign(scenario) ? THROUGH : `Wins for ${name}`, rangeOf('wins', id), wins(id)),
    ),
    wanted.rounds === undefined ? [] : [length(wanted.rounds)],
    // Copies in one fight are not independent, nor are its rounds, so together they count as one trial.
    ...units.flatMap((unit) =>
      unit.crew.map(({ id, name }) => {
        const down = ofTrials((stats) => stats.units[unit.id].crew[id].down / unit.count);
        return share(`units.${unit.id}.crew.${id}.down`, `${name} down in ${unit.name}`, rangeOf('down', id), down);
      }),
    ),
    ...(['draws', 'timeouts'] as const).map((key) =>
      share(
        key,
        capitalised(key),
        wanted[key],
        ofTrials((stats) => stats[key]),
      ),
    ),
    share('tension.comebacks', 'Comebacks', wanted.comebacks, ofWon('comebacks')),
    share('tension.closeFinishes', 'Close finishes', wanted['close-finishes'], ofWon('closeFinishes')),
    ...units.map(({ id, name }) => {
      const idle: Share = ({ tension, trials }) => [tension?.units[id]?.idle, trials];
      return share(`tension.units.${id}.idle`, `Idle ${ruleset.terms.round}s of ${name}`, rangeOf('idle', id), idle);
    }),
  ].flat();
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
