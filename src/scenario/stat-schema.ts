// The schema of a game's stat blocks, from its declarations.

import { z } from 'zod';
import { tidyRoll } from '../dice/notation.js';
import { UNLIMITED_AMMO } from '../engine/roster.js';
import { type AnyGame, statsOf } from '../engine/ruleset.js';
import type { FullStat, NumberStat, Stats } from '../game/declared.js';
import { findWord } from '../spelling.js';
import { PRINTED_AMMO } from './printed.js';
import { ADDED, fraction, integer, LIMITS, notation } from './values.js';
import { groupIn } from './vocabulary.js';

/** Unless a game says otherwise. */
const WIDEST = 10_000;
const MOST_NUMBERS = 100;

type Kind = 'vehicle' | 'character' | 'weapon';
type Keys = Record<string, z.ZodType>;

export const name = z.string().optional().describe('The name shown in reports. Without one, the id is shown.');
export const cost = fraction(-LIMITS.cost, LIMITS.cost, 'Its points. Results add them up for each side.')
  .meta({ added: ADDED.loadouts })
  .optional();

const mounts = integer(0, 20, 'How many weapons of a catalogue it may be given. The default is 1.')
  .meta({ added: ADDED.catalogue })
  .optional();

const shots = integer(0, 10_000, 'Shots for the whole fight, or unlimited, which is the default.');
const { source: pattern } = PRINTED_AMMO.pattern;
const ammo = shots.meta({ absent: UNLIMITED_AMMO, pattern }).optional();
// Among a unit's changes, leaving it out would keep the weapon's own.
const changedAmmo = z
  .union([shots, z.literal(UNLIMITED_AMMO)])
  .meta({ type: 'integer', description: shots.description, word: UNLIMITED_AMMO, pattern })
  .optional();
const traits = z
  .array(z.string())
  .meta({ description: 'Abilities that count in a shot with this weapon.', added: ADDED.abilities })
  .optional();

/** Stat blocks by id. A game with no such stats takes none. */
export function blocksSchema(game: AnyGame, kind: Kind, description: string): z.ZodType {
  const blocks = z.record(z.string(), blockSchema(game, kind, false));
  const isRefused = kind === 'character' && !game.character;
  const allowed = isRefused ? blocks.refine((all) => Object.keys(all).length === 0, `${game.title} has none`) : blocks;
  return allowed.describe(description);
}

/** A unit's `stats`: any of its vehicle's and crew's, with no defaults. */
export function changesSchema(game: AnyGame): z.ZodType {
  const crew = changesById(game, 'character', "Changes to its crew's stats, by id.");
  return blockSchema(game, 'vehicle', true, game.character && { crew });
}

export function settingSchema(game: AnyGame): z.ZodType {
  const keys = keysOf(game, game.setting, false);
  if (keys.terrain) keys.terrain = keys.terrain.meta({ added: ADDED.terrain });
  return objectOf(keys, game.setting).prefault({}).describe('Where the fight takes place.');
}

/** An encounter's `setting`: any of its keys, with no defaults. */
export const settingChanges = (game: AnyGame): z.ZodType => objectOf(keysOf(game, game.setting, true), game.setting);

const changesById = (game: AnyGame, kind: Kind, description: string): z.ZodType =>
  z
    .record(z.string(), blockSchema(game, kind, true))
    .meta({ description, takes: 'changes' })
    .optional();

function blockSchema(game: AnyGame, kind: Kind, areChanges: boolean, last: Keys = {}): z.ZodType {
  const stats = game[kind];
  const keys = { name, ...keysOf(game, stats, areChanges) } as Keys;
  const added: Keys = kind === 'weapon' ? { ammo: areChanges ? changedAmmo : ammo, traits, cost } : { cost };
  if (kind === 'vehicle' && game.weapon && !areChanges) added.mounts = mounts;
  // A game's own stat of such a name keeps its meaning.
  for (const [key, schema] of Object.entries(added)) if (!findWord(key, Object.keys(stats ?? {}))) keys[key] = schema;

  const key = kind === 'vehicle' ? 'mods' : 'skills';
  const group = kind !== 'weapon' && groupIn(stats, key);
  if (group) {
    const isOwn = Object.hasOwn(keys, key);
    const flags = objectOf(keysOf(game, group, areChanges), group)
      .catchall(z.boolean().meta({ description: 'Whether it has that ability.', added: ADDED.abilities }))
      .meta({
        description: `Its ${key}, and abilities by id, as in { spikes: true } or [spikes].`,
        takes: 'abilities',
        ...unusedIn(group),
        ...(!isOwn && { added: ADDED.abilities }),
      });
    keys[key] = isOwn && !areChanges ? flags.prefault({}) : flags.optional();
  }
  return objectOf({ ...keys, ...last }, stats);
}

function unusedIn(stats?: Stats): { unused?: string[] } {
  const unused = statsOf(stats).flatMap(([key, { type }]) => (type === 'unused' ? key : []));
  return unused.length > 0 ? { unused } : {};
}

const objectOf = (keys: Keys, stats?: Stats): z.ZodObject => z.strictObject(keys).meta({ ...unusedIn(stats) });

function keysOf(game: AnyGame, stats: Stats | undefined, areChanges: boolean): Keys {
  const used = statsOf(stats).filter(([, { type }]) => type !== 'unused');
  return Object.fromEntries(
    used.map(([key, stat]) => {
      const schema = statSchema(game, stat, areChanges);
      if (areChanges) return [key, schema.optional()];
      if (stat.type === 'group') return [key, schema.prefault({})];
      const usual = defaultOf(stat);
      return [key, usual === undefined ? schema : schema.default(usual)];
    }),
  );
}

function defaultOf(stat: FullStat): unknown {
  if (stat.type === 'flag') return stat.default ?? false;
  if (stat.type === 'word') return stat.words[0];
  return stat.type === 'weapons' ? {} : 'default' in stat ? stat.default : undefined;
}

function statSchema(game: AnyGame, stat: FullStat, areChanges: boolean): z.ZodType {
  const { description = '' } = stat;
  switch (stat.type) {
    case 'number':
    case 'hp':
      return numberSchema(stat, description);
    case 'numbers': {
      const one = integer(stat.min ?? -WIDEST, stat.max ?? WIDEST, description);
      const list = z.array(one).min(1, 'the list is empty').max(MOST_NUMBERS, `the limit is ${MOST_NUMBERS} numbers`);
      return z.union([one, list]).describe(description);
    }
    case 'dice':
      return notation('roll', tidyRoll, description || 'Dice, such as 2d6+1.');
    case 'code':
      return notation('code', (text) => stat.write(stat.read(text)), description);
    case 'flag':
      return z.boolean().describe(description);
    case 'word':
      return z.enum(stat.words).describe(description);
    case 'weapons': {
      if (areChanges) return changesById(game, 'weapon', 'Changes to the weapons that it has, by id.');
      const about = description || 'Weapons, by id.';
      const shared = z.array(z.string()).describe('Ids from the "weapons" at the top of a file.');
      return z.union([blocksSchema(game, 'weapon', about), shared]).describe(about);
    }
    case 'group':
      return objectOf(keysOf(game, stat.stats, areChanges), stat.stats);
    case 'unused':
      return z.never();
  }
}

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
