import { balancePage, balanceRows } from '../../report/studies/balance.js';
import { balance as search } from '../../studies/balance.js';
import { type AimArguments, aimFlags, flags, study, typedAim, typedAxes } from '../study.js';

export function balance(args: AimArguments & { vary?: string[] }): Promise<void> {
  const own = [...aimFlags(args), ...flags('vary', args.vary)];
  return study('balance', args, own, async ({ runner, loaded, options, context }) => {
    const json = await search(runner, loaded, typedAxes(loaded, args.vary), { ...options, ...typedAim(loaded, args) });
    return { json, page: balancePage(json, context), rows: balanceRows(json) };
  });
}
