import { oneOf } from '../../dice/distribution.js';
import { RUNNING } from '../../engine/cells.js';
import { byTarget, type Decision, noLegalAction, type Option } from '../../engine/decisions.js';
import { Memo } from '../../engine/memo.js';
import type { Unit } from '../../engine/pieces.js';
import type { Seat } from '../../engine/player.js';
import { Trace } from './foresight.js';
import type { Knowledge } from './knowledge.js';
import { Aim, FALLBACK, isFixed, type Move } from './moves.js';
import { type Effect, Prices, ROUNDING } from './prices.js';
import type { Outlook, Race } from './race.js';

/** What a preferred action or a retreat is multiplied by, to come before anything else. */
export const FIRST = 1e6;
/** About 100 MB, which only a long run of a crowded fight reaches. */
const MOST_KEPT = 300_000;
/** Of a blow that a free preparation makes legal, the share that the unit could not have had in some other way. */
const EDGE = 0.5;
/** A blow that is weakened might never have been struck. At 1, units spend too many actions on their guard. */
const GUARD = 0.5;
/** What is done by habit comes before any blow, though after a retreat. */
const HABIT = 1e3;

/** When a unit takes an ability that leaves something behind, whose worth no forecast shows. */
export enum Habit {
  ByWorth,
  WhenMarked,
  Always,
  Never,
}

/** Who is choosing. */
export interface Chooser extends Pick<Seat, 'table' | 'dice'> {
  /** By option. */
  readonly habits: Uint8Array;
}

/** A decision is another matter for a unit that stays than for one that runs. */
const slotOf = ({ index }: Decision, exit: number): number => 2 * index + (exit > 0 ? 1 : 0);

