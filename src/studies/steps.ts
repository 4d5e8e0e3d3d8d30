// The stats of a scenario and their neighbouring values, found from its ruleset's schema.

import { steppedRolls } from '../dice/notation.js';
import { guarded } from '../engine/faults.js';
import type { Scenario, Setup } from '../engine/scenario.js';
import { valueAt } from '../scenario/mapping.js';
import { declaredStats, withFiguresInSetting } from '../scenario/printed.js';
import { type Place, placesIn, shapeOf } from '../scenario/shape.js';
import { onField } from '../scenario/used.js';

/** These say how the fight is studied, not what is in it. */
const NOT_STATS = ['rulings', 'expect', 'trials', 'seed', 'max-rounds'];

export const isCount = ({ path }: Place): boolean => path[0] === 'sides' && path[4] === 'count';

/** A study leaves a unit out only where `--vary` says so. */
export const leastOf = (stat: Place): number => (isCount(stat) ? 1 : (stat.shape.minimum ?? 0));

/** Of a Handling of 4/8, only the figure that counts is stepped. */
export const inSetting = ({ ruleset, scenario }: Setup): Scenario =>
  guarded(ruleset, () => withFiguresInSetting(scenario, ruleset));

/** The keys that have a value in the stat blocks in play, in the ruleset's own settings, and as units' counts. */
export function statsIn(setup: Setup): Place[] {
  return placesIn(shapeOf(setup.ruleset), onField(inSetting(setup))).filter(
    (place) =>
      place.value !== undefined && (place.path[0] === 'sides' ? isCount(place) : !NOT_STATS.includes(place.path[0])),
  );
}

/** The values one step up and down. Some may be past a limit. */
export function stepsFrom(stat: Place, { ruleset, scenario }: Setup): unknown[] {
  const { shape, value } = stat;
  if (typeof value === 'boolean') return [!value];
  if (typeof value === 'number') return [value + 1, value - 1].filter((step) => step >= leastOf(stat));
  const code = declaredStats(scenario, ruleset).find(({ path }) => path.join() === stat.path.join())?.stat;
  const step = (by: number): string[] => {
    if (shape.format === 'roll') return steppedRolls(String(value), by);
    return code?.type === 'code'
      ? (code.steps?.(code.read(String(value)), by) ?? []).map((each) => code.write(each))
      : [];
  };
  return guarded(ruleset, () => [1, -1].flatMap(step)).filter((text) => text !== value);
}

/** The value that counts at a path. */
export function valueIn(setup: Omit<Setup, 'folder'>, path: readonly string[]): unknown {
  return valueAt(setup.scenario, path);
}
