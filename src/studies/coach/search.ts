// The search for a side's best list. It knows nothing of what is played, or where: it asks a judge which list does better.

import { SeededDice } from '../../dice/seeded.js';
import type { PriorityEntry } from '../../engine/scenario.js';
import type { Gain } from '../../runner/contest.js';
import type { Pairs } from '../../runner/pairs.js';
import { type Draft, distinct, entryOf, keyOf, lineOf, MOST_ENTRIES, simplerThan, sizeOf } from './draft.js';
import { type Change, Ideas } from './ideas.js';
import type { Repertoire } from './repertoire.js';

/** Plays a list and its rivals on the same trials, which it has never used before. To stop the search, it throws. */
export type Judge = (
  holder: PriorityEntry[],
  rivals: PriorityEntry[][],
  trials: number,
) => Promise<{ gains: Gain[]; cost: number }>;

export interface SearchOptions {
  /** How much to spend, in whatever the judge counts its costs in. */
  budget: number;
  seed: number;
  /** A list to start from, besides the search's own. */
  own?: PriorityEntry[];
  /** More of those. One that is about as good as the best is preferred, so that a return to it can be seen. */
  earlier?: readonly PriorityEntry[][];
  /** Told of each list that is the best so far. */
  onBest?: (draft: Draft) => void;
}

export interface Found {
  draft: Draft;
  /** For each entry, the list's score less its score without it, on trials that decided nothing. */
  worths: Pairs[];
}

/** A race keeps a third of its field at each stage, and plays those three times as often. */
const CULL = 3;
const STAGES = 5;
/** After each stage but the last, how many standard errors behind a rival may be and go on. The later ones cost most. */
const HOPE = [1.5, 1.5, 0.7, -0.3];
/** The budget is cut so as to last for about this many races. */
const RACES = 20;
const FIELD = { least: 24, most: 200 };
const FIRST_TRIALS = { least: 4, usual: 32, most: 100 };
/** The share of the budget that is kept for making the list short. */
const FOR_PRUNING = 0.2;
/** What an entry, a test, or a named target, weapon or victim must add to the score. */
const KEEP = 0.001;
/** A climb ends after so many races in a row without a winner. The last one, from the best, looks for the rarer gains. */
const PATIENCE = { usual: 3, last: 10 };
const MOST_CLIMBS = 3;
/** How far short of the best an earlier list may be. */
const AS_GOOD = 0.005;
/** No fight draws from it. */
const LOT_STREAM = -3;

/** A list that is being set against another, and how it has done so far. */
interface Rival extends Gain {
  readonly draft: Draft;
  readonly change?: Change;
}

const NO_PAIRS: Pairs = { trials: 0, changed: 0, sum: 0, squares: 0 };
const rivalOf = (draft: Draft, change?: Change): Rival => ({ draft, change, score: NO_PAIRS, merit: NO_PAIRS });
const meanOf = ({ sum, trials }: Pairs): number => sum / trials;
const errorOf = ({ sum, squares, trials }: Pairs): number =>
  Math.sqrt(Math.max(0, squares - sum ** 2 / trials)) / trials;
const added = (a: Pairs, b: Pairs): Pairs => ({
  trials: a.trials + b.trials,
  changed: a.changed + b.changed,
  sum: a.sum + b.sum,
  squares: a.squares + b.squares,
});
const clamped = (value: number, { least, most }: typeof FIELD): number =>
  Math.round(Math.min(most, Math.max(least, value)));

export function searchLists(repertoire: Repertoire, judge: Judge, options: SearchOptions): Promise<Found> {
  return new Search(repertoire, judge, options).run();
}

class Search {
  private readonly ideas: Ideas;
  private spent = 0;
  /** How many trials were asked for, over all lists. */
  private asked = 0;

  constructor(
    private readonly repertoire: Repertoire,
    private readonly judge: Judge,
    private readonly options: SearchOptions,
  ) {
    const dice = new SeededDice(options.seed, LOT_STREAM);
    this.ideas = new Ideas(repertoire, () => dice.fraction());
  }

