// What the commands that study one scenario share.

import { InputError } from '../errors.js';
import type { Context } from '../report/studies/frame.js';
import type { Runner } from '../runner/runner.js';
import { edited, problemText } from '../scenario/check.js';
import { disk } from '../scenario/disk.js';
import type { LoadedScenario } from '../scenario/load.js';
import { isOverridden, type Overrides } from '../scenario/overrides.js';
import { type Range, shareRange } from '../scenario/ranges.js';
import { missingPlugins } from '../scenario/read.js';
import { warningsFor } from '../scenario/warnings.js';
import { type Axis, axesOf } from '../studies/axes.js';
import { forOption, type StudyOptions, sideOf, type Variant, variantOf } from '../studies/variants.js';
import { commandLine, overridesIn, splitAssignment } from './input.js';
import type { PlayArguments } from './options.js';
import { type Answer, answer } from './session.js';
import { warn } from './terminal.js';

export type StudyArguments = PlayArguments & { scenario: string; side?: string };

export interface Question {
  options: StudyOptions;
  context: Context;
}

/** `own` holds the command's own arguments as they were typed, for the report to quote. */
export function questionOf(
  name: string,
  args: StudyArguments,
  own: readonly string[],
  loaded: LoadedScenario,
): Question {
  const { ruleset, scenario } = loaded;
  // Trials that were left to the default stay so, since it differs between variants.
  const seed = scenario.trials === undefined ? flags('seed', String(scenario.seed)) : [];
  const command = commandLine(name, loaded, scenario.trials, [...own, ...flags('side', args.side), ...seed]);
  return { options: { side: sideOf(scenario, args.side), full: args.json }, context: { ruleset, scenario, command } };
}

/** The whole of a command that studies one scenario. */
export function study(
  name: string,
  args: StudyArguments,
  own: readonly string[],
  ask: (asked: Question & { runner: Runner; loaded: LoadedScenario }) => Promise<Answer>,
): Promise<void> {
  return answer(name, args, (runner, loaded) => ask({ runner, loaded, ...questionOf(name, args, own, loaded) }));
}

/** An option as it was typed, however many times that was. */
export function flags(flag: string, values: string | readonly string[] = []): string[] {
  return [values].flat().flatMap((value) => [`--${flag}`, value]);
}

/** By default it is an equal share of the wins, give or take five points. */
export function typedTarget({ scenario }: LoadedScenario, typed?: string): Range {
  if (typed !== undefined) return forOption('--target', () => shareRange(typed));
  const share = Math.round(100 / Object.keys(scenario.sides).length);
  return [(share - 5) / 100, (share + 5) / 100];
}

/** The variant that `--with` asks for. */
export function typedVariant(loaded: LoadedScenario, assignments: readonly string[]): Variant {
  const edits = overridesIn('with', assignments);
  return forOption('--with', () => {
    for (const warning of vetted(loaded, edits)) warn(`--with ${warning}`);
    return variantOf(loaded, edits);
  });
}

export function typedAxes(loaded: LoadedScenario, assignments: readonly string[] = []): Axis[] {
  const axes = axesOf(
    loaded,
    assignments.map((each) => splitAssignment('vary', each)),
  );
  // What is true of one number is true of the rest.
  const edits = axes.flatMap(({ path, values }) =>
    values.filter((value, index) => index === 0 || typeof value !== 'number').map((value) => ({ [path]: value })),
  );
  const warnings = new Set(edits.flatMap((each) => forOption('--vary', () => vetted(loaded, each))));
  // Each axis was looked at alone, which says nothing if another brings in other vehicles or crews.
  const recast = axes.length > 1 && axes.some(({ path }) => /\.units\.[^.]+\.(vehicle|crew)$/.test(path));
  if (!recast) for (const warning of warnings) warn(`--vary ${warning}`);
  return axes;
}

/** Refuses edits that name a missing plugin, and returns the warnings that they would draw from `--set`. */
export function vetted(loaded: LoadedScenario, edits: Overrides): string[] {
  const checked = edited(loaded.ruleset, loaded.scenario, edits);
  const { scenario, set } = checked;
  const [missing] = missingPlugins(disk, loaded.file, scenario);
  if (missing) throw new InputError(problemText(missing));
  return warningsFor(loaded.ruleset, scenario, checked)
    .filter(({ path }) => isOverridden(path, set))
    .map(problemText);
}
