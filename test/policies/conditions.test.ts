import { expect, test } from 'vitest';
import { compileCondition } from '../../src/engine/condition.js';
import { conditionNames } from '../../src/engine/names.js';
import { InputError } from '../../src/errors.js';
import { rulesets } from '../../src/scenario/rulesets.js';

const vocabulary = { variables: { nerve: 25, 'last-stand': 10 }, abilityIds: ['flat-out'], weaponIds: ['50-cal'] };
const facts = { ...conditionNames(rulesets.lara, vocabulary), 'self.stalled': { type: 'boolean', read: () => true } };
const holds = (text) =>
  compileCondition(text, facts).read(
    { hp: 10, maxHp: 40, _weapons: [{ id: '50-cal', ammo: 2 }] },
    { hp: 6, maxHp: 20 },
    { round: 3 },
  );

test.each([
  ['self.hp == 10 and self.maxHp == 40 and target.hp == 6 and target.maxHp == 20 and round == 3', true],
  ['self.hp < 10', false],
  ['self.hp <= 10', true],
  ['self.hp > 10', false],
  ['self.hp >= 10', true],
  ['self.hp != 10', false],
  ['self.hp / self.maxHp < 0.3', true],
  ['self.hp-4 == target.hp', true],
  ['2 + 3 * 4 == 14', true],
  ['(2 + 3) * 4 == 20', true],
  ['10 - 4 - 3 == round', true],
  ['round % 2 == 1', true],
  ['-self.hp < -9', true],
  ['not self.hp < 10', true],
  ['not (self.hp < 10 or round == 3)', false],
  ['not not round == 3', true],
  ['not round == 3 or round == 3', true],
  ['not round == 4 and round == 4', false],
  ['round == 3 and not round == 4', true],
  ['round == 3 or round == 4 and round == 5', true],
  ['not self.stalled', false],
  ['Self.HP < Self.max_hp AND NOT target.max-hp > 20', true],
  ['round > 1\n  and round < 4', true],
  ['1 / 0 > 5', true],
  ['self.hp == 25%', true],
  ['self.hp < 25 %', false],
  ['30% == target.hp and (self.hp <= nerve%)', true],
  ['not self.hp > 12.5% or round == 4', false],
  ['self.hp < 23 % 12', true],
  ['self.hp == last_stand', true],
  ['self.ammo.50_cal == 2', true],
])('%j is %s', (text, expected) => {
  expect(holds(text)).toBe(expected);
});

test.each([
  ['self.hp = 10', 'write == for equal'],
  ['self.hp =< 10', '<= for at most'],
  ['self.hp', 'Compare it with something'],
  ['1 < round < 5', 'Join two comparisons'],
  ['round > 1 && round < 5', '"&&" is not allowed'],
  ['self.health < 5', 'unknown name "self.health"'],
  ['rond > 5', 'Did you mean "round"?'],
  ['self.hp <', 'Expected expression'],
  ['(round > 1', 'Unclosed'],
  ['round not > 1', '"round not > 1"'],
  ['round > 1 round < 5', 'a condition is made of'],
  ['round == "3"', 'a condition is made of'],
  ['self["hp"] > 1', 'a condition is made of'],
  ['process.exit(1)', 'a condition is made of'],
  ['round < 50%', 'one whole side of a comparison with self.hp'],
  ['self.hp + 1 < 50%', 'one whole side'],
  ['self.hp < 1 + 50%', 'one whole side'],
  ['self.hp < 50% * 2', 'one whole side'],
  ['self.has.flatt_out', 'unknown ability "flatt_out". Did you mean "flat_out"?'],
  ['self.has.flat-out', "write an id's hyphens as _"],
  ['self.ammo.cannon > 0', 'unknown weapon "cannon"'],
  ['self.constructor > 1', 'unknown name'],
  ['('.repeat(5000), 'limit of 1,000 characters'],
])('%# is refused when it is read', (text, cause) => {
  expect(() => compileCondition(text, facts)).toThrow(InputError);
  expect(() => compileCondition(text, facts)).toThrow(cause);
});

test.each([
  ['self.hp < 3', 0],
  ['round == 1', 2],
  ['round > 2 and 7 >= round', 8],
  ['round > 2 and round % 2 == 0', Number.POSITIVE_INFINITY],
  ['round > self.hp or round < 3', Number.POSITIVE_INFINITY],
])('%j tells rounds apart up to %s', (text, last) => {
  expect(compileCondition(text, facts).lastRound).toBe(last);
});
