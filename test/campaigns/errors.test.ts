import { expect, test } from 'vitest';
import { errorsOf, loaded, withoutFolder } from '../helpers/scenario.js';

const CAMPAIGN = `ruleset: lara
vehicles:
  rig: { def: 9, hp: 60, physical: 6, weapons: { cannon: { damage: 3d6, ammo: 4 }, rifle: { damage: 1d6 } } }
characters:
  max: { hp: 25, def: 7 }
  nux: { hp: 12, def: 7 }
sides:
  party:
    units:
      ours: { vehicle: rig, crew: [max, nux], start: { hp: 20, crew: { max: 10 }, ammo: { cannon: 2 } } }
encounters:
  ambush:
    sides: { foes: { units: { scout: { vehicle: rig, crew: [nux] } } } }
  canyon:
    rest: { repair: 2d6, heal: 1, reload: true }
    sides: { foes: { units: { boss: { vehicle: rig, crew: [nux] } } } }
`;

function typed(clean, other) {
  if (!CAMPAIGN.includes(clean)) throw new Error(`the campaign has no "${clean}"`);
  return CAMPAIGN.replace(clean, other);
}

test.each([
  ['hp: 20', 'hp: 61', '10:60', '61 is above the maximum: this vehicle has 60 HP'],
  ['hp: 20', 'hp: 0', '10:60', '0 is too low'],
  ['max: 10', 'max: 26', '10:77', '26 is above the maximum: max has 25 HP'],
  ['max: 10', 'driver: 26', '10:80', '26 is above the maximum: max has 25 HP'],
  ['max: 10', 'mux: 10', '10:72', 'this unit has no character "mux". Did you mean'],
  ['max: 10', 'max: 0, nux: 0', '10:64', 'this leaves the unit with no driver'],
  ['cannon: 2', 'cannon: 5', '10:99', '5 is above the maximum: the ammo of cannon is 4'],
  ['cannon: 2', 'canon: 2', '10:91', 'this unit has no weapon "canon". Did you mean'],
  ['boss: { vehicle: rig', 'boss: { start: { hp: 99 }, vehicle: rig', '16:52', '99 is above the maximum'],
  ['boss: { vehicle: rig', 'boss: { vehicle: rug', '16:48', 'unknown vehicle "rug"'],
  ['boss: {', 'boss: { mods: [nitrobooster],', '16:39', `unknown key "mods": a unit's own go under "with"`],
  ['boss:', 'Ours:', '16:31', 'the side "party" already has a unit "Ours"'],
  ['foes: { units: { boss', 'party: { units: { boss', '16:14', `"party" is the party's id`],
  ['boss: {', 'boss: { count: 64,', '16:46', 'too many units: the limit is 64, counting copies, with the party'],
  ['repair: 2d6', 'repair: lots', '15:21', '"lots"'],
  ['repair: 2d6', 'repairs: 2d6', '15:13', 'Did you mean "repair"'],
  ['rest: {', 'policy: agressive\n    rest: {', '15:13', 'unknown policy "agressive"'],
  [
    'encounters:',
    '  more: { units: { x: { vehicle: rig, crew: [max] } } }\nencounters:',
    '11:3',
    'a campaign has one side here',
  ],
  [
    '{ foes: { units: { boss: { vehicle: rig, crew: [nux] } } } }',
    '{}',
    '16:5',
    'an encounter needs at least one side',
  ],
])('%s typed as %s is refused at %s', (clean, other, place, cause) => {
  const errors = errorsOf(typed(clean, other));
  expect(errors).toEqual([expect.stringContaining(cause)]);
  expect(errors[0]).toContain(`s.yaml:${place}: `);
});

test('a driver may start down only where another takes over', () => {
  const text = typed('max: 10', 'max: 0');
  expect(loaded(text).warnings).toEqual([]);
  expect(errorsOf(text, { 'driver-down': 'out' })).toEqual([expect.stringContaining('no driver')]);
});

test('there may be 50 encounters, and no more', () => {
  const more = (count) =>
    Array.from(
      { length: count },
      (_, n) => `  e${n}: { sides: { foes: { units: { boss: { vehicle: rig, crew: [nux] } } } } }\n`,
    );
  expect(Object.keys(loaded(CAMPAIGN + more(48).join('')).scenario.encounters)).toHaveLength(50);
  expect(errorsOf(CAMPAIGN + more(49).join(''))).toEqual([expect.stringMatching(/:65:3: .*the limit is 50$/)]);
});

test('only a campaign can expect to be got through', () => {
  expect(loaded(`${CAMPAIGN}expect: { through: 60%..80% }`).scenario.expect).toEqual({ through: '60%..80%' });
  const fight = typed(
    CAMPAIGN.slice(CAMPAIGN.indexOf('encounters:')),
    '  foes: { units: { boss: { vehicle: rig, crew: [nux] } } }\n',
  );
  expect(errorsOf(`${fight}expect: { through: 60%..80% }`)).toEqual([expect.stringContaining('only a campaign')]);
});

test('as people type it, it is the same campaign', () => {
  const text = typed('rest: { repair: 2d6, heal: 1, reload: true }', 'Rest: { Repair: 2D6, HEAL: "1", reload: yes }');
  expect(loaded(text.replace('max: 10', 'Max: 10').replace('cannon: 2', 'CANNON: +2')).scenario).toEqual(
    loaded(CAMPAIGN).scenario,
  );
});

test('--set reaches rests, starts and enemies by short paths, even where the file has none', () => {
  const set = {
    'ambush.rest.repair': 3,
    'ours.start.crew.nux': 5,
    'scout.start.ammo.rifle': 1,
    'boss.count': 2,
    'boss.stats.move': 1,
  };
  expect(Object.keys(loaded(CAMPAIGN, set).set)).toEqual([
    'encounters.ambush.rest.repair',
    'sides.party.units.ours.start.crew.nux',
    'encounters.ambush.sides.foes.units.scout.start.ammo.rifle',
    'encounters.canyon.sides.foes.units.boss.count',
    'encounters.canyon.sides.foes.units.boss.stats.move',
  ]);
});

test("the party's list may name the enemy of any encounter, but an encounter's list only its own", () => {
  const list = 'policy: { priority: [{ do: attack, target: boss }] }';
  expect(loaded(typed('    units:\n', `    ${list}\n    units:\n`)).warnings).toEqual([]);
  expect(loaded(typed('  ambush:\n', `  ambush:\n    ${list}\n`)).warnings.map(withoutFolder)).toEqual([
    expect.stringContaining('can ever take this entry'),
  ]);
});
