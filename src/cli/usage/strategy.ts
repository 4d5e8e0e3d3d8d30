import { type Command, command, number, PLAY_OPTIONS, repeatable, SCENARIO, text } from '../options.js';
import { PRECISE_OPTIONS } from './studies.js';

const tournament = command({
  command: 'tournament <scenario>',
  describe: 'Play each policy of one side against each policy of the other',
  builder: (yargs) =>
    yargs
      .positional('scenario', SCENARIO)
      .options({
        policies: repeatable(
          'Built-ins, plugins and "own", with commas between (default: own and the built-ins but mcts)',
        ),
        against: text('against', 'The other side, if there are more than two (default: the first other)'),
        ...PRECISE_OPTIONS,
      })
      .example('$0 tournament duel.yaml --policies own,aggressive,mcts', ''),
  handler: async (args) => (await import('../commands/tournament.js')).tournament(args),
});

const bans = command({
  command: 'bans <scenario>',
  describe: "Forbid each of a side's actions, weapons, mods and abilities in turn, to see what it is worth",
  builder: (yargs) => yargs.positional('scenario', SCENARIO).options(PRECISE_OPTIONS),
  handler: async (args) => (await import('../commands/bans.js')).bans(args),
});

const coach = command({
  command: 'coach <scenario>',
  describe: "Search for a side's best priority list, and say what it gains",
  builder: (yargs) =>
    yargs
      .positional('scenario', SCENARIO)
      .options({
        side: text('side', 'The side to coach, or with --all the one to start with (default: the first side)'),
        all: { type: 'boolean', describe: 'Coach the sides in turn, to see whether the verdict survives' },
        effort: number('effort', 'How long to search, as a multiple of the usual (default: 1)', 0.001, 100),
        ...PLAY_OPTIONS,
        trials: number(
          'trials',
          "How many fresh fights confirm the gain (default: the scenario's trials, or 20,000)",
          1,
          1_000_000_000,
        ),
      })
      .example('$0 coach duel.yaml --side haulers', ''),
  handler: async (args) => (await import('../commands/coach.js')).coach(args),
});

const { queue: _queue, ...LOCAL_OPTIONS } = PLAY_OPTIONS;

const solve = command({
  command: 'solve <scenario>',
  describe: 'Work out the exact odds of a small fight, or its best play',
  builder: (yargs) =>
    yargs
      .positional('scenario', SCENARIO)
      .options({
        best: { type: 'boolean', describe: 'Find what the fight is worth when both sides play perfectly' },
        'max-states': number('max-states', 'Refuse a fight with more states (default: 2,000,000)', 1, 10_000_000),
        ...LOCAL_OPTIONS,
      })
      // Nothing is sampled, but a script may give every command the same options.
      .hide('trials')
      .hide('seed')
      .hide('workers'),
  handler: async (args) => (await import('../commands/solve.js')).solve(args),
});

const price = command({
  command: 'price <scenario>',
  describe: 'Say what each vehicle, weapon and mod of a catalogue should cost',
  builder: (yargs) =>
    yargs
      .positional('scenario', { ...SCENARIO, describe: 'A scenario file with a catalogue' })
      .options({
        budget: number('budget', 'Also find the strongest forces that this many points buy, at your costs', 0.01, 1e12),
        ...PLAY_OPTIONS,
        trials: number('trials', 'How many fights to fit the prices to (default: 1,600 a part)', 1, 1_000_000_000),
      })
      .example('$0 price catalogue.yaml --budget 400 --csv prices.csv', ''),
  handler: async (args) => (await import('../commands/price.js')).price(args),
});

export const strategy: Command[] = [coach, tournament, bans, solve, price];
