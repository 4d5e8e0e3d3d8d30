import type { Distribution } from '../../dice/distribution.js';
import { distributionOf } from '../../dice/notation.js';
import type { VehicleStats } from './schema.js';

export interface WreckRow {
  readonly result: string;
  /** Rolled once, and every occupant takes all of it. Null downs them all. */
  readonly blast: Distribution | null;
  readonly repairable: boolean;
  /** How many of Combat, Move and Physical drop by 1 for good. */
  readonly losses: number;
}

export const D6 = distributionOf('1d6');

/** "Oh, My Vehicle!", from a roll of 1 to a roll of 6. */
export const WRECK_TABLE: readonly WreckRow[] = [
  { result: 'destroyed with everyone in it', blast: null, repairable: false, losses: 0 },
  { result: '8d6 blast, beyond repair', blast: distributionOf('8d6'), repairable: false, losses: 0 },
  { result: '6d6 blast, three stats −1', blast: distributionOf('6d6'), repairable: true, losses: 3 },
  { result: '4d6 blast, two stats −1', blast: distributionOf('4d6'), repairable: true, losses: 2 },
  { result: '2d6 blast, one stat −1', blast: distributionOf('2d6'), repairable: true, losses: 1 },
  { result: 'it just stops', blast: distributionOf('0'), repairable: true, losses: 0 },
];

export const LOSABLE = ['combat', 'move', 'physical'] as const;

/** The owner gives up the highest stats first. */
export function lostStats(stats: VehicleStats, row: WreckRow): (typeof LOSABLE)[number][] {
  return LOSABLE.toSorted((a, b) => stats[b] - stats[a]).slice(0, row.losses);
}
