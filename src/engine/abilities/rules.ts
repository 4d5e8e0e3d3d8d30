// A game's places for abilities, with every default filled in, and the actions that a scenario's abilities add.

import type { AbilityDecision, AbilityRules, Moment } from '../../game/abilities.js';
import type { Character, Unit } from '../pieces.js';
import type { Action, AnyGame, Own, Ruleset } from '../ruleset.js';
import type { Scenario } from '../scenario.js';
import type { Table } from '../table.js';
import { type Ability, picksEnemy, resultsOf } from './written.js';

export interface FullAbilityRules
  extends Required<Pick<AbilityRules<Own, Own>, 'values' | 'moments' | 'decisions' | 'results' | 'during' | 'sure'>> {
  readonly announcesWrecks: boolean;
  able(character: Character): boolean;
  driver(unit: Unit): Character | null;
  damaged?(table: Table, unit: Unit): void;
  wounded?(table: Table, unit: Unit): void;
  settle?(table: Table): void;
}

/** The results that every game has, in the order in which they happen. A game's own come before `give`. */
export function sharedResults({ game, terms }: Ruleset): Record<string, string> {
  return {
    damage: `The ${terms.hp} that it takes off the vehicle, whatever protects it.`,
    ...(game.character && { wound: `The ${terms.crewHp} that it takes off the driver.` }),
    heal: `The ${terms.hp} that the vehicle gets back, up to its maximum.`,
    ...(game.character && { treat: `The ${terms.crewHp} that each of the crew who is not down gets back.` }),
    ...(game.weapon && { reload: 'That many shots back in each of its weapons, up to their ammo.' }),
    give: `An ability, as a status: for so many "rounds", or else for the rest of the fight.`,
    remove: 'That status ends.',
  };
}

export function abilityRulesOf(game: AnyGame, round: string): FullAbilityRules {
  const own = game.abilities ?? {};
  const actions = Object.entries(game.actions);
  const named = (holds: (action: AnyGame['actions'][string]) => unknown): string[] =>
    actions.flatMap(([id, action]) => (holds(action) ? id : []));
  const usual = actions.find(([, { decision = 'action' }]) => decision === 'action')?.[1];
  const action: AbilityDecision<Own, Own> = { description: 'By choice, as its action.', by: usual?.by };
  const moments: Record<string, Moment> = {
    'round-start': { description: `As each ${round} starts, for each unit in listed order.` },
    ...own.moments,
    wrecked: own.moments?.wrecked ?? { description: 'As it is wrecked.' },
    'round-end': { description: `As each ${round} ends, for each unit in listed order, if the fight goes on.` },
  };
  return {
    values: {},
    decisions: usual ? { action } : {},
    results: {},
    during: named(({ picks }) => picks),
    sure: named(({ fallback }) => fallback),
    able: ({ down }) => !down,
    driver: ({ crew }) => crew.find(({ down }) => !down) ?? null,
    ...(own as Partial<FullAbilityRules>),
    moments,
    announcesWrecks: own.moments?.wrecked !== undefined,
  };
}

/** The game's actions as this scenario's abilities leave them, and then the abilities that are chosen like actions. */
export function actionsOf(ruleset: Ruleset, { abilities }: Pick<Scenario, 'abilities'>): Ruleset['actions'] {
  if (!abilities) return ruleset.actions;
  const { decisions, results } = ruleset.abilities;
  const all = Object.values(abilities);
  // A result of the game's own may do what a preparing action does.
  const prepares = all.flatMap(resultsOf).some((set) => Object.keys(results).some((key) => key in set));
  const usual = Object.entries(ruleset.actions).map(([id, action]): [string, Action] => {
    const always = action.always && !all.some(({ forbid }) => forbid?.includes(id));
    return [id, { ...action, always, after: prepares ? undefined : action.after }];
  });
  const chosen = Object.entries(abilities).flatMap(([id, ability]): [string, Action][] =>
    ability.when && Object.hasOwn(decisions, ability.when) ? [[id, actionFor(id, ability, ruleset)]] : [],
  );
  return Object.fromEntries([...usual, ...chosen]);
}

function actionFor(id: string, ability: Ability, ruleset: Ruleset): Action {
  const decision = ability.when as string;
  const { by, offered, allowed, spend } = ruleset.abilities.decisions[decision];
  const abilitiesOn = (table: unknown): Table['abilities'] => (table as Table).abilities;
  return {
    description: ability.description ?? ability.name ?? id,
    decision,
    by,
    picks: picksEnemy(ability) ? 'enemy' : undefined,
    always: false,
    isAbility: true,
    offered: (table, self, character) =>
      Boolean(abilitiesOn(table)?.mayHave(self as never, id)) && (offered?.(table, self, character) ?? true),
    allowed: (table, self, option) =>
      Boolean(abilitiesOn(table)?.isOpen(option as never)) && (allowed?.(table, self, option) ?? true),
    play(table, self, option) {
      spend?.(table, self);
      abilitiesOn(table)?.use(option as never);
    },
  };
}
