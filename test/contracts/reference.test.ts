// Every sampled case from a separate implementation of the rules.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { valueAt } from '../../src/scenario/mapping.js';
import { reference, referenceScenario } from '../helpers/files.js';
import { play } from '../helpers/play.js';

const TRIALS = 100_000;
const { sampled, campaigns, tension } = JSON.parse(readFileSync(reference('expected.json'), 'utf8'));

function figuresOf({ trials, sides, units, rounds, draws, timeouts }) {
  return Object.fromEntries([
    ['draws', draws / trials],
    ['timeouts', timeouts / trials],
    ['rounds.mean', rounds.mean],
    ...Object.entries(sides).map(([id, { wins }]) => [`sides.${id}.wins`, wins / trials]),
    ...Object.entries(units).flatMap(([id, { count, fates, hp, crew }]) => [
      [`units.${id}.hp.mean`, hp.mean],
      ...Object.entries(fates).map(([fate, times]) => [`units.${id}.fates.${fate}`, times / (trials * count)]),
      ...Object.entries(crew).flatMap(([seat, character]) => [
        [`units.${id}.crew.${seat}.hp.mean`, character.hp.mean],
        [`units.${id}.crew.${seat}.down`, character.down / (trials * count)],
      ]),
    ]),
  ]);
}

describe.each(['lara', 'shadowrun', 'redline'])('%s', (ruleset) => {
  const cases = sampled.filter(({ scenario }) => scenario.startsWith(ruleset));
  test.each(cases.map((each) => [each.scenario, JSON.stringify(each.set), each]))(
    '%s %s',
    async (file, _, { set, trials, figures }) => {
      const stats = await play(referenceScenario(file, set), TRIALS);
      const ours = figuresOf(stats);
      expect(Object.keys(ours)).toEqual(expect.arrayContaining(Object.keys(figures)));
      for (const [path, value] of Object.entries(ours)) {
        // A figure that was 0 in every fight is left out of the reference.
        const { mean, sd } = figures[path] ?? { mean: 0, sd: 0 };
        const oneEvent = (path.endsWith('hp.mean') ? valueAt(stats, path.split('.').slice(0, -1)).max : 1) / TRIALS;
        const allowed = 5 * sd * Math.sqrt(1 / trials + 1 / TRIALS) + 4 * oneEvent;
        expect(Math.abs(value - mean), `${path}: ${value}, expected ${mean}`).toBeLessThanOrEqual(allowed);
      }
    },
  );
});

const named = (cases) => cases.map((each) => [each.scenario, JSON.stringify(each.set), each]);
/** Five standard errors of the difference between two shares. */
const reach = (share, theirs, ours) => 5 * Math.sqrt(share * (1 - share) * (1 / theirs + 1 / ours));

test.each(named(campaigns))('campaign %s %s', async (file, _, { set, trials, figures }) => {
  const { encounters } = await play(referenceScenario(file, set), TRIALS);
  expect(Object.keys(encounters)).toEqual(Object.keys(figures));
  for (const [id, share] of Object.entries(figures))
    expect(Math.abs(encounters[id].won / TRIALS - share), id).toBeLessThan(reach(share, trials, TRIALS));
});

test.each(named(tension))('tension of %s %s', async (file, _, { set, trials, figures }) => {
  const stats = await play(referenceScenario(file, set), TRIALS);
  for (const [path, value] of Object.entries(figures)) {
    // The reference gives no spread. A wait's is less than its mean.
    const allowed = value > 1 ? 5 * value * Math.sqrt(1 / trials + 1 / TRIALS) : reach(value, trials, TRIALS);
    expect(Math.abs(valueAt(stats.tension, path.split('.')) - value), path).toBeLessThan(allowed);
  }
});
