// What each name in a condition comes to, wherever an ability of LARA's is asked.

import { expect, test } from 'vitest';
import { lara } from '../../src/rulesets/lara/index.js';
import { applied, fitted, idle, ram, shoot, snipe } from '../helpers/fitted.js';
import { withBike } from '../helpers/lara.js';

const SCENES = {
  shoot,
  snipe,
  ram,
  idle,
  miss: (fight) => shoot(fight, 7),
  kill: (fight) => shoot(fight, 8, 12, 6),
  'second ram': (fight) => ram(fight).wins('van').take('ram', 3, 1),
  'a disengaged car is shot': (fight) => shoot(fight.wins('car').take('disengage')),
  'two rounds': (fight) => idle(idle(fight)),
};
const FRAIL = { 'car.hp': 5, ...withBike };
const NO_ACTION = 'not (during.attack or during.personal_weapon or during.ram)';
const bonuses = { 'van.combat': 2, 'van.move': 3, 'van.reduce': 1, 'car.reduce': 2, 'car.protect': 1 };
const extra = (abilities, where = 'vehicles.van.mods') => ({ abilities, [where]: Object.keys(abilities) });
const other = { 'my-kit': { add: { def: 0 } } };

/** An ability that is asked at this moment, for this value, or with `roll:` before the value's dice are rolled. */
function askedAt(place, condition) {
  if (place.startsWith('roll:')) return { roll: { [place.slice(5)]: '2d6' }, if: condition };
  return place in lara.abilities.values
    ? { add: { [place]: 0 }, if: condition }
    : { when: place, reload: 1, if: condition };
}

// Whose, where, in what scene, and what holds the last time that it is asked there.
test.each([
  ['van', 'manoeuvre', 'idle', 'natural == 12 and amount == 15', bonuses],
  ['car', 'manoeuvre', 'two rounds', 'natural == 2 and amount == 3 and self.tokens == 1'],
  ['car', 'roll:manoeuvre', 'idle', 'natural == 0 and amount == 0'],
  ['van', 'roll:attack', 'shoot', 'natural == 0 and amount == 0 and during.attack'],
  ['van', 'attack', 'shoot', 'natural == 8 and amount == 10 and target.hp == 9', { ...bonuses, 'car.hp': 9 }],
  ['van', 'attack', 'shoot', 'natural == 8', extra({ plus: { roll: { attack: '1d8+1' } } })],
  ['van', 'attack', 'shoot', 'amount == 8', extra({ plus: { add: { attack: 1 } } })],
  ['van', 'attack', 'shoot', 'self.ammo.cannon == 2', { 'van.weapons.cannon.ammo': 3 }],
  ['van', 'attack', 'shoot', 'self.ammo.cannon > 1e99 and self.ammo.bow == 0', { 'car.weapons.bow': { damage: 1 } }],
  ['car', 'def', 'shoot', 'natural == 8 and amount == 8 and during.attack and target.hp == 9', { 'van.hp': 9 }],
  ['van', 'personal-weapon', 'snipe', 'natural == 8 and close and during.personal_weapon and not during.attack'],
  ['car', 'protect', 'snipe', 'natural == 8 and amount == 1 and not close', bonuses],
  ['van', 'roll:attack-damage', 'shoot', 'natural == 8 and amount == 0'],
  ['van', 'attack-damage', 'shoot', 'natural == 8 and amount == 5', bonuses],
  ['car', 'reduce', 'shoot', 'amount == 2', bonuses],
  ['van', 'pierce', 'shoot', 'amount == 0', bonuses],
  ['car', 'damage-taken', 'shoot', 'amount == 3 and self.hp == 30', bonuses],
  ['car', 'damage-taken', 'shoot', 'amount == 0', { 'car.reduce': 9 }],
  ['van', 'ram-damage', 'ram', 'natural == 0 and amount == 9 and during.ram and close'],
  ['van', 'damage-taken', 'ram', 'amount == 3 and target.hp == 30', bonuses],
  ['van', 'hit', 'shoot', 'natural == 8 and amount == 3 and during.attack and target.hp == 27', bonuses],
  ['van', 'hit', 'shoot', 'amount == 10', extra({ weak: { multiply: { 'damage-taken': 2 } } }, 'vehicles.car.mods')],
  ['van', 'hit', 'kill', 'amount == 12 and target.hp == 0 and enemies == 1', FRAIL],
  ['van', 'hit', 'snipe', 'amount == 5 and not close'],
  ['van', 'hit', 'snipe', 'close', { 'rulings.close': 'until-broken' }],
  ['van', 'miss', 'miss', 'natural == 7 and amount == 0 and during.attack'],
  ['car', 'struck', 'shoot', 'natural == 8 and amount == 5 and during.attack and self.hp == 25 and target.hp == 30'],
  ['van', 'ram', 'ram', 'amount == 7 and during.ram and close and self.hp == 27 and target.hp == 23', bonuses],
  ['car', 'rammed', 'ram', 'amount == 7 and during.ram and not close and target.hp == 27', bonuses],
  ['van', 'ram', 'second ram', 'not close', { 'rulings.ram-chain': 'twice' }],
  ['car', 'wrecked', 'kill', `natural == 0 and amount == 0 and ${NO_ACTION} and allies == 1`, FRAIL],
  ['car', 'wreck', 'kill', `natural == 0 and amount == 6 and ${NO_ACTION}`, FRAIL],
  ['van', 'round-end', 'shoot', `natural == 0 and amount == 0 and ${NO_ACTION}`],
  ['van', 'round-end', 'two rounds', 'round == 2 and self.disengaged'],
  ['van', 'round-start', 'idle', 'enemies == 2 and allies == 0 and not self.disengaged', withBike],
  ['van', 'hit', 'a disengaged car is shot', 'target.tokens == 1 and self.tokens == 0 and not target.disengaged'],
  ['van', 'hit', 'shoot', 'target.disengaged', extra({ shove: { when: 'hit', to: 'target', position: 'disengaged' } })],
  ['van', 'hit', 'shoot', 'self.has.my_kit and not target.has.my_kit', extra(other)],
  ['van', 'hit', 'shoot', 'target.has.my_kit and not self.has.my_kit', { abilities: other, 'ben.skills.my-kit': true }],
  ['van', 'hit', 'shoot', 'not self.has.my_kit', extra(other, 'van.weapons.cannon.traits')],
])('the %s at %s, in "%s": %s', (unit, place, scene, condition, { abilities, ...set } = {}) => {
  const asked = { no: askedAt(place, `not (${condition})`), yes: askedAt(place, condition) };
  const own = { [`${unit === 'van' ? 'red' : 'blue'}.units.${unit}.with`]: ['no', 'yes'] };
  const fight = SCENES[scene](fitted({}, {}, { abilities: { ...abilities, ...asked }, ...set, ...own }));
  expect(applied(fight).findLast((id) => id in asked)).toBe('yes');
});
