// All that a side's list could say, in any game: its actions, what each can be aimed at, and what each could depend on.

import { fightsOf } from '../../engine/campaign/encounters.js';
import { byTarget, type Option } from '../../engine/decisions.js';
import { guarded } from '../../engine/faults.js';
import type { Unit } from '../../engine/pieces.js';
import { fieldedBy, policyFor, type Scenario, type Setup } from '../../engine/scenario.js';
import { Table } from '../../engine/table.js';
import { targetWordOf } from '../../policies/priority.js';
import { BENCH, benched } from '../../runner/contest.js';
import { laddersFor } from './conditions.js';
import { distinct, type Test } from './draft.js';

export interface Move {
  readonly action: string;
  readonly decision: string;
  /** A list takes it where no entry applies. */
  readonly isFallback: boolean;
  /** The side's actions that make it legal, if it needs one. */
  readonly after: readonly string[];
  /** Each of these three is empty where there is nothing to choose. */
  readonly targets: readonly string[];
  readonly weapons: readonly string[];
  readonly victims: readonly string[];
  /** For each thing that varies while it is legal, the tests of it. */
  readonly ladders: readonly (readonly Test[])[];
}

export interface Repertoire {
  readonly moves: readonly Move[];
  /** Tests that tell the side's kinds of unit apart, so that each can have its own job. */
  readonly roles: readonly Test[];
  /** By id. */
  readonly weaponNames: ReadonlyMap<string, string>;
}

/** The fights that a list for the side would play in, each with the side's units that it would play. */
export function playedByList(scenario: Scenario, side: string): { fight: Scenario; groups: string[] }[] {
  return fightsOf(benched(scenario, side))
    .map((fight) => {
      const own = fight.sides[side];
      return { fight, groups: fieldedBy(own).flatMap(([id]) => (policyFor(own, id) === BENCH ? id : [])) };
    })
    .filter(({ groups }) => groups.length > 0);
}

export function repertoireOf({ ruleset, scenario }: Setup, id: string): Repertoire {
  return guarded(ruleset, () => {
    const played = playedByList(scenario, id);
    const tables = played.map(({ fight }) => new Table(ruleset, fight));
    const isOwn = ({ group }: Unit): boolean => played[0].groups.includes(group);
    const options = tables.flatMap((table) => table.options.filter(({ unit }) => isOwn(unit)));
    const actions = [...new Set(options.map(({ action }) => action))];
    const { ladders, roles } = laddersFor(tables, isOwn);
    const words = ['weakest', 'strongest'].filter((target) =>
      played.every(({ fight }) => targetWordOf({ do: '', target }, fight)),
    );
    const moves = actions.map((action): Move => {
      const own = options.filter((option) => option.action === action);
      const choices = (of: (option: Option) => string | undefined): string[] => {
        const ids = distinct(
          own.flatMap((option) => of(option) ?? []),
          String,
        );
        return ids.length > 1 ? ids : [];
      };
      // An ability may do the preparing as well, and then the table's own action has no `after`.
      const { after = [] } = Object.hasOwn(ruleset.actions, action) ? ruleset.actions[action] : {};
      return {
        action,
        decision: tables[0].actions[action].decision,
        isFallback: tables[0].actions[action].fallback ?? false,
        after: after.filter((each) => actions.includes(each)),
        targets: [...choices(({ target }) => target?.group), ...(byTarget(own).size > 1 ? words : [])],
        weapons: choices(({ weapon }) => weapon?.id),
        victims: choices(({ victim }) => victim?.id),
        ladders: ladders.get(action) ?? [],
      };
    });
    const weaponNames = new Map(options.flatMap(({ weapon }) => (weapon ? [[weapon.id, weapon.name] as const] : [])));
    return { moves, roles, weaponNames };
  });
}
