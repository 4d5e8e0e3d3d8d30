// Abilities that are allowed, but will not do what they seem to say.

import { claimsOf } from '../engine/abilities/claims.js';
import { type Ability, resultsOf } from '../engine/abilities/written.js';
import { fightsOf } from '../engine/campaign/encounters.js';
import { compileCondition } from '../engine/condition.js';
import { conditionNames } from '../engine/names.js';
import { type Copy, copiesOf } from '../engine/roster.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { resultKeys } from './ability-schema.js';
import { idsIn, type Path, type Problem, valueAt } from './mapping.js';

interface Case {
  ability: Ability;
  /** The units that could ever have it. */
  holders: Copy[];
  ruleset: Ruleset;
  scenario: Scenario;
}

/** Where in the ability it shows, and what to say. */
type Surprise = (found: Case) => [Path, string] | false | undefined;

const isBlow = ({ when = '' }: Ability): boolean => when === 'struck' || when === 'rammed';

const wastedUses: Surprise = ({ ability, ruleset }) => {
  if (!ability.uses || ability.if) return false;
  const advice = '"uses" are spent at the first chance, useful or not';
  if ([ability.add, ability.multiply].flatMap(idsIn).includes('damage-taken'))
    return [['uses'], `${advice}, even on a blow that does no damage. Save them with an "if", such as: amount >= 5`];
  const isAutomatic = Object.hasOwn(ruleset.abilities.moments, ability.when ?? '');
  const mends = (['heal', 'treat', 'reload', 'remove'] as const).some((key) => ability[key] !== undefined);
  return (
    isAutomatic &&
    mends &&
    !isBlow(ability) &&
    ability.when !== 'wrecked' && [
      ['uses'],
      `${advice}, even with nothing to restore. Save them with an "if", such as: self.hp < 50%`,
    ]
  );
};

const killingBlow: Surprise = ({ ability }) =>
  isBlow(ability) &&
  /^(?!.*\b(?:or|not)\b).*\bself\.hp\s*(?:<=\s*0|==\s*0|<\s*1)\s*(?:$|\)|and\b)/i.test(ability.if ?? '') && [
    ['if'],
    `this never holds: a vehicle that has nothing left is out of play, and has no "${ability.when}". Use "when: wrecked"`,
  ];

const wreckHelpsItself: Surprise = ({ ability, ruleset }) => {
  if (ability.when !== 'wrecked') return false;
  const keys = resultKeys(ruleset);
  const place = resultsOf(ability).findIndex(
    (set) => (set.to ?? 'self') === 'self' && keys.some((key) => Object.hasOwn(set, key)),
  );
  return (
    place >= 0 && [
      place > 0 ? ['also'] : ['when'],
      'a wreck is out of play and receives no result. Send these "to: enemies" or "to: allies"',
    ]
  );
};

const idlePer: Surprise = ({ ability }) =>
  ability.per !== undefined &&
  !ability.add &&
  !ability.when && [['per'], '"per" multiplies only the amounts of "add" and of results, so here it changes nothing'];

const softerRecoil: Surprise = ({ ability: { add, multiply } }) => {
  const key = /^-/.test(`${add?.['recoil-damage']}`) ? 'add' : (multiply?.['recoil-damage'] ?? 1) < 1 && 'multiply';
  return (
    key && [
      [key, 'recoil-damage'],
      'this is what the vehicle deals back when it is rammed, so lowering it helps the enemy. To protect a rammer, use "damage-taken" with "if: during.ram"',
    ]
  );
};

const closeAfterShot: Surprise = ({ ability, ruleset, scenario }) => {
  const isAfterShot = ({ when }: Ability): boolean => when === 'hit' || when === 'miss';
  if (!ability.if || !isAfterShot(ability) || scenario.rulings.close === 'until-broken') return false;
  const all = Object.values(scenario.abilities ?? {});
  const earlier = all.slice(0, all.indexOf(ability)).filter(isAfterShot).flatMap(resultsOf);
  return (
    !earlier.some((set) => valueAt(set, ['position']) === 'close') &&
    compileCondition(ability.if, conditionNames(ruleset, scenario)).names.includes('close') && [
      ['if'],
      `"close" is always false here: a shooter has lost its position before "${ability.when}", unless the ruling "close" is until-broken`,
    ]
  );
};

/** A status for one round that looks meant for the blow, or the round, that gave it. */
const lateStatus: Surprise = ({ ability, scenario: { abilities = {} } }) => {
  const isNow = ({ when, add, multiply, roll }: Ability): boolean =>
    when === 'round-end' || [add, multiply, roll].flatMap(idsIn).some((id) => /damage|reduce|pierce/.test(id));
  const sets = resultsOf(ability);
  const place = sets.findIndex(({ give, rounds }) => give && rounds === 1 && isNow(abilities[give]));
  return (
    (isBlow(ability) || ability.when === 'hit' || ability.when === 'ram') &&
    place >= 0 && [
      place > 0 ? ['also', 'give'] : ['give'],
      `"${sets[place].give}" starts with the next round, so it changes nothing in the round of this blow`,
    ]
  );
};

const replacedAce: Surprise = ({ ability, holders }) => {
  const ace = holders.flatMap(({ crew }) => crew).find(({ stats }) => valueAt(stats, ['skills', 'ace-driver']));
  return (
    ace &&
    ability.roll?.manoeuvre !== undefined && [
      ['roll', 'manoeuvre'],
      `where ${ace.name} drives, this replaces Ace Driver's dice, even if they are better. To keep them, use "add"`,
    ]
  );
};

const IN_ANY_GAME = [wastedUses, killingBlow, wreckHelpsItself, idlePer];
const IN_LARA = [...IN_ANY_GAME, softerRecoil, closeAfterShot, lateStatus, replacedAce];

/** Only of abilities that some unit could have. A run's report names the rest. */
export function surprisesIn(ruleset: Ruleset, scenario: Scenario): Problem[] {
  const copies = (scenario.abilities ? fightsOf(scenario) : []).flatMap((fight) => {
    const claims = claimsOf(fight);
    return copiesOf(fight).map((copy) => ({ ...copy, claims: claims[copy.index] }));
  });
  return Object.entries(scenario.abilities ?? {}).flatMap(([id, ability]) => {
    const holders = copies.filter(({ claims }) => claims.has(id));
    if (holders.length === 0) return [];
    return (ruleset.id === 'lara' ? IN_LARA : IN_ANY_GAME).flatMap((surprise) => {
      const found = surprise({ ability, holders, ruleset, scenario });
      return found ? [{ path: ['abilities', id, ...found[0]], message: found[1] }] : [];
    });
  });
}
