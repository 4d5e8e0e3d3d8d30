// Plays pairs of forces, each on trials that no other pair has had.

import type { Row, Totals } from '../../engine/tally.js';
import { endedAs } from '../../results/stats.js';
import type { Runner } from '../../runner/runner.js';
import type { Pair } from './draws.js';
import type { Shop } from './shop.js';

/** The fights of one pair. */
export interface Bout {
  pair: Pair;
  fights: number;
  /** Of the first force. */
  wins: number;
  losses: number;
  score: number;
  timeouts: number;
  /** Nobody won a fight, or lost any HP. */
  harmless: boolean;
}

/** So that the scenarios of a long stage are not all held at once. */
const PAIRS_AT_ONCE = 1000;

export class Arena {
  /** The fights so far, which is the number of the next trial too. */
  played = 0;
  /** How many fights there will be in all, as far as can be told. */
  planned = 0;

  constructor(
    private readonly runner: Runner,
    private readonly shop: Shop,
  ) {}

  get stopped(): boolean {
    return this.runner.stopped;
  }

  /** If play is stopped, only the pairs that were finished are returned. */
  async play(pairs: readonly Pair[], fights: number): Promise<Bout[]> {
    const bouts: Bout[] = [];
    this.planned = Math.max(this.planned, this.played + pairs.length * fights);
    while (bouts.length < pairs.length && !this.stopped) {
      const [done, some] = [this.played, pairs.slice(bouts.length, bouts.length + PAIRS_AT_ONCE)];
      const work = some.map(([a, b], place) => {
        const from = done + place * fights;
        return { setup: this.shop.fight(a, b), from, to: from + fights };
      });
      for await (const { index, totals, partial } of this.runner.play(work, { done, total: this.planned })) {
        if (partial) break;
        bouts.push(boutOf(some[index], totals));
        this.played += fights;
      }
    }
    return bouts;
  }
}

function boutOf(pair: Pair, totals: Totals): Bout {
  const fights = totals.trials;
  const [wins, losses, timeouts] = ['sides.a', 'sides.b', 'timeouts'].map((outcome) => endedAs(totals, outcome));
  // Rows of nothing but zeros are left out. Of a crew, only the HP that it ended with is tallied.
  const showsHarm = ([name, row]: [string, Row]): boolean =>
    name.includes('.lost.') || (name.endsWith('.hp') && Array.from(row).filter(Boolean).length > 1);
  const harmless = wins + losses === 0 && !Object.entries(totals.counts).some(showsHarm);
  return { pair, fights, wins, losses, score: 0.5 + (wins - losses) / (2 * fights), timeouts, harmless };
}
