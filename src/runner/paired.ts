import type { Setup } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import type { Runner } from './runner.js';

/**
 * Plays a baseline and its variants on the same trials. The totals are the baseline's and then each variant's, with its
 * differences. If play is stopped, only those that were finished are there.
 */
export async function playPaired(
  runner: Runner,
  baseline: Setup,
  variants: readonly Setup[],
  trials: { from: number; to: number },
): Promise<Totals[]> {
  const work = [{ setup: baseline, ...trials }, ...variants.map((setup) => ({ setup, baseline, ...trials }))];
  const finished: Totals[] = [];
  for await (const { totals, partial } of runner.play(work)) if (!partial) finished.push(totals);
  return finished;
}
