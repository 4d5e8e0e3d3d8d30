// The schema of an ability, from the values, moments and results that a game names.

import { z } from 'zod';
import { tidyAmount, tidyRoll } from '../dice/notation.js';
import { sharedResults } from '../engine/abilities/rules.js';
import { chanceOf, RECEIVERS } from '../engine/abilities/written.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Result, Value } from '../game/abilities.js';
import { listed } from '../words.js';
import { cost, name } from './stat-schema.js';
import { fraction, integer, LIMITS, notation, numberOrNotation } from './values.js';

const amount = (description: string): z.ZodType => numberOrNotation('amount', tidyAmount, description);
const multiplier = (description: string): z.ZodType => fraction(0, 1000, description).meta({ format: 'multiplier' });
const expression = (description: string): z.ZodType => z.string().meta({ description, format: 'condition' });

export function abilitySchema(ruleset: Ruleset): z.ZodType {
  const { values, moments, decisions, sure } = ruleset.abilities;
  const { round } = ruleset.terms;
  const all = Object.entries(values);
  const rolled = all.filter(([, value]) => value.rolled);
  const rollable = listed(rolled.map(([id]) => id)) || 'none';
  const unrolled = all.flatMap(([id, value]) =>
    value.rolled ? [] : [[id, `"${id}" is not rolled. Use add or multiply for it. The rolled values are ${rollable}`]],
  );
  const byValue = (some: [string, Value][], each: (description: string) => z.ZodType, meta: object): z.ZodType =>
    z
      .strictObject(Object.fromEntries(some.map(([id, { description }]) => [id, each(description).optional()])))
      .meta({ keyIs: 'value', ...meta })
      .optional();
  const times = Object.entries({ ...moments, ...decisions });
  const results = resultsSchema(ruleset);
  const inGameWords = (aliases: Record<string, string>): object => (round === 'round' ? {} : { aliases });
  const turns = inGameWords({ [`${round}s`]: 'rounds' });
  return z
    .strictObject({
      name,
      description: z.string().optional().describe('What it does, in your own words.'),
      cost,
      with: z.array(z.string()).optional().describe('Other abilities. Whoever has this one has those too.'),
      add: byValue(all, amount, { description: 'What it adds to each value: a whole number or dice, such as -1d4.' }),
      multiply: byValue(all, multiplier, { description: 'What it multiplies each value by, after all that is added.' }),
      roll: byValue(rolled, (description) => notation('roll', tidyRoll, description), {
        description: "The dice that replace each value's whole roll.",
        refused: Object.fromEntries(unrolled),
      }),
      forbid: z
        .array(z.string().meta({ examples: Object.keys(ruleset.actions).filter((id) => !sure.includes(id)) }))
        .optional()
        .describe('Actions that the unit may not take.'),
      when: z
        .enum(times.map(([id]) => id))
        .meta({
          description: ['When its results happen.', ...times.map(([id, each]) => `${id}: ${each.description}`)].join(
            '\n',
          ),
          ...inGameWords({ [`${round}-start`]: 'round-start', [`${round}-end`]: 'round-end' }),
        })
        .optional(),
      ...results,
      also: z
        .strictObject(results)
        .meta({ description: 'A second set of results, with a "to" of its own.', ...turns })
        .optional(),
      if: expression('It applies only while this holds, such as: self.hp < 50%').optional(),
      per: expression('A number that each amount is multiplied by, such as: allies').optional(),
      uses: integer(0, LIMITS.uses, 'How often it can apply, for each unit in each fight.')
        .meta({ absent: 'unlimited' })
        .optional(),
      chance: numberOrNotation('chance', checkedChance, 'The chance that it applies: 1/3, 25% or 0.25.').optional(),
    })
    .meta({ ...turns });
}

/** It is stored as it was typed, since 1/3 has no exact decimal. */
function checkedChance(typed: number | string): number | string {
  chanceOf(typed);
  return typed;
}

export const resultKeys = (ruleset: Ruleset): string[] =>
  Object.keys({ ...sharedResults(ruleset), ...ruleset.abilities.results });

/** `to`, and then the results in the order in which they happen. */
function resultsSchema(ruleset: Ruleset): Record<string, z.ZodType> {
  const { give, remove, ...amounts } = sharedResults(ruleset);
  const own = ({ takes, description }: Result<unknown>): z.ZodType =>
    takes === 'amount' ? amount(description) : (takes === 'flag' ? z.boolean() : z.enum(takes)).describe(description);
  const schemas: [string, z.ZodType][] = [
    ['to', z.enum(RECEIVERS).describe('Who receives the results. The default is self.')],
    ...Object.entries(amounts).map(([key, description]): [string, z.ZodType] => [key, amount(description)]),
    ...Object.entries(ruleset.abilities.results).map(([key, result]): [string, z.ZodType] => [
      key,
      own(result as never),
    ]),
    ['give', z.string().describe(give)],
    ['rounds', integer(1, LIMITS.rounds, `For how many ${ruleset.terms.round}s the status is given.`)],
    ['remove', z.string().describe(remove)],
  ];
  return Object.fromEntries(schemas.map(([key, schema]) => [key, schema.optional()]));
}
