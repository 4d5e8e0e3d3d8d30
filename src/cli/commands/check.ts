import { InputError } from '../../errors.js';
import { type Checked, checkPage, checkRows, tallyText } from '../../report/studies/check.js';
import { inPlay } from '../../scenario/used.js';
import { expectationsOf, judged, talliedOf, worstOf } from '../../studies/expectations.js';
import { forOption, playEach } from '../../studies/variants.js';
import { listed } from '../../words.js';
import { commandLine, loadAll } from '../input.js';
import type { PlayArguments } from '../options.js';
import { Output, reportName } from '../output.js';
import { withRunner } from '../session.js';
import { precisionOf } from '../study.js';
import { say, warn } from '../terminal.js';

export async function check(
  args: PlayArguments & { scenarios: string[]; strict?: boolean; precision?: number },
): Promise<void> {
  const all = loadAll(args.scenarios, args);
  const stated = all.map((loaded) => ({ loaded, wanted: forOption(loaded.file, () => expectationsOf(loaded)) }));
  const files = stated.filter(({ wanted }) => wanted.length > 0);
  const silent = listed(stated.filter(({ wanted }) => wanted.length === 0).map(({ loaded }) => loaded.file));
  if (files.length === 0) {
    const [side] = Object.keys(all[0].scenario.sides);
    throw new InputError(
      `nothing is expected in ${silent}. Add a line such as:\nexpect: { wins: { ${side}: 45%..55% } }`,
    );
  }
  if (silent) warn(`Nothing to check, with no "expect" key: ${silent}.`);
  const output = new Output(
    args,
    files.map(({ loaded }) => reportName(loaded, 'check')),
    all,
  );

  await withRunner(args, async (runner) => {
    const setups = files.map(({ loaded: { ruleset, scenario, folder } }) => ({
      ruleset,
      scenario: inPlay(scenario),
      folder,
    }));
    const { results, partial } = await playEach(runner, setups, precisionOf(args), ({ scenario }, totals) =>
      talliedOf(scenario, totals),
    );
    const checks = results.map((stats, index): Checked => {
      const { file, scenario } = files[index].loaded;
      const expectations = files[index].wanted.map((expectation) => judged(expectation, stats));
      return {
        file,
        name: scenario.name,
        status: worstOf(expectations),
        trials: stats.trials,
        seed: scenario.seed,
        expectations,
      };
    });

    for (const [index, checked] of checks.entries()) {
      const { loaded } = files[index];
      const command = commandLine('check', loaded, checked.trials);
      await output.show(checkPage(checked, { ...loaded, command }), index);
    }
    const unplayed = files.length - checks.length;
    const status = worstOf([...checks, { status: unplayed > 0 ? 'undecided' : 'pass' }]);
    if (files.length > 1 && !args.json) say(`\n${tallyText(checks, unplayed)}`);
    await output.finish({ format: 1, partial, status, checks }, checks.flatMap(checkRows));
    if (status === 'fail' || (status === 'undecided' && args.strict)) process.exitCode = 1;
  });
}
