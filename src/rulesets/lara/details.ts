import { sum } from 'simple-statistics';
import { type Group, groupsOf } from '../../engine/roster.js';
import { countsOf, type Totals } from '../../engine/tally.js';
import type { LaraScenario } from './schema.js';
import { SOURCE_COLUMNS, sourceRow, wreckRow } from './scorekeeper.js';
import { LOSABLE, lostStats, WRECK_TABLE } from './wreck.js';

/** Totals over all fights. `rolled` less `absorbed` is more than `dealt` where a hit was more than enough. */
export interface DamageSource extends Record<(typeof SOURCE_COLUMNS)[number], number> {
  /** The unit that fired or rammed. It is the one that suffers a `recoil`, and whose crew suffers a `blast`. */
  unit: string;
  source: 'attack' | 'personal-weapon' | 'ram' | 'recoil' | 'blast';
  weapon?: string;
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

export function details(scenario: LaraScenario, totals: Totals): LaraDetails {
  const groups = groupsOf(scenario);
  return {
    damage: groups.flatMap((group) => damageSources(group, totals)),
    wrecks: Object.fromEntries(groups.map((group) => [group.id, wrecks(group, totals)])),
  };
}

function damageSources({ id, stats }: Group<LaraScenario>, totals: Totals): DamageSource[] {
  const weapons = Object.keys({ ...stats.weapons, ...stats['personal-weapons'] });
  const sources: Pick<DamageSource, 'source' | 'weapon'>[] = [
    ...(['attack', 'personal-weapon'] as const).flatMap((source) => weapons.map((weapon) => ({ source, weapon }))),
    ...(['ram', 'recoil', 'blast'] as const).map((source) => ({ source })),
  ];
  return sources.flatMap((each) => {
    const row = sourceRow(id, each.weapon ? `${each.source}.${each.weapon}` : each.source);
    const [uses, hits, rolled, absorbed, dealt] = countsOf(totals, row, SOURCE_COLUMNS.length);
    return uses > 0 ? [{ unit: id, ...each, uses, hits, rolled, absorbed, dealt }] : [];
  });
}

function wrecks({ id, stats, count }: Group<LaraScenario>, totals: Totals): Wrecks {
  const rows = countsOf(totals, wreckRow(id), WRECK_TABLE.length);
  const [combat, move, physical] = LOSABLE.map(
    (stat) => sum(rows.filter((_, row) => lostStats(stats, WRECK_TABLE[row]).includes(stat))) / (totals.trials * count),
  );
  return {
    rows,
    beyondRepair: sum(rows.filter((_, row) => !WRECK_TABLE[row].repairable)),
    meanLoss: { combat, move, physical },
  };
}
