// What the commands that study one scenario share.

import { InputError } from '../errors.js';
import type { Context } from '../report/studies/frame.js';
import type { Runner } from '../runner/runner.js';
import { edited, problemText } from '../scenario/check.js';
import { disk } from '../scenario/disk.js';
import type { LoadedScenario } from '../scenario/load.js';
import { isOverridden, type Overrides } from '../scenario/overrides.js';
import { missingPlugins } from '../scenario/read.js';
import { warningsFor } from '../scenario/warnings.js';
import { type Aim, aimOf } from '../studies/aims.js';
import { type Axis, axesOf } from '../studies/axes.js';
import type { Precision } from '../studies/precision.js';
import { forOption, type StudyOptions, sideOf, type Variant, variantOf } from '../studies/variants.js';
import { commandLine, overridesIn, splitAssignment } from './input.js';
import type { PlayArguments } from './options.js';
import { type Answer, answer } from './session.js';
import { warn } from './terminal.js';

export type StudyArguments = PlayArguments & { scenario: string; side?: string; precision?: number };
export type AimArguments = StudyArguments & { target?: string; measure?: string[] };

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
  isOpenEnded = args.precision !== undefined,
): Question {
  const { ruleset, scenario } = loaded;
  // Trials that were left to the default stay so, since it differs between variants. Open-ended play takes them as a limit.
  const trials = isOpenEnded ? args.trials : scenario.trials;
  const seed = trials === undefined ? flags('seed', String(scenario.seed)) : [];
  const shared = [...flags('side', args.side), ...flags('precision', args.precision?.toString()), ...seed];
  const command = commandLine(name, loaded, trials, [...own, ...shared]);
  const options = { side: sideOf(scenario, args.side), full: args.json, precision: precisionOf(args) };
  return { options, context: { ruleset, scenario, command } };
}

export const precisionOf = ({
  precision,
  trials,
}: Pick<StudyArguments, 'precision' | 'trials'>): Precision | undefined =>
  precision === undefined ? undefined : { points: precision, mostTrials: trials };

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

export const aimFlags = ({ target, measure }: AimArguments): string[] => [
  ...flags('target', target),
  ...flags('measure', measure),
];

export const typedAim = (loaded: LoadedScenario, { side, target, measure = [] }: AimArguments): Aim =>
  aimOf(loaded, { side, target, measures: measure.map((each) => splitAssignment('measure', each)) });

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
