// What goes on from one encounter to the next, in staged fights.

import { describe, expect, test } from 'vitest';
import redline from '../../scenarios/rulesets/redline.js';
import { Arrival } from '../../src/engine/campaign/arrival.js';
import { fightsOf, inCampaign } from '../../src/engine/campaign/encounters.js';
import { rulesetFrom } from '../../src/engine/ruleset.js';
import { Table } from '../../src/engine/table.js';
import { changed, referenceScenario, rulesetOf, scenarioFrom } from '../helpers/files.js';
import { duel, LaraStage } from '../helpers/lara.js';

const enemy = { sides: { blue: { units: { car: { vehicle: 'car', crew: ['bob'] } } } } };

/** The van and a bike against a car, three times over. The second and third fights follow this rest. */
function campaign(rest, set = {}) {
  const { sides, ...base } = duel({ 'van.weapons.cannon.ammo': 3, 'car.weapons.cannon.damage': '1d100' });
  const red = { ...sides.red, units: { ...sides.red.units, bike: { vehicle: 'van', crew: ['amy'] } } };
  const encounters = { first: enemy, second: { ...enemy, rest }, third: { ...enemy, rest } };
  return scenarioFrom({ ...base, sides: { red }, encounters }, set);
}

/** The stage of the encounter after this one's, as the party arrives at it. */
function next(scenario, last, trial = 0) {
  const place = last ? last.place + 1 : 0;
  const stage = new LaraStage(fightsOf(scenario)[place], inCampaign(rulesetOf(scenario)));
  new Arrival(stage.table, Object.values(scenario.encounters)[place].rest).arrive(trial, last?.table ?? null);
  return Object.assign(stage, { place });
}

const hit = (stage, id, damage, ...more) => stage.wins('car').take(`attack ${id} cannon`, 12, damage, ...more);
const shoot = (stage, id, victim, damage) =>
  stage.closes('car', id).take(`personal-weapon ${id} pistol ${victim}`, 12, damage);
/** The least blast of each row. */
const BLASTS = { 1: [], 2: [8], 3: [6], 4: [4], 5: [2], 6: [] };
const wreck = (stage, id, row) => hit(stage, id, 100, row, ...BLASTS[row]);
const statsOf = ({ combat, move, physical }) => ({ combat, move, physical });

describe('without a rest', () => {
  test('HP, ammo and wounds carry on, and the enemy starts whole', () => {
    const scenario = campaign();
    const first = next(scenario);
    hit(first, 'van', 7).wins('van').take('attack car cannon', 12, 5);
    shoot(first, 'van', 'amy', 4);
    const second = next(scenario, first);
    expect(second.see('van')).toMatchObject({ hp: 23, maxHp: 30, fate: 'running' });
    expect(second.see('van').weapons[0].ammo).toBe(2);
    expect(second.crew('van')).toEqual([10, 6]);
    expect([second.see('bike').hp, second.see('car').hp]).toEqual([30, 30]);
  });

  test('position, tokens, stun, statuses, uses and a spent boost start afresh', () => {
    const abilities = { scorched: { add: { def: -1 } }, flare: { when: 'action', uses: 1, give: 'scorched' } };
    const scenario = campaign(undefined, {
      abilities,
      'units.van.with': ['flare', 'nitrobooster'],
      'rulings.nitro': 'once',
      'rulings.close': 'until-broken',
      'car.personal-weapons.pistol.stun': true,
    });
    const first = next(scenario);
    first.round().take('boost-close car').wins('van').take('flare');
    first.wins('van').take('close car');
    shoot(first, 'van', 'amy', 2);
    const { table } = first;
    const differing = (cells) => table.gameCells.filter((cell) => cells[cell] !== table.start[cell]);
    expect(first.see('van')).toMatchObject({ closeTo: 'car', abilities: [{ id: 'scorched' }, { usesLeft: 0 }] });
    expect(first.see('van').tokens).toBeGreaterThan(0);
    expect(first.unit('van').crew[1].stun).toBeGreaterThan(0);
    expect(differing(next(scenario, first).table.cells)).toEqual([]);
  });

  test("the party's start holds for the first encounter alone", () => {
    const scenario = campaign(undefined, { 'van.start': { hp: 20, crew: { driver: 5 }, ammo: { cannon: 1 } } });
    const first = next(scenario);
    expect([first.see('van').hp, first.crew('van'), first.see('van').weapons[0].ammo]).toEqual([20, [5, 10], 1]);
    expect(next(scenario, hit(first, 'van', 3)).see('van').hp).toBe(17);
  });

  test('an escaped vehicle goes on, and a driverless one and a wreck do not', () => {
    const scenario = campaign(undefined, { 'bike.count': 2 });
    const first = next(scenario);
    first.wins('bike.2').take('disengage').wins('bike.2').take('escape');
    shoot(first, 'bike', 'amy', 10);
    wreck(first, 'van', 6);
    const fates = (stage) => stage.views.map(({ fate }) => fate);
    expect(fates(first)).toEqual(['wrecked', 'driverless', 'escaped', 'running']);
    expect(fates(next(scenario, first))).toEqual(['left-behind', 'left-behind', 'running', 'running']);
  });
});

