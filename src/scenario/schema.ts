// The format, from a game's declarations. Typed forms, `--set` paths and the editor's schema all follow from it.

import { z } from 'zod';
import { tidyAmount } from '../dice/notation.js';
import { MOUNTED } from '../engine/roster.js';
import { type Reading, type Ruleset, type Ruling, statsOf } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import { TARGET_WORDS } from '../policies/priority.js';
import { abilitySchema } from './ability-schema.js';
import { catalogueSchema } from './catalogue.js';
import { roundsRange, shareRange } from './ranges.js';
import { blocksSchema, changesSchema, name, settingChanges, settingSchema } from './stat-schema.js';
import { ADDED, fraction, integer, LIMITS, notation, numberOrNotation } from './values.js';

/** A key that came after the first release. It has no default, so a scenario without it is stored as it always was. */
const since = (added: number, schema: z.ZodType, description: string): z.ZodType =>
  schema.meta({ added, description }).optional();

function rulingSchema({ question, readings }: Ruling): z.ZodType<Reading> {
  const description = [question, ...readings.map(([value, meaning]) => `${value}: ${meaning}`)].join('\n');
  const values = readings.map(([value]) => value);
  return z.literal(values).default(values[0]).describe(description);
}

// An ability may be an action too.
const actionSchema = ({ actions }: Ruleset): z.ZodType => z.string().meta({ examples: Object.keys(actions) });
const goal = z.enum(['defeat', 'escape', 'escape-all']);

function crewSchema(ruleset: Ruleset): z.ZodType {
  const crew = z
    .array(z.string())
    .min(1, 'a unit needs a driver')
    .max(LIMITS.crew, `too many crew: the limit is ${LIMITS.crew} per unit`)
    .describe('Character ids, driver first.');
  const noCrew = z
    .array(z.string())
    .max(0, `${ruleset.title} has no crews`)
    .default([])
    .describe('This game has none.');
  return ruleset.game.character ? crew : noCrew;
}

function policySchema(ruleset: Ruleset): z.ZodType {
  const action = actionSchema(ruleset);
  const entry = z.strictObject({
    do: action,
    if: z
      .string()
      .meta({ format: 'condition', description: 'A condition, such as: self.hp < 10 and round > 2' })
      .optional(),
    weapon: z.string().optional().describe('Only with this weapon.'),
    target: z
      .string()
      .meta({
        examples: TARGET_WORDS,
        description: 'Only against this unit, or the weakest, the strongest or a random one.',
      })
      .optional(),
    victim: z.string().optional().describe('Only against this character.'),
  });
  const priority = z
    .array(z.union([action, entry]))
    .describe('The first entry that is legal, and whose condition holds, is taken.');
  return z.union([z.string().meta({ format: 'policy' }), z.strictObject({ priority })]);
}

function startSchema({ game, terms }: Ruleset): z.ZodType {
  const byId = (most: number, description: string): z.ZodType =>
    z
      .record(z.string(), integer(0, most, description))
      .meta({ description, takes: 'changes' })
      .optional();
  return z.strictObject({
    hp: integer(1, LIMITS.hp, `The ${terms.hp} that the vehicle has left.`).optional(),
    ...(game.character && { crew: byId(LIMITS.hp, `The ${terms.crewHp} left, by character. At 0 they are down.`) }),
    ...(game.weapon && { ammo: byId(10_000, 'The shots left, by weapon.') }),
  });
}

function sideSchema(ruleset: Ruleset): z.ZodType {
  const { game } = ruleset;
  const [action, policy] = [actionSchema(ruleset), policySchema(ruleset)];
  const ids = z.array(z.string());
  const hasMounts = statsOf(game.vehicle).some(([key]) => key === MOUNTED);
  const unit = z.strictObject({
    vehicle: z.string().describe('The id of a vehicle.'),
    crew: crewSchema(ruleset),
    count: integer(0, LIMITS.units, 'How many copies of this unit fight. With 0 it is left out.').default(1),
    ...(hasMounts && {
      weapons: since(ADDED.loadouts, ids, 'Ids from the "weapons" at the top, mounted after those of its vehicle.'),
    }),
    with: since(ADDED.loadouts, ids, 'Abilities or mods, besides those of its vehicle.'),
    stats: since(ADDED.stats, changesSchema(game), 'Stats of its vehicle, crew and weapons, for this unit alone.'),
    start: since(
      ADDED.campaigns,
      startSchema(ruleset),
      'What each copy begins with, where that is less than its maximum.',
    ),
    policy: since(ADDED.loadouts, policy, "A policy for this unit, in place of its side's."),
  });
  return z.strictObject({
    name,
    goal: goal
      .default('defeat')
      .describe('escape: the side wins when its first-listed unit gets away. escape-all: when all of them have.'),
    policy: policy.optional().describe('A built-in policy, the ./path of a plugin, or a priority list.'),
    iterations: integer(1, 1_000_000, 'How many fights the mcts policy imagines for each decision.').optional(),
    forbid: z
      .strictObject({
        actions: z.array(action).optional(),
        weapons: ids.optional(),
        mods: ids.optional(),
        abilities: since(ADDED.abilities, ids, 'Abilities that its units never have.'),
      })
      .optional()
      .describe('What this side may not use, whatever its policy.'),
    units: z.record(z.string(), unit).describe('The vehicles of this side, by id.'),
  });
}

