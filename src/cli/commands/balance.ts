import { balancePage, balanceRows } from '../../report/studies/balance.js';
import { balance as search } from '../../studies/balance.js';
import { flags, type StudyArguments, study, typedAxes, typedTarget } from '../study.js';

export function balance(args: StudyArguments & { vary?: string[]; target?: string }): Promise<void> {
  const own = [...flags('target', args.target), ...flags('vary', args.vary)];
  return study('balance', args, own, async ({ runner, loaded, options, context }) => {
    const target = typedTarget(loaded, args.target);
    const json = await search(runner, loaded, typedAxes(loaded, args.vary), { ...options, target });
    return { json, page: balancePage(json, context), rows: balanceRows(json) };
  });
}
