// Two scenarios played on the same trial numbers, and so on the same dice. What differs is tallied fight by fight.

import { guarded } from '../engine/faults.js';
import type { Match } from '../engine/match.js';
import { DRAW, TIMEOUT } from '../engine/outcomes.js';
import type { Scenario } from '../engine/scenario.js';
import { countsOf, type Tally, type Totals } from '../engine/tally.js';

/** A whole number that each fight ends with, added up over so many copies of a unit. */
interface Figure {
  copies: number;
  read(): number;
}

/** By the path of the figure in a run's result, where it has one. */
function figuresOf(scenario: Scenario, match: Match): Map<string, Figure> {
  const { units } = match.table;
  const figures = new Map<string, Figure>();
  const ofFight = (name: string, read: () => number): unknown => figures.set(name, { copies: 1, read });
  const ofCopies = <T>(name: string, copies: T[], read: (copy: T) => number): unknown =>
    figures.set(name, { copies: copies.length, read: () => copies.reduce((sum, copy) => sum + read(copy), 0) });

  const shares = Object.keys(scenario.sides).length;
  const unwon = (): number => Number(match.outcome === DRAW || match.outcome === TIMEOUT);

  ofFight('draws', () => Number(match.outcome === DRAW));
  ofFight('timeouts', () => Number(match.outcome === TIMEOUT));
  ofFight('rounds.mean', () => match.round);
  for (const [side, id] of Object.keys(scenario.sides).entries()) {
    ofFight(`sides.${id}.winRate`, () => Number(match.outcome === side));
    // In shares, of which a fight has one for each side.
    figures.set(`sides.${id}.score`, { copies: shares, read: () => (match.outcome === side ? shares : unwon()) });
    ofFight(`sides.${id}.margin`, () =>
      units.reduce((sum, unit) => sum + (unit.side === side ? unit.hp : -unit.hp), 0),
    );
  }
  for (const group of new Set(units.map((unit) => unit.group))) {
    const copies = units.filter((unit) => unit.group === group);
    ofCopies(`units.${group}.hp.mean`, copies, (unit) => unit.hp);
    for (const [seat, { id }] of copies[0].crew.entries())
      ofCopies(`units.${group}.crew.${id}.down`, copies, (unit) => Number(unit.crew[seat].hp === 0));
  }
  return figures;
}

// Squares are added up in two parts, so that neither outgrows the whole numbers that a double holds exactly.
const [CHANGED, SUM, LOW_SQUARES, HIGH_SQUARES] = [0, 1, 2, 3];
const COLUMNS = 4;
const SPLIT = 2 ** 20;
const rowOf = (figure: string): string => `pairs.${figure}`;

export interface Seated {
  scenario: Scenario;
  match: Match;
}

/** Returns what to call once `variant` has played a trial: it plays the baseline's, and tallies the differences. */
export function pairing(baseline: Seated, variant: Seated, tally: Tally): () => void {
  const old = figuresOf(baseline.scenario, baseline.match);
  const shared = [...figuresOf(variant.scenario, variant.match)].flatMap(([name, after]) => {
    const before = old.get(name);
    return before ? [{ before, after, row: tally.row(rowOf(name), COLUMNS) }] : [];
  });
  const playBaseline = (): void => baseline.match.play(variant.match.trial);
  const when = (): string => `in trial ${variant.match.trial}`;
  return () => {
    guarded(baseline.match.table.ruleset, playBaseline, when);
    for (const { before, after, row } of shared) {
      // The difference per copy, times both counts of copies so that it stays whole.
      const difference = after.read() * before.copies - before.read() * after.copies;
      if (difference === 0) continue;
      const square = difference * difference;
      const high = Math.floor(square / SPLIT);
      row[CHANGED]++;
      row[SUM] += difference;
      row[LOW_SQUARES] += square - high * SPLIT;
      row[HIGH_SQUARES] += high;
    }
  };
}

/** The differences in one figure, variant less baseline. */
export interface Pairs {
  trials: number;
  /** How many of them were not 0. */
  changed: number;
  sum: number;
  squares: number;
}

/** For a unit's figure, `scale` is its count in the baseline times its count in the variant. */
export function pairsOf(totals: Totals, figure: string, scale = 1): Pairs {
  const row = countsOf(totals, rowOf(figure), COLUMNS);
  const squares = row[HIGH_SQUARES] * SPLIT + row[LOW_SQUARES];
  return { trials: totals.trials, changed: row[CHANGED], sum: row[SUM] / scale, squares: squares / scale ** 2 };
}

export function scorePairs(totals: Totals, side: string, baseline: Scenario, variant = baseline): Pairs {
  return pairsOf(totals, `sides.${side}.score`, Object.keys(baseline.sides).length * Object.keys(variant.sides).length);
}

/** Whether every fight had the same winner, length, vehicle HP and casualties in both. */
export function endedAlike({ counts }: Totals): boolean {
  return !Object.keys(counts).some((name) => name.startsWith(rowOf('')));
}
