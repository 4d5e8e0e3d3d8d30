// Each encounter of a campaign is an ordinary fight, with the party listed first.

import { keyOf } from '../../dice/keyed.js';
import { camel, type Ruleset, statsOf } from '../ruleset.js';
import type { Encounter, Scenario, Side } from '../scenario.js';

/** The party's place among the sides of every encounter. */
export const PARTY = 0;
/** The fate with which a unit starts an encounter, if it is no longer in the party. */
export const LEFT_BEHIND = 'left-behind';

export const isCampaign = ({ encounters }: Pick<Scenario, 'encounters'>): boolean => encounters !== undefined;

/** A campaign's fights, in order. Any other scenario is its own only fight. */
export function fightsOf<S extends Scenario>(scenario: S): S[] {
  const { encounters, expect: _, ...shared } = scenario;
  if (!encounters) return [scenario];
  const [[partyId, party]] = Object.entries(scenario.sides);
  return Object.entries(encounters).map(([id, { name = id, goal, policy, setting, sides }], place) => {
    const own: Side = { ...party, ...(goal && { goal }), ...(policy && { policy }) };
    return {
      ...shared,
      name,
      // The first keeps the seed, so that a campaign of one encounter plays that very fight.
      seed: place === 0 ? scenario.seed : seedFor(id, scenario.seed),
      ...(setting && { setting: { ...scenario.setting, ...setting } }),
      sides: { [partyId]: own, ...sides },
    } as S;
  });
}

/** By id and not by place, so that an encounter keeps its dice when another is added. */
function seedFor(id: string, seed: number): number {
  const bits = (half: string): number => keyOf(`${half}\n${seed}\n${id}`) >>> 0;
  return (bits('high') >>> 11) * 2 ** 32 + bits('low');
}

export const encountersOf = ({ encounters = {} }: Scenario): (Encounter & { id: string; name: string })[] =>
  Object.entries(encounters).map(([id, encounter]) => ({ ...encounter, id, name: encounter.name ?? id }));

/** The party as its stat blocks give it, whatever `start` says. */
export function withFreshParty(scenario: Scenario): Scenario {
  const [[id, party]] = Object.entries(scenario.sides);
  const units = Object.entries(party.units).map(([unit, { start: _, ...listed }]) => [unit, listed]);
  return { ...scenario, sides: { [id]: { ...party, units: Object.fromEntries(units) } } };
}

const known = new WeakMap<Ruleset, Ruleset>();

/**
 * The game as a campaign plays it. All that differs from one arrival to the next is then in the cells, so one table and
 * one set of players serve every trial of an encounter, and a lone fight pays nothing for it.
 */
export function inCampaign(ruleset: Ruleset): Ruleset {
  const wearing = statsOf(ruleset.game.vehicle).flatMap(([key, stat]) =>
    stat.type === 'number' && stat.wears ? camel(key) : [],
  );
  if (!known.has(ruleset)) known.set(ruleset, { ...ruleset, fates: [...ruleset.fates, LEFT_BEHIND], wearing });
  return known.get(ruleset) as Ruleset;
}
