import { pricePage } from '../../report/price/page.js';
import { priceRows } from '../../report/price/rows.js';
import type { Runner } from '../../runner/runner.js';
import { needCatalogue } from '../../scenario/catalogue.js';
import type { LoadedScenario } from '../../scenario/load.js';
import { price as play } from '../../studies/price/index.js';
import { type Answer, answer } from '../session.js';
import { flags, questionOf, type StudyArguments } from '../study.js';

export function price(args: StudyArguments & { budget?: number }): Promise<void> {
  const ask = async (runner: Runner, loaded: LoadedScenario): Promise<Answer> => {
    const { context } = questionOf('price', args, flags('budget', args.budget?.toString()), loaded);
    const json = await play(runner, loaded, { budget: args.budget });
    return { json, page: pricePage(json, context), rows: priceRows(json, context) };
  };
  return answer('price', args, ask, needCatalogue);
}
