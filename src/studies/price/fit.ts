// The model: the log-odds of a force's score are its lead in worth, as a share of the two forces' mean worth.

import { inverse, Matrix } from 'ml-matrix';
import { mean } from 'simple-statistics';
import type { Bout } from './arena.js';
import type { Build, Force } from './shop.js';

/** The columns that a build counts in. For prices, those are its parts. */
export type Columns = (build: Build) => readonly number[];

export interface Fit {
  /** By column, on no particular scale. */
  worths: number[];
  covariance: Matrix;
  /** Of the average build, on the same scale. */
  build: number;
  /** For each bout, how much better the first force did than the model says. */
  surprises: number[];
}

/** Just enough of a pull towards 0 to keep a part that has won every fight finite. */
const RIDGE = 1e-3;
/** For the size of a force, a build counts as at least this share of the average one. */
const LEAST_BUILD = 0.2;
/** In log-odds. A longer step of Newton's may overshoot. */
const LONGEST_STEP = 4;
const MOST_STEPS = 60;

/** A column, and how many more of it the first force has. */
type Lead = [column: number, count: number][];

export function leadIn({ pair }: Bout, columnsOf: Columns): Lead {
  const counts = new Map<number, number>();
  for (const [side, force] of pair.entries())
    for (const column of force.flatMap(columnsOf)) counts.set(column, (counts.get(column) ?? 0) + (side ? -1 : 1));
  return [...counts].filter(([, count]) => count !== 0);
}

const dot = (lead: Lead, worths: readonly number[]): number =>
  lead.reduce((total, [column, count]) => total + count * worths[column], 0);

/**
 * A logistic regression with a row for each bout, weighted by its size. The sizes follow from its own answer, so each
 * step takes them from the last, starting with `guess`.
 */
export function fitTo(bouts: readonly Bout[], guess: readonly number[], columnsOf: Columns = (build) => build): Fit {
  const leads = bouts.map((bout) => leadIn(bout, columnsOf));
  const fielded = bouts.map(({ pair }): Force => pair.flat().map(columnsOf));
  const builds = mean(fielded.map(({ length }) => length));
  const totalsBy = (worths: readonly number[]): number[] =>
    fielded.map((all) => all.flat().reduce((total, column) => total + worths[column], 0));
  /** The sum of each row's products with itself, weighted, and the ridge. */
  const squares = (weights: readonly number[]): Matrix => {
    const total = guess.map((_, row) => guess.map((__, column) => (row === column ? RIDGE : 0)));
    for (const [row, lead] of leads.entries())
      for (const [a, first] of lead) for (const [b, second] of lead) total[a][b] += weights[row] * first * second;
    return new Matrix(total);
  };

  let worths = guess.map(() => 0);
  let totals = totalsBy(guess);
  for (let steps = 1; ; steps++) {
    const average = mean(totals) / builds;
    const sizes = totals.map((total, row) => Math.max(total / average, LEAST_BUILD * fielded[row].length) / 2);
    const scores = leads.map((lead, row) => 1 / (1 + Math.exp(-dot(lead, worths) / sizes[row])));
    const surprises = bouts.map(({ score }, row) => score - scores[row]);
    const slope = worths.map((worth) => -RIDGE * worth);
    for (const [row, lead] of leads.entries())
      for (const [column, count] of lead) slope[column] += count * surprises[row];
    const bread = inverse(squares(scores.map((score, row) => (score * (1 - score)) / sizes[row])));
    const step = bread.mmul(Matrix.columnVector(slope)).to1DArray();
    const length = leads.reduce((most, lead, row) => Math.max(most, Math.abs(dot(lead, step)) / sizes[row]), 0);
    worths = worths.map((worth, column) => worth + step[column] * Math.min(1, LONGEST_STEP / length));
    const fresh = totalsBy(worths);
    if (mean(fresh) > 0) totals = fresh;
    if (length > 1e-3 && steps < MOST_STEPS) continue;

    // A sandwich: the scatter of whole bouts, so that what no price list can explain counts as noise too.
    const spare = bouts.length / Math.max(1, bouts.length - guess.length);
    const covariance = bread.mmul(squares(surprises.map((surprise) => spare * surprise ** 2))).mmul(bread);
    return { worths, covariance, build: mean(fresh) / builds, surprises };
  }
}

/** The standard error of a weighted sum of worths. */
export function errorOf({ covariance }: Fit, weights: readonly number[]): number {
  const row = Matrix.rowVector([...weights]);
  return Math.sqrt(Math.max(0, row.mmul(covariance).dot(row)));
}
