// How far from even a fight is between forces of equal points, on fights that the fit never saw.

import { mean, sum, variance } from 'simple-statistics';
import { Z95 } from '../../results/rates.js';
import type { Interval } from '../../results/result.js';
import type { Arena, Bout } from './arena.js';
import { type Draws, gapBetween, type Pair } from './draws.js';
import { keyOf, pointsOf } from './shop.js';

export const EQUAL_POINTS = 0.05;
/** A favourite's score in a close fight is at most the first, and in a walkover at least the second. */
export const [CLOSE, WALKOVER] = [0.6, 0.9];
/** For each pair that is still wanted, and before the first is found. */
const [MOST_TRIES, FIRST_TRIES] = [2000, 50_000];
/** Pairs that cannot hurt each other are replaced, but not for ever. */
const MOST_PASSES = 5;

export interface Sample {
  pairs: number;
  fights: number;
}

export interface Miss {
  miss: number;
  interval: Interval;
  pairs: number;
  /** Shares of the pairs. */
  close: number;
  walkovers: number;
  /** The share of their fights. */
  timeouts: number;
}

/**
 * By each of these lists of points. It is null where there is no list, where no two forces are that near, or if play
 * is stopped. All lists choose from one run of pairs, so a pair that suits two is played once.
 */
export async function missesBy(
  arena: Arena,
  draws: Draws,
  lists: readonly (readonly number[] | null)[],
  sample: Sample,
): Promise<(Miss | null)[]> {
  const kept = lists.map((): Bout[] => []);
  const tried = lists.map(() => 0);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const wanted = kept.map(({ length }, list) => {
      if (pass === 0) return lists[list] ? sample.pairs : 0;
      return length > 0 && length < sample.pairs
        ? Math.min(2 * sample.pairs, enough(sample.pairs, length, tried[list]))
        : 0;
    });
    const drawn = equalPairs(draws, lists, wanted);
    if (pass === 0) arena.planned -= (sum(wanted) - drawn.length) * sample.fights;
    const pairs = drawn.map(({ pair }) => pair);
    for (const [place, bout] of (await arena.play(pairs, sample.fights)).entries()) {
      for (const list of drawn[place].suits) {
        tried[list]++;
        if (!bout.harmless) kept[list].push(bout);
      }
    }
    if (arena.stopped) return lists.map(() => null);
  }
  return kept.map((bouts) => (bouts.length > 0 ? missOf(bouts) : null));
}

/** How many more to try, at the rate so far and with a few to spare. */
const enough = (wanted: number, kept: number, tried: number): number =>
  Math.ceil((1.1 * (wanted - kept) * tried) / kept);

function equalPairs(
  draws: Draws,
  lists: readonly (readonly number[] | null)[],
  wanted: readonly number[],
): { pair: Pair; suits: number[] }[] {
  const drawn: { pair: Pair; suits: number[] }[] = [];
  const found = lists.map(() => 0);
  for (let tries = 0; ; tries++) {
    const open = found.flatMap((count, list) =>
      count < wanted[list] && tries < (count > 0 ? MOST_TRIES * wanted[list] : FIRST_TRIES) ? list : [],
    );
    if (open.length === 0) return drawn;
    const [a, b] = [draws.force(), draws.force()];
    const isEqual = (points: readonly number[]): boolean =>
      gapBetween(pointsOf(a, points), pointsOf(b, points)) <= EQUAL_POINTS;
    const suits = open.filter((list) => isEqual(lists[list] ?? []));
    if (suits.length === 0 || keyOf(a) === keyOf(b)) continue;
    for (const list of suits) found[list]++;
    drawn.push({ pair: [a, b], suits });
  }
}

function missOf(bouts: readonly Bout[]): Miss {
  const distances = bouts.map(({ score }) => Math.abs(score - 0.5));
  const miss = mean(distances);
  const reach = bouts.length > 1 ? Z95 * Math.sqrt(variance(distances) / (bouts.length - 1)) : 0.5;
  const share = (holds: (favourite: number) => boolean): number => mean(distances.map((each) => +holds(0.5 + each)));
  return {
    miss,
    interval: [Math.max(0, miss - reach), Math.min(0.5, miss + reach)],
    pairs: bouts.length,
    close: share((score) => score <= CLOSE + 1e-9),
    walkovers: share((score) => score >= WALKOVER - 1e-9),
    timeouts: mean(bouts.map(({ timeouts, fights }) => timeouts / fights)),
  };
}
