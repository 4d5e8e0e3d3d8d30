// What each part of a catalogue should cost.

import { sum } from 'simple-statistics';
import { type PolicyChoice, policyOf, type Scenario, type Setup } from '../../engine/scenario.js';
import { RunError } from '../../errors.js';
import type { Interval } from '../../results/result.js';
import type { Runner } from '../../runner/runner.js';
import { needCatalogue, PART_KINDS, type PartKind } from '../../scenario/catalogue.js';
import { Arena, type Bout } from './arena.js';
import { BUDGET_FIGHTS, type Finalist, Purse, strongest } from './budget.js';
import { Draws } from './draws.js';
import { type Dud, dudsIn, type Synergy, synergiesIn } from './findings.js';
import { type Fit, fitTo } from './fit.js';
import { priceList } from './list.js';
import { type Miss, missesBy, type Sample } from './miss.js';
import { type Force, Shop } from './shop.js';

export interface PartName {
  kind: PartKind;
  id: string;
}

export interface Priced {
  name: string;
  cost: number | null;
  price: number;
  interval: Interval;
  /** As it was fitted, before it was made a whole number that can be printed. */
  worth: number;
}

export type NamedForce = { vehicle: string; weapons: string[]; mods: string[] }[];

export interface Prices {
  format: 1;
  /** Play was interrupted. What had not been measured is null. */
  partial: boolean;
  seed: number;
  policy: PolicyChoice;
  prices: Record<PartKind, Record<string, Priced>>;
  /** The part that is put at 100, unless the prices have the total of the costs. */
  yardstick: PartName | null;
  miss: Record<'cost' | 'price', number | null>;
  evenness: Record<'cost' | 'price', Miss | null>;
  /** The pairs that the prices were fitted to, and those that could not hurt each other. */
  fit: Sample & { harmless: number };
  /** What `miss` was to be measured on, for each list. */
  sample: Sample;
  /** Of every stage. */
  fights: number;
  neverWorthTaking: Dud<PartName>[];
  betterTogether: Synergy<PartName>[];
  budget?: { points: number; forces: Finalist<NamedForce>[] | null };
  /** The catalogue, with all that it uses. */
  scenario: Scenario;
}

export interface PriceOptions {
  /** Also find the strongest forces that this many points buy. */
  budget?: number;
  /** For `miss`. */
  sample?: Sample;
}

const SAMPLE: Sample = { pairs: 500, fights: 200 };
/** Pairs differ far more than one pair's fights do, so the fit has many pairs of few fights. */
const FIT = { pairsPerPart: 100, fewestPerPart: 12, fights: 16 };
/** Each round's share of the pairs, and how near in points they are by the fit so far. */
const ROUNDS = [
  { share: 0.15, gap: 0.4 },
  { share: 0.25, gap: 0.25 },
  { share: 0.6, gap: 0.15 },
];

/** A scenario's `trials` is how many fights the fit is to have. */
function fitSample(parts: number, trials?: number): Sample {
  if (trials === undefined) return { pairs: FIT.pairsPerPart * Math.max(parts, 5), fights: FIT.fights };
  const pairs = Math.max(
    FIT.fewestPerPart * parts,
    Math.min(Math.round(trials / FIT.fights), 20 * FIT.pairsPerPart * parts),
  );
  return { pairs, fights: Math.max(1, Math.round(trials / pairs)) };
}

