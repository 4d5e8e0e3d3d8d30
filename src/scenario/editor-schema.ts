import type { Ruleset } from '../engine/ruleset.js';
import { PROGRAM_ENDING } from '../engine/scenario.js';
import { builtInPolicies } from '../policies/built-in.js';
import { rulesets } from './rulesets.js';
import { type Shape, shapeOf } from './shape.js';
import { SHEET_ENDING } from './sheets/index.js';

/** A JSON Schema for editors, made from the validator. It describes the clean spelling, which is what they complete. */
export function editorSchema(): object {
  const cases = Object.entries(rulesets).flatMap(([id, ruleset]) => {
    const isFor = { required: ['ruleset'], properties: { ruleset: { const: id } } };
    // A garage or a shelf has no sides.
    const { $schema, required, ...shape } = shapeOf(ruleset) as Shape & { $schema?: string; required?: string[] };
    const hasAbilities = { anyOf: [{ required: ['abilities'] }, { required: ['include'] }] };
    return [
      when(isFor, forEditors(shape, Object.keys(builtInPolicies(ruleset)))),
      when({ ...isFor, not: hasAbilities }, ownActionsOnly(ruleset)),
    ];
  });
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'chaselab scenario',
    type: 'object',
    required: ['ruleset'],
    properties: {
      ruleset: { anyOf: [{ enum: Object.keys(rulesets) }, { type: 'string', pattern: PROGRAM_ENDING.source }] },
    },
    allOf: cases,
  };
  // Without the keys that are undefined.
  return JSON.parse(JSON.stringify(schema));
}

const when = (condition: object, then: object): object => ({ if: condition, then });

/** Only a file with no abilities has a closed list of actions. */
function ownActionsOnly({ actions }: Ruleset): object {
  const action = { enum: Object.keys(actions) };
  const policy = {
    properties: { priority: { items: { anyOf: [action, { type: 'object', properties: { do: action } }] } } },
  };
  const units = { additionalProperties: { properties: { policy } } };
  const forbid = { properties: { actions: { items: action } } };
  const sides = { additionalProperties: { properties: { policy, forbid, units } } };
  return { properties: { sides, encounters: { additionalProperties: { properties: { policy, sides } } } } };
}

/** Editors warn of keywords and formats that they do not know, so the format's own are put into standard ones. */
function forEditors(shape: Shape, policies: readonly string[], key?: string): object {
  const { format, pattern, absent, word = absent, numeric, takes, aliases = {}, unused = [], ...rest } = shape;
  const { added, sheet, refused, keyIs, properties, additionalProperties: each, items, anyOf, ...plain } = rest;
  const inner = (child: Shape, name?: string): object => forEditors(child, policies, name);
  const keys = properties && [
    ...Object.entries(properties).map(([name, child]) => [name, inner(child, name)]),
    ...Object.entries(aliases).map(([alias, name]) => [alias, inner(properties[name])]),
    ...unused.map((name) => [name, { description: 'These rules do not use it.' }]),
  ];
  const standard = {
    ...plain,
    enum: shape.enum && [...shape.enum, ...Object.keys(aliases)],
    properties: keys && Object.fromEntries(keys),
    additionalProperties: each && inner(each),
    items: items && inner(items),
    anyOf: shape.type ? undefined : anyOf?.map((form) => inner(form)),
  };
  if (sheet) return { ...standard, type: ['object', 'string'], pattern: SHEET_ENDING.source };
  // A list of one may be typed without its brackets.
  if (items?.type === 'string') return { ...standard, type: ['array', 'string'] };
  if (takes === 'abilities')
    return { ...standard, type: ['object', 'array', 'string'], items: { examples: flagsIn(shape) } };
  // To an editor's YAML, `100_000` is text.
  if (key === 'trials') return { ...standard, type: ['integer', 'string'], pattern: '^\\d+([_,]\\d{3})+$' };
  if (shape.type === 'integer' && (pattern || word))
    return {
      ...standard,
      type: ['integer', 'string'],
      pattern: [pattern, word && `^${word}$`].filter(Boolean).join('|'),
    };
  if (format === 'policy') return { ...standard, examples: policies };
  if (format === 'roll' || format === 'amount') return { ...standard, type: ['string', 'integer'] };
  return numeric || format === 'multiplier' || key === 'per' ? { ...standard, type: ['string', 'number'] } : standard;
}

const flagsIn = ({ properties = {} }: Shape): string[] =>
  Object.keys(properties).filter((key) => properties[key].type === 'boolean');
