// The search behind `balance`. Every candidate gets a few fights, and more only while it might be in the band and no
// smaller one of its kind is. That assumes nothing about which way a stat moves the win rate.

import { type Setup, trialsOf } from '../engine/scenario.js';
import { wilson } from '../results/rates.js';
import type { Interval } from '../results/result.js';
import { endedAs } from '../results/stats.js';
import { Runner } from '../runner/runner.js';
import { type Range, within } from '../scenario/ranges.js';
import type { Candidate } from './candidates.js';
import { variantIfValid } from './variants.js';

const FIRST_TRIALS = 64;
const GROWTH = 4;
/** A candidate is dropped this many standard errors from the band. A true fix loses that bet once in 4,000 looks. */
const DROP_AT = 3.5;
/** How many near misses on each side get a closer look, and at most how close. */
const SHORTLIST = 8;
const SHORTLIST_TRIALS = 4096;

interface Score {
  wins: number;
  /** Draws and timeouts. */
  unwon: number;
  trials: number;
}

export interface Entrant extends Candidate {
  setup: Setup;
  /** On the trials from 0, which chose it, and so flatter it. */
  search: Score;
  /** On trials that the search never uses. */
  fresh?: Score;
}

export const rateOf = ({ wins, trials }: Score): number => wins / trials;
export const intervalOf = ({ wins, trials }: Score): Interval => wilson(wins, trials);

export class FixSearch {
  /** Smallest first, among those that entered together. */
  readonly entrants: Entrant[] = [];
  fights = 0;
  /** How many more candidates may yet enter, for the progress bar. */
  waiting = 0;
  private readonly trials: number;
  private readonly runner: Runner;

  constructor(
    { executor, options }: Runner,
    private readonly base: Setup,
    private readonly side: string,
    private readonly band: Range,
  ) {
    this.trials = trialsOf(base.scenario);
    // The search is one piece of work, of a length that can only be guessed, and is never shown as over.
    const onProgress = (done: number, total: number): void =>
      options.onProgress?.(this.fights + done, this.fights + total + FIRST_TRIALS * this.waiting + 1);
    this.runner = new Runner(executor, { ...options, onProgress });
  }

  /** For each kind, the smallest that is surely in the band on fresh trials, or else the smallest that seems to be. */
  get fixes(): Entrant[] {
    const confirmed = this.entrants.filter(({ fresh }) => fresh && within(rateOf(fresh), this.band));
    return firstOfEachKind([...confirmed.filter((entrant) => this.isSure(entrant.fresh)), ...confirmed]);
  }

  isSure(score?: Score): boolean {
    return score !== undefined && intervalOf(score).every((end) => within(end, this.band));
  }

  /** Those that would break a limit, such as that on units, are left out. */
  enter(candidates: readonly Candidate[]): Entrant[] {
    const entrants = candidates.flatMap((candidate): Entrant[] => {
      const variant = variantIfValid(this.base, candidate.set);
      return variant ? [{ ...candidate, ...variant, search: { wins: 0, unwon: 0, trials: 0 } }] : [];
    });
    this.entrants.push(...entrants);
    return entrants;
  }

  /** Plays until each kind among these has its fix, or has no candidate left. */
  async run(candidates: readonly Candidate[]): Promise<void> {
    const entrants = this.enter(candidates);
    this.waiting = Math.max(0, this.waiting - candidates.length);
    await this.search(this.unsolved(entrants), () => FIRST_TRIALS);
    while (!this.runner.stopped) {
      const leaders = firstOfEachKind(this.unsolved(entrants).filter((entrant) => this.hasHope(entrant)));
      if (leaders.length === 0) return;
      const isReady = ({ search }: Entrant): boolean => search.trials === this.trials || this.isSure(search);
      const unready = leaders.filter((leader) => !isReady(leader));
      if (unready.length > 0) await this.search(unready, ({ search }) => GROWTH * search.trials);
      else await this.confirm(leaders);
    }
  }

  /** The nearest below the band and the nearest above it, where there are such, played on fresh trials. */
  async nearest(): Promise<(Entrant | undefined)[]> {
    const sides = [(rate: number) => this.band[0] - rate, (rate: number) => rate - this.band[1]];
    const byGap = (entrants: readonly Entrant[], gap: (rate: number) => number): Entrant[] => {
      const gapOf = ({ fresh, search }: Entrant): number => gap(rateOf(fresh ?? search));
      return entrants.filter((entrant) => gapOf(entrant) > 0).sort((a, b) => gapOf(a) - gapOf(b) || a.size - b.size);
    };
    const shortlist = sides.flatMap((gap) => byGap(this.entrants, gap).slice(0, SHORTLIST));
    await this.search(
      shortlist.filter(({ fresh }) => !fresh),
      () => SHORTLIST_TRIALS,
    );
    await this.confirm(sides.flatMap((gap) => byGap(shortlist, gap).slice(0, 1)).filter(({ fresh }) => !fresh));
    const confirmed = this.entrants.filter(({ fresh }) => fresh);
    return sides.map((gap) => byGap(confirmed, gap)[0]);
  }

  private unsolved(entrants: readonly Entrant[]): Entrant[] {
    const solved = new Set(this.entrants.filter(({ fresh }) => this.isSure(fresh)).map(({ kind }) => kind));
    return entrants.filter(({ kind }) => !solved.has(kind));
  }

  private hasHope({ search, fresh }: Entrant): boolean {
    const rate = rateOf(search);
    const edge = Math.min(Math.max(rate, this.band[0]), this.band[1]);
    if (fresh) return false;
    if (search.trials === this.trials) return rate === edge;
    // Half a fight is allowed for, since counts near 0 are far from normal.
    return Math.abs(rate - edge) <= DROP_AT * Math.sqrt((edge * (1 - edge)) / search.trials) + 0.5 / search.trials;
  }

  private async search(entrants: readonly Entrant[], upTo: (entrant: Entrant) => number): Promise<void> {
    const work = entrants
      .map((entrant) => ({ entrant, from: entrant.search.trials, to: Math.min(this.trials, upTo(entrant)) }))
      .filter(({ from, to }) => from < to);
    for await (const [{ search }, more] of this.scores(work)) {
      search.wins += more.wins;
      search.unwon += more.unwon;
      search.trials += more.trials;
    }
  }

  async confirm(entrants: readonly Entrant[]): Promise<void> {
    const work = entrants.map((entrant) => ({ entrant, from: this.trials, to: 2 * this.trials }));
    for await (const [entrant, score] of this.scores(work)) entrant.fresh = score;
  }

  private async *scores(work: { entrant: Entrant; from: number; to: number }[]): AsyncGenerator<[Entrant, Score]> {
    const batches = work.map(({ entrant: { setup }, from, to }) => ({ setup, from, to }));
    let fights = 0;
    for await (const { index, totals, partial } of this.runner.play(batches)) {
      if (partial) break;
      fights += totals.trials;
      const wins = endedAs(totals, `sides.${this.side}`);
      const unwon = endedAs(totals, 'draws') + endedAs(totals, 'timeouts');
      yield [work[index].entrant, { wins, unwon, trials: totals.trials }];
    }
    this.fights += fights;
  }
}

function firstOfEachKind(entrants: readonly Entrant[]): Entrant[] {
  const firsts = new Map<string, Entrant>();
  for (const entrant of entrants) if (!firsts.has(entrant.kind)) firsts.set(entrant.kind, entrant);
  return [...firsts.values()];
}