describe('a rest', () => {
  test('repairs and heals up to the maximums, reloads, and raises nobody', () => {
    const scenario = campaign({ repair: 5, heal: 3, reload: true }, { 'units.van.crew': ['ann', 'amy', 'ben'] });
    const first = next(scenario);
    hit(hit(first, 'van', 9), 'bike', 2)
      .wins('van')
      .take('attack car cannon', 2);
    for (const [victim, damage] of Object.entries({ ann: 2, amy: 7, ben: 10 })) shoot(first, 'van', victim, damage);
    const second = next(scenario, first);
    expect([second.see('van').hp, second.see('bike').hp]).toEqual([26, 30]);
    expect(second.crew('van')).toEqual([10, 6, 0]);
    expect(second.see('van').weapons[0].ammo).toBe(3);
  });

  test('is rolled for each vehicle, and a roll below 0 counts as 0', () => {
    const scenario = campaign({ repair: '1d6-3' });
    const first = hit(hit(next(scenario), 'van', 10), 'bike', 10);
    const arrivals = Array.from({ length: 60 }, (_, trial) => next(scenario, first, trial).views.map(({ hp }) => hp));
    expect(new Set(arrivals.map(([van]) => van))).toEqual(new Set([20, 21, 22, 23]));
    expect(arrivals.some(([van, bike]) => van !== bike)).toBe(true);
  });

  test('before the first encounter mends the start', () => {
    const scenario = campaign(undefined, { 'van.start': { hp: 20 }, 'first.rest': { repair: 4 } });
    expect(next(scenario).see('van').hp).toBe(24);
  });
});

describe('a LARA wreck', () => {
  const stats = { 'van.combat': 2, 'van.move': 1, 'van.physical': 3 };

  test.each([
    [1, null],
    [2, null],
    [3, { combat: 1, move: 0, physical: 2 }],
    [4, { combat: 1, move: 1, physical: 2 }],
    [5, { combat: 2, move: 1, physical: 2 }],
    [6, { combat: 2, move: 1, physical: 3 }],
  ])('on row %i goes on with %o', (row, left) => {
    const scenario = campaign({ repair: 4 }, stats);
    const van = next(scenario, wreck(next(scenario), 'van', row)).see('van');
    expect(van.fate === 'running' ? statsOf(van) : null).toEqual(left);
    if (left) expect(van.hp).toBe(4);
  });

  test.each([[undefined], [{ heal: 5, reload: true }], [{ repair: 0 }]])('is left behind after the rest %o', (rest) => {
    const scenario = campaign(rest);
    expect(next(scenario, wreck(next(scenario), 'van', 6)).see('van').fate).toBe('left-behind');
  });

  test('is not picked up by a later rest', () => {
    const scenario = changed(campaign(), { 'third.rest': { repair: 9 } });
    const second = next(scenario, wreck(next(scenario), 'van', 6));
    expect(next(scenario, second).see('van').fate).toBe('left-behind');
  });

  test.each([
    ['replace', 'running'],
    ['out', 'left-behind'],
  ])('whose driver the blast downs, with driver-down: %s, is %s', (ruling, fate) => {
    const scenario = campaign({ repair: 4 }, { 'ann.hp': 2, 'rulings.driver-down': ruling });
    expect(next(scenario, wreck(next(scenario), 'van', 5)).see('van').fate).toBe(fate);
  });

  test('loses its stats as they stand by then: Physical stops at 0, and the others go below', () => {
    const scenario = campaign({ repair: 4 }, { 'van.physical': 1, 'ann.hp': 50 });
    const second = next(scenario, wreck(next(scenario), 'van', 3));
    expect(statsOf(second.see('van'))).toEqual({ combat: -1, move: -1, physical: 0 });
    expect(statsOf(next(scenario, wreck(second, 'van', 3)).see('van'))).toEqual({ combat: -2, move: -2, physical: 0 });
  });

  test('fights on with the lower stats', () => {
    const scenario = campaign({ repair: 4 });
    const second = next(scenario, wreck(next(scenario), 'van', 3));
    expect(second.round(8, 2, 8).asking).toBe('car');
  });
});

