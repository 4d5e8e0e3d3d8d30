// What each ability came to in a run, and why one never applied.

import { sum } from 'simple-statistics';
import { type Claim, claimsOf } from '../engine/abilities/claims.js';
import { type AbilityTally, abilityTally } from '../engine/abilities/tallies.js';
import type { Ability } from '../engine/abilities/written.js';
import { encountersOf, fightsOf, isCampaign } from '../engine/campaign/encounters.js';
import { TIMED_OUT } from '../engine/campaign/logbook.js';
import { copiesOf } from '../engine/roster.js';
import type { Ruleset } from '../engine/ruleset.js';
import { allSides, type Scenario } from '../engine/scenario.js';
import { countsOf, type Totals } from '../engine/tally.js';
import { abilityIds } from '../scenario/vocabulary.js';
import { listed, plural } from '../words.js';
import type { AbilityStats, AbilityUse, Never } from './result.js';

/** From the first hurdle to the last. */
const REASONS: readonly Never['reason'][] = [
  'nobody',
  'not-given',
  'no-uses',
  'moment',
  'condition',
  'not-chosen',
  'chance',
];

/** A bundle does not, nor a status that is there only for conditions to ask about. */
export const canApply = ({ add, multiply, roll, forbid, when }: Ability): boolean =>
  [add, multiply, roll, forbid, when].some((each) => each !== undefined);

export const isOnlyStatus = ({ always, seats, weapons }: Claim): boolean =>
  !always && seats.length + weapons.length === 0;

/** By the scenario's id for each unit, whose copies all have the same claims. */
export function claimsByUnit(scenario: Scenario, fights = fightsOf(scenario)): Map<string, Map<string, Claim>> {
  const byUnit = new Map<string, Map<string, Claim>>();
  // In a campaign, the units of one id are pooled, as their tallies are.
  for (const fight of fights) {
    const claims = claimsOf(fight);
    for (const { group, index } of copiesOf(fight))
      byUnit.set(group, new Map([...(byUnit.get(group) ?? []), ...(claims[index] ?? [])]));
  }
  return byUnit;
}

/** A campaign's later encounters may never be played. */
function fightsPlayed(scenario: Scenario, totals: Totals): Scenario[] {
  if (!isCampaign(scenario)) return [scenario];
  const reached = encountersOf(scenario).map(({ id }) =>
    sum(countsOf(totals, `encounters.${id}.endings`, TIMED_OUT + 1)),
  );
  return fightsOf(scenario).filter((_, place) => reached[place] > 0);
}

export function abilityStatsOf(ruleset: Ruleset, scenario: Scenario, totals: Totals): Record<string, AbilityStats> {
  const claims = [...claimsByUnit(scenario)];
  const met = claimsByUnit(scenario, fightsPlayed(scenario, totals));
  const all = abilityIds(scenario, ruleset).map((id): [string, AbilityStats] => {
    const uses = claims.flatMap(([unit, own]): [string, AbilityUse][] =>
      own.has(id)
        ? [[unit, new Account(ruleset, scenario, totals, unit, own, id).use(met.get(unit)?.has(id) ?? false)]]
        : [],
    );
    const applied = sum(uses.map(([, use]) => use.applied));
    const reasons = uses
      .flatMap(([, use]) => use.never ?? [])
      .sort((a, b) => REASONS.indexOf(b.reason) - REASONS.indexOf(a.reason));
    const never: Never | undefined = uses.length === 0 ? unheld(scenario, id) : reasons[0];
    const units = Object.fromEntries(uses);
    return [
      id,
      { name: scenario.abilities?.[id].name ?? id, applied, ...(applied === 0 && never && { never }), units },
    ];
  });
  return Object.fromEntries(all);
}

export const NOBODY_HAS_IT = 'nobody has it';

function unheld(scenario: Scenario, id: string): Never {
  const isForbidden = fightsOf(scenario).some((fight) => {
    const sides = Object.entries(fight.sides).map(([side, { forbid, ...rest }]) => [side, rest]);
    return claimsOf({ ...fight, sides: Object.fromEntries(sides) }).some((own) => own.has(id));
  });
  return {
    reason: 'nobody',
    text: isForbidden ? `a side's "forbid" keeps it from all who would have it` : NOBODY_HAS_IT,
  };
}

