// What is allowed, but cannot be what the designer meant.

import { rollWarning } from '../dice/notation.js';
import { actionsOf } from '../engine/abilities/rules.js';
import { guarded } from '../engine/faults.js';
import type { Ruleset } from '../engine/ruleset.js';
import { entriesOf, policyOf, type Scenario } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { matches } from '../policies/priority.js';
import { listed } from '../words.js';
import type { Checked } from './check.js';
import { type Path, type Problem, valueAt } from './mapping.js';
import type { Overrides } from './overrides.js';
import { placesIn, shapeOf } from './shape.js';
import { inPlay } from './used.js';

export function warningsFor(ruleset: Ruleset, scenario: Scenario, { set, warnings, unused }: Checked): Problem[] {
  const used = inPlay(scenario);
  // A garage may be long, and the rest of it is no concern of this fight.
  const isInPlay = (path: Path): boolean => valueAt(used, path.slice(0, 2)) !== undefined;
  return [
    ...deadEntries(ruleset, scenario),
    ...idleEdits(scenario, set),
    ...doubtfulRolls(ruleset, scenario),
    ...warnings.filter(({ path }) => isInPlay(path)),
    ...unusedKeys(unused.filter(isInPlay)),
  ];
}

/** One warning for them all, at the first. */
function unusedKeys(paths: readonly Path[]): Problem[] {
  const keys = [...new Set(paths.map((path) => `"${path.at(-1)}"`))];
  const message = `these rules do not use ${listed(keys, 'or')}, here or in any other stat block`;
  return paths.slice(0, 1).map((path) => ({ path, atKey: true, message }));
}

function doubtfulRolls(ruleset: Ruleset, scenario: Scenario): Problem[] {
  return placesIn(shapeOf(ruleset), inPlay(scenario)).flatMap(({ path, shape, value }) => {
    const message = shape.format === 'roll' && typeof value === 'string' && rollWarning(value);
    return message ? [{ path, message }] : [];
  });
}

function deadEntries(ruleset: Ruleset, scenario: Scenario): Problem[] {
  // Setting up a crowded fight is slow.
  if (Object.values(scenario.sides).every((side) => entriesOf(policyOf(side)).length === 0)) return [];
  const table = guarded(ruleset, () => new Table(ruleset, scenario));
  const { decisions } = table;
  const actions = actionsOf(ruleset, scenario);
  return Object.entries(scenario.sides).flatMap(([id, side], index) => {
    const options = decisions.filter(({ unit }) => unit.side === index).flatMap((decision) => decision.options);
    const entries = entriesOf(policyOf(side));
    const isTaken = (action: string): boolean =>
      options.some((option) => option.action === action) &&
      (actions[action].fallback || entries.some((entry) => entry.do === action));
    return entries.flatMap((entry, place) => {
      const path = ['sides', id, 'policy', 'priority', place];
      const { after } = actions[entry.do];
      const never = 'no unit of this side can ever take this entry';
      if (!options.some((option) => matches(entry, option, table))) {
        const named = [entry.weapon && 'weapon', entry.target && 'target', entry.victim && 'victim'].filter(
          (word) => word !== undefined,
        );
        const reason = options.some((option) => option.action === entry.do)
          ? `with that ${listed(named)}`
          : 'as they are equipped';
        return [{ path, message: `${never}: none can ${entry.do} ${reason}` }];
      }
      return after && !after.some(isTaken)
        ? [{ path, message: `${never}: it needs ${listed(after, 'or')} first, which the list never takes` }]
        : [];
    });
  });
}

function idleEdits(scenario: Scenario, set: Overrides): Problem[] {
  const used = inPlay(scenario);
  return Object.keys(set)
    .map((full) => full.split('.'))
    .filter(([kind, id]) => ['vehicles', 'characters'].includes(kind) && id && !valueAt(used, [kind, id]))
    .map((path) => ({ path, message: `no unit uses "${path[1]}", so this changes nothing` }));
}
