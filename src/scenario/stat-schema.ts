// The schema of a game's stat blocks, from its declarations.

import { z } from 'zod';
import { tidyRoll } from '../dice/notation.js';
import { type AnyGame, statsOf } from '../engine/ruleset.js';
import type { FullStat, NumberStat, Stats } from '../game/declared.js';
import { PRINTED_AMMO } from './printed.js';
import { integer, LIMITS, notation } from './values.js';

/** Unless a game says otherwise. */
const WIDEST = 10_000;
/** Settings that came after the first release: see `Shape.added`. */
const ADDED = ['terrain'];

export const name = z.string().optional().describe('The name shown in reports. Without one, the id is shown.');

const ammo = integer(0, 10_000, 'Shots for the whole fight, or unlimited, which is the default.')
  .meta({ absent: 'unlimited', pattern: PRINTED_AMMO.pattern.source })
  .optional();

/** Stat blocks by id. A game with no such stats takes none. */
export function blocksSchema(game: AnyGame, stats: Stats | undefined, description: string, more = {}): z.ZodType {
  const blocks = z.record(z.string(), blockSchema(game, stats, { name }, more));
  const allowed = stats ? blocks : blocks.refine((all) => Object.keys(all).length === 0, `${game.title} has none`);
  return allowed.default({}).describe(description);
}

export function settingSchema(game: AnyGame): z.ZodType {
  return blockSchema(game, game.setting).prefault({}).describe('Where the fight takes place.');
}

function blockSchema(game: AnyGame, stats: Stats | undefined, first = {}, last = {}): z.ZodObject {
  const used = statsOf(stats).filter(([, { type }]) => type !== 'unused');
  const unused = statsOf(stats).flatMap(([key, { type }]) => (type === 'unused' ? key : []));
  const own = used.map(([key, stat]) => {
    const schema = statSchema(game, stat);
    return [key, stats === game.setting && ADDED.includes(key) ? schema.meta({ added: true }) : schema];
  });
  const block = z.strictObject({ ...first, ...Object.fromEntries(own), ...last });
  return unused.length > 0 ? block.meta({ unused }) : block;
}

function statSchema(game: AnyGame, stat: FullStat): z.ZodType {
  const { description = '' } = stat;
  switch (stat.type) {
    case 'number':
    case 'hp':
      return orDefault(numberSchema(stat, description), stat.default);
    case 'numbers': {
      const one = integer(stat.min ?? -WIDEST, stat.max ?? WIDEST, description);
      return orDefault(z.union([one, z.array(one).min(1, 'the list is empty')]).describe(description), stat.default);
    }
    case 'dice':
      return orDefault(notation('roll', tidyRoll, description || 'Dice, such as 2d6+1.'), stat.default);
    case 'code':
      return notation('code', (text) => stat.write(stat.read(text)), description);
    case 'flag':
      return z
        .boolean()
        .default(stat.default ?? false)
        .describe(description);
    case 'word':
      return z.enum(stat.words).default(stat.words[0]).describe(description);
    case 'weapons':
      return blocksSchema(game, game.weapon ?? {}, description || 'Weapons, by id.', { ammo });
    case 'group':
      return blockSchema(game, stat.stats).prefault({});
    case 'unused':
      return z.never();
  }
}

const orDefault = (schema: z.ZodType, value: unknown): z.ZodType =>
  value === undefined ? schema : schema.default(value);

function numberSchema(stat: FullStat & NumberStat, description: string): z.ZodType {
  const min = stat.type === 'hp' ? Math.max(1, stat.min ?? 1) : (stat.min ?? -WIDEST);
  const max = stat.type === 'hp' ? Math.min(LIMITS.hp, stat.max ?? LIMITS.hp) : (stat.max ?? WIDEST);
  const plain = integer(min, max, description);
  if (!stat.printed) return plain;
  const { pattern } = stat.printed;
  if (!stat.inSetting) return plain.meta({ pattern: pattern.source });

  const isPrinted = (text: string): boolean =>
    pattern.test(text) && (text.match(/\d+/g) ?? []).every((figure) => +figure >= min && +figure <= max);
  const printed = z.string().refine(isPrinted, {
    error: ({ input }) =>
      `"${input}" does not go here: each figure is a whole number from ${min} to ${max}. ${description}`,
  });
  return z
    .union([plain, printed])
    .meta({ type: 'integer', minimum: min, maximum: max, description, pattern: pattern.source });
}