/** Takes the option that is worth most, and draws lots between targets that are worth the same. */
export class Tactician {
  private readonly prices: Prices;
  /** By `slotOf`. */
  private readonly aims: (Aim[] | null)[];
  /** How many answers it has worked out. */
  kept = 0;
  /** The places of the best options so far. */
  private readonly best: Int32Array;
  /** The units that were running at the last decision, and their race. */
  private running: readonly Unit[] = [];
  private race: Race;
  /** For that race and for each, by `slotOf`: the places of the options that were chosen. */
  private choices: (Memo<number> | null)[] = [];
  private readonly choicesByRace = new Map<Race, (Memo<number> | null)[]>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly prefers: readonly string[],
  ) {
    const { decisions, units } = knowledge.layout.table;
    this.prices = new Prices(knowledge);
    this.aims = decisions.flatMap(() => [null, null]);
    this.race = knowledge.raceOf(units);
    this.best = new Int32Array(units.length + 1);
  }

  /** `exit` is what the whole way out of the fight is worth to the unit. At 0 it stays. */
  choose(decision: Decision, chooser: Chooser, exit: number): Option {
    const { cells: state, running } = chooser.table;
    if (running !== this.running) this.follow(running);
    // Against one enemy, the same few states come again and again.
    const isKept = this.race.outlooks[decision.side].enemies === 1 && (exit === 0 || exit === 1);
    if (!isKept) return decision.options[this.weigh(decision, chooser, exit)];
    const slot = slotOf(decision, exit);
    return decision.options[this.choices[slot]?.get(state) ?? this.weighAndKeep(decision, chooser, exit)];
  }

  private follow(running: readonly Unit[]): void {
    this.running = running;
    this.race = this.knowledge.raceOf(running);
    if (!this.choicesByRace.has(this.race))
      this.choicesByRace.set(
        this.race,
        this.aims.map(() => null),
      );
    this.choices = this.choicesByRace.get(this.race) as (Memo<number> | null)[];
  }

  private weighAndKeep(decision: Decision, chooser: Chooser, exit: number): number {
    const { cells: state } = chooser.table;
    const slot = slotOf(decision, exit);
    const place = this.weigh(decision, chooser, exit);
    const aims = this.aims[slot]?.filter(({ fateCell }) => state[fateCell] === RUNNING);
    // Habits are no part of the state.
    if (!aims || aims.some(({ leavesTrace }) => leavesTrace)) return place;
    const reads = aims.flatMap(({ fateCell, memo }) => [fateCell, ...memo.cells]);
    const isPlain = (move: Move): boolean => isFixed(move) || (move.isFree && move.place === place);
    if (!aims.every(({ memo }) => memo.get(state)?.every(isPlain))) {
      reads.push(...this.prices.readsOf(decision.side, state));
      for (const { hurtCells } of aims) reads.push(...hurtCells);
    }
    this.countKept();
    this.choices[slot] ??= new Memo();
    return this.choices[slot].set(state, reads, place);
  }

  /** The place of the best option. */
  private weigh(decision: Decision, { table, dice, habits }: Chooser, exit: number): number {
    const { prices, best } = this;
    const { options } = decision;
    const { cells: state } = table;
    const outlook = this.race.outlooks[decision.side];
    const slot = slotOf(decision, exit);
    const aims = this.aims[slot] ?? this.aimsOf(slot);
    prices.set(decision.side, outlook, state);
    let ties = 0;
    let most = Number.NEGATIVE_INFINITY;
    for (let each = 0; each < aims.length; each++) {
      const aim = aims[each];
      if (state[aim.fateCell] !== RUNNING) continue;
      const moves = aim.memo.get(state) ?? this.think(aim, state);
      let isEntered = false;
      for (let place = 0; place < moves.length; place++) {
        const move = moves[place];
        let worth = this.worthOf(move, outlook, state, exit);
        if (move.trace !== Trace.None) worth = this.byHabit(habits[options[move.place].index], move, aim, worth);
        const margin = ROUNDING * Math.abs(worth);
        if (worth < most - margin) continue;
        // Of equals, the game's first action is taken, and for each target that action's first option.
        const isOther = ties > 0 && options[move.place].action !== options[best[0]].action;
        if (worth > most + margin || (isOther && move.place < best[0])) {
          ties = 0;
          most = worth;
        } else if (isOther || isEntered) continue;
        best[ties++] = move.place;
        isEntered = true;
      }
    }
    if (ties === 0) throw noLegalAction(decision);
    return best[ties === 1 ? 0 : dice.roll(oneOf(ties))];
  }

  private worthOf(move: Move, outlook: Outlook, state: Int32Array, exit: number): number {
    const { prices } = this;
    const { now, next, betterments } = move;
    let later = 0;
    if (next !== null) {
      const share = this.shareOf(move);
      // The first preparation is spread over the blows that the target will stand.
      later =
        (prices.worthOf(next, outlook, state, exit) * share) /
        (1 + share * move.repeats * prices.portionOf(next, state));
    }
    if (betterments.length > 0) later = Math.max(later, this.betterment(move, outlook, state, exit));
    let worth = now === null ? 0 : prices.worthOf(now, outlook, state, exit);
    if (later > 0) worth = worth > 0 ? Math.max(worth, later) : worth + later;
    if (move.isFree) worth = Math.max(worth, 2 * FALLBACK);
    return move.base + (move.isPreferred && worth > 0 ? FIRST * worth : worth);
  }

  /** What a move adds to the best of the unit's next actions, and takes off the worst of its target's. */
  private betterment({ betterments }: Move, outlook: Outlook, state: Int32Array, exit: number): number {
    let worth = 0;
    for (const { isGuard, chance, before, after } of betterments) {
      const sign = isGuard ? -1 : 1;
      const best = (effects: readonly Effect[]): number =>
        effects.reduce((most, effect) => Math.max(most, sign * this.prices.worthOf(effect, outlook, state, exit)), 0);
      // The blow may be meant for an ally. Exposure is no cost, or a unit would never rejoin a fight.
      worth +=
        chance *
        (isGuard ? (GUARD * Math.max(0, best(before) - best(after))) / outlook.size : best(after) - best(before));
    }
    return worth;
  }

  /** What is done by habit comes first, and is aimed at the greatest threat. */
  private byHabit(habit: Habit, { trace }: Move, { target }: Aim, worth: number): number {
    if (habit === Habit.Never) return -FIRST;
    if (habit === Habit.ByWorth || (habit === Habit.WhenMarked && trace !== Trace.Marked)) return worth;
    return Math.max(0, worth) + HABIT * (1 + (target < 0 ? 0 : this.prices.threats[target]));
  }

  private shareOf({ first, follower, shares }: Move): number {
    const { tempo } = this.race.paces;
    const index = tempo.size;
    while (shares.length <= index) shares.push(-1);
    if (shares[index] < 0 && follower !== null) {
      // What costs no action pays only if the unit then gets to act.
      const chance = first.rule.decision === 'action' ? 1 : EDGE * Math.min(1, tempo.turns(follower.option));
      shares[index] = chance * tempo.payingShare(first, follower);
    }
    return shares[index];
  }

  private think(aim: Aim, state: Int32Array): Move[] {
    this.countKept();
    return aim.think(state);
  }

  private countKept(): void {
    if (++this.kept % MOST_KEPT !== 0) return;
    this.aims.fill(null);
    for (const choices of this.choicesByRace.values()) choices.fill(null);
  }

  private aimsOf(slot: number): Aim[] {
    const { knowledge, prefers } = this;
    const manner = { knowledge, prefers, runs: slot % 2 === 1 };
    const decision = knowledge.foresight.table.decisions[slot >> 1];
    const aims = [...byTarget(decision.options).values()].map((options) => new Aim(manner, decision, options));
    this.aims[slot] = aims;
    return aims;
  }
}
