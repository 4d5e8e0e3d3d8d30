import { type Dice, dice } from '../../game/index.js';

export interface WreckRow {
  readonly result: string;
  /** Rolled once, and every occupant takes all of it. Null downs them all. */
  readonly blast: Dice | null;
  readonly repairable: boolean;
  /** How many of Combat, Move and Physical drop by 1 for good. */
  readonly losses: number;
}

/** "Oh, My Vehicle!", from a roll of 1 to a roll of 6. */
export const WRECK_TABLE: readonly WreckRow[] = [
  { result: 'destroyed with everyone in it', blast: null, repairable: false, losses: 0 },
  { result: '8d6 blast, beyond repair', blast: dice('8d6'), repairable: false, losses: 0 },
  { result: '6d6 blast, three stats −1', blast: dice('6d6'), repairable: true, losses: 3 },
  { result: '4d6 blast, two stats −1', blast: dice('4d6'), repairable: true, losses: 2 },
  { result: '2d6 blast, one stat −1', blast: dice('2d6'), repairable: true, losses: 1 },
  { result: 'it just stops', blast: dice('0'), repairable: true, losses: 0 },
];

export const LOSABLE = ['combat', 'move', 'physical'] as const;
type Losable = (typeof LOSABLE)[number];

/** The owner gives up the highest stats first. */
export function lostStats(stats: Readonly<Record<Losable, number>>, row: WreckRow): Losable[] {
  return LOSABLE.toSorted((a, b) => stats[b] - stats[a]).slice(0, row.losses);
}

/** In a campaign: the stats that a wreck goes on with, if its row lets it. Any other vehicle has no row. */
export function salvage(stats: Readonly<Record<Losable, number>>, roll: number): Record<string, number> | null {
  const row = WRECK_TABLE[roll - 1];
  if (!row?.repairable) return null;
  const lowered = (stat: Losable): number => (stat === 'physical' ? Math.max(0, stats[stat] - 1) : stats[stat] - 1);
  return Object.fromEntries(lostStats(stats, row).map((stat) => [stat, lowered(stat)]));
}
