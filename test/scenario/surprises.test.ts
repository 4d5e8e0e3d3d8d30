import { expect, test } from 'vitest';
import { load } from '../../src/scenario/load.js';
import { shippedScenarios } from '../helpers/files.js';
import { CLEAN, loaded, withoutFolder } from '../helpers/scenario.js';

const STATUSES = 'soft: { add: { reduce: -2 } }, slow: { add: { manoeuvre: -2 } }';
const withAbility = (ability, rules = 'own') =>
  `${CLEAN}abilities: { ${STATUSES},\n  own: { ${ability} } }\nhouse-rules: [${rules}]\n`;
const warningsOf = (text, set) =>
  loaded(text, { 'rulings.close': null, 'war-boys.policy': null, ...set }).warnings.map(withoutFolder);

test.each([
  ['when: round-end, heal: 5, uses: 1', '1 }', /first chance, useful or not, even with nothing to restore/],
  ['add: { damage-taken: -5 }, uses: 2', '2 }', /first chance, useful or not, even on a blow that does no damage/],
  ['add: { recoil-damage: -1d6 }', '-1d6', /To protect a rammer, use "damage-taken"/],
  ['multiply: { recoil-damage: 0.5 }', '0.5', /To protect a rammer/],
  ['when: hit, if: close, to: target, damage: 2', 'close', /"close" is always false here/],
  ['when: struck, if: self.hp <= 0, to: target, damage: 2', 'self', /never holds.*"when: wrecked"/],
  ['when: rammed, if: round > 1 and self.hp == 0, to: target, damage: 2', 'round >', /has no "rammed"/],
  ['when: wrecked, heal: 10', 'wrecked', /a wreck is out of play and receives no result/],
  ['when: hit, to: target, give: soft, rounds: 1', 'soft', /"soft" starts with the next round/],
  ['roll: { manoeuvre: 2d6+1 }', '2d6+1', /where max drives, this replaces Ace Driver's dice/],
  ['multiply: { attack: 2 }, per: allies', 'allies', /here it changes nothing/],
  ['add: { attack: 2d66 }', '2d66', /66/],
])('%s gets one warning, at its place', (ability, at, message) => {
  const warnings = warningsOf(withAbility(ability));
  expect(warnings).toEqual([expect.stringMatching(message)]);
  expect(warnings[0]).toContain(`s.yaml:31:${`  own: { ${ability} }`.indexOf(at) + 1}: abilities.own.`);
});

test.each([
  'when: round-end, heal: 5, uses: 1, if: self.hp < 50%',
  'when: action, heal: 5, uses: 1',
  'when: struck, heal: 5, uses: 1',
  'add: { def: 2 }, uses: 1',
  'add: { recoil-damage: 1d6 }',
  'when: action, if: close, to: target, damage: 2',
  'when: struck, if: self.hp < 10, to: target, damage: 2',
  'when: struck, if: self.hp == 0 or round > 3, to: target, damage: 2',
  'when: wrecked, to: enemies, damage: 2',
  'when: hit, to: target, give: slow, rounds: 1',
  'when: boost, give: soft, rounds: 1',
  'add: { attack: 1 }, per: allies',
])('%s gets none', (ability) => expect(warningsOf(withAbility(ability))).toEqual([]));

test('there is none where the rest of the file takes the surprise away', () => {
  const close = withAbility('when: hit, if: close, to: target, damage: 2');
  expect(warningsOf(close, { 'rulings.close': 'until-broken' })).toEqual([]);
  expect(warningsOf(close, { 'abilities.slow': { when: 'hit', position: 'close' } })).toEqual([]);
  expect(warningsOf(withAbility('roll: { manoeuvre: 3d6 }'), { 'max.skills.ace-driver': false })).toEqual([]);
  expect(warningsOf(withAbility('when: wrecked, heal: 10', ''))).toEqual([]);
});

test("an ability that only a campaign's enemy has is looked at too", () => {
  const unit = { vehicle: 'buggy', crew: ['nux'], with: ['own'] };
  const set = { 'sides.war-boys': null, encounters: { ambush: { sides: { raiders: { units: { raider: unit } } } } } };
  const { warnings } = loaded(withAbility('when: wrecked, heal: 10', ''), set);
  expect(warnings).toEqual([expect.stringMatching(/a wreck is out of play/)]);
});

test('no shipped scenario has a surprise', () => {
  const warnings = shippedScenarios.flatMap((file) => load(file).warnings);
  expect(warnings.filter((warning) => warning.includes(': abilities.'))).toEqual([]);
});
