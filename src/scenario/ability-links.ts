// What can be wrong with an ability, once each of its keys has the right form.

import { compileQuantity } from '../engine/condition.js';
import type { Ruleset } from '../engine/ruleset.js';
import { findWord } from '../spelling.js';
import { listed } from '../words.js';
import { resultKeys } from './ability-schema.js';
import type { Conditions } from './condition-links.js';
import { entriesIn, idsIn, isMapping, itemsIn, type Mapping, type Path, valueAt } from './mapping.js';
import type { References } from './references.js';
import { LIMITS } from './values.js';
import { abilityIds, actionIds, builtInNames, unknownAbility, unknownAction } from './vocabulary.js';

const KINDS = ['add', 'multiply', 'roll', 'forbid', 'when'];

export function linkAbilities(references: References, conditions: Conditions, ruleset: Ruleset): void {
  const { data } = references;
  const ids = abilityIds(data, ruleset);
  const actions = actionIds(data, ruleset);
  references.list(['house-rules'], ids, unknownAbility(ruleset));
  references.list(['shelf'], idsIn(data.abilities), unknownAbility(ruleset));
  linkCosts(references, ruleset);
  if (ids.length > LIMITS.abilities) {
    const message = `too many abilities: the limit is ${LIMITS.abilities}, counting those of included files`;
    references.refuse(['abilities', ids[LIMITS.abilities]], message, true);
    return;
  }
  for (const id of ids) {
    const path = ['abilities', id];
    const ability = references.at(path);
    if (!isMapping(ability)) continue;
    references.list([...path, 'with'], ids, unknownAbility(ruleset));
    references.list([...path, 'forbid'], actions, unknownAction(data, ruleset));
    checkKind(references, path, ability, ruleset);

    const aimless = whyNoTarget(ability, ruleset);
    for (const set of [path, [...path, 'also']]) {
      for (const key of ['give', 'remove']) references.one([...set, key], ids, unknownAbility(ruleset));
      if (ability.when !== undefined) checkResults(references, set, aimless, ruleset);
    }
    const expressions = {
      if: conditions.compiled([...path, 'if']),
      per: conditions.compiled([...path, 'per'], compileQuantity),
    };
    for (const [key, expression] of Object.entries(expressions))
      if (aimless && expression?.aimedName)
        references.refuse([...path, key], `"${expression.aimedName}" needs a target, and ${aimless}`);
  }
  checkCircles(references, ids);
}

/** An entry named like something of the game's own gives it a cost, and nothing more. */
function linkCosts(references: References, ruleset: Ruleset): void {
  const { data } = references;
  if (!isMapping(data.abilities)) return;
  const taken = builtInNames(ruleset);
  const entries = entriesIn(data.abilities).map(([typed, ability]) => {
    const id = findWord(typed, Object.keys(taken));
    if (id && idsIn(ability).some((key) => key !== 'cost')) {
      const message = `"${typed}" is one of the game's own ${taken[id]}. Give your ability another id, or give this one only a cost`;
      references.refuse(['abilities', typed], message, true);
    }
    return [id ?? typed, ability];
  });
  data.abilities = Object.fromEntries(entries);
}

function checkKind(references: References, path: Path, ability: Mapping, ruleset: Ruleset): void {
  const refuse = (key: string, message: string): void => references.refuse([...path, key], message, true);
  const keys = Object.keys(ability);
  const kinds = keys.filter((key) => KINDS.includes(key));
  if (kinds.length > 1)
    refuse(
      kinds[1],
      `an ability has at most one of ${listed(KINDS)}, and this has ${listed(kinds)}. Make one of each, and bundle them under "with"`,
    );
  const results = keys.filter((key) => [...resultKeys(ruleset), 'to', 'rounds', 'also'].includes(key));
  if (ability.when === undefined && kinds.length > 0 && results[0] === 'rounds')
    refuse('rounds', 'to make this last so many "rounds", have another ability "give" it, and put "rounds" there');
  else if (ability.when === undefined && results.length > 0) {
    const { moments, decisions } = ruleset.abilities;
    const advice =
      kinds.length > 0
        ? `one with "${kinds[0]}" has none. Make a second ability, and bundle it under "with"`
        : `this has none. The choices are ${listed(Object.keys({ ...moments, ...decisions }))}`;
    refuse(results[0], `"${results[0]}" needs a "when", and ${advice}`);
  }
  if (ability.forbid === undefined) return;
  for (const key of keys.filter((each) => each === 'uses' || each === 'chance'))
    refuse(key, `"forbid" takes no "${key}". Use "if" to say when it holds`);
  for (const item of references.items([...path, 'forbid'])) {
    const action = references.at(item) as string;
    if (ruleset.abilities.sure.includes(action))
      references.refuse(item, `no ability can forbid "${action}", so that a unit always has something that it may do`);
  }
}

/** The end of a sentence, or nothing if it has a target wherever it is asked. */
function whyNoTarget(ability: Mapping, ruleset: Ruleset): string | undefined {
  const { values, moments, decisions } = ruleset.abilities;
  const when = String(ability.when);
  if (Object.hasOwn(moments, when)) return moments[when].target ? undefined : `the moment "${when}" has none`;
  if (Object.hasOwn(decisions, when))
    return [ability.to, valueAt(ability, ['also', 'to'])].includes('target')
      ? undefined
      : `"when: ${when}" picks one only if a result goes "to: target"`;
  if (ability.forbid !== undefined) return '"forbid" has none';
  const aimless = [ability.add, ability.multiply, ability.roll].flatMap(idsIn).find((id) => !values[id]?.target);
  return aimless && `the value "${aimless}" has none`;
}

function checkResults(references: References, path: Path, aimless: string | undefined, ruleset: Ruleset): void {
  const set = references.at(path);
  if (!isMapping(set)) return;
  if (set.to === 'target' && aimless) references.refuse([...path, 'to'], `"to: target" needs a target, and ${aimless}`);
  if (set.rounds !== undefined && set.give === undefined)
    references.refuse(
      [...path, 'rounds'],
      '"rounds" says how long a status lasts, so it needs a "give" beside it',
      true,
    );
  for (const [key, { aimed }] of Object.entries(ruleset.abilities.results)) {
    if (!aimed?.includes(set[key] as string)) continue;
    const result = `"${key}: ${set[key]}"`;
    if ((set.to ?? 'self') !== 'self')
      references.refuse(
        [...path, key],
        `${result} goes only to the ability's own unit, and not "to: ${set.to}". Put it in a set of results of its own, with "also"`,
      );
    else if (aimless) references.refuse([...path, key], `${result} needs a target, and ${aimless}`);
  }
}

function checkCircles(references: References, ids: readonly string[]): void {
  const seen = new Set<unknown>();
  const visit = (id: string, before: readonly string[]): void => {
    if (seen.has(id)) return;
    seen.add(id);
    const chain = [...before, id];
    for (const [index, inner] of (itemsIn(references.at(['abilities', id, 'with'])) as string[]).entries()) {
      if (chain.includes(inner)) {
        const circle = [...chain.slice(chain.indexOf(inner)), inner].join(' → ');
        references.refuse(['abilities', id, 'with', index], `"with" goes round in a circle: ${circle}`);
      } else if (ids.includes(inner)) visit(inner, chain);
    }
  };
  for (const id of ids) visit(id, []);
}
