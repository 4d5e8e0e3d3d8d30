// The command line's studies, as a designer would ask for them. They run in a worker, so all here is plain data.

import type { Scenario, Setup } from '../../engine/scenario.js';
import type { Rows } from '../../report/csv.js';
import type { Page } from '../../report/page.js';
import { pricePage } from '../../report/price/page.js';
import { priceRows } from '../../report/price/rows.js';
import { bansPage, bansRows } from '../../report/strategy/bans.js';
import { coachPage, coachRows, pathOf } from '../../report/strategy/coach.js';
import { balancePage, balanceRows } from '../../report/studies/balance.js';
import { comparePage, compareRows } from '../../report/studies/compare.js';
import { Names } from '../../report/studies/names.js';
import { variantRows } from '../../report/studies/rows.js';
import { sweepPage } from '../../report/studies/sweep.js';
import { weightRows, weightsPage } from '../../report/studies/weights.js';
import type { Runner } from '../../runner/runner.js';
import { PART_KINDS } from '../../scenario/catalogue.js';
import type { Overrides } from '../../scenario/overrides.js';
import { findWord } from '../../spelling.js';
import { aimOf } from '../../studies/aims.js';
import { axesOf } from '../../studies/axes.js';
import { balance } from '../../studies/balance.js';
import { bans } from '../../studies/bans.js';
import { coach } from '../../studies/coach/coach.js';
import { compare, rivalOf } from '../../studies/compare.js';
import { type Prices, price } from '../../studies/price/index.js';
import { sweep } from '../../studies/sweep.js';
import { weights } from '../../studies/weights.js';
import { capitalised } from '../../words.js';

const MOST_OFFERS = 100;

export interface Options {
  side: string;
  /** As `--target` and `--vary` take them. */
  target?: string;
  vary?: [path: string, values: string][];
  budget?: number;
  /** For a comparison, what the other scenario is called. */
  rivalName?: string;
}

/** A change that one click makes. */
export interface Offer {
  text: string;
  set: Overrides;
}

export interface Answer {
  /** As `--json` prints it. */
  json: unknown;
  page: Page;
  rows: Rows;
  offers?: Offer[];
}

type Study = (runner: Runner, setup: Setup, options: Options & { full: true }, rival: Setup) => Promise<Answer>;

function offersOf(setup: Setup, sets: readonly Overrides[]): Offer[] {
  const names = new Names(setup);
  const offers = sets.filter((set) => Object.keys(set).length > 0).slice(0, MOST_OFFERS);
  return offers.map((set) => ({ text: capitalised(names.order(set)), set }));
}

/** A game's own mod gets its cost from an ability of its name, which may have to be added. */
export function asCosts(prices: Prices['prices'], { abilities = {} }: Scenario): Overrides {
  const edits = PART_KINDS.flatMap((kind) =>
    Object.entries(prices[kind]).map(([id, { price: cost }]) => {
      if (kind !== 'mods') return [`${kind}.${id}.cost`, cost];
      const known = findWord(id, Object.keys(abilities));
      return known ? [`abilities.${known}.cost`, cost] : [`abilities.${id}`, { cost }];
    }),
  );
  return Object.fromEntries(edits);
}

export const STUDIES = {
  async balance(runner, setup, options) {
    const json = await balance(runner, setup, axesOf(setup, options.vary ?? []), aimOf(setup, options));
    const offers = offersOf(
      setup,
      json.fixes.map(({ set }) => set),
    );
    return { json, page: balancePage(json, setup), rows: balanceRows(json), offers };
  },
  async weights(runner, setup, options) {
    const json = await weights(runner, setup, options);
    return { json, page: weightsPage(json, setup), rows: weightRows(json) };
  },
  async sweep(runner, setup, options) {
    const json = await sweep(runner, setup, axesOf(setup, options.vary ?? []), {
      ...aimOf(setup, options),
      full: true,
    });
    const offers = offersOf(
      setup,
      json.variants.filter((_, place) => json.standings[place].meets).map(({ set }) => set),
    );
    return { json, page: sweepPage(json, setup), rows: variantRows(json), offers };
  },
  async coach(runner, setup, options) {
    const json = await coach(runner, setup, options);
    const text = `Give ${new Names(setup).side(json.side)} this list`;
    const offers = json.gain.difference > 0 ? [{ text, set: { [pathOf(json.side)]: json.policy } }] : [];
    return { json, page: coachPage(json, setup), rows: coachRows(json), offers };
  },
  async price(runner, setup, { budget }) {
    const json = await price(runner, setup, { budget });
    const offers = json.partial
      ? []
      : [{ text: 'Make these prices the costs', set: asCosts(json.prices, setup.scenario) }];
    return { json, page: pricePage(json, setup), rows: priceRows(json, setup), offers };
  },
  async bans(runner, setup, options) {
    const json = await bans(runner, setup, options);
    return { json, page: bansPage(json, setup), rows: bansRows(json) };
  },
  async compare(runner, setup, options, rival) {
    const json = await compare(runner, setup, rivalOf(setup, rival), options);
    return { json, page: comparePage(json, setup, options.rivalName), rows: compareRows(json) };
  },
} satisfies Record<string, Study>;

export interface Question<S = Setup> {
  study: keyof typeof STUDIES;
  setup: S;
  rival?: S;
  options: Options;
}

export const answerTo = (runner: Runner, { study, setup, rival = setup, options }: Question): Promise<Answer> =>
  (STUDIES[study] as Study)(runner, setup, { ...options, full: true }, rival);