describe('who has to escape', () => {
  const flee = (stage, id) => stage.wins(id).take('disengage').wins(id).take('escape');

  test('is the first-listed unit that is still in the party', () => {
    const scenario = campaign(undefined, { 'second.goal': 'escape' });
    expect(flee(next(scenario, next(scenario)), 'bike').winner).toBe(null);
    expect(flee(next(scenario, wreck(next(scenario), 'van', 6)), 'bike').winner).toBe('red');
  });

  test('for escape-all, is all who are still in the party', () => {
    const scenario = campaign(undefined, { 'second.goal': 'escape-all', 'bike.count': 2 });
    const second = next(scenario, wreck(next(scenario), 'van', 6));
    expect(flee(second, 'bike').winner).toBe(null);
    expect(flee(second, 'bike.2').winner).toBe('red');
  });
});

describe('in Shadowrun', () => {
  const scenario = scenarioFrom({
    ruleset: 'shadowrun',
    setting: { range: 'long', barrier: 6 },
    vehicles: { van: { handling: 4, speed: 100, body: 4, armor: 0 } },
    characters: { ann: { reaction: 4, body: 4, skills: { vehicle: 4 } } },
    sides: { red: { units: { van: { vehicle: 'van', crew: ['ann', 'ann'], count: 2 } } } },
    encounters: Object.fromEntries(
      [{}, { setting: { barrier: 9 }, rest: { repair: 2 } }].map((own, place) => [
        `fight-${place}`,
        { ...own, sides: { blue: { units: { car: { vehicle: 'van', crew: ['ann'] } } } } },
      ]),
    ),
  });
  const after = (happen) => {
    const [first, second] = fightsOf(scenario).map((fight) => new Table(inCampaign(rulesetOf(scenario)), fight));
    happen(first, first.units[0]);
    new Arrival(second, { repair: 2 }).arrive(0, first);
    return second.units[0];
  };

  test.each([
    ['a crashed vehicle with boxes left goes on', 4, 0, 'crashed', 'running'],
    ['one whose driver is down does not', 4, 10, 'crashed', 'left-behind'],
    ['nor does a wreck', 10, 0, 'wrecked', 'left-behind'],
  ])('%s', (_, boxes, wounds, fate, then) => {
    const van = after((table, unit) => {
      table.damage(unit, boxes, 'crash');
      table.damage(unit.crew[0], wounds, 'crash');
      table.remove(unit, fate);
    });
    expect(van.fate).toBe(then);
    if (then === 'running') expect(van.hp).toBe(8);
  });

  test("an encounter's setting changes the keys that it gives", () => {
    expect(fightsOf(scenario).map(({ setting }) => [setting.range, setting.barrier])).toEqual([
      ['long', 6],
      ['long', 9],
    ]);
  });
});

describe("in a designer's own game", () => {
  const wearing = (salvage) => {
    const vehicle = { ...redline.vehicle, speed: { type: 'number', default: 0, wears: true } };
    const ruleset = inCampaign(rulesetFrom('./wearing.ts', { ...redline, vehicle, salvage }));
    const [first, second] = [0, 1].map(() => new Table(ruleset, referenceScenario('redline-chase.yaml')));
    first.damage(first.units[0], 1000, 'shot');
    first.remove(first.units[0], 'wrecked', 3);
    new Arrival(second, { repair: 1 }).arrive(0, first);
    return [first.units[0], second.units[0]];
  };

  test('a wreck is left behind, unless the game salvages it', () => {
    expect(wearing()[1].fate).toBe('left-behind');
    const [old, car] = wearing(({ speed }, severity) => ({ speed: speed - severity }));
    expect([car.fate, car.hp, car.speed]).toEqual(['running', 1, old.speed - 3]);
  });

  test('only a stat that wears can be changed', () => {
    expect(() => wearing(() => ({ armor: 0 }))).toThrow('"armor", which is not declared with "wears: true"');
  });
});
