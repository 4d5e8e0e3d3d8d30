import { sweepPage, sweepRows } from '../../report/studies/sweep.js';
import { sweep as play } from '../../studies/sweep.js';
import { type AimArguments, aimFlags, flags, study, typedAim, typedAxes } from '../study.js';

export function sweep(args: AimArguments & { vary: string[] }): Promise<void> {
  const own = [...flags('vary', args.vary), ...aimFlags(args)];
  return study('sweep', args, own, async ({ runner, loaded, options, context }) => {
    const json = await play(runner, loaded, typedAxes(loaded, args.vary), { ...options, ...typedAim(loaded, args) });
    return { json, page: sweepPage(json, context), rows: sweepRows(json) };
  });
}