function encounterSchema(ruleset: Ruleset): z.ZodType {
  const { game, terms } = ruleset;
  const amount = (description: string): z.ZodType => numberOrNotation('amount', tidyAmount, description).optional();
  const rest = z.strictObject({
    repair: amount(`The ${terms.hp} that each vehicle gets back: a whole number or dice.`),
    ...(game.character && { heal: amount(`The ${terms.crewHp} that each character who is not down gets back.`) }),
    ...(game.weapon && { reload: z.boolean().optional().describe('Whether all ammo is refilled.') }),
  });
  return z.strictObject({
    name,
    rest: rest.optional().describe('What the party gets back before this encounter. Without it, nothing comes back.'),
    goal: goal.optional().describe("The party's goal in this encounter, in place of its own."),
    policy: policySchema(ruleset).optional().describe("The party's policy in this encounter, in place of its own."),
    ...(game.setting && {
      setting: settingChanges(game).optional().describe("Where it differs from the file's setting."),
    }),
    sides: z.record(z.string(), sideSchema(ruleset)).describe("The party's enemies, by id."),
  });
}

function expectSchema(): z.ZodType {
  const share = (description: string): z.ZodType => notation('range', (text) => shareRange(text) && text, description);
  const length = (text: string): string => roundsRange(text, LIMITS.rounds) && text;
  return z.strictObject({
    wins: z.record(z.string(), share('A range such as 45%..55%.')).optional().describe('Win rates, by side.'),
    rounds: notation('range', length, 'The mean length of a fight: a range such as 5..12.').optional(),
    down: z
      .record(z.string(), share('A range such as: at most 10%'))
      .optional()
      .describe('Chances of going down, by character.'),
    draws: share('The share of fights that are drawn, such as: at most 5%').optional(),
    timeouts: share('The share of fights that time out, such as: at most 0.1%').optional(),
    through: share('The chance of getting through a campaign, such as: 60%..80%').optional(),
    comebacks: share('The share of wins that come from well behind, such as: at least 20%').optional(),
    'close-finishes': share('The share of wins that leave the winner nearly wrecked.').optional(),
    idle: z
      .record(z.string(), share('A range such as: at most 60%'))
      .optional()
      .describe('Shares of rounds without an action, by unit.'),
  });
}

const schemas = new WeakMap<Ruleset, z.ZodType<Scenario>>();

/** The whole format for one ruleset. */
export function schemaOf(ruleset: Ruleset): z.ZodType<Scenario> {
  if (!schemas.has(ruleset)) schemas.set(ruleset, scenarioSchema(ruleset));
  return schemas.get(ruleset) as z.ZodType<Scenario>;
}

function scenarioSchema(ruleset: Ruleset): z.ZodType<Scenario> {
  const { game } = ruleset;
  const rulings = Object.entries(ruleset.rulings).map(([id, ruling]) => [id, rulingSchema(ruling)]);
  const ids = z.array(z.string());
  const weapons = 'Weapons by id, for vehicles, characters and units to list.';
  const blocks = (kind: 'vehicle' | 'character' | 'weapon', description: string): z.ZodType =>
    blocksSchema(game, kind, description).meta({ sheet: true });
  const schema: z.ZodType = z.strictObject({
    ruleset: z.literal(ruleset.id).describe('The rules to play by.'),
    name: z.string().optional().describe('The title of the report. Without one, the file name is used.'),
    description: z.string().optional().describe('Shown under the title.'),
    include: z
      .array(z.string())
      .optional()
      .describe('Files, relative to this one, that add vehicles, characters, weapons and abilities.'),
    ...(game.setting && { setting: settingSchema(game) }),
    vehicles: blocks('vehicle', 'Vehicle stat blocks, by id.').default({}),
    characters: blocks('character', 'Character stat blocks, by id.').default({}),
    ...(game.weapon && { weapons: since(ADDED.loadouts, blocks('weapon', weapons), weapons) }),
    abilities: since(
      ADDED.abilities,
      z.record(z.string(), abilitySchema(ruleset)),
      'Your own mods, skills, weapon traits, statuses and house rules, by id.',
    ),
    'house-rules': since(ADDED.abilities, ids, 'Abilities that every unit has.'),
    shelf: since(
      ADDED.abilities,
      ids,
      'Abilities that results leave out while they are unused, as with included ones.',
    ),
    variables: since(
      ADDED.abilities,
      z.record(z.string(), fraction(-1e9, 1e9, 'A number.')),
      'Numbers that any condition may use by name.',
    ),
    sides: z
      .record(z.string(), sideSchema(ruleset))
      .describe('Who fights whom, by id. A campaign has the party alone.'),
    encounters: since(
      ADDED.campaigns,
      z.record(z.string(), encounterSchema(ruleset)),
      'The fights of a campaign, in order, by id.',
    ),
    catalogue: since(
      ADDED.catalogue,
      catalogueSchema(crewSchema(ruleset), policySchema(ruleset)),
      'The parts that "chaselab price" prices.',
    ),
    rulings: z.strictObject(Object.fromEntries(rulings)).prefault({}).describe('Readings of unclear rules.'),
    expect: expectSchema().optional().describe('What "chaselab check" tests.'),
    trials: integer(1, LIMITS.trials, 'How many fights to play. The default is 100,000.').optional(),
    seed: integer(0, Number.MAX_SAFE_INTEGER, 'The same seed gives the same fights.').default(1),
    'max-rounds': integer(1, LIMITS.rounds, 'A fight still going after this many rounds is a timeout.').default(200),
  });
  return schema.meta({ aliases: { catalog: 'catalogue' } }) as z.ZodType<Scenario>;
}
