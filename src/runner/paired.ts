import type { Setup } from '../engine/scenario.js';
import { merged, noTotals, type Totals } from '../engine/tally.js';
import { layoutOf, widthOf } from './ends.js';
import type { Runner } from './runner.js';

/** The baseline's rows are kept for a window of trials that holds this many numbers, so memory does not grow with trials. */
const WINDOW = 2 ** 22;

export interface PairedTrials {
  from: number;
  to: number;
  /** Asked when a variant has played all that it was given: how many trials it should have in all. */
  wanted?: (totals: Totals, variant: number) => number;
  /** How many numbers of the baseline's to keep at once. It never changes a result. */
  window?: number;
}

/**
 * Plays a baseline once, and its variants on the same trials. The totals are the baseline's and then each variant's, with
 * its differences. If play is stopped, a variant has only whole stages of its trials, and those with none are left out.
 */
export async function playPaired(
  runner: Runner,
  baseline: Setup,
  variants: readonly Setup[],
  { from, to, wanted, window = WINDOW }: PairedTrials,
): Promise<Totals[]> {
  const layout = layoutOf(baseline.scenario);
  const width = widthOf(layout);
  const rows = new Int32Array(width * Math.min(Math.ceil(window / width), wanted ? window : to - from));
  const all = [baseline, ...variants].map((setup) => ({ setup, totals: noTotals(), to }));
  const [own, ...others] = all;
  const reached = ({ totals }: typeof own): number => from + totals.trials;
  const progress = (): { done: number; total: number } => ({
    done: all.reduce((done, { totals }) => done + totals.trials, 0),
    total: all.reduce((total, each) => total + each.to - from, 0),
  });

  for (let start = from; start < own.to && !runner.stopped; ) {
    const end = Math.min(own.to, start + rows.length / width);
    const earlier = own.totals;
    const recording = reached(own) < end ? [{ setup: baseline, from: reached(own), to: end, record: true }] : [];
    for await (const { totals, partial, recorded } of runner.play(recording, progress())) {
      if (partial) break;
      rows.set(recorded, (reached(own) - start) * width);
      own.totals = merged(own.totals, totals);
    }

    const open = others.filter((each) => reached(each) < Math.min(each.to, end));
    const work = open.map((each) => ({
      setup: each.setup,
      from: reached(each),
      to: Math.min(each.to, end),
      baseline: { layout, rows: rows.subarray((reached(each) - start) * width) },
    }));
    for await (const { index, totals, partial } of runner.play(work, progress())) {
      if (partial) break;
      const each = open[index];
      each.totals = merged(each.totals, totals);
      if (wanted && reached(each) === each.to) each.to = from + wanted(each.totals, others.indexOf(each));
      own.to = Math.max(own.to, each.to);
    }
    // The baseline has no trials that no variant has.
    if (runner.stopped && others.every((each) => reached(each) < reached(own))) own.totals = earlier;
    // The window moves on only when no variant can ask for more of it.
    const isSpent = others.every((each) => reached(each) >= Math.min(each.to, start + rows.length / width));
    if (isSpent) start += rows.length / width;
  }
  return all.map(({ totals }) => totals).filter(({ trials }) => trials > 0);
}
