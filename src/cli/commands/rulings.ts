import { changeRows } from '../../report/studies/rows.js';
import { rulingsPage } from '../../report/studies/rulings.js';
import { rulings as play } from '../../studies/rulings.js';
import { type StudyArguments, study } from '../study.js';

export function rulings(args: StudyArguments): Promise<void> {
  return study('rulings', args, [], async ({ runner, loaded, options, context }) => {
    const json = await play(runner, loaded, options);
    const rows = changeRows(json, ({ meaning, unused }) => ({ meaning, unused }));
    return { json, page: rulingsPage(json, context), rows };
  });
}
