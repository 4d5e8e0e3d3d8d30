// What the panel offers for abilities, variables and units of one stat block.

import { expect, test } from 'vitest';
import { controlsOf } from '../../src/report/live/controls.js';
import { draftOf } from '../../src/report/live/draft.js';
import { load } from '../../src/scenario/load.js';
import { inPlay } from '../../src/scenario/used.js';
import { shipped } from '../helpers/files.js';

const { ruleset, scenario: whole } = load(shipped('toll-bridge.yaml'), { variables: { nerve: 0.5 } });
const scenario = inPlay(whole);
const byPath = (current = scenario) =>
  Object.fromEntries(controlsOf(ruleset, scenario, current).map((control) => [control.path, control]));
const controls = byPath();
const under = (start) =>
  Object.keys(controls).flatMap((path) => (path.startsWith(start) ? path.slice(start.length) : []));

test('an ability shows what it has and the limits that it could take, and nothing that would be refused', () => {
  expect(under('abilities.crumple-zones.')).toEqual(['cost', 'add.damage-taken', 'if', 'uses', 'chance']);
  expect(under('abilities.jammed.')).toEqual(['if']);
  expect(controls['abilities.crumple-zones.add.damage-taken']).toMatchObject({
    group: 'Crumple zones',
    label: 'Add to damage-taken',
    slider: [-13, 3],
  });
});

test('fractions are stepped finely', () => {
  expect(controls['abilities.corroded.multiply.reduce']).toMatchObject({ slider: [0, 3], step: 0.05 });
  expect(controls['variables.nerve']).toMatchObject({ group: 'Variables', label: 'Nerve', step: 0.05 });
});

test("a unit's own stat follows its vehicle until it is given, and one that no unit takes from the vehicle is left out", () => {
  const path = 'sides.collectors.units.spotter.stats.def';
  expect(controls[path]).toMatchObject({ group: 'Spotter: this unit alone', label: 'DEF', original: '8' });
  expect(byPath(draftOf(ruleset, scenario, { 'vehicles.pickup.def': '11' }).scenario)[path].original).toBe('11');
  expect(under('vehicles.interceptor.')).toContain('def');
  expect(under('vehicles.interceptor.')).not.toContain('hp');
});

test('weapons and skills go by their names', () => {
  expect(controls['vehicles.interceptor.personal-weapons.sawn-off.ammo'].label).toBe('Sawn-off ammo');
  expect(controls['characters.smuggler.skills.short-fuse'].label).toBe('Short fuse');
  expect(controls['characters.smuggler.skills.ace-driver'].label).toBe('Ace Driver');
});

test('what the controls hold, and either end of every slider, is a valid scenario', () => {
  const all = Object.values(controls).filter(({ path }) => !path.endsWith('.count'));
  const held = all.filter(({ original }) => original).map(({ path, original }) => [path, original]);
  const ends = [0, 1].map((end) => all.flatMap(({ path, slider }) => (slider ? [[path, String(slider[end])]] : [])));
  for (const typed of [held, ...ends])
    expect(draftOf(ruleset, scenario, Object.fromEntries(typed)).problems).toEqual([]);
  expect(draftOf(ruleset, scenario, { 'house-rules': '' }).scenario['house-rules'] ?? []).toEqual([]);
});
