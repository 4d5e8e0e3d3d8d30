// The stats of a scenario and their neighbouring values, found from its ruleset's schema.

import { steppedAmounts, steppedRolls } from '../dice/notation.js';
import { chanceOf } from '../engine/abilities/written.js';
import { guarded } from '../engine/faults.js';
import type { Scenario, Setup } from '../engine/scenario.js';
import { isMapping, valueAt } from '../scenario/mapping.js';
import { declaredStats, withFiguresInSetting } from '../scenario/printed.js';
import { type Place, placesIn, shapeOf } from '../scenario/shape.js';
import { onField } from '../scenario/used.js';
import { fielded, holdersOf, unitPathIn } from './holders.js';

/** Keys of what is in the fight. The others say how it is studied, or who fights. */
const OF_STATS = ['vehicles', 'characters', 'weapons', 'abilities', 'variables', 'setting'];
const OF_ENCOUNTERS = ['rest', 'setting'];
const OF_UNITS = ['count', 'stats', 'start'];

export interface Stat extends Place {
  /** Where a change is made: at its own path, or in the `stats` of each of one side's units. */
  paths: string[];
  /** Other sides have it too, and keep it as it is. */
  shared: boolean;
  /** The paths of the units that a change reaches, if it is a stat of theirs. */
  units: string[];
}

export const isCount = ({ path }: Pick<Place, 'path'>): boolean => unitPathIn(path)?.rest.join() === 'count';

export const isRest = ({ path }: Pick<Place, 'path'>): boolean => path[0] === 'encounters' && path[2] === 'rest';

/** A study leaves a unit out only where `--vary` says so. */
export const leastOf = (stat: Place): number =>
  isCount(stat)
    ? 1
    : (stat.shape.minimum ?? (stat.shape.format === 'amount' && !isRest(stat) ? Number.NEGATIVE_INFINITY : 0));

/** Of a Handling of 4/8, only the figure that counts is stepped. */
export const inSetting = ({ ruleset, scenario }: Setup): Scenario =>
  guarded(ruleset, () => withFiguresInSetting(scenario, ruleset));

/** All that has a value in the fight. What `side` shares with others is changed for it alone, or nothing would tip. */
export function statsIn(setup: Setup, side?: string): Stat[] {
  const scenario = onField(inSetting(setup));
  const units = fielded(scenario);
  return placesIn(shapeOf(setup.ruleset), scenario).flatMap((place): Stat[] => {
    const { path, shape } = place;
    const value = isRest(place) ? valueIn(scenario, path) : place.value;
    const isForPrices = ['cost', 'mounts'].includes(path[path.length - 1]) && shape.added !== undefined;
    if (value === undefined || isMapping(value) || isForPrices) return [];
    const stat = { ...place, value, paths: [path.join('.')], shared: false };
    const within = unitPathIn(path);
    if (within) {
      const isFielded = units.some((unit) => unit.path === within.unit);
      return isCount(place) || (isFielded && OF_UNITS.includes(within.rest[0]))
        ? [{ ...stat, units: [within.unit] }]
        : [];
    }
    const holders = holdersOf(units, path);
    const isStat = path[0] === 'encounters' ? OF_ENCOUNTERS.includes(path[2]) : OF_STATS.includes(path[0]);
    if (!holders) return isStat ? [{ ...stat, units: [] }] : [];
    const own = holders.filter((holder) => holder.side === side);
    const shared = own.length > 0 && own.length < holders.length;
    const reached = [...new Set((shared ? own : holders).map(({ unit }) => unit))];
    const paths = shared ? own.map((holder) => holder.path) : stat.paths;
    return holders.length > 0 ? [{ ...stat, paths, shared, units: reached }] : [];
  });
}

export const setTo = (paths: readonly string[], value: unknown): Record<string, unknown> =>
  Object.fromEntries(paths.map((path) => [path, value]));

/** The values one step up and down. Some may be past a limit. */
export function stepsFrom(stat: Place, { ruleset, scenario }: Setup): unknown[] {
  const { shape, value } = stat;
  if (typeof value === 'boolean') return [!value];
  if (shape.format === 'chance') {
    const now = 100 * chanceOf(value as string);
    return [Math.min(100, now + 10), Math.max(0, now - 10)].flatMap((to) => (to === now ? [] : `${Math.round(to)}%`));
  }
  if (typeof value === 'number') {
    const isWhole = Number.isInteger(value) && shape.format !== 'multiplier';
    const by = isWhole ? 1 : Math.abs(value) > 1 ? 0.5 : 0.1;
    return [value + by, value - by].map((step) => Number(step.toPrecision(12))).filter((step) => step >= leastOf(stat));
  }
  const code = declaredStats(scenario, ruleset).find(({ path }) => path.join() === stat.path.join())?.stat;
  const step = (by: number): string[] => {
    if (shape.format === 'roll') return steppedRolls(String(value), by);
    if (shape.format === 'amount') return steppedAmounts(String(value), by);
    return code?.type === 'code'
      ? (code.steps?.(code.read(String(value)), by) ?? []).map((each) => code.write(each))
      : [];
  };
  return guarded(ruleset, () => [1, -1].flatMap(step)).filter((text) => text !== value);
}

/** The value that counts at a path. Under a unit's `stats`, that may be its stat block's. */
export function valueIn(scenario: Scenario, path: string[]): unknown {
  // A rest that is left out gives nothing back.
  if (isRest({ path }) && path.length === 4) return valueAt(scenario, path) ?? (path[3] === 'reload' ? false : 0);
  const { unit, rest: [key, ...under] = [] } = unitPathIn(path) ?? {};
  const group = key === 'stats' && under.length > 0 && fielded(scenario).find((each) => each.path === unit)?.group;
  if (!group) return valueAt(scenario, path);
  if (under[0] !== 'crew') return valueAt(group.stats, under);
  return valueAt((group.crew.find(({ id }) => id === under[1]) ?? group.crew[0])?.stats, under.slice(2));
}
