import { coachPage, coachRows } from '../../report/strategy/coach.js';
import { turnsPage, turnsRows } from '../../report/strategy/coach-all.js';
import { coach as coachOne } from '../../studies/coach/coach.js';
import { coachAll } from '../../studies/coach/turns.js';
import { flags, type StudyArguments, study } from '../study.js';

export function coach(args: StudyArguments & { all?: boolean; effort?: number }): Promise<void> {
  const { all, effort } = args;
  const own = [...(all ? ['--all'] : []), ...flags('effort', effort?.toString())];
  return study('coach', args, own, async ({ runner, loaded, options, context }) => {
    if (all) {
      const json = await coachAll(runner, loaded, { ...options, effort });
      return { json, page: turnsPage(json, context), rows: turnsRows(json) };
    }
    const json = await coachOne(runner, loaded, { ...options, effort });
    return { json, page: coachPage(json, context), rows: coachRows(json) };
  });
}
