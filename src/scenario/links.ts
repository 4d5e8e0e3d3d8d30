// The checks that span a scenario. They run on data that may be wrong in other ways, so all errors come at once.

import { crewIds } from '../engine/roster.js';
import type { Ruleset } from '../engine/ruleset.js';
import { isPlugin, PROGRAM_ENDING } from '../engine/scenario.js';
import { builtInPolicies } from '../policies/built-in.js';
import { TARGET_WORDS } from '../policies/priority.js';
import { findWord } from '../spelling.js';
import { listed } from '../words.js';
import { linkAbilities } from './ability-links.js';
import { linkBlocks } from './block-links.js';
import { linkCatalogue } from './catalogue.js';
import { Conditions } from './condition-links.js';
import { lineUpFaults } from './line-up.js';
import { idsIn, itemsIn, type Mapping, type Path, type Problem, valueAt } from './mapping.js';
import { policyPaths, sidePaths, unitPaths } from './owners.js';
import { References, unknown } from './references.js';
import { LIMITS } from './values.js';
import { abilityIds, actionIds, allWeaponIds, unknownAbility, unknownAction } from './vocabulary.js';

export { weaponIds } from './vocabulary.js';

/** Respells each reference as its id is defined, in place, and returns what is wrong. */
export function link(data: Mapping, ruleset: Ruleset): Problem[] {
  const references = new References(data);
  const conditions = new Conditions(references, ruleset);
  linkAbilities(references, conditions, ruleset);

  const [sides, units] = [sidePaths(data), unitPaths(data)];
  const characters = idsIn(data.characters);
  const victims = new Set([...characters, ...linkCatalogue(references, ruleset)]);
  for (const unit of units) {
    references.one([...unit, 'vehicle'], idsIn(data.vehicles), unknown('vehicle'));
    references.list([...unit, 'crew'], characters, unknown('character'));
    const crew = itemsIn(valueAt(data, [...unit, 'crew'])).slice(0, LIMITS.crew);
    for (const id of crewIds(crew.filter((id) => typeof id === 'string'))) victims.add(id);
  }
  linkBlocks(references, units, ruleset);

  const weapons = allWeaponIds(data);
  const abilities = abilityIds(data, ruleset);
  const actions = actionIds(data, ruleset);
  const unitIds = [...new Set(units.map((unit) => unit[unit.length - 1]))];
  const targets = [...unitIds, ...TARGET_WORDS.filter((word) => !findWord(word, unitIds))];
  const mods = [...new Set(Object.values(ruleset.actions).flatMap(({ mod }) => mod ?? []))];
  for (const path of policyPaths(data)) {
    const policy = valueAt(data, path);
    if (policy === undefined) continue;
    if (!isPlugin(policy)) references.one(path, Object.keys(builtInPolicies(ruleset)), unknown('policy'));
    else if (!PROGRAM_ENDING.test(policy))
      references.refuse(path, `"${policy}" is not a plugin: one ends in .ts, .mts, .js or .mjs`);
    for (const entry of references.items([...path, 'priority'])) {
      for (const action of [entry, [...entry, 'do']]) references.one(action, actions, unknownAction(data, ruleset));
      references.one([...entry, 'weapon'], weapons, unknown('weapon'));
      references.one([...entry, 'target'], path[0] === 'catalogue' ? TARGET_WORDS : targets, unknown('unit'));
      references.one([...entry, 'victim'], [...victims], unknown('character'));
      conditions.compiled([...entry, 'if']);
    }
  }
  for (const side of sides) {
    const forbid = [...side, 'forbid'];
    references.list([...forbid, 'actions'], actions, unknownAction(data, ruleset));
    references.list([...forbid, 'weapons'], weapons, unknown('weapon'));
    references.list([...forbid, 'mods'], [...mods, ...abilities], unknown('mod'));
    references.list([...forbid, 'abilities'], abilities, unknownAbility(ruleset));
    references.problems.push(...forbidFaults(data, [...forbid, 'actions'], ruleset));
  }
  references.keys(['expect', 'wins'], idsIn(data.sides), unknown('side'));
  references.keys(['expect', 'down'], [...victims], unknown('character'));
  // A campaign's figures are the party's.
  references.keys(
    ['expect', 'idle'],
    unitPaths(
      data,
      sides.filter(([key]) => key === 'sides'),
    ).map((unit) => unit[3]),
    unknown('unit'),
  );
  if (data.encounters === undefined && references.at(['expect', 'through']) !== undefined)
    references.refuse(['expect', 'through'], 'only a campaign can be got through. For a fight, use "wins"', true);
  return [...references.problems, ...lineUpFaults(data)];
}

/** The last actions that are always legal at some decision may not all be forbidden. */
export function neededActions(ruleset: Ruleset, forbidden: readonly unknown[]): string[] {
  const sure = Object.entries(ruleset.actions).filter(([, action]) => action.always);
  return sure
    .filter(([, { decision }]) => sure.every(([id, other]) => other.decision !== decision || forbidden.includes(id)))
    .map(([id]) => id);
}

function forbidFaults(data: Mapping, path: Path, ruleset: Ruleset): Problem[] {
  const needed = neededActions(ruleset, itemsIn(valueAt(data, path)));
  return needed.length > 0
    ? [{ path, message: `forbidding ${listed(needed)} could leave a unit with nothing that it may do` }]
    : [];
}
