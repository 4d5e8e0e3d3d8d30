import { type Command, command, number, PLAY_OPTIONS, repeatable, SCENARIO, SCENARIOS, text } from '../options.js';

/** For every command that studies one side's win rate. */
export const STUDY_OPTIONS = {
  side: text('side', 'Whose win rate is meant (default: the first side)'),
  ...PLAY_OPTIONS,
};

const PRECISION = number(
  'precision',
  'Play until win rates, or changes in them, are known to ± this many points. --trials is then a limit',
  0.01,
  50,
);
export const PRECISE_OPTIONS = { precision: PRECISION, ...STUDY_OPTIONS };

const VALUES = 'as PATH=VALUES: buggy.count=1..8, war-rig.hp=20..80:10, thunderstick.damage=2d6,3d6, "buggy.vehicle=*"';

const AIM_OPTIONS = {
  target: text(
    'target',
    'The win rates to aim for, in percent (default: a fair fight, which is a score of 45..55 for two sides; for a campaign, 60..80)',
  ),
  measure: repeatable(
    'What else must hold, as NAME=RANGE: rounds=4..8, down.max=..10%, wins.SIDE, draws, timeouts, through, comebacks, close-finishes or idle.UNIT. Repeatable',
  ),
};

const sweep = command({
  command: 'sweep <scenario>',
  describe: 'Play every value of a stat, or every pair of two, and find the closest fight',
  builder: (yargs) =>
    yargs
      .positional('scenario', SCENARIO)
      .options({
        vary: { ...repeatable(`What to vary, ${VALUES}. Give it twice for a heat map`), demandOption: true },
        ...AIM_OPTIONS,
        ...PRECISE_OPTIONS,
      })
      .example('$0 sweep duel.yaml --vary buggy.count=1..8 --vary war-rig.reduce=4..12', ''),
  handler: async (args) => (await import('../commands/sweep.js')).sweep(args),
});

const compare = command({
  command: 'compare <scenario> [other]',
  describe: 'Show before and after for a change, or for a second scenario',
  builder: (yargs) =>
    yargs
      .positional('scenario', SCENARIO)
      .positional('other', { type: 'string', describe: 'A second scenario file, to be the "after"' })
      .options({
        with: repeatable('The change, as PATH=VALUE. Repeatable: all are made together'),
        decide: {
          type: 'boolean',
          describe:
            'Play until it is known which scores more, or that neither does by the margin. --trials is then a limit',
        },
        margin: number('margin', 'For --decide, the points of score that are too few to matter (default: 1)', 0.01, 50),
        ...PRECISE_OPTIONS,
      })
      .example('$0 compare duel.yaml --with war-rig.reduce=8', ''),
  handler: async (args) => (await import('../commands/compare.js')).compare(args),
});

const weights = command({
  command: 'weights <scenario>',
  describe: 'Rank what one step of each stat, skill and damage roll is worth',
  builder: (yargs) => yargs.positional('scenario', SCENARIO).options(PRECISE_OPTIONS),
  handler: async (args) => (await import('../commands/weights.js')).weights(args),
});

const balance = command({
  command: 'balance <scenario>',
  describe: 'Find the smallest edits that make the fight fair',
  builder: (yargs) =>
    yargs
      .positional('scenario', SCENARIO)
      .options({
        ...AIM_OPTIONS,
        vary: repeatable(
          `What may change, ${VALUES}. Repeatable (default: the numbers of vehicles and abilities, and counts)`,
        ),
        write: text('write', 'Save the scenario with the first fix in this new file, comments and all'),
        ...PRECISE_OPTIONS,
      })
      .example('$0 balance duel.yaml --target 60..70 --vary buggy.count=1..8', ''),
  handler: async (args) => (await import('../commands/balance.js')).balance(args),
});

const rulings = command({
  command: 'rulings <scenario>',
  describe: 'Rank the other readings of the rules by their effect',
  builder: (yargs) => yargs.positional('scenario', SCENARIO).options(PRECISE_OPTIONS),
  handler: async (args) => (await import('../commands/rulings.js')).rulings(args),
});

const check = command({
  command: 'check <scenarios..>',
  describe: 'Test what scenarios expect, and exit with 1 if any of it fails',
  builder: (yargs) =>
    yargs.positional('scenarios', SCENARIOS).options({
      strict: { type: 'boolean', describe: 'Exit with 1 for an undecided expectation too' },
      precision: PRECISION,
      ...PLAY_OPTIONS,
    }),
  handler: async (args) => (await import('../commands/check.js')).check(args),
});

export const studies: Command[] = [sweep, compare, weights, balance, rulings, check];