  /** Climbs from the best start and, while the budget lasts, from the best that are of another kind. */
  async run(): Promise<Found> {
    const { own = [], earlier = [], onBest } = this.options;
    const isOpen = (entry: PriorityEntry): boolean => this.repertoire.moves.some(({ action }) => action === entry.do);
    const given = [own, ...earlier].map((list) => list.filter(isOpen).slice(0, MOST_ENTRIES).map(lineOf));
    // A first look, to learn what a trial costs.
    await this.play(
      [],
      this.ideas.starts(FIELD.least).map((draft) => rivalOf(draft)),
      2,
    );
    const starts = distinct([...given, ...this.ideas.starts(2 * this.stage.field)], keyOf);
    const ranked = await this.race(
      [],
      starts.map((draft) => rivalOf(draft)),
      false,
    );
    const kindOf = ({ draft }: Rival): string => [...new Set(draft.map((line) => line.do))].sort()[0] + draft[0]?.do;

    let best: Draft | undefined;
    for (const start of distinct(ranked, kindOf).slice(0, MOST_CLIMBS)) {
      if (best && this.spent > this.options.budget / 3) break;
      const summit = await this.climb(start.draft, PATIENCE.usual, best ? undefined : onBest);
      const [rival] = best ? await this.race(best, [rivalOf(summit)], true, CULL ** 3) : [];
      if (!best || this.edgeOf(rival, best, 0) > 0) best = summit;
      onBest?.(best);
    }
    const polished = await this.climb(best ?? [], PATIENCE.last, onBest);
    const draft = await this.preferring(given.slice(1), await this.pruned(polished));
    return { draft, worths: await this.worthsOf(draft) };
  }

  private async preferring(earlier: readonly Draft[], draft: Draft): Promise<Draft> {
    const rivals = earlier.map((each) => rivalOf(each));
    await this.play(draft, rivals, this.finalTrials);
    const [first] = rivals.sort((a, b) => meanOf(b.score) - meanOf(a.score));
    return first && meanOf(first.score) > -AS_GOOD ? first.draft : draft;
  }

  private async worthsOf(draft: Draft): Promise<Pairs[]> {
    const shorter = draft.map((_, place) => rivalOf(draft.toSpliced(place, 1)));
    await this.play(draft, shorter, this.finalTrials);
    return shorter.map(({ score }) => ({ ...score, sum: 0 - score.sum }));
  }

  private get isSpent(): boolean {
    return this.spent > this.options.budget;
  }

  /** As many as one of the last stages of a race has. */
  private get finalTrials(): number {
    return CULL ** (STAGES - (this.isSpent ? 2 : 1)) * this.stage.trials;
  }

  /** How many lists a race starts with, and on how many trials. */
  private get stage(): { field: number; trials: number } {
    const affordable = (this.options.budget * this.asked) / this.spent / (RACES * STAGES);
    const field = clamped(affordable / FIRST_TRIALS.usual, FIELD);
    return { field, trials: clamped(affordable / field, FIRST_TRIALS) };
  }

  private async climb(start: Draft, patience: number, onBest?: SearchOptions['onBest']): Promise<Draft> {
    let draft = start;
    let promising: Change[] = [];
    let tried = new Set<string>();
    const isNew = (each: Draft): boolean => tried.size < tried.add(keyOf(each)).size;
    const hasBudget = (): boolean => this.spent < (1 - FOR_PRUNING) * this.options.budget;
    onBest?.(draft);
    for (let failures = 0; failures < patience && hasBudget(); ) {
      if (failures === 0) {
        draft = await this.withoutDeadWood(draft);
        tried = new Set([keyOf(draft)]);
        promising = promising.filter((change) => isNew(change(draft)));
      }
      const changes = [...promising, ...this.ideas.changes(draft, this.stage.field, isNew)];
      const ranked = await this.race(
        draft,
        changes.map((change) => rivalOf(change(draft), change)),
        true,
      );
      const [leader] = ranked;
      promising = ranked
        .slice(0, FIELD.least / 3)
        .flatMap((rival) => (this.edgeOf(rival, draft, 0) > 0 ? (rival.change as Change) : []));
      if (leader && this.edgeOf(leader, draft, -1.5) > 0) {
        failures = 0;
        draft = leader.draft;
        onBest?.(draft);
      } else failures++;
    }
    return draft;
  }

