// Policies that do not try for their side's goal.

import { actionsOf } from '../engine/abilities/rules.js';
import { fightsOf, isCampaign } from '../engine/campaign/encounters.js';
import type { Unit } from '../engine/pieces.js';
import type { Ruleset } from '../engine/ruleset.js';
import { entriesOf, fieldedBy, type PolicyChoice, policiesOf, policyFor, type Scenario } from '../engine/scenario.js';
import { listed } from '../words.js';
import { Effects } from './effects.js';
import type { RunStats } from './result.js';

export function goalWarnings(ruleset: Ruleset, scenario: Scenario, stats: RunStats): string[] {
  return Object.entries(stats.sides).flatMap(([id, { name, endings }]) => {
    // A campaign's tallies do not tell its encounters' actions apart.
    if (isCampaign(scenario))
      return fightsOf(scenario).flatMap((fight) => neverRuns(ruleset, fight, id, `${name} in ${fight.name}`) ?? []);
    if (scenario.sides[id].goal === 'defeat') return neverFights(ruleset, scenario, stats, id) ?? [];
    return (endings.getaway === 0 && neverRuns(ruleset, scenario, id, name)) || [];
  });
}

function neverRuns(ruleset: Ruleset, scenario: Scenario, id: string, name: string): string | undefined {
  const side = scenario.sides[id];
  if (side.goal === 'defeat') return undefined;
  let effects: Effects | undefined;
  for (const [group] of fieldedBy(side).slice(0, side.goal === 'escape' ? 1 : undefined)) {
    const policy = policyFor(side, group);
    const taken =
      takenBy(policy, ruleset, scenario) ??
      (policy === 'aggressive' ? [] : ruleset.game.policies?.[policy as string]?.prefers);
    if (!taken) continue;
    effects ??= new Effects(ruleset, scenario);
    const exits = effects.exitsOf(effects.units.find((unit) => unit.group === group) as Unit);
    if (exits.length === 0 || exits.some((exit) => taken.includes(exit))) continue;
    const who = `the ${typeof policy === 'string' ? `policy ${policy}` : 'priority list'}${side.units[group].policy ? ` of ${group}` : ''}`;
    const fault = typeof policy === 'string' ? 'never runs' : `leaves out ${listed(exits, 'and')}`;
    return `The goal for ${name} is to escape, but ${who} ${fault}, so they can win only by outlasting their enemies. The policy evasive does run.`;
  }
  return undefined;
}

function neverFights(ruleset: Ruleset, scenario: Scenario, stats: RunStats, id: string): string | undefined {
  const units = Object.values(stats.units).filter(({ side }) => side === id);
  const policies = policiesOf(scenario.sides[id]);
  const goal = `The goal for ${stats.sides[id].name} is to defeat their enemies`;
  if (policies.every((policy) => policy === 'evasive') && units.some(({ fates }) => fates.escaped > 0))
    return `${goal}, but the policy evasive runs away, and a retreat wins nothing. If getting away is to count, give the side "goal: escape".`;
  const isHarmless = (action: string): boolean => ruleset.game.harmless?.includes(action) ?? false;
  // A list takes any legal action where its fallback is forbidden.
  const neverHarms =
    policies.every((policy) => takenBy(policy, ruleset, scenario)?.every(isHarmless)) &&
    units.every(({ actions }) => Object.keys(actions).every(isHarmless));
  return neverHarms ? `${goal}, but their priority list has no action that does harm.` : undefined;
}

/** All the actions that it can take, if it is a list. */
function takenBy(policy: PolicyChoice, ruleset: Ruleset, scenario: Scenario): string[] | undefined {
  if (typeof policy === 'string') return undefined;
  const fallbacks = Object.entries(actionsOf(ruleset, scenario)).flatMap(([id, { fallback }]) => (fallback ? id : []));
  return [...entriesOf(policy).map((entry) => entry.do), ...fallbacks];
}
