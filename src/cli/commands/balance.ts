import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { RunError } from '../../errors.js';
import { balancePage, balanceRows } from '../../report/studies/balance.js';
import { disk } from '../../scenario/disk.js';
import type { LoadedScenario } from '../../scenario/load.js';
import type { Overrides } from '../../scenario/overrides.js';
import { reasonFor } from '../../scenario/paths.js';
import { textWith } from '../../scenario/save.js';
import { type Balance, balance as search } from '../../studies/balance.js';
import { checkNew, createFile } from '../files.js';
import { overridesIn } from '../input.js';
import { type AimArguments, aimFlags, flags, study, typedAim, typedAxes } from '../study.js';
import { remark, say } from '../terminal.js';

export async function balance(args: AimArguments & { vary?: string[]; write?: string }): Promise<void> {
  const { write: copy } = args;
  if (copy !== undefined) checkNew(copy);
  const own = [...aimFlags(args), ...flags('vary', args.vary)];
  let found = undefined as { json: Balance; loaded: LoadedScenario } | undefined;
  await study('balance', args, own, async ({ runner, loaded, options, context }) => {
    const json = await search(runner, loaded, typedAxes(loaded, args.vary), { ...options, ...typedAim(loaded, args) });
    found = { json, loaded };
    return { json, page: balancePage(json, context), rows: balanceRows(json) };
  });
  if (copy === undefined || !found) return;
  const [fix] = found.json.fixes;
  if (!fix) {
    remark(`There is no fix, so ${copy} was not written.`);
    process.exitCode ??= 1;
    return;
  }
  // The fix holds only together with what --set changed.
  save(found.loaded, { ...overridesIn('set', args.set), ...fix.set }, copy);
  (args.json ? remark : say)(`Scenario with the first fix: ${copy}`);
}

function save({ file, folder }: LoadedScenario, edits: Overrides, copy: string): void {
  const moved = (typed: string): string => {
    const path = relative(dirname(copy), resolve(folder, typed)).replaceAll(sep, '/');
    return isAbsolute(typed) ? typed : isAbsolute(path) || path.startsWith('../') ? path : `./${path}`;
  };
  const text = textWith(disk, file, edits, resolve(dirname(copy)) === folder ? undefined : moved);
  try {
    createFile(copy, text);
  } catch (error) {
    throw new RunError(`cannot write ${copy}: ${reasonFor(error)}`);
  }
}
