import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pluginsOf, trialsOf } from '../../src/engine/scenario.js';
import { controlsOf } from '../../src/report/live/controls.js';
import { ownPoliciesNote, setupSection } from '../../src/report/setup.js';
import { playContests } from '../../src/runner/contest.js';
import { inPlay } from '../../src/scenario/used.js';
import { changed, root } from '../helpers/files.js';
import { play, playWith, quickRunner, setupOf, totalsOf } from '../helpers/play.js';
import { errorsOf, loaded, withoutFolder } from '../helpers/scenario.js';
import { varying } from '../helpers/studies.js';

const GARAGE = `ruleset: lara
weapons:
  mg: { damage: 2d6, ammo: 4, cost: 10, traits: [piercing] }
  cannon: { damage: 4d6, ammo: 1, cost: 25 }
  pistol: { damage: 1d6, cost: 1 }
abilities:
  piercing: { add: { pierce: 2 }, cost: 3 }
  spikes: { add: { ram-damage: 1d6 }, cost: 7 }
  kit: { with: [spikes], cost: 100 }
  nitrobooster: { cost: 40 }
  drive: { cost: 2 }
vehicles:
  car: { def: 7, hp: 30, physical: 2, reduce: 2, weapons: [mg], cost: 50 }
  van: { def: 6, hp: 45, physical: 3, personal-weapons: [pistol] }
characters:
  ann: { hp: 12, def: 7, skills: { drive: 1 }, cost: 5 }
  bob: { hp: 10, def: 7 }
`;
const fight = (red, more = '') => `${GARAGE}sides:
  red:
    units:
      red-car: { vehicle: car, crew: [ann, bob], ${red} }
      red-van: { vehicle: van, crew: [bob] }
  blue:
    units:
      blue-car: { vehicle: car, crew: [ann], count: 2 }
${more}`;
const scenarioOf = (red, set) => loaded(fight(red), set).scenario;

test('a unit with a loadout plays the very fights of the same stat block written out', async () => {
  const loadout = scenarioOf(`weapons: [cannon], with: [spikes, nitrobooster], stats: { move: 2, hp: 35,
        crew: { driver: { skills: { drive: 3 } }, bob: { hp: 4 } }, weapons: { mg: { damage: 3d6, ammo: unlimited } } }`);
  const car = { def: 7, hp: 35, physical: 2, reduce: 2, move: 2, mods: ['spikes', 'nitrobooster'] };
  const weapons = { mg: { damage: '3d6', traits: ['piercing'] }, cannon: { damage: '4d6', ammo: 1 } };
  const written = scenarioOf('', {
    'vehicles.special': { ...car, weapons },
    'characters.ann-2': { hp: 12, def: 7, skills: { drive: 3 } },
    'characters.bob-2': { hp: 4, def: 7 },
    'red-car.vehicle': 'special',
    'red-car.crew': ['ann-2', 'bob-2'],
  });
  const fights = async (scenario) =>
    JSON.parse(JSON.stringify(await totalsOf(scenario, 0, 200)).replace(/(ann|bob)-2/g, '$1'));
  expect(await fights(loadout)).toEqual(await fights(written));
  expect(await fights(loadout)).not.toEqual(await fights(scenarioOf('')));
});

test.each([
  ['red-car.stats.move', 3, 'stats: { move: 3 }'],
  ['red-car.stats.crew.driver.skills.drive', 2, 'stats: { crew: { driver: { skills: { drive: 2 } } } }'],
  ['Red Car.stats.crew.Bob.HP', 2, 'stats: { crew: { bob: { hp: 2 } } }'],
  ['red-car.stats.weapons.mg.damage', '3D6', 'stats: { weapons: { mg: { damage: 3d6 } } }'],
  ['red-car.stats.mods.spikes', 'yes', 'stats: { mods: [spikes] }'],
  ['red-car.weapons', 'Cannon', 'weapons: [cannon]'],
  ['red-car.with', ['Nitro Booster'], 'with: [nitrobooster]'],
  ['red-car.policy', 'Evasive', 'policy: evasive'],
])('--set %s is the same as editing the file', (path, value, text) => {
  expect(scenarioOf('', { [path]: value })).toEqual(scenarioOf(text));
});

test('a stat that is set on a unit itself is pointed to its place', () => {
  expect(errorsOf(fight(''), { 'red-car.move': 1 })).toEqual([expect.stringContaining('mean "red-car.stats.move"?')]);
});

