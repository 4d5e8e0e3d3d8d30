import type { z } from 'zod';
import { guarded } from '../engine/faults.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import { suggestion } from '../spelling.js';
import { listed } from '../words.js';
import { link } from './links.js';
import { isMapping, type Mapping, type Path, type Problem, valueAt } from './mapping.js';
import { isAmbiguous } from './numbers.js';
import { applyOverrides, isOverridden, type Overrides } from './overrides.js';
import { dropUnused, readPrinted } from './printed.js';
import { schemaOf } from './schema.js';
import { childOf, formOf, type Shape, shapeOf } from './shape.js';
import { startFaults } from './starts.js';

export interface Checked {
  /** Present only if there are no problems. */
  scenario?: Scenario;
  /** The overrides, by full path. */
  set: Overrides;
  problems: Problem[];
  /** On how stats were read. */
  warnings: Problem[];
  /** The keys that were dropped, because the rules have no use for them. */
  unused: Path[];
}

/** Applies overrides to tidied data, which it may change, and finds everything that is wrong with the outcome. */
export function check(data: Mapping, ruleset: Ruleset, overrides: Overrides = {}): Checked {
  return guarded(ruleset, () => checkedIn(data, ruleset, overrides));
}

function checkedIn(data: Mapping, ruleset: Ruleset, overrides: Overrides): Checked {
  const problems: Problem[] = [];
  const shape = shapeOf(ruleset);
  // Before the overrides too, so that they edit what a printed stat means and not how it was typed.
  const asTyped = readPrinted(data, ruleset);
  const set = applyOverrides(data, shape, overrides, problems);
  const warnings = [...asTyped.filter(({ path }) => !isOverridden(path, set)), ...readPrinted(data, ruleset)];
  if (data.catalogue) data.sides ??= {};
  const unused = dropUnused(data, ruleset);
  problems.push(...link(data, ruleset));
  const parsed = schemaOf(ruleset).safeParse(data);
  problems.push(...(parsed.error?.issues ?? []).flatMap((issue) => explained(issue, [], data, shape)));
  if (parsed.data && problems.length === 0) problems.push(...startFaults(ruleset, parsed.data));
  return { scenario: problems.length === 0 ? parsed.data : undefined, set, problems, warnings, unused };
}

/** A checked copy of a scenario with some values changed. It throws if the changes make it invalid. */
export function edited(ruleset: Ruleset, original: Scenario, overrides: Overrides): Required<Checked> {
  const { scenario, ...checked } = check(structuredClone({ ...original }), ruleset, overrides);
  if (!scenario) throw new InputError(checked.problems.map(problemText).join('\n'));
  return { scenario, ...checked };
}

export function problemText({ path, message, atKey }: Problem): string {
  const place = (atKey ? path.slice(0, -1) : path).map((key) => (typeof key === 'number' ? `[${key + 1}]` : `.${key}`));
  return place.length > 0 ? `${place.join('').slice(1)}: ${message}` : message;
}

const KINDS: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  boolean: 'yes or no',
  string: 'text',
  array: 'a list',
  object: 'keys and values',
  record: 'ids, each with its keys and values',
};

function explained(issue: z.core.$ZodIssue, base: Path, data: Mapping, shape: Shape): Problem[] {
  const path = [...base, ...(issue.path as Path)];
  const value = valueAt(data, path);
  const key = path[path.length - 1];
  if (value === undefined) {
    return [
      typeof key === 'number'
        ? { path, message: 'this entry is empty' }
        : { path, atKey: true, message: `"${key}" is missing` },
    ];
  }
  const own = path.reduce<Shape | undefined>(childOf, shape);
  if (issue.code === 'invalid_union') {
    if (Array.isArray(value) && key === 'policy')
      return [{ path, message: 'a list does not go here. For a priority list, write { priority: [...] }' }];
    const form = own?.anyOf?.indexOf(formOf(own, value)) ?? 0;
    return issue.errors[Math.max(0, form)].flatMap((inner) => explained(inner, path, data, shape));
  }
  const found = Array.isArray(value) ? 'a list' : isMapping(value) ? 'keys and values' : `"${value}"`;
  if (issue.code === 'invalid_type' && (typeof value !== 'number' || !Number.isFinite(value))) {
    const message = `expected ${KINDS[issue.expected] ?? issue.expected}, but found ${found}`;
    const advice = adviceOn(value, own);
    return [{ path, message: advice ? `${message}. ${advice}` : message }];
  }
  if (issue.code === 'invalid_value') {
    const choices = issue.values.map(String);
    if (typeof value === 'object' && value !== null)
      return [{ path, message: `expected just one of ${listed(choices, 'or')}, but found ${found}` }];
    const hint =
      typeof issue.values[0] === 'string' ? suggestion(String(value), choices) : `Use ${listed(choices, 'or')}`;
    return [{ path, message: `${found} is not one of the choices. ${hint}` }];
  }
  return [{ path, message: issue.message }];
}

/** What to put in place of a value of the wrong kind. */
function adviceOn(value: unknown, shape: Shape = {}): string | undefined {
  if (typeof value === 'string' && isAmbiguous(value))
    return `Write ${value.slice(0, -4)} or ${value.replace('.', '')}, whichever is meant`;
  return shape.properties ? `The keys here are: ${Object.keys(shape.properties).join(', ')}` : shape.description;
}
