import { variantRows } from '../../report/studies/rows.js';
import { sweepPage } from '../../report/studies/sweep.js';
import { sweep as play } from '../../studies/sweep.js';
import { flags, type StudyArguments, study, typedAxes, typedTarget } from '../study.js';

export function sweep(args: StudyArguments & { vary: string[]; target?: string }): Promise<void> {
  const own = [...flags('vary', args.vary), ...flags('target', args.target)];
  return study('sweep', args, own, async ({ runner, loaded, options, context }) => {
    const target = typedTarget(loaded, args.target);
    const json = await play(runner, loaded, typedAxes(loaded, args.vary), { ...options, target });
    return { json, page: sweepPage(json, context), rows: variantRows(json) };
  });
}
