import { PART_KINDS } from '../../scenario/catalogue.js';
import { entriesIn, valueAt } from '../../scenario/mapping.js';
import type { Prices } from '../../studies/price/index.js';
import type { Context } from '../studies/frame.js';

/**
 * In the order of the designer's own sheets, so that the prices can be pasted beside them. For the same reason, a
 * vehicle or weapon that is not in the catalogue has its row too, and keeps its cost.
 */
export function priceRows({ prices }: Prices, { scenario }: Context): Record<string, unknown>[] {
  return PART_KINDS.flatMap((kind) => {
    const priced = new Map(Object.entries(prices[kind]));
    const defined = kind === 'mods' || priced.size === 0 ? prices[kind] : scenario[kind];
    return entriesIn(defined).map(([id, block]) => {
      const [name, cost] = [valueAt(block, ['name']) ?? id, valueAt(block, ['cost'])];
      const { price = cost, interval = [] } = priced.get(id) ?? {};
      return { id, name, kind: kind.slice(0, -1), cost, price, low: interval[0], high: interval[1] };
    });
  });
}
