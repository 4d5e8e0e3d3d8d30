import { trialsOf } from '../../engine/scenario.js';
import { InputError } from '../../errors.js';
import { comparePage, compareRows } from '../../report/studies/compare.js';
import { compare as play, rivalOf } from '../../studies/compare.js';
import { loadAll } from '../input.js';
import { Output, reportName } from '../output.js';
import { withRunner } from '../session.js';
import { flags, questionOf, type StudyArguments, typedVariant } from '../study.js';

type CompareArguments = StudyArguments & { other?: string; with?: string[]; decide?: boolean; margin?: number };

export async function compare(args: CompareArguments): Promise<void> {
  const { other, with: edits = [], margin: points = 1 } = args;
  if (args.decide && args.precision) throw new InputError('--decide and --precision each say when to stop. Give one');
  if (args.margin && !args.decide) throw new InputError('--margin goes with --decide');
  const decide = args.decide ? { points, mostTrials: args.trials } : undefined;
  if (!other && edits.length === 0)
    throw new InputError('compare needs something to compare with: --with PATH=VALUE, or a second scenario file');
  const files = loadAll(other ? [args.scenario, other] : [args.scenario], args);
  const [first, second] = files;
  const typed = typedVariant(second ?? first, edits);
  if ('trials' in typed.set || 'seed' in typed.set)
    throw new InputError('--with: before and after play the same trials on the same dice. Use --trials and --seed');
  // The default is far fewer where a slow policy plays, and that may be only after the change.
  const trials = first.scenario.trials ?? Math.min(trialsOf(first.scenario), trialsOf(typed.setup.scenario));
  const loaded = { ...first, scenario: { ...first.scenario, trials } };
  const variant = second ? rivalOf(loaded, typed.setup) : typed;
  const own = [
    ...(other ? [other] : []),
    ...flags('with', edits),
    ...(decide ? ['--decide', '--margin', String(points)] : []),
  ];
  const { options, context } = questionOf('compare', args, own, loaded, Boolean(decide || args.precision));
  const output = new Output(args, [reportName(loaded, 'compare')], files);
  await withRunner(args, async (runner) => {
    const json = await play(runner, loaded, variant, { ...options, decide });
    await output.show(comparePage(json, context, other && [other, ...edits].join(', ')));
    await output.finish(json, compareRows(json));
  });
}
