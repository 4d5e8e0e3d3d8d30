import { weightRows, weightsPage } from '../../report/studies/weights.js';
import { weights as play } from '../../studies/weights.js';
import { type StudyArguments, study } from '../study.js';

export function weights(args: StudyArguments): Promise<void> {
  return study('weights', args, [], async ({ runner, loaded, options, context }) => {
    const json = await play(runner, loaded, options);
    return { json, page: weightsPage(json, context), rows: weightRows(json) };
  });
}
