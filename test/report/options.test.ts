import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLine, overridesIn } from '../../src/cli/input.js';
import { trialsOf } from '../../src/engine/scenario.js';
import { controlsOf } from '../../src/report/live/controls.js';
import { draftOf, optionsOf } from '../../src/report/live/draft.js';
import { scenarioYaml } from '../../src/report/setup.js';
import { load } from '../../src/scenario/load.js';
import { inPlay } from '../../src/scenario/used.js';
import { folderWith, shipped } from '../helpers/files.js';

/** As a shell would read them. */
const assignmentsIn = (options) =>
  [...options.matchAll(/--set (?:"([^"]*)"|'([^']*)'|(\S+))/g)].map((found) => found[1] ?? found[2] ?? found[3]);

function typedInto({ kind, choices, slider, original }, pick) {
  if (kind === 'menu') return choices[pick % choices.length].value;
  if (kind === 'switch') return String(original !== 'true');
  if (slider) return String(slider[0] + (pick % (slider[1] - slider[0] + 1)));
  return ['', '3', '2D6 + 1', '9m', 'self.hp < 50%'][pick % 5];
}

test.each([
  ['rig-vs-buggy.yaml', { 'buggy.count': '3', 'war-rig.reduce': '6', seed: '4' }],
  ['toll-bridge.yaml', { 'collectors.policy': { priority: ['ram', 'attack'] }, 'acid-gun.ammo': '1' }],
  ['road-to-the-coast.yaml', { seed: '2' }],
  ['shadowrun-getaway.yaml', { 'setting.range': 'long', 'max-rounds': '30' }],
])('what is copied or saved after any edits of %s is the scenario on the page', (name, set) => {
  const loaded = load(shipped(name), set);
  const original = { ...inPlay(loaded.scenario), trials: 700 };
  const run = { result: { scenario: original }, command: commandLine('run', loaded, undefined) };
  const controls = controlsOf(loaded.ruleset, original, original);
  // The page holds no shelf, so it still lists an included ability that nobody has any more.
  const played = (scenario) => ({
    ...inPlay({ ...scenario, shelf: Object.keys(scenario.abilities ?? {}) }),
    trials: trialsOf(scenario),
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...controls), fc.nat(99)), { maxLength: 4 }), (edits) => {
      const typed = Object.fromEntries(edits.map(([control, pick]) => [control.path, typedInto(control, pick)]));
      const { scenario } = draftOf(loaded.ruleset, original, typed);
      fc.pre(Boolean(scenario));
      const copied = load(loaded.file, overridesIn('set', assignmentsIn(optionsOf(run, scenario))));
      expect(played(copied.scenario)).toEqual(played(scenario));
      const saved = load(`${folderWith({ 's.yaml': scenarioYaml(scenario) })}/s.yaml`);
      expect(saved.scenario).toEqual(scenario);
    }),
    { seed: 1, numRuns: 30 },
  );
});