test.each([
  ['weapons: [canon]', /weapons\[1\]: unknown weapon "canon"\. Did you mean "cannon"\?/],
  ['weapons: [mg]', /already has a weapon "mg"/],
  ['with: [spiks]', /Did you mean "spikes"\?/],
  ['stats: { mvoe: 1 }', /Did you mean "move"\?/],
  ['stats: { hp: 0 }', /0 is too low/],
  ['stats: { crew: { anne: { hp: 3 } } }', /not in this unit's crew\. Did you mean "ann"\?/],
  ['stats: { weapons: { cannon: { ammo: 3 } } }', /has no weapon "cannon"/],
  ['policy: evasiv', /Did you mean "evasive"\?/],
  ['policy: [ram]', /write \{ priority/],
  ['policy: { priority: [rma] }', /Did you mean "ram"\?/],
  ['policy: ./gone.ts', /there is no plugin at gone\.ts/],
])('%s is refused on its line', (text, message) => {
  expect(errorsOf(fight(text))).toEqual([expect.stringMatching(message)]);
  expect(errorsOf(fight(text))[0]).toMatch(/^s\.yaml:21:\d+: sides\.red\.units\.red-car\./);
});

test("a side's cost counts copies, crews, weapons, mods, skills and traits, and no ability twice", async () => {
  const costs = async (red, set) =>
    Object.values((await play(inPlay(scenarioOf(red, set)), 1)).sides).map((s) => s.cost);
  const car = 50 + (10 + 3) + (5 + 2);
  expect(await costs('')).toEqual([car + 1, 2 * car]);
  expect(await costs('weapons: [cannon], with: [kit, spikes, nitrobooster]')).toEqual([
    car + 1 + 25 + 107 + 40,
    2 * car,
  ]);
  expect(await costs('stats: { cost: 60, crew: { ann: { skills: { drive: 3 } } } }')).toEqual([car + 15, 2 * car]);
  expect(await costs('count: 0', { 'house-rules': ['spikes'] })).toEqual([1, 2 * car]);
});

test("the manual's example costs what it says", async () => {
  const manual = readFileSync(join(root, 'docs/scenarios.md'), 'utf8');
  const { scenario, warnings } = loaded(manual.split('## Loadouts')[1].split(/```(?:yaml)?/)[1]);
  const { red, blue } = (await play(scenario, 1)).sides;
  expect(warnings).toEqual([]);
  expect(manual).toContain(`${red.cost} for red and ${blue.cost} for blue`);
});

test('the page says how a unit departs from its stat block', () => {
  const scenario = scenarioOf('weapons: [cannon], stats: { move: 2 }, policy: evasive');
  const [sides, ...others] = setupSection({ rulings: {} }, scenario).blocks;
  expect(sides.table.rows[0].slice(2)).toEqual([
    'aggressive; evasive (for red-car)',
    expect.stringContaining('with ann and bob (plus cannon, but move 2)'),
  ]);
  expect(others.find(({ title }) => title === 'Weapons').table.rows.map(([id]) => id)).toEqual([
    'mg',
    'cannon',
    'pistol',
  ]);
});

describe("a unit's own policy", () => {
  const actionsOf = ({ units }, id) => Object.keys(units[id].actions).sort();
  const RETREATS = 'policy: { priority: [disengage] }';

  test('plays that unit, and no other', async () => {
    const result = await play(scenarioOf(RETREATS), 50);
    expect(actionsOf(result, 'red-car')).toEqual(['disengage']);
    expect(actionsOf(result, 'red-van').length).toBeGreaterThan(0);
    expect(actionsOf(result, 'red-van')).not.toContain('disengage');
  });

  test.each(['random', { priority: ['ram', 'close'] }])(
    "%j for each unit is the same as the side's",
    async (policy) => {
      const [each, side] = [{ 'red-car.policy': policy, 'red-van.policy': policy }, { 'red.policy': policy }];
      expect(await totalsOf(scenarioOf('', each), 0, 50)).toEqual(await totalsOf(scenarioOf('', side), 0, 50));
    },
  );

  test('may be a plugin, which is asked about that unit alone and starts each fight with no memory', async () => {
    const scenario = changed(scenarioOf(''), { 'red-car.policy': './plugin.js' });
    const [asked, memories] = [new Set(), new Set()];
    const choose = ({ view, options, memory }) => asked.add(view.self.id) && memories.add(memory) && options[0];
    await playWith({ choose }, scenario, 1);
    expect([pluginsOf(scenario), [...asked]]).toEqual([['./plugin.js'], ['red-car']]);
    memories.clear();
    await playWith({ choose }, scenario, 20);
    expect(memories.size).toBeGreaterThan(10);
  });

  test('may be a search, beside a list', async () => {
    const set = { 'red.policy': { priority: ['disengage'] }, 'red.iterations': 4, 'max-rounds': 12 };
    const scenario = scenarioOf('policy: mcts', set);
    const result = await play(scenario, 4);
    expect(actionsOf(result, 'red-van')).toEqual(['disengage']);
    expect(actionsOf(result, 'red-car')).toContain('attack');
    expect(trialsOf(scenario)).toBe(400);
  });

  test('stays while lists are tried for its side', async () => {
    const contest = {
      side: 'red',
      policies: [{ priority: ['pass'] }, { priority: [{ do: 'attack', weapon: 'mg' }, 'pass'] }],
    };
    const changes = async (red) => {
      const [{ gains }] = await playContests(quickRunner(), [
        { setup: setupOf(scenarioOf(red)), from: 0, to: 30, contest },
      ]);
      return gains[0].merit.changed;
    };
    expect(await changes('')).toBeGreaterThan(0);
    expect(await changes(RETREATS)).toBe(0);
  });

  test('is named by a study of its side', () => {
    expect(ownPoliciesNote(scenarioOf(RETREATS), ['red'])).toMatch(/: red-car\.$/);
    expect(ownPoliciesNote(scenarioOf(RETREATS), ['blue'])).toBe(false);
  });

  test('has a menu on the page, if the file gives it', () => {
    const scenario = scenarioOf('policy: evasive');
    const menus = controlsOf(setupOf(scenario).ruleset, scenario, scenario).filter(({ path }) =>
      /units.*policy$/.test(path),
    );
    expect(menus).toMatchObject([{ path: 'sides.red.units.red-car.policy', original: 'evasive' }]);
  });

  test('gets a warning for a fraction that looks like a share of HP', () => {
    const warningsOf = (test) => loaded(fight(`policy: { priority: [{ do: disengage, if: ${test} }] }`)).warnings;
    expect(warningsOf('self.hp < 0.35')).toEqual([expect.stringMatching(/\.if: 0\.35 is an amount .* write 35%/)]);
    expect(['self.hp < 0.5 * self.maxHp', 'self.hp < 0.5%', 'self.hp < 10.5'].flatMap(warningsOf)).toEqual([]);
  });

  test('gets a warning for an entry that it cannot take, as does a policy that plays no unit', () => {
    const warningsOf = (red, set) => loaded(fight(red), set).warnings.map(withoutFolder);
    expect(warningsOf('policy: { priority: [personal-weapon] }')).toEqual([
      expect.stringMatching(/red-car\.policy\.priority\[1\]: no unit that plays this list can ever take this entry/),
    ]);
    expect(warningsOf('', { 'blue-car.policy': 'evasive', 'blue.policy': 'random' })).toEqual([
      expect.stringMatching(/sides\.blue\.policy: each unit of this side has a policy of its own/),
    ]);
  });
});

describe('--vary PATH=*', () => {
  const valuesOf = (path) => varying(loaded(fight('')), `${path}=*`)[0].values;
  const lists = (...ids) => ids.map((id) => [id]);

  test.each([
    ['red-car.vehicle', ['car', 'van']],
    ['red-car.crew', lists('ann', 'bob')],
    ['red-car.weapons', lists('cannon', 'pistol')],
    ['van.weapons', lists('mg', 'cannon')],
    ['red-car.with', lists('nitrobooster', 'piercing', 'spikes', 'kit')],
    ['house-rules', lists('piercing', 'spikes', 'kit')],
    ['cannon.traits', lists('piercing', 'spikes', 'kit')],
    ['car.mods', ['nitrobooster', 'piercing', 'spikes', 'kit'].map((id) => ({ [id]: true }))],
    ['car.mods.nitrobooster', [false, true]],
    ['red.goal', ['defeat', 'escape', 'escape-all']],
    ['rulings.close', ['next-roll', 'until-broken']],
    ['token-bonus', setupOf(scenarioOf('')).ruleset.rulings['token-bonus'].readings.map(([value]) => value)],
    ['red-car.policy', expect.arrayContaining(['aggressive', 'evasive', 'random'])],
  ])('%s', (path, values) => expect(valuesOf(path)).toEqual(values));

  test.each(['car.hp', 'mg.damage', 'car.name', 'vehicles.car', 'red-car.count'])('%s has no such values', (path) => {
    expect(() => valuesOf(path)).toThrow(`--vary ${path}=*: * needs a key that takes ids or fixed words`);
  });
});