  /** A rival's gain, less the price of its greater size, and so many standard errors. */
  private edgeOf({ draft, merit }: Rival, holder: Draft, errors: number): number {
    return meanOf(merit) + errors * errorOf(merit) - KEEP * (sizeOf(draft) - sizeOf(holder));
  }

  /** The rivals, best first. With `mustBeat`, those that have no hope of beating the holder drop out at once. */
  private async race(holder: Draft, rivals: Rival[], mustBeat: boolean, scale = 1): Promise<Rival[]> {
    let [field, out] = [rivals, [] as Rival[]];
    let trials = scale * this.stage.trials;
    const by = (errors: number) => (a: Rival, b: Rival) =>
      this.edgeOf(b, holder, errors) - this.edgeOf(a, holder, errors);
    for (let stage = scale === 1 ? 0 : STAGES - 2; field.length > 0; stage++, trials *= CULL) {
      await this.play(holder, field, trials);
      // Early on, a list that changes much and might be far better is worth more than one that changes nothing.
      field.sort(by(mustBeat && stage < STAGES - 2 ? 1 : 0));
      const [first, second] = field;
      const isPlain =
        mustBeat &&
        stage > 1 &&
        this.edgeOf(first, holder, -4) > 0 &&
        (!second || this.edgeOf(first, holder, -1) > this.edgeOf(second, holder, 0));
      // A ranking of starts need not be sure, since the climb will try the others again.
      if (isPlain || this.isSpent || stage === (mustBeat ? STAGES - 1 : STAGES - 3)) break;
      const hopeful = field.filter((rival) => !mustBeat || this.edgeOf(rival, holder, HOPE[stage]) > 0);
      const kept = hopeful.slice(0, Math.max(2, Math.ceil(field.length / CULL)));
      [field, out] = [kept, [...field.filter((rival) => !kept.includes(rival)), ...out]];
    }
    return [...field, ...out];
  }

  /** Drops, one at a time, whatever made no difference to any trial. Such trials cost little. */
  private async withoutDeadWood(draft: Draft): Promise<Draft> {
    let simpler = simplerThan(draft).map((each) => rivalOf(each));
    for (const trials of [1, CULL ** 2].map((times) => times * this.stage.trials)) {
      await this.play(draft, simpler, trials);
      simpler = simpler.filter(({ merit }) => merit.changed === 0);
    }
    return simpler.length > 0 ? this.withoutDeadWood(simpler[0].draft) : draft;
  }

  /** Drops, one at a time, whatever cannot be shown to add to the score. */
  private async pruned(draft: Draft): Promise<Draft> {
    const simpler = simplerThan(draft).map((each) => rivalOf(each));
    const loses = ({ score }: Rival, errors: number): boolean =>
      meanOf(score) + errors * errorOf(score) < 0 && meanOf(score) < -KEEP;
    let doubtful = simpler;
    for (let trials = CULL ** 2 * this.stage.trials; trials <= this.finalTrials; trials *= CULL) {
      await this.play(draft, doubtful, trials);
      doubtful = doubtful.filter((rival) => !loses(rival, 4));
    }
    // Everything here has won a race, so few trials are not held against it.
    const errors = this.isSpent ? 1 : 2;
    // Where the score cannot tell, as in a hopeless fight, the last entry stays if it does anything at all.
    const spare = doubtful.filter(
      (rival) => !loses(rival, errors) && (rival.draft.length > 0 || meanOf(rival.merit) >= 0),
    );
    const [cheapest] = spare.sort((a, b) => meanOf(b.merit) - meanOf(a.merit));
    return cheapest ? this.pruned(cheapest.draft) : draft;
  }

  private async play(holder: Draft, rivals: Rival[], trials: number): Promise<void> {
    if (rivals.length === 0) return;
    const lists = rivals.map(({ draft }) => draft.map(entryOf));
    const { gains, cost } = await this.judge(holder.map(entryOf), lists, trials);
    this.spent += cost;
    this.asked += trials * (1 + rivals.length);
    for (const [place, rival] of rivals.entries()) {
      rival.score = added(rival.score, gains[place].score);
      rival.merit = added(rival.merit, gains[place].merit);
    }
  }
}
