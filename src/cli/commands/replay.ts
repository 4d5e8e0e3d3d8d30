import { InputError } from '../../errors.js';
import { heading, setupSection } from '../../report/setup.js';
import { replayVerdict, storyBlocks } from '../../report/stories.js';
import { capitalised } from '../../words.js';
import { commandLine } from '../input.js';
import type { PlayArguments } from '../options.js';
import { answer } from '../session.js';

export async function replay(args: PlayArguments & { scenario: string; trial?: number }): Promise<void> {
  const { trial = 0, trials = Number.POSITIVE_INFINITY } = args;
  if (trial >= trials) throw new InputError(`--trial ${trial} is not among ${trials} trials, which count from 0`);
  // A replay is read in the terminal, so it has a page only if one is asked for.
  const report = args.report ?? Boolean(args.out || args.open);
  await answer(`trial-${trial}`, { ...args, workers: 1, report }, async (runner, loaded) => {
    const { ruleset, scenario, folder } = loaded;
    await runner.checkRepeatable({ setup: { ruleset, scenario, folder }, from: 0, to: 1 });
    const fight = await runner.executor.run(
      'replay',
      { setup: { ruleset, scenario, folder }, trial },
      runner.options.signal,
    );
    const word = ruleset.terms.round;
    const told = storyBlocks(`The ${fight.encounters ? 'run' : 'fight'}: trial ${fight.trial}`, fight, word);
    const command = commandLine('replay', loaded, undefined, [
      '--trial',
      String(trial),
      '--seed',
      String(scenario.seed),
    ]);
    return {
      json: fight,
      rows: fight.events.map(({ encounter, round, type, text }) => ({
        trial,
        ...(fight.encounters && { encounter }),
        round,
        type,
        text,
      })),
      page: {
        ...heading(ruleset, scenario, `trial ${trial} · seed ${scenario.seed}`),
        verdict: replayVerdict(fight, Object.keys(scenario.sides)[0]),
        sections: [
          { title: `${capitalised(word)} by ${word}`, blocks: told.map((story) => ({ ...story, brief: true })) },
          setupSection(ruleset, scenario, command),
        ],
      },
    };
  });
}
