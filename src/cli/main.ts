#!/usr/bin/env node
// The command line's grammar. Each command's work is in commands/, and is loaded only when it is asked for.

import { createRequire } from 'node:module';
import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import { InputError, RunError } from '../errors.js';
import { refuseStrayAddress } from '../queue/address.js';
import { reasonFor } from '../scenario/paths.js';
import { suggestion } from '../spelling.js';
import { readSwitches } from './options.js';
import { basics } from './usage/basics.js';
import { queue } from './usage/queue.js';
import { strategy } from './usage/strategy.js';
import { studies } from './usage/studies.js';

const { version } = createRequire(import.meta.url)('../../package.json');
const commands = [...basics, ...studies, ...strategy, ...queue];

/** Left to itself, yargs would offer `run` for any three letters. */
function refuseUnknownCommand([typed = 'help']: string[]): void {
  const names = commands.map(({ command }) => String(command).split(' ')[0]);
  if (typed.startsWith('-') || typed === 'help' || names.includes(typed)) return;
  throw new InputError(`unknown command "${typed}". ${suggestion(typed, names, names.length)}\nSee "chaselab --help".`);
}

const words = hideBin(process.argv);

// Text that cannot be printed stops no work. A reader such as `head` may close the pipe early, which is no failure.
process.stderr.on('error', () => {});
process.stdout
  .on('error', () => {})
  .once('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    process.stderr.write(`cannot write to stdout: ${reasonFor(error)}\n`);
    process.exitCode ??= 1;
  });

try {
  refuseStrayAddress(words);
  refuseUnknownCommand(words);
  await yargs(words)
    .scriptName('chaselab')
    .usage('$0 <command> <scenario>\n\nA Monte Carlo balance analyser for tabletop vehicle combat.')
    .locale('en')
    .parserConfiguration({ 'dot-notation': false, 'parse-positional-numbers': false, 'camel-case-expansion': false })
    .command(commands)
    .middleware((args) => readSwitches(words, args))
    .epilogue(
      'A ruleset file or plugin that a scenario names is a program, and runs with your rights. Every command that reads the scenario runs its ruleset file, "validate" too.',
    )
    .demandCommand(1, 'Name a command. "chaselab init" writes a scenario to start from')
    .strict()
    .version(version)
    .alias('help', 'h')
    .nargs({ help: 0, version: 0 })
    .exitProcess(false)
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    .fail((message, error) => {
      throw message ? new InputError(`${message}\nSee "chaselab --help".`) : error;
    })
    .parseAsync();
} catch (error) {
  if (!(error instanceof InputError || error instanceof RunError)) throw error;
  const { remark } = await import('./terminal.js');
  remark(error.message);
  process.exitCode = error instanceof InputError ? 2 : 1;
}
