// Whether the fights were any fun, from their tallies.

import { sum } from 'simple-statistics';
import { countsOf, type Totals } from '../engine/tally.js';
import {
  ACTIVE_ROUNDS,
  CLOSE_FINISHES,
  COMEBACKS,
  COPIES,
  LONGEST_WAITS,
  ROUNDS,
  WITH_WINNER,
} from '../engine/tension.js';
import type { TensionStats } from './result.js';

/** The rows under all the `prefixes` are pooled. A unit that was in none of the fights is left out. */
export function tensionOf(totals: Totals, units: readonly string[], prefixes: readonly string[]): TensionStats {
  const count = (row: string, column: number): number =>
    sum(prefixes.map((prefix) => countsOf(totals, prefix + row, column + 1)[column]));
  const withWinner = count('tension', WITH_WINNER);
  const share = (column: number): number | null => (withWinner > 0 ? count('tension', column) / withWinner : null);
  const paces = units.flatMap((id) => {
    const [copies, rounds, active, waits] = [COPIES, ROUNDS, ACTIVE_ROUNDS, LONGEST_WAITS].map((column) =>
      count(`units.${id}.pace`, column),
    );
    return copies > 0 ? [[id, { idle: (rounds - active) / rounds, longestWait: waits / copies }]] : [];
  });
  return {
    withWinner,
    comebacks: share(COMEBACKS),
    closeFinishes: share(CLOSE_FINISHES),
    units: Object.fromEntries(paces),
  };
}
