// A list as it would be told to a player.

import { actionsOf } from '../../engine/abilities/rules.js';
import { fightsOf } from '../../engine/campaign/encounters.js';
import { groupsOf } from '../../engine/roster.js';
import type { Setup } from '../../engine/scenario.js';
import { capitalised, listed } from '../../words.js';
import type { Line } from './draft.js';
import type { Repertoire } from './repertoire.js';

const TARGETS = new Map<unknown, string>([
  ['weakest', 'the weakest enemy'],
  ['strongest', 'the strongest enemy'],
  ['random', 'an enemy drawn by lot'],
]);

const spaced = (id: string): string => id.replaceAll('-', ' ');

/** Such as "Attack with Harpoon, aimed at the weakest enemy, from round 3 on." */
export function lineWords(line: Line, { ruleset, scenario }: Setup, { weaponNames }: Repertoire): string {
  const { do: action, target, weapon, victim, tests } = line;
  const { decision, isAbility } = actionsOf(ruleset, scenario)[action];
  const groups = fightsOf(scenario).flatMap(groupsOf);
  const enemy = groups.find(({ id }) => id === target)?.name ?? TARGETS.get(target) ?? target;
  const person = groups.flatMap(({ crew }) => crew).find(({ id }) => id === victim)?.name ?? victim;
  const aim = [person, enemy].filter(Boolean).join(' in ');
  const deed = [
    isAbility ? `use ${scenario.abilities?.[action].name ?? spaced(action)}` : spaced(action),
    weapon && `with ${weaponNames.get(weapon) ?? weapon}`,
  ];
  const parts = [
    `${decision === 'action' ? '' : `as its ${spaced(decision)}: `}${deed.filter(Boolean).join(' ')}`,
    aim && `aimed at ${aim}`,
    listed(tests.map(({ words }) => words)),
  ];
  return `${capitalised(parts.filter(Boolean).join(', '))}.`;
}

/** What is done where no entry applies. */
export function otherwiseWords({ moves }: Repertoire): string {
  const fallbacks = moves
    .filter(({ isFallback }) => isFallback)
    .map(({ action, decision }) => `${spaced(action)}${decision === 'action' ? '' : ` as its ${spaced(decision)}`}`);
  return `Where no entry applies: ${listed(fallbacks, 'or') || 'the first legal action'}.`;
}
