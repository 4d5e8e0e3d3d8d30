// The form of a ruleset file's export. TypeScript would catch most of this, but nothing runs it on the file.

import { z } from 'zod';
import { tidyRoll } from '../../dice/notation.js';
import type { AnyGame } from '../../engine/ruleset.js';
import type { AbilityRules } from '../../game/abilities.js';
import type { Action } from '../../game/rules.js';
import { suggestion } from '../../spelling.js';
import { listed } from '../../words.js';
import { isMapping, type Path, valueAt } from '../mapping.js';
import { integer, LIMITS, notation } from '../values.js';
import { nameFaults } from './names.js';

function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  const unknown = (key: string): string => `unknown key "${key}". ${suggestion(key, Object.keys(shape))}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map(unknown).join(' ') : undefined),
  });
}

const named = (each: z.ZodType, form = /^\p{L}[\p{L}\p{N}_-]*$/u, letters = 'letters, digits, _ and -'): z.ZodType =>
  z.record(z.string().regex(form), each, {
    error: ({ code }) => (code === 'invalid_key' ? `a name starts with a letter, and has only ${letters}` : undefined),
  });

const code = z.custom(
  (value) => typeof value === 'function' && value.constructor.name === 'Function',
  'expected a plain function',
);
const text = z.string();
const flag = z.boolean().optional();
const description = text.optional();
const figure = integer(-1_000_000_000, 1_000_000_000, '');
const words = z.array(text).min(1, 'it needs at least one word');
const actionNames = z.array(text).optional();

const kindOfStat = (type: string, own: z.ZodRawShape = {}): z.ZodObject =>
  keys({
    type: z.literal(type),
    description,
    printed: keys({ pattern: z.instanceof(RegExp), read: code }).optional(),
    ...own,
  });
const numeric = {
  default: figure.optional(),
  min: figure.optional(),
  max: figure.optional(),
  inSetting: code.optional(),
};
const STAT_TYPES = ['number', 'hp', 'numbers', 'dice', 'flag', 'word', 'code', 'weapons', 'group', 'unused'];

const stats: z.ZodType = named(
  z.preprocess(
    (stat) => {
      if (typeof stat === 'number') return { type: 'number', default: stat };
      if (typeof stat === 'boolean') return { type: 'flag', default: stat };
      return typeof stat === 'string' ? { type: stat } : stat;
    },
    z.discriminatedUnion(
      'type',
      [
        kindOfStat('number', { ...numeric, wears: flag }),
        kindOfStat('hp', numeric),
        kindOfStat('numbers', { default: numeric.default, min: numeric.min, max: numeric.max }),
        kindOfStat('dice', { default: notation('roll', tidyRoll, '').optional() }),
        kindOfStat('flag', { default: flag }),
        kindOfStat('word', { words }),
        kindOfStat('code', { read: code, write: code, steps: code.optional() }),
        kindOfStat('weapons'),
        kindOfStat('group', { stats: z.lazy(() => stats) }),
        kindOfStat('unused'),
      ],
      {
        error: `a stat is a whole number or flag, which is its default, or has one of the types ${listed(STAT_TYPES, 'or')}`,
      },
    ),
  ),
);

const FIELD_FORMS = 'state is a whole number, true or false, or has one of "start", "words" and "names"';
const field = z.preprocess(
  (each) => (Object(each) === each && !Array.isArray(each) ? each : { start: each }),
  keys({
    description,
    lasts: z.literal('round').optional(),
    hidden: flag,
    start: z.union([z.int32(), z.boolean()], FIELD_FORMS).optional(),
    words: words.optional(),
    names: z.enum(['unit', 'character']).optional(),
  }).refine((each) => ['start', 'words', 'names'].filter((key) => key in each).length === 1, FIELD_FORMS),
);
const fields = named(field, /^\p{L}[\p{L}\p{N}_]*$/u, 'letters, digits and _').optional();

const isCounters = (value: unknown): boolean =>
  Object(value) === value && Object.values(value as object).every((inner) => inner === 0 || isCounters(inner));
const counters = z.custom(isCounters, 'expected counters that start at 0, such as { hits: 0 }').optional();
const getters = named(code).optional();

const action = keys({
  description: text,
  decision: text.optional(),
  by: z.literal('character').optional(),
  picks: z.enum(['enemy', 'victim']).optional(),
  picksIf: code.optional(),
  weapons: code.optional(),
  mod: text.optional(),
  offered: code.optional(),
  allowed: code.optional(),
  play: code,
  fallback: flag,
  after: actionNames,
  subject: code.optional(),
} satisfies Record<keyof Action<unknown>, z.ZodType>);

const target = text.optional();
const rolled = z.union([z.boolean(), z.literal('natural')], 'expected true, false or "natural"').optional();
const takes = z.union([z.enum(['amount', 'flag']), words], 'expected "amount", "flag" or a list of words');
const { by, offered, allowed } = action.shape;

const abilities = keys({
  values: named(
    keys({ description: text, target, rolled, driver: flag, min: numeric.min, max: numeric.max }),
  ).optional(),
  moments: named(keys({ description: text, target })).optional(),
  decisions: named(keys({ description: text, by, offered, allowed, spend: code.optional() })).optional(),
  results: named(keys({ description: text, takes, aimed: words.optional(), apply: code })).optional(),
  during: actionNames,
  sure: actionNames,
  able: code.optional(),
  driver: code.optional(),
  damaged: code.optional(),
  wounded: code.optional(),
  settle: code.optional(),
} satisfies Record<keyof AbilityRules<unknown>, z.ZodType>);

const reading = z.tuple([z.union([text, z.number(), z.boolean()]), text]);

// Typed so that the contract cannot gain a key that this would refuse.
const game = keys({
  title: text.min(1, 'it cannot be empty'),
  source: keys({ credit: text, url: z.url({ protocol: /^https?$/ }).optional() }).optional(),
  terms: keys({ hp: text.optional(), round: text.optional() }).optional(),
  vehicle: stats,
  character: stats.optional(),
  weapon: stats.optional(),
  setting: stats.optional(),
  maxHp: integer(1, LIMITS.hp, '').optional(),
  state: keys({ unit: fields, character: fields, weapon: fields, pair: fields, fight: fields }).optional(),
  tallies: keys({ unit: counters, weapon: counters }).optional(),
  rulings: named(
    keys({ question: text, readings: z.array(reading).min(1, 'it needs at least one reading'), concerns: actionNames }),
  ).optional(),
  fates: z.array(text).optional(),
  actions: named(action).refine((all) => Object.keys(all as object).length > 0, 'a game needs at least one action'),
  round: code,
  upkeep: code.optional(),
  abilities: abilities.optional(),
  hasDriver: code.optional(),
  salvage: code.optional(),
  progress: code.optional(),
  policies: named(keys({ description: text, prefers: z.array(text) })).optional(),
  conditions: z.record(text, keys({ description: text, type: z.enum(['number', 'boolean']), read: code })).optional(),
  view: keys({ unit: getters, character: getters, weapon: getters }).optional(),
  narrator: code.optional(),
  details: code.optional(),
  findings: code.optional(),
  tables: code.optional(),
  causes: z.record(z.string(), text).optional(),
  harmless: actionNames,
  bestAtStart: actionNames,
  whyHarmless: code.optional(),
  starter: text.optional(),
} satisfies Record<keyof AnyGame, z.ZodType>);

/** Everything that is wrong with it, one cause each. */
export function declarationFaults(exported: unknown): string[] {
  if (typeof exported !== 'object' || exported === null || Object.keys(exported).length === 0)
    return ['it exports no game. It should be: export default { title, vehicle, actions, round }'];
  const { error } = game.safeParse(exported);
  if (!error) return nameFaults(exported as AnyGame);
  return error.issues.map(({ path, message }) => {
    const parent = valueAt(exported, path.slice(0, -1) as Path);
    const hasKeys = isMapping(parent);
    if (hasKeys && valueAt(exported, path as Path) === undefined) return `"${path.join('.')}" is missing`;
    // A stat or field in its short form has no keys.
    const place = hasKeys || typeof path.at(-1) === 'number' ? path : path.slice(0, -1);
    return [place.join('.'), message.replace(/^Invalid (input|option): /, '')].filter(Boolean).join(': ');
  });
}