/** One ability of one of the scenario's units, over all its copies and fights. */
class Account {
  private readonly ability: Ability;
  private readonly tally: AbilityTally;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly scenario: Scenario,
    private readonly totals: Totals,
    private readonly unit: string,
    private readonly claims: ReadonlyMap<string, Claim>,
    private readonly id: string,
  ) {
    this.ability = this.written(id);
    this.tally = abilityTally(totals, unit, id, Object.keys({ ...this.ability.add, ...this.ability.multiply }));
  }

  use(wasMet: boolean): AbilityUse {
    const { applied, dealt, suffered, healed, given, changes } = this.tally;
    const never = applied === 0 ? this.whyNever(wasMet) : undefined;
    return { applied, dealt, suffered, healed, given, changes, ...(never && { never }) };
  }

  private whyNever(wasMet: boolean): Never | undefined {
    const { ability } = this;
    const claim = this.claims.get(this.id) as Claim;
    if (isOnlyStatus(claim) && claim.statuses.every((status) => this.tallyOf(status).given === 0))
      return { reason: 'not-given', text: 'it was never given as a status' };
    if (!canApply(ability)) return undefined;
    if (ability.uses === 0) return { reason: 'no-uses', text: 'it has no uses' };
    if (!wasMet) return { reason: 'moment', text: 'no run reached an encounter with a unit that has it' };
    if (ability.when !== undefined && Object.hasOwn(this.ruleset.abilities.decisions, ability.when))
      return this.whyNeverChosen();
    const { came, held } = this.tally;
    if (came === 0) return { reason: 'moment', text: this.missedMoment() };
    return held === 0 ? { reason: 'condition', text: `${this.condition()} never held` } : this.unlucky(held);
  }

  private whyNeverChosen(): Never {
    const { ability, id, tally } = this;
    const [chosen] = countsOf(this.totals, `units.${this.unit}.actions.${id}`, 1);
    if (chosen > 0) return this.unlucky(chosen);
    if (tally.held > 0)
      return { reason: 'not-chosen', text: `no policy chose it, though it was open ${plural(tally.held, 'time')}` };
    const side = allSides(this.scenario).find(({ units }) => Object.hasOwn(units, this.unit));
    if (side?.forbid?.actions?.includes(id))
      return { reason: 'not-chosen', text: 'its side is forbidden to choose it' };
    const bars = this.others(({ forbid }) => forbid?.includes(id)).map((name) => `${name} forbade it`);
    // A game need not ask for a boost when none is open, so a condition that fails can keep the count at 0.
    const wasAsked = tally.came > 0 || ability.when !== 'action';
    const causes = wasAsked ? [...(ability.if === undefined ? [] : [`${this.condition()} did not hold`]), ...bars] : [];
    if (causes.length > 0)
      return { reason: 'condition', text: `whenever it might have been chosen, ${listed(causes, 'or')}` };
    const text = tally.came > 0 ? 'the rules never allowed it' : `no choice of ${ability.when} came while it was held`;
    return { reason: 'moment', text };
  }

  private missedMoment(): string {
    const { when, forbid, add, multiply, roll } = this.ability;
    if (when !== undefined) return `its moment, ${when}, never came while it was held`;
    if (forbid) return `no choice of ${listed(forbid, 'or')} came while it was held`;
    const values = Object.keys({ ...add, ...multiply, ...roll });
    const order = [...this.claims.keys()];
    const earlier = this.others(
      (other, id) =>
        order.indexOf(id) < order.indexOf(this.id) &&
        Object.keys(roll ?? {}).some((value) => other.roll?.[value] !== undefined),
    );
    return earlier.length > 0
      ? `${listed(earlier, 'or')}, listed before it, replaced the roll first whenever it came`
      : `${listed(values, 'or')} was never worked out while it was held`;
  }

  private unlucky(tries: number): Never {
    return {
      reason: 'chance',
      text: `its chance, ${this.ability.chance}, never came up in ${plural(tries, 'try', 'tries')}`,
    };
  }

  private condition(): string {
    return `its condition, "${this.ability.if}",`;
  }

  /** The names of such of the unit's abilities as ever applied. */
  private others(holds: (ability: Ability, id: string) => unknown): string[] {
    return [...this.claims.keys()]
      .filter((id) => holds(this.written(id), id) && this.tallyOf(id).applied > 0)
      .map((id) => this.written(id).name ?? id);
  }

  private written(id: string): Ability {
    return this.scenario.abilities?.[id] ?? {};
  }

  private tallyOf(id: string): AbilityTally {
    return abilityTally(this.totals, this.unit, id, []);
  }
}
