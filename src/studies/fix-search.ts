// The search behind `balance`. Every candidate gets a few fights, and more only while it might be in the band and no
// smaller one of its kind is. That assumes nothing about which way a stat moves the result.

import { type Setup, trialsOf } from '../engine/scenario.js';
import { merged, noTotals, type Totals } from '../engine/tally.js';
import { wilson, Z95 } from '../results/rates.js';
import { Runner } from '../runner/runner.js';
import { type Aim, bandTest, isMet, MOST_TIMEOUTS, missOf, type Standing, standingOf, type Test } from './aims.js';
import type { Candidate } from './candidates.js';
import { talliedOf, thinned } from './expectations.js';
import { variantIfValid } from './variants.js';

const FIRST_TRIALS = 16;
const GROWTH = 4;
/** A candidate is dropped this many standard errors from the band. A true fix loses that bet once in 4,000 looks. */
const DROP_AT = 3.5;
/** How many near misses on each side get a closer look, and at most how close. */
const SHORTLIST = 8;
const SHORTLIST_TRIALS = 4096;

export interface Entrant extends Candidate {
  setup: Setup;
  /** On the trials from 0, which chose it, and so flatter it. */
  totals: Totals;
  search?: Standing;
  /** On trials that the search never uses. */
  fresh?: Standing;
}

const isSure = (standing?: Standing): boolean => Boolean(standing?.meets && !standing.borderline);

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
    private readonly aim: Aim,
  ) {
    this.trials = trialsOf(base.scenario);
    // The search is one piece of work, of a length that can only be guessed, and is never shown as over.
    const onProgress = (done: number, total: number): void =>
      options.onProgress?.(this.fights + done, this.fights + total + FIRST_TRIALS * this.waiting + 1);
    this.runner = new Runner(executor, { ...options, onProgress });
  }

  /** For each kind, the smallest that is surely in the band on fresh trials, or else the smallest that seems to be. */
  get fixes(): Entrant[] {
    const confirmed = this.entrants.filter(({ fresh }) => fresh?.meets);
    return firstOfEachKind([...confirmed.filter(({ fresh }) => isSure(fresh)), ...confirmed]);
  }

  /** Those that would break a limit, such as that on units, are left out. */
  enter(candidates: readonly Candidate[]): Entrant[] {
    const entrants = candidates.flatMap((candidate): Entrant[] => {
      const variant = variantIfValid(this.base, candidate.set);
      return variant ? [{ ...candidate, ...variant, totals: noTotals() }] : [];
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
      const isReady = ({ totals, search }: Entrant): boolean => totals.trials === this.trials || isSure(search);
      const unready = leaders.filter((leader) => !isReady(leader));
      if (unready.length > 0) await this.search(unready, ({ totals }) => GROWTH * totals.trials);
      else await this.confirm(leaders);
    }
  }

  /**
   * The nearest below the band, the nearest above it, and the nearest that is in it but misses a measure, where there are
   * such, played on fresh trials. None is undecided.
   */
  async nearest(): Promise<(Entrant | undefined)[]> {
    const [low, high] = this.aim.target;
    const band = (standing: Standing) => bandTest(standing, this.aim);
    const sides: ((standing: Standing) => number)[] = [
      (standing) => low - band(standing).value,
      (standing) => band(standing).value - high,
      (standing) => (isMet(band(standing)) ? standing.measures.reduce((miss, test) => miss + missOf(test), 0) : 0),
    ];
    const byGap = (entrants: readonly Entrant[], gap: (standing: Standing) => number): Entrant[] => {
      const gapOf = ({ search, fresh = search }: Entrant): number => (fresh && !fresh.undecided ? gap(fresh) : 0);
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
    const solved = new Set(this.entrants.filter(({ fresh }) => isSure(fresh)).map(({ kind }) => kind));
    return entrants.filter(({ kind }) => !solved.has(kind));
  }

  private hasHope({ totals: { trials }, search, fresh }: Entrant): boolean {
    if (fresh || !search) return false;
    if (trials === this.trials) return search.meets;
    const { timeouts } = search;
    const ending: Test = { value: timeouts, interval: wilson(timeouts * trials, trials), range: [0, MOST_TIMEOUTS] };
    return [bandTest(search, this.aim), ending, ...search.measures].every(({ value, interval, range }) => {
      if (value === null) return true;
      const [low, high] = interval.map((end) => value + ((end - value) * DROP_AT) / Z95);
      return high >= range[0] && low <= range[1];
    });
  }

  private async search(entrants: readonly Entrant[], upTo: (entrant: Entrant) => number): Promise<void> {
    const work = entrants
      .map((entrant) => ({ entrant, from: entrant.totals.trials, to: Math.min(this.trials, upTo(entrant)) }))
      .filter(({ from, to }) => from < to);
    for await (const [entrant, more] of this.played(work)) {
      entrant.totals = merged(entrant.totals, more);
      entrant.search = this.standing(entrant, entrant.totals);
    }
  }

  async confirm(entrants: readonly Entrant[]): Promise<void> {
    const work = entrants.map((entrant) => ({ entrant, from: this.trials, to: 2 * this.trials }));
    for await (const [entrant, totals] of this.played(work)) entrant.fresh = this.standing(entrant, totals);
  }

  private standing({ setup }: Entrant, totals: Totals): Standing {
    return standingOf(setup, talliedOf(setup.scenario, totals), this.aim);
  }

  private async *played(work: { entrant: Entrant; from: number; to: number }[]): AsyncGenerator<[Entrant, Totals]> {
    const batches = work.map(({ entrant: { setup }, from, to }) => ({ setup, from, to }));
    let fights = 0;
    for await (const { index, totals, partial } of this.runner.play(batches)) {
      if (partial) break;
      fights += totals.trials;
      yield [work[index].entrant, thinned(totals)];
    }
    this.fights += fights;
  }
}

function firstOfEachKind(entrants: readonly Entrant[]): Entrant[] {
  const firsts = new Map<string, Entrant>();
  for (const entrant of entrants) if (!firsts.has(entrant.kind)) firsts.set(entrant.kind, entrant);
  return [...firsts.values()];
}
