// Which abilities each unit could ever have, and by what right. It follows from the scenario alone.

import { type Copy, copiesOf } from '../roster.js';
import type { Scenario } from '../scenario.js';
import { type Ability, bundled, resultsOf } from './written.js';

export interface Claim {
  /** As a house rule, or a mod of its vehicle. */
  always: boolean;
  /** The places of those of its crew who have it as a skill. */
  readonly seats: number[];
  /** The stat blocks of those of its weapons that have it as a trait. */
  readonly weapons: object[];
  /** The statuses that bring it. One that can be given to the unit is among its own. */
  readonly statuses: string[];
}

type Block = Record<string, unknown>;

const flagged = (flags: unknown): string[] =>
  Object.entries(flags ?? {}).flatMap(([id, on]) => (on === true ? id : []));

const weaponsIn = (block: object): Block[] =>
  Object.entries(block).flatMap(([key, weapons]) => (key.endsWith('weapons') ? Object.values<Block>(weapons) : []));

/** A unit's `with` stands apart only in a game that has given `mods` another meaning. */
const modsOf = (unit: Copy): string[] => {
  const { mods } = unit.stats as Block;
  return typeof mods === 'object' && !Array.isArray(mods) ? flagged(mods) : [...unit.with];
};

/** By unit, as listed with its copies, and then by ability, in the scenario's order. */
export function claimsOf(scenario: Scenario): Map<string, Claim>[] {
  const { abilities } = scenario;
  if (!abilities) return [];
  const copies = copiesOf(scenario);
  const claims = copies.map(() => new Map<string, Claim>());
  const allowed = Object.values(scenario.sides).map(({ forbid }) => {
    const banned = [...(forbid?.mods ?? []), ...(forbid?.abilities ?? [])];
    return Object.fromEntries(Object.entries(abilities).filter(([id]) => !banned.includes(id)));
  });

  const grant = (unit: Copy, ids: Iterable<string>, note: (claim: Claim) => unknown): void => {
    for (const id of bundled(ids, allowed[unit.side])) {
      const known = claims[unit.index].get(id);
      const claim = known ?? { always: false, seats: [], weapons: [], statuses: [] };
      claims[unit.index].set(id, claim);
      note(claim);
      if (!known) grantStatuses(unit, abilities[id]);
    }
  };
  const grantStatuses = (giver: Copy, ability: Ability): void => {
    for (const { give, to = 'self' } of resultsOf(ability)) {
      if (give === undefined) continue;
      const receives = (unit: Copy): boolean =>
        to === 'self'
          ? unit === giver
          : to === 'allies'
            ? unit !== giver && unit.side === giver.side
            : unit.side !== giver.side;
      for (const unit of copies.filter(receives))
        grant(unit, [give], ({ statuses }) => statuses.includes(give) || statuses.push(give));
    }
  };

  for (const unit of copies) {
    const always = [...(scenario['house-rules'] ?? []), ...modsOf(unit)];
    grant(unit, always, (claim) => Object.assign(claim, { always: true }));
    for (const [seat, { stats }] of unit.crew.entries())
      grant(unit, flagged((stats as Block).skills), ({ seats }) => seats.push(seat));
    for (const weapon of [unit, ...unit.crew].flatMap(({ stats }) => weaponsIn(stats)))
      grant(unit, Array.isArray(weapon.traits) ? weapon.traits : [], ({ weapons }) => weapons.push(weapon));
  }
  const order = Object.keys(abilities);
  return claims.map((own) => new Map([...own].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))));
}
