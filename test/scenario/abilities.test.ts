import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inPlay } from '../../src/scenario/used.js';
import { changed, shipped } from '../helpers/files.js';
import { CLEAN, errorsOf, loaded, typed, withoutFolder } from '../helpers/scenario.js';

const own = (ability, more = '') =>
  `${CLEAN}abilities:\n  own: { ${ability} }\n  burning: { when: round-end, damage: 1 }\n${more}`;
const scenarioOf = (text, set) => loaded(text, set).scenario;

test.each([
  ['ad: { def: 1 }', 'ad:', /unknown key "ad"\. Did you mean "add"\?/],
  ['add: { atack: 1 }', 'atack', /unknown value "atack"\. Did you mean "attack"\?/],
  ['add: { def: lots }', 'lots', /"lots"/],
  ['add: { def: 1.5 }', '1.5', /1\.5/],
  ['add: 2', '2', /expected keys and values/],
  ['multiply: { def: -1 }', '-1', /too low/],
  ['roll: { def: 2d6 }', 'def', /"def" is not rolled/],
  ['add: { def: 1 }, when: hit', 'when', /at most one of/],
  ['when: hti, damage: 1', 'hti', /Did you mean "hit"\?/],
  ['when: [hit, ram], damage: 1', 'when', /expected just one of round-start, hit, .*, but found a list$/],
  ['add: { def: 1 }, rounds: 2', 'rounds', /have another ability "give" it/],
  ['heal: 2', 'heal', /"heal" needs a "when"/],
  ['when: hit, to: enemy, damage: 1', 'enemy', /enemies/],
  ['when: hit, give: burnin', 'burnin', /Did you mean "burning"\?/],
  ['when: hit, damage: 1, rounds: 2', 'rounds', /needs a "give"/],
  ['when: round-end, to: target, damage: 1', 'target', /needs a target/],
  ['when: hit, to: target, position: close', 'close', /only to the ability's own unit/],
  ['when: action, heal: 1, if: close', 'close', /"close" needs a target/],
  ['add: { manoeuvre: 1 }, if: target.hp < 3', 'target', /the value "manoeuvre" has none/],
  ['add: { def: 1 }, if: natrual == 12', 'natrual', /Did you mean "natural"\?/],
  ['add: { def: 1 }, if: self.has.burnin', 'self', /burning/],
  ['add: { def: 1 }, per: allies > 1', 'allies', /must come to a number/],
  ['add: { def: 1 }, chance: 25', '25', /not a chance from 0 to 1/],
  ['add: { def: 1 }, chance: 1/0', '1/0', /not a chance/],
  ['forbid: [pass]', 'pass', /no ability can forbid "pass"/],
  ['forbid: [close]', 'close', /no ability can forbid "close"/],
  ['forbid: [rma]', 'rma', /Did you mean "ram"\?/],
  ['forbid: [ram], uses: 1', 'uses', /takes no "uses"/],
  ['with: [own]', 'own]', /circle: own → own/],
])('%s is refused at its place', (ability, at, message) => {
  const errors = errorsOf(own(ability));
  expect(errors).toEqual([expect.stringMatching(message)]);
  expect(errors[0]).toContain(`s.yaml:31:${10 + `${ability} `.indexOf(at)}: abilities.own`);
});

test("all of a file's errors come at once, in its order", () => {
  const text = own('when: hti, chance: 7, give: x', 'house-rules: [burnin]\nvariables: { round: 1, nerve: high }\n')
    .replace('nitrobooster: true', 'onw: true')
    .replace('ammo: 2', 'traits: [wno]')
    .replace('sharpeyes: false', 'sharpeys: true');
  expect(errorsOf(text).map((line) => Number(line.split(':')[1]))).toEqual([12, 13, 16, 31, 31, 31, 33, 34, 34]);
});

test("an ability takes the name of one of the game's own only to give it a cost", () => {
  expect(errorsOf(`${CLEAN}abilities: { Ram: { add: { def: 1 } } }`)).toEqual([expect.stringMatching(/own actions/)]);
  expect(scenarioOf(`${CLEAN}abilities: { Ace Driver: { cost: 4 } }`).abilities).toEqual({ 'ace-driver': { cost: 4 } });
});

test.each([
  ['add: { ram-damage: 1d6+1, manoeuvre: 2 }', 'ADD: { Ram Damage: 1D6 + 1, maneuver: "+2" }'],
  ['add: { def: -1d4+1 }', 'add: { DEF: -1D4 + 1 }'],
  ['add: { def: -1 }', 'add: { def: −1 }'],
  ['multiply: { def: 0.5, attack: 2 }', 'Multiply: { def: 1/2, attack: x2 }'],
  [
    'when: round-end, to: enemies, give: burning, rounds: 2',
    'When: Round End, To: ENEMIES, Give: Burning, Rounds: "2"',
  ],
  ['when: hit, stun: true, also: { position: none }', 'when: Hit, stun: yes, Also: { Position: None }'],
  ['forbid: [boost-close]', 'forbid: Boost Close'],
  ['with: [burning], cost: 1000', 'with: BURNING, cost: 1_000'],
  ['add: { def: 1 }', 'add: { def: 1 }, uses: unlimited, if: , chance: '],
  ['add: { def: 1 }, chance: 0.25', 'add: { def: 1 }, chance: "0.25"'],
])('%s may be typed as %s', (clean, other) => expect(scenarioOf(own(other))).toEqual(scenarioOf(own(clean))));

test.each([
  ['{ nitrobooster: true }', '{ nitrobooster: true, own: true }', '[Nitrobooster, OWN]'],
  ['{ nitrobooster: true }', '{ own: true }', 'Own'],
  ['sharpeyes: false', 'own: true', 'Own: yes'],
  ['ammo: 2', 'traits: [own]', 'Traits: Own'],
  ['name: Chase', 'house-rules: [own]', 'House Rules: OWN'],
  ['name: Chase', 'variables: { nerve: 10 }', 'Variables: { nerve: "+10" }'],
  ['goal: escape', 'goal: escape-all', 'goal: Escape All'],
  ['target: rig', 'target: weakest', 'target: Weakest'],
])('in place of %s, %s may be typed as %s', (from, clean, other) => {
  const text = own('add: { def: 1 }');
  expect(scenarioOf(text.replace(from, other))).toEqual(scenarioOf(text.replace(from, clean)));
});

describe('in Shadowrun', () => {
  const shadowrun = (set) => {
    const text = readFileSync(shipped('shadowrun-getaway.yaml'), 'utf8');
    const garage = readFileSync(shipped('garage/shadowrun.yaml'), 'utf8');
    return scenarioOf({ 's.yaml': text, 'garage/shadowrun.yaml': garage }, set);
  };

  test('a round may be called a turn', () => {
    const { abilities } = shadowrun({ abilities: { a: { when: 'Turn Start', give: 'a', turns: 2 } } });
    expect(abilities.a).toEqual({ when: 'round-start', give: 'a', rounds: 2 });
  });

  test('a stat may be one number or a list of them', () => {
    expect(shadowrun({ barrier: '+8' }).setting.barrier).toBe(8);
    expect(shadowrun({ barrier: ['4', '+8'] }).setting.barrier).toEqual([4, 8]);
    expect(() => shadowrun({ barrier: [4, 'wall'] })).toThrow(/barrier\[2\]: expected a number, but found "wall"/);
  });
});

test.each([
  ['own.add.def', 3, 'def: 1', 'def: 3'],
  ['own.add.attack', '1D4', 'def: 1', 'def: 1, attack: 1d4'],
  ['own.uses', 2, 'def: 1 }', 'def: 1 }, uses: 2'],
  ['own.chance', '1/3', 'def: 1 }', 'def: 1 }, chance: 1/3'],
  ['burning.damage', '2d6', 'damage: 1 }', 'damage: 2d6 }'],
  ['variables.nerve', 4, 'nerve: 10', 'nerve: 4'],
  ['nerve', 0.5, 'nerve: 10', 'nerve: 0.5'],
  ['war-rig.mods.own', true, 'nitrobooster: true', 'nitrobooster: true, own: true'],
])('--set %s is the same as editing the file', (path, value, from, to) => {
  const text = own('add: { def: 1 }', 'variables: { nerve: 10 }');
  expect(scenarioOf(text, { [path]: value })).toEqual(scenarioOf(text.replace(from, to)));
});

test('a list may use variables, and abilities that are chosen', () => {
  const text = typed('[ram,', '[{ do: Own, if: self.hp < Nerve }, ram,');
  const more = (when) => `${text}abilities: { own: { when: ${when}, heal: 1 } }\nvariables: { nerve: 9 }`;
  expect(scenarioOf(more('action')).sides['war-boys'].policy.priority[0].do).toBe('own');
  expect(errorsOf(more('hit'))).toEqual([expect.stringMatching(/"Own" is not an action: it applies by itself/)]);
});

describe('includes', () => {
  const plain = '{ add: { def: 1 } }';
  const files = (more) => ({
    's.yaml': `${CLEAN}include: [a.yaml, b.yaml]\nabilities: { mine: ${plain}, first: { add: { def: 5 } } }\n${more}`,
    'a.yaml': `abilities: { first: ${plain}, second: { when: hit, give: third } }\nhouse-rules: [second]`,
    'b.yaml': `abilities:\n  third: ${plain}\n  spare: ${plain}\nweapons: { gun: { damage: 1d6 } }`,
  });

  test('come first, in their order, and a redefinition keeps its place', () => {
    const scenario = scenarioOf(files(''));
    expect(Object.keys(scenario.abilities)).toEqual(['first', 'second', 'third', 'spare', 'mine']);
    expect(scenario.abilities.first.add.def).toBe(5);
    expect(Object.keys(scenario.weapons)).toEqual(['gun']);
  });

  test('bring no house rules, with a warning unless the scenario lists its own', () => {
    const warningsOf = (more) => loaded(files(more), { 'war-boys.policy': null }).warnings.map(withoutFolder);
    expect(scenarioOf(files(''))['house-rules']).toBeUndefined();
    expect(warningsOf('')).toEqual([expect.stringMatching(/^a\.yaml:2:1: the house rules of an included file do not/)]);
    expect(warningsOf('house-rules: []')).toEqual([]);
  });

  test("a result keeps the file's own abilities that nobody has, and only those of an include that are used", () => {
    const kept = inPlay(scenarioOf(files('house-rules: [second]')));
    expect(Object.keys(kept.abilities)).toEqual(['first', 'second', 'third', 'mine']);
    expect(changed(kept, {})).toEqual(kept);
  });

  test("an included ability's error has its own file's place", () => {
    const broken = { ...files(''), 'b.yaml': 'abilities:\n  third: { when: hti }' };
    expect(errorsOf(broken)).toEqual([expect.stringMatching(/^b\.yaml:2:18: abilities\.third\.when/)]);
  });
});
