// The kinds of value in a scenario, and its limits.

import { z } from 'zod';
import { messageOf } from '../errors.js';
import { whole } from '../words.js';

export const LIMITS = {
  sides: 8,
  units: 64,
  crew: 12,
  hp: 10_000,
  rounds: 10_000,
  encounters: 50,
  trials: 1_000_000_000,
  // Each may roll dice of its own, and a unit's rolls have at most 200 purposes.
  abilities: 150,
  uses: 10_000,
  cost: 1_000_000_000,
  parts: 300,
};

/** When keys came into the format: see `Shape.added`. A unit's `stats` repeats every other key, so it comes last. */
export const ADDED = { terrain: 1, abilities: 2, loadouts: 2, campaigns: 3, catalogue: 4, stats: 99 };

const refusal = (what: string, kind: string, min: number, max: number) => ({
  error: ({ input }: { input: unknown }) =>
    `${input} is ${what}: it must be ${kind} from ${whole(min)} to ${whole(max)}`,
  abort: true,
});

export function fraction(min: number, max: number, description: string, kind = 'a number'): z.ZodNumber {
  return z
    .number()
    .min(min, refusal('too low', kind, min, max))
    .max(max, refusal('over the limit', kind, min, max))
    .describe(description);
}

export function integer(min: number, max: number, description: string): z.ZodNumber {
  const kind = 'a whole number';
  return fraction(min, max, description, kind)
    .int(refusal('not whole', kind, min, max))
    .describe(description);
}

/** Text with a grammar of its own. `read` throws what is wrong with it, or returns its tidy spelling. */
export function notation(
  format: string,
  read: (text: string) => string,
  description: string,
): z.ZodType<string, string> {
  return z.string().meta({ description, format }).transform(reading(read));
}

/** The same, where a plain number is stored as a number. */
export function numberOrNotation(
  format: string,
  read: (typed: number | string) => number | string,
  description: string,
): z.ZodType {
  const meta = { description, format, type: 'string', numeric: true };
  return z.union([z.string(), z.number()]).meta(meta).transform(reading(read));
}

function reading<T, U>(read: (typed: T) => U): (typed: T, context: z.RefinementCtx) => U {
  return (typed, context) => {
    try {
      return read(typed);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
      return z.NEVER;
    }
  };
}
