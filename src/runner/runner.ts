import { fightsOf } from '../engine/campaign/encounters.js';
import type { Ruleset } from '../engine/ruleset.js';
import { allSides, pluginsOf, policiesOf, type Setup, unitCount } from '../engine/scenario.js';
import { merged, noTotals, type Totals } from '../engine/tally.js';
import { sliceOf } from './ends.js';
import type { Executor } from './executor.js';
import type { Answer, Batch } from './tasks.js';

/** Long enough that sending a batch costs little, and short enough for a lively progress bar. */
const BATCH_MILLIS = 100;
/** Every batch sets the table anew, which takes a crowd much longer. */
const MILLIS_PER_UNIT = 10;
/** Each worker that gets a part of a variant must set up its policies for it, so many variants are cut more coarsely. */
const VARIANT_MILLIS = 1500;
const FIRST_BATCH = 4;
const MOST_GROWTH = 32;
/** Batches sent ahead for each slot, so that none waits while answers are merged. */
const AHEAD = 3;

/** It outlasts a runner, since a page makes one for each change. */
const audited = new WeakMap<Ruleset, Set<string>>();

export interface RunnerOptions {
  /** Aborting it stops play. What was finished is kept. */
  signal?: AbortSignal;
  /** In trials, for the work in hand. */
  onProgress?: (done: number, total: number) => void;
  onWarning?: (message: string) => void;
  /** How long a batch is to take, where someone may be waiting for its worker. */
  batchMillis?: number;
}

export interface Played {
  /** Its place among the work asked for. */
  index: number;
  totals: Totals;
  /** Play was stopped, so these are only the first of its trials. */
  partial: boolean;
  /** The rows of work that was to be recorded. */
  recorded: number[];
}

/** Cuts ranges of trials into batches, and adds up the answers in order of trial. */
export class Runner {
  /** Batch sizes by who is playing, which is what makes fights quick or slow. */
  private sizes = new Map<string, number>();
  private probed = new Set<string>();

  constructor(
    readonly executor: Executor,
    readonly options: RunnerOptions = {},
  ) {}

  /** A runner with some other options, which knows all that this one learns. */
  with(options: RunnerOptions): Runner {
    const runner = new Runner(this.executor, { ...this.options, ...options });
    [runner.sizes, runner.probed] = [this.sizes, this.probed];
    return runner;
  }

  get stopped(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  /**
   * Yields each piece of work as it is finished, in order. If play is stopped, the last may be partial. `whole` is the
   * progress so far of a longer job that this is a part of.
   */
  async *play(work: readonly Batch[], whole?: { done: number; total: number }): AsyncGenerator<Played> {
    const trials = work.reduce((sum, { from, to }) => sum + to - from, 0);
    const batches = this.batchesOf(work, trials);
    const { slots } = this.executor;
    const flying: { batch: Batch; answer: Promise<Answer<'batch'>>; withdraw: AbortController }[] = [];
    const withdrawAll = (): void => {
      // The last first, so that no worker is started for a batch that is about to be withdrawn.
      for (const { withdraw } of flying.toReversed()) withdraw.abort();
    };
    let [index, done, totals] = [0, whole?.done ?? 0, noTotals()];
    let rows: number[][] = [];

    this.options.signal?.addEventListener('abort', withdrawAll);
    try {
      for (const each of work) await this.checkRepeatable(each);
      while (index < work.length) {
        this.options.signal?.throwIfAborted();
        while (flying.length < AHEAD * slots) {
          const { value: batch } = batches.next();
          if (!batch) break;
          const withdraw = new AbortController();
          const answer = this.executor.run('batch', batch, withdraw.signal);
          // A failure is raised when its turn comes, so that it is always the earliest trial's.
          answer.catch(() => {});
          flying.push({ batch, answer, withdraw });
        }
        const { batch, answer } = flying[0];
        const { totals: more, millis, recorded } = await answer;
        flying.shift();
        const isOneOfMany = slots > 1 && work.length - index > 2 * slots;
        const aim = Math.max(
          isOneOfMany ? VARIANT_MILLIS : (this.options.batchMillis ?? BATCH_MILLIS),
          MILLIS_PER_UNIT * unitCount(batch.setup.scenario),
        );
        this.sizes.set(paceOf(batch), Math.ceil(more.trials * Math.min(MOST_GROWTH, aim / millis)));
        totals = merged(totals, more);
        done += more.trials;
        this.options.onProgress?.(done, whole?.total ?? trials);
        if (recorded) rows.push(recorded);
        if (batch.to < work[index].to) continue;
        yield { index: index++, totals, partial: false, recorded: rows.flat() };
        [totals, rows] = [noTotals(), []];
      }
    } catch (error) {
      if (!this.stopped) throw error;
      if (totals.trials > 0) yield { index, totals, partial: true, recorded: rows.flat() };
    } finally {
      this.options.signal?.removeEventListener('abort', withdrawAll);
      withdrawAll();
    }
  }

  private *batchesOf(work: readonly Batch[], total: number): Generator<Batch, undefined> {
    let left = total;
    for (const each of work) {
      const pace = paceOf(each);
      for (let from = each.from; from < each.to; ) {
        const size = this.sizes.get(pace) ?? FIRST_BATCH;
        // Smaller near the end, so that the workers finish together.
        const { slots } = this.executor;
        const fair = slots === 1 ? size : Math.ceil(Math.max(size / 16, left / (2 * slots)));
        const to = Math.min(each.to, from + Math.min(size, fair));
        const baseline = each.baseline && sliceOf(each.baseline, from - each.from, to - each.from);
        yield { ...each, from, to, ...(baseline && { baseline }) };
        left -= to - from;
        from = to;
      }
    }
  }

  /** Throws if a ruleset file does not repeat itself. Each choice of rulings and setting may reach other rules. */
  async audit(setup: Setup): Promise<void> {
    const { ruleset, scenario } = setup;
    if (!ruleset.code) return;
    const passed = audited.get(ruleset) ?? new Set();
    const key = JSON.stringify([scenario.rulings, fightsOf(scenario).map(({ setting }) => setting)]);
    if (!passed.has(key)) await this.executor.run('audit', { setup }, this.options.signal);
    audited.set(ruleset, passed.add(key));
  }

  /** Audits the game, and warns, once for each, of plugins that do not repeat themselves. */
  async checkRepeatable({ setup, to }: Batch): Promise<void> {
    await this.audit(setup);
    const fresh = pluginsOf(setup.scenario).filter((plugin) => !this.probed.has(`${setup.folder}/${plugin}`));
    if (fresh.length === 0) return;
    for (const plugin of fresh) this.probed.add(`${setup.folder}/${plugin}`);
    for (const plugin of await this.executor.run('probe', { setup, trials: to }, this.options.signal)) {
      if (!fresh.includes(plugin)) continue;
      this.options.onWarning?.(
        `The plugin ${plugin} is not repeatable, so the same seed may give other results and replays. ` +
          'Use the random() and memory that it is given, not Math.random, the time or variables of its own.',
      );
    }
  }
}

function paceOf({ setup, contest, fresh }: Batch): string {
  const sides = allSides(setup.scenario);
  return JSON.stringify([
    sides.map((side) => [policiesOf(side), side.iterations]),
    contest && Math.clz32(contest.policies.length),
    fresh,
  ]);
}