/** If play is stopped before there are enough fights for a fit, the signal's reason is thrown. */
export async function price(
  runner: Runner,
  setup: Setup,
  { budget, sample = SAMPLE }: PriceOptions = {},
): Promise<Prices> {
  needCatalogue(setup.scenario);
  const shop = new Shop(setup);
  const { parts, costs } = shop;
  const { scenario } = shop.setup;
  const purse = budget === undefined ? undefined : new Purse(shop, budget);
  const plan = fitSample(parts.length, scenario.trials);
  const arena = new Arena(runner, shop);
  const shares = ROUNDS.map(({ share }) => Math.ceil(share * plan.pairs));
  arena.planned =
    sum(shares) * plan.fights + (costs ? 2 : 1) * sample.pairs * sample.fights + (purse ? BUDGET_FIGHTS : 0);

  // The costs play no part in the fit, so they cannot bias it.
  let guess: number[] = parts.map(({ kind }) => (kind === 'vehicles' ? 1 : 0.25));
  let fitted: Fit | undefined;
  let played: Bout[] = [];
  const telling = (): Bout[] => played.filter(({ harmless }) => !harmless);
  const draws = new Draws(shop, 1);
  for (const [round, { gap }] of ROUNDS.entries()) {
    const pairs = Array.from({ length: shares[round] }, () => draws.nearPair(guess, gap));
    played = played.concat(await arena.play(pairs, plan.fights));
    if (played.length < FIT.fewestPerPart * parts.length) runner.options.signal?.throwIfAborted();
    fitted = telling().length > 0 ? fitTo(telling(), guess) : undefined;
    if (fitted && fitted.build > 0) guess = fitted.worths;
  }
  if (!fitted || !(fitted.build > 1e-6)) throw new RunError(whyNoPrices(played));

  const list = priceList(shop, fitted);
  const synergies = synergiesIn(telling(), fitted, list);
  const [byCost, byPrice] = await missesBy(arena, new Draws(shop, 2), [costs, shop.points(list.prices)], sample);
  const worths = fitted.worths.map((worth) => list.rate * worth);
  const forces = purse && (await strongest({ arena, draws: new Draws(shop, 3), shop, purse }, worths, synergies));
  runner.options.onProgress?.(arena.played, arena.played);
  // A part that is outdone on average is still worth taking if the strongest force has it.
  const taken = forces?.[0].force.flat() ?? [];
  const duds = (list.scale.by === 'costs' ? dudsIn(shop, fitted, list, synergies) : []).filter(
    ({ part, better }) => better.length === 0 || !taken.includes(part),
  );

  const named = (place: number): PartName => ({ kind: parts[place].kind, id: parts[place].id });
  const priced = (place: number): [string, Priced] => {
    const { id, name, cost } = parts[place];
    return [id, { name, cost, price: list.prices[place], interval: list.intervals[place], worth: list.worths[place] }];
  };
  const namedForce = (force: Force): NamedForce =>
    force.map((build) => {
      const { vehicle, weapons = [], with: mods = [] } = shop.unitOf(build);
      return { vehicle, weapons, mods };
    });
  const byKind = PART_KINDS.map((kind) => [kind, Object.fromEntries(shop.placesOf(kind).map(priced))]);
  return {
    format: 1,
    partial: arena.stopped,
    seed: scenario.seed,
    policy: policyOf({ goal: 'defeat', policy: shop.catalogue.policy, units: {} }),
    prices: Object.fromEntries(byKind),
    yardstick: list.scale.by === 'costs' ? null : named(list.scale.places[0]),
    miss: { cost: byCost?.miss ?? null, price: byPrice?.miss ?? null },
    evenness: { cost: byCost, price: byPrice },
    fit: { pairs: telling().length, fights: plan.fights, harmless: played.length - telling().length },
    sample,
    fights: arena.played,
    neverWorthTaking: duds.map(({ part, better }) => ({ part: named(part), better: better.map(named) })),
    betterTogether: synergies.map(({ parts: [a, b], ...rest }) => ({ parts: [named(a), named(b)], ...rest })),
    ...(purse && {
      budget: {
        points: purse.points,
        forces: forces?.map((each) => ({ ...each, force: namedForce(each.force) })) ?? null,
      },
    }),
    scenario,
  };
}

function whyNoPrices(bouts: readonly Bout[]): string {
  if (bouts.every(({ harmless }) => harmless)) return 'Nothing can be priced: no two forces could hurt each other.';
  if (bouts.every(({ wins, losses }) => wins + losses === 0))
    return 'Nothing can be priced: no fight had a winner. Try a higher "max-rounds", or another policy for the catalogue.';
  return 'Nothing can be priced: in these fights, a force was no better off for having more vehicles. Try more --trials.';
}
