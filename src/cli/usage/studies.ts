import { type Command, command, PLAY_OPTIONS, repeatable, SCENARIO, text } from '../options.js';

/** For every command that studies one side's win rate. */
export const STUDY_OPTIONS = {
  side: text('side', 'Whose win rate is meant (default: the first side)'),
  ...PLAY_OPTIONS,
};

const VALUES = 'as PATH=VALUES: buggy.count=1..8, war-rig.hp=20..80:10, thunderstick.damage=2d6,3d6';

const sweep = command({
  command: 'sweep <scenario>',
  describe: 'Play every value of a stat, or every pair of two, and chart the win rate',
  builder: (yargs) =>
    yargs
      .positional('scenario', SCENARIO)
      .options({
        vary: { ...repeatable(`What to vary, ${VALUES}. Give it twice for a heat map`), demandOption: true },
        target: text('target', 'The win rates that count as fair, in percent (default: 45..55 for two sides)'),
        ...STUDY_OPTIONS,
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
      .options({ with: repeatable('The change, as PATH=VALUE. Repeatable: all are made together'), ...STUDY_OPTIONS })
      .example('$0 compare duel.yaml --with war-rig.reduce=8', ''),
  handler: async (args) => (await import('../commands/compare.js')).compare(args),
});

export const studies: Command[] = [sweep, compare];
