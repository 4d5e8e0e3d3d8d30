import { bansPage, bansRows } from '../../report/strategy/bans.js';
import { bans as play } from '../../studies/bans.js';
import { type StudyArguments, study } from '../study.js';

export function bans(args: StudyArguments): Promise<void> {
  return study('bans', args, [], async ({ runner, loaded, options, context }) => {
    const json = await play(runner, loaded, options);
    return { json, page: bansPage(json, context), rows: bansRows(json) };
  });
}
