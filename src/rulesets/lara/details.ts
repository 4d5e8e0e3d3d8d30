// LARA's own part of a run's JSON.

import type { Tallied } from '../../game/index.js';
import type { Lara, Source } from './declared.js';
import { LOSABLE, lostStats, WRECK_TABLE } from './wreck.js';

/** Totals over all fights. */
export interface DamageSource extends Omit<Source, 'changed'> {
  /** The unit that fired or rammed. It is the one that suffers a `recoil`, and whose crew suffers a `blast`. */
  unit: string;
  source: 'attack' | 'personal-weapon' | 'ram' | 'recoil' | 'blast';
  weapon?: string;
  /** What abilities added to the damage after Reduce, or took off it, if anything. */
  changed?: number;
}

export interface Wrecks {
  /** How often each row of the table came up, from 1 to 6. */
  rows: number[];
  beyondRepair: number;
  /** Points lost for good, per copy per fight. */
  meanLoss: Record<(typeof LOSABLE)[number], number>;
}

export interface LaraDetails {
  damage: DamageSource[];
  wrecks: Record<string, Wrecks>;
}

export function details(tallied: readonly Tallied<Lara>[], trials: number): LaraDetails {
  return {
    damage: tallied.flatMap(damageSources),
    wrecks: Object.fromEntries(tallied.map((each) => [each.unit.id, wrecks(each, trials)])),
  };
}

function damageSources({ unit: { id: unit, tally, weapons, personalWeapons } }: Tallied<Lara>): DamageSource[] {
  const guns = [...weapons, ...personalWeapons];
  const sources: DamageSource[] = [
    ...guns.map((gun): DamageSource => ({ unit, source: 'attack', weapon: gun.id, ...gun.tally.attack })),
    ...guns.map(
      (gun): DamageSource => ({ unit, source: 'personal-weapon', weapon: gun.id, ...gun.tally.personalWeapon }),
    ),
    ...(['ram', 'recoil', 'blast'] as const).map((source) => ({ unit, source, ...tally[source] })),
  ];
  return sources
    .filter(({ uses }) => uses > 0)
    .map(({ changed, ...source }) => (changed ? { ...source, changed } : source));
}

function wrecks({ unit, count }: Tallied<Lara>, trials: number): Wrecks {
  const rows = unit.tally.wrecks;
  const timesThat = (holds: (row: (typeof WRECK_TABLE)[number]) => boolean): number =>
    rows.reduce((times, more, row) => times + (holds(WRECK_TABLE[row]) ? more : 0), 0);
  const [combat, move, physical] = LOSABLE.map(
    (stat) => timesThat((row) => lostStats(unit, row).includes(stat)) / (trials * count),
  );
  return { rows, beyondRepair: timesThat(({ repairable }) => !repairable), meanLoss: { combat, move, physical } };
}
