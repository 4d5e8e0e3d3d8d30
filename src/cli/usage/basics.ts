import { type Command, command, number, PLAY_OPTIONS, SCENARIO, SCENARIOS, SET_OPTIONS, text } from '../options.js';

const run = command({
  command: 'run <scenarios..>',
  describe: 'Play a scenario many times and report who wins',
  builder: (yargs) =>
    yargs
      .positional('scenarios', SCENARIOS)
      .options({
        precision: number(
          'precision',
          'Play until win rates are known to ± this many points. --trials is then a limit',
          0.005,
          50,
        ),
        watch: {
          type: 'boolean',
          describe: 'Run again whenever the scenario, its ruleset file, an include, a spreadsheet or a plugin is saved',
        },
        ...PLAY_OPTIONS,
      })
      .example('$0 run duel.yaml --set buggy.count=5 --open', ''),
  async handler(args) {
    (await import('../threads.js')).startThreads(args);
    await (await import('../commands/run.js')).run(args);
  },
});

const replay = command({
  command: 'replay <scenario>',
  describe: 'Tell one fight, round by round',
  builder: (yargs) =>
    yargs.positional('scenario', SCENARIO).options({
      trial: number('trial', 'Which fight, counting from 0 (default: 0)', 0, 999_999_999),
      ...PLAY_OPTIONS,
    }),
  handler: async (args) => (await import('../commands/replay.js')).replay(args),
});

const validate = command({
  command: 'validate <scenarios..>',
  describe: 'Check scenarios without playing them. It runs a ruleset file, but no plugin',
  builder: (yargs) => yargs.positional('scenarios', SCENARIOS).options(SET_OPTIONS),
  handler: async (args) => (await import('../commands/validate.js')).validate(args),
});

const init = command({
  command: 'init [file]',
  describe: 'Write a commented scenario to start from',
  builder: (yargs) =>
    yargs.positional('file', { type: 'string', default: 'scenario.yaml', describe: 'The file to create' }).options({
      ruleset: text(
        'ruleset',
        'lara (the default), shadowrun, the ./path of a ruleset file, which is run, or "new" to start a game of your own',
      ),
    }),
  handler: async (args) => (await import('../commands/init.js')).init(args),
});

const workbench = command({
  command: 'workbench [scenario]',
  describe: 'Write all of chaselab as one page, which works offline and needs no terminal',
  builder: (yargs) =>
    yargs
      .positional('scenario', { type: 'string', describe: 'A scenario for it to open with. Its game is built in too' })
      .options({
        out: text('out', 'Where to write it (default: in reports/)'),
        open: { type: 'boolean', describe: 'Open it in a browser' },
      }),
  handler: async (args) => (await import('../commands/workbench.js')).workbench(args),
});

const list = command({
  command: 'list [topic]',
  describe: 'Explain the policies, rulings, actions and the words of abilities',
  builder: (yargs) =>
    yargs
      .positional('topic', {
        type: 'string',
        describe: 'policies, rulings, actions, conditions, values, moments, results, or a ruleset',
      })
      .options({
        ruleset: text('ruleset', 'Only for this ruleset: its name, or the ./path of its file, which is run'),
        json: SET_OPTIONS.json,
      }),
  handler: async (args) => (await import('../commands/list.js')).list(args),
});

export const basics: Command[] = [run, replay, validate, init, workbench, list];
