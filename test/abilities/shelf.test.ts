// Each ability of the shelf does what its description says.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { load } from '../../src/scenario/load.js';
import { shipped } from '../helpers/files.js';
import { staged } from '../helpers/lara.js';
import { resultFor } from '../helpers/results.js';

const { abilities } = parse(readFileSync(shipped('garage/lara-abilities.yaml'), 'utf8'));

const stage = (set) => staged({ abilities, ...set });
const mod = (id, set) => stage({ 'van.with': [id], ...set });
const skill = (id, set) => stage({ [`ann.skills.${id}`]: true, ...set });
const trait = (id, set) => stage({ 'van.weapons.cannon.traits': [id], ...set });
/** `by` wins the roll, and hits with its cannon. */
const shot = (fight, by, ...dice) => fight.wins(by).take('attack', 8, ...dice);
const idle = (fight, by = 'car') => fight.wins(by).take('close');
const has = (fight, unit, id) => fight.see(unit).abilities.some((each) => each.id === id);
const totals = (fight) =>
  fight.story.events.findLast(({ type }) => type === 'manoeuvre').rolls.map(({ total }) => total);

const CHECKS = {
  'crumple-zones'() {
    const fight = mod('crumple-zones', { 'van.hp': 50 });
    expect([7, 8, 12, 8].map((damage) => shot(fight, 'car', damage).see('van').hp)).toEqual([43, 40, 33, 25]);
  },
  'roll-cage'() {
    const fight = shot(mod('roll-cage', { 'van.hp': 2 }), 'car', 2, 4);
    expect([fight.crew('van'), fight.winner]).toEqual([[10, 10], 'blue']);
    expect(fight.lines.join()).toContain('it just stops');
  },
  'mesh-windows'() {
    const crewAfter = (by, other, ...dice) =>
      mod('mesh-windows')
        .closes(by, other)
        .take('personal-weapon', ...dice)
        .crew(other)[0];
    expect([crewAfter('car', 'van', 8), crewAfter('car', 'van', 9, 3)]).toEqual([10, 7]);
    expect([crewAfter('van', 'car', 7), crewAfter('van', 'car', 8, 3)]).toEqual([10, 7]);
  },
  'live-wire'() {
    const rammed = (luck) => mod('live-wire').closes('car', 'van').take('ram', 5, 1, luck);
    expect(rammed(1).dice.asked.at(-1).mean).toBeCloseTo(1 / 3);
    expect([1, 0].map((luck) => rammed(luck).round().crew('car', 'stunned')[0])).toEqual([true, false]);
  },
  'scrap-magnet'() {
    expect(mod('scrap-magnet').closes('van', 'car').take('ram', 11, 6).see('van').hp).toBe(30 - 6 + 2);
  },
  sealant() {
    const fight = shot(mod('sealant', { 'van.hp': 20 }), 'car', 10);
    expect(fight.see('van').hp).toBe(10);
    shot(fight, 'car', 9);
    expect(Array.from({ length: 7 }, () => idle(fight).see('van').hp)).toEqual([3, 4, 5, 6, 7, 7, 7]);
  },
  'ammo-locker'() {
    const fight = mod('ammo-locker', { 'van.weapons.cannon.ammo': 3 });
    for (let shots = 0; shots < 3; shots++) fight.wins('van').take('attack', 2);
    expect(fight.wins('van').take('ammo-locker').see('van').weapons[0].ammo).toBe(2);
    expect(fight.wins('van').options).not.toContain('ammo-locker');
  },
  searchlight() {
    const fight = mod('searchlight');
    for (let uses = 0; uses < 2; uses++) {
      expect(has(fight.round().take('searchlight car'), 'car', 'dazzled')).toBe(true);
      expect(has(idle(fight), 'car', 'dazzled')).toBe(false);
    }
    expect(fight.round().asking).toBe(null);
  },
  dazzled() {
    const dazzled = () => mod('searchlight').round().take('searchlight car').wins('car');
    expect(totals(dazzled())).toEqual([2, 9]);
    expect(
      [[10], [11, 2]].map(
        (dice) =>
          dazzled()
            .take('attack', ...dice)
            .see('van').hp,
      ),
    ).toEqual([30, 28]);
  },
  'tall-gears'(id = 'tall-gears') {
    const fight = mod(id).wins('van');
    expect(totals(fight)[0]).toBe(12);
    expect(totals(fight.take('disengage').wins('van'))[0]).toBe(14);
  },
  'courier-kit'() {
    CHECKS['tall-gears']('courier-kit');
    expect(has(mod('courier-kit'), 'van', 'roll-cage')).toBe(true);
  },
  'field-medic'() {
    const fight = skill('field-medic').closes('car', 'van').take('personal-weapon', 12, 9);
    expect([3, 4].map((roll) => fight.wins('van').take('field-medic', roll).crew('van')[0])).toEqual([4, 8]);
    expect(fight.dice.asked.at(-1)).toMatchObject({ min: 3, max: 8 });
    expect(fight.wins('van').options).not.toContain('field-medic');
  },
  'short-fuse'() {
    const fight = skill('short-fuse', { 'van.reduce': 2 });
    expect(has(shot(fight, 'car', 2), 'van', 'seeing-red')).toBe(false);
    const rounds = [() => shot(fight, 'car', 3), () => idle(fight), () => idle(fight)];
    expect(rounds.map((play) => has(play(), 'van', 'seeing-red'))).toEqual([true, true, false]);
  },
  'seeing-red'() {
    const angry = () => shot(skill('short-fuse'), 'car', 3);
    expect(shot(angry(), 'van', 5).see('car').hp).toBe(23);
    expect(angry().closes('van', 'car').take('ram', 5, 1).see('car').hp).toBe(23);
  },
  vulture() {
    const fight = skill('vulture');
    expect([[12], [8], [2], [2, 3]].map((dice) => shot(fight, 'van', ...dice).see('car').hp)).toEqual([18, 10, 8, 3]);
  },
  'road-captain'() {
    const fight = skill('road-captain', { 'red.units.bike': { vehicle: 'car', crew: ['amy'] } });
    expect(fight.round().take('road-captain').tokens).toEqual([0, 2, 0]);
    expect(idle(fight).round().asking).toBe(null);
    expect(skill('road-captain').round().asking).toBe(null);
  },
  corrosive() {
    const fight = shot(trait('corrosive'), 'van', 2);
    for (let round = 0; round < 5; round++) expect(has(idle(fight), 'car', 'corroded')).toBe(true);
  },
  corroded() {
    const fight = trait('corrosive', { 'car.reduce': 5 });
    expect([8, 8].map((damage) => shot(fight, 'van', damage).see('car').hp)).toEqual([27, 21]);
  },
  buckshot() {
    const missed = (...dice) =>
      trait('buckshot', { 'car.reduce': 9 })
        .wins('van')
        .take('attack', ...dice)
        .see('car').hp;
    expect([missed(4), missed(5, 3)]).toEqual([30, 27]);
  },
  concussive() {
    const tokensAfter = (damage) =>
      shot(idle(idle(trait('concussive'), 'van'), 'van'), 'van', damage).see('car').tokens;
    expect([5, 6].map(tokensAfter)).toEqual([3, 1]);
  },
  'home-made'() {
    const missed = (roll) => trait('home-made').wins('van').take('attack', roll);
    expect(has(missed(5), 'van', 'jammed')).toBe(false);
    const fight = missed(4);
    expect([1, 2].map(() => has(idle(fight), 'van', 'jammed'))).toEqual([true, false]);
  },
  jammed() {
    const { options } = trait('home-made').wins('van').take('attack', 4).closes('van', 'car');
    expect(options).toContain('ram car');
    expect(options.join()).not.toMatch(/attack|personal-weapon/);
  },
  limping() {
    const rollAt = (damage) =>
      totals(shot(stage({ 'house-rules': ['limping'], 'car.hp': 12 }), 'van', damage).wins('car'))[1];
    expect([9, 10].map(rollAt)).toEqual([13, 12]);
  },
  sandstorm() {
    const fight = stage({ 'house-rules': ['sandstorm'], 'token-bonus': 0 });
    const hp = Array.from({ length: 30 }, () => idle(fight, 'van').views.map((unit) => unit.hp));
    expect([hp[18], hp[19], hp[28], hp[29]]).toEqual([
      [30, 30],
      [28, 28],
      [10, 10],
      [7, 7],
    ]);
  },
};

test.each(Object.keys(abilities))('%s', (id) => CHECKS[id]());

test('every ability of the toll bridge applies, and it has no warning', async () => {
  const { scenario, warnings } = load(shipped('toll-bridge.yaml'));
  const result = await resultFor(scenario, 100);
  expect(warnings).toEqual([]);
  expect(Object.keys(result.abilities)).toHaveLength(14);
  expect(Object.values(result.abilities).filter(({ applied }) => applied === 0)).toEqual([]);
});
