// What is allowed, but cannot be what the designer meant.

import { rollWarning } from '../dice/notation.js';
import { actionsOf } from '../engine/abilities/rules.js';
import { fightsOf } from '../engine/campaign/encounters.js';
import { guarded } from '../engine/faults.js';
import type { Ruleset } from '../engine/ruleset.js';
import {
  allPolicies,
  entriesOf,
  fieldedBy,
  type PolicyChoice,
  policyFor,
  type Scenario,
  type Side,
} from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { matches } from '../policies/priority.js';
import { listed } from '../words.js';
import { withShowroom } from './catalogue.js';
import type { Checked } from './check.js';
import { type Path, type Problem, valueAt } from './mapping.js';
import type { Overrides } from './overrides.js';
import { policyPaths, sidePaths } from './owners.js';
import { placesIn, shapeOf } from './shape.js';
import { surprisesIn } from './surprises.js';
import { inPlay } from './used.js';
import { INCLUDED } from './vocabulary.js';

export function warningsFor(ruleset: Ruleset, scenario: Scenario, { set, warnings, unused }: Checked): Problem[] {
  const shown = withShowroom(scenario);
  const used = inPlay(shown);
  // A garage may be long, and the rest of it is no concern of this fight.
  const isInPlay = (path: Path): boolean => valueAt(used, path.slice(0, 2)) !== undefined;
  return [
    ...deadEntries(ruleset, scenario),
    ...surprisesIn(ruleset, shown),
    ...idlePolicies(scenario),
    ...idleEdits(shown, set),
    ...doubtfulRolls(ruleset, shown),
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
    const isRoll = typeof value === 'string' && (shape.format === 'roll' || shape.format === 'amount');
    const message = isRoll && rollWarning(value);
    return message ? [{ path, message }] : [];
  });
}

/** `self.hp < 0.5` reads like "under half", and never holds. */
const FRACTION_OF_HP = /\b(?:self|target)\.hp\s*[<>]=?\s*(0?\.\d*[1-9]\d*)\s*(?:$|\)|and\b|or\b)/i;

function deadEntries(ruleset: Ruleset, scenario: Scenario): Problem[] {
  // Setting up a crowded fight is slow.
  if (allPolicies(scenario).every((policy) => entriesOf(policy).length === 0)) return [];
  const tables = fightsOf(scenario).map((fight) => guarded(ruleset, () => new Table(ruleset, fight)));
  const actions = actionsOf(ruleset, scenario);
  return policyPaths(scenario)
    .filter(([top]) => top !== 'catalogue')
    .flatMap((owner) => {
      const policy = valueAt(scenario, owner) as PolicyChoice | undefined;
      // In a campaign, an entry is alive if any encounter has a use for it.
      const seats = tables.flatMap((table) =>
        Object.values(table.scenario.sides).flatMap((side) => {
          const played = fieldedBy(side).flatMap(([id]) => (policyFor(side, id) === policy ? id : []));
          const own = table.options.filter(({ unit }) => played.includes(unit.group));
          return played.length > 0 ? [{ table, own, isWhole: played.length === fieldedBy(side).length }] : [];
        }),
      );
      if (!policy || seats.length === 0) return [];
      const options = seats.flatMap(({ own }) => own);
      const entries = entriesOf(policy);
      const isTaken = (action: string): boolean =>
        options.some((option) => option.action === action) &&
        (actions[action].fallback || entries.some((entry) => entry.do === action));
      const who = seats[0].isWhole ? 'of this side' : 'that plays this list';
      return entries.flatMap((entry, place) => {
        const path = [...owner, 'priority', place];
        const { after } = actions[entry.do];
        const never = `no unit ${who} can ever take this entry`;
        if (!seats.some(({ table, own }) => own.some((option) => matches(entry, option, table)))) {
          const named = [entry.weapon && 'weapon', entry.target && 'target', entry.victim && 'victim'].filter(
            (word) => word !== undefined,
          );
          const reason = options.some((option) => option.action === entry.do)
            ? `with that ${listed(named)}`
            : 'as they are equipped';
          return [{ path, message: `${never}: none can ${entry.do} ${reason}` }];
        }
        const fraction = FRACTION_OF_HP.exec(entry.if ?? '')?.[1];
        if (fraction) {
          const share = `${Number((100 * Number(fraction)).toPrecision(12))}%`;
          return [{ path: [...path, 'if'], message: `${fraction} is an amount here. For a share, write ${share}` }];
        }
        return after && !after.some(isTaken)
          ? [{ path, message: `${never}: it needs ${listed(after, 'or')} first, which the list never takes` }]
          : [];
      });
    });
}

function idlePolicies(scenario: Scenario): Problem[] {
  return sidePaths(scenario).flatMap((path) => {
    const side = valueAt(scenario, path) as Side;
    const message = 'each unit of this side has a policy of its own, so this one plays no part';
    return side.policy && fieldedBy(side).every(([, unit]) => unit.policy)
      ? [{ path: [...path, 'policy'], message }]
      : [];
  });
}

function idleEdits(scenario: Scenario, set: Overrides): Problem[] {
  const used = inPlay(scenario);
  return Object.keys(set)
    .map((full) => full.split('.'))
    .filter(([kind, id]) => INCLUDED.some((each) => each === kind) && id && !valueAt(used, [kind, id]))
    .map((path) => ({ path, message: `no unit uses "${path[1]}", so this changes nothing` }));
}
