// A decision's options, made ready to be priced. That depends on little of the state, so it is kept by those cells.

import { ALWAYS_ZERO, DOWN, FATE, HP, OUTCOME } from '../../engine/cells.js';
import type { Decision, Option } from '../../engine/decisions.js';
import type { Blow } from '../../engine/forecast.js';
import { Memo } from '../../engine/memo.js';
import type { Unit } from '../../engine/pieces.js';
import type { Shift } from './foresight.js';
import { actionsOf, type Follower, type Foreseen, type Prospect, Trace } from './foresight.js';
import type { Knowledge } from './knowledge.js';
import type { Swap } from './layout.js';
import { blowsOf, CREW, VEHICLE } from './lives.js';
import type { Effect, Term } from './prices.js';
import type { Angle, Reads } from './view.js';
import { exitOf } from './ways.js';

/** What settles a tie for the fallback: less than any worth that matters. */
export const FALLBACK = 1e-13;
/** The worth of running, to a unit that stays. */
const POINTLESS = -1e9;

/** A `Shift`, ready to be priced. */
export type Betterment = Shift<Effect>;

/** An option, or an option and one action that it makes legal. */
export interface Move {
  /** Among the decision's options. */
  readonly place: number;
  readonly base: number;
  readonly now: Effect | null;
  readonly betterments: readonly Betterment[];
  readonly next: Effect | null;
  readonly first: Option;
  readonly follower: Follower | null;
  /** By the size of the race, how much of the follower's worth counts. It is −1 until it is wanted. */
  readonly shares: number[];
  /** The chance that the follower can be repeated, where the preparation costs an action. */
  readonly repeats: number;
  /** Whether it prepares a blow at no cost, and so is always better than doing nothing. */
  readonly isFree: boolean;
  readonly trace: Trace;
  readonly isPreferred: boolean;
}

/** Whether it is worth the same in every state. */
export const isFixed = ({ now, next, betterments, trace }: Move): boolean =>
  now === null && next === null && betterments.length === 0 && trace === Trace.None;

/** How a unit goes about a decision. */
export interface Manner {
  readonly knowledge: Knowledge;
  readonly runs: boolean;
  readonly prefers: readonly string[];
}

/** A decision's options that are aimed at one enemy, or at nobody. */
export class Aim {
  readonly fateCell: number;
  /** The target's index, or −1. */
  readonly target: number;
  readonly memo: Memo<Move[]>;
  /** Of all its moves so far: whether any leaves a trace, and the cells by which hurts to its own side are priced. */
  leavesTrace = false;
  readonly hurtCells = new Set<number>();
  private angle: Angle | null = null;
  private plans: { counterpart?: Option; isPointless: boolean; inChase: boolean }[] = [];

  /** They are of the table that the manner's knowledge has. */
  constructor(
    private readonly manner: Manner,
    private readonly decision: Decision,
    private readonly options: readonly Option[],
  ) {
    const { target } = options[0];
    this.target = target?.index ?? -1;
    this.fateCell = target ? target._at + FATE : ALWAYS_ZERO;
    this.memo = new Memo(manner.knowledge.viewer.scales);
  }

  think(state: Int32Array): Move[] {
    const { decision, options } = this;
    const { foresight, viewer } = this.manner.knowledge;
    const angle = this.angle ?? this.prepare();
    const reads: Reads = { exact: [], rough: [] };
    const moves = foresight.legal(options, state, reads.exact).flatMap((option) => {
      const { counterpart, isPointless, inChase } = this.plans[options.indexOf(option)];
      if (isPointless) return this.move(option, { base: POINTLESS });
      const { prospect, swap } = viewer.sight(option, counterpart, angle, state, inChase, reads);
      return this.movesOf(option, prospect, swap, state, reads);
    });
    // Of those whose worth is fixed, only the best can be chosen.
    const fixed = moves
      .filter(isFixed)
      .reduce<Move | null>((best, move) => (best && best.base >= move.base ? best : move), null);
    const known = [OUTCOME, decision.fateCell, decision.downCell, decision.unit._at + DOWN, this.fateCell];
    const exact = reads.exact.filter((cell) => !known.includes(cell));
    return this.memo.set(
      state,
      exact,
      moves.filter((move) => move === fixed || !isFixed(move)),
      reads.rough,
    );
  }

  private prepare(): Angle {
    const { knowledge, runs } = this.manner;
    const { viewer, layout, foresight } = knowledge;
    const { unit, target } = this.options[0];
    const angle = viewer.angle(unit, target);
    const chased = target ? [target] : layout.table.units.filter(({ side }) => side !== unit.side);
    const isChase =
      Boolean(layout.table.ruleset.game.progress) && (runs || chased.some(({ index }) => layout.runaways[index]));
    this.plans = this.options.map((option) => {
      const counterpart = viewer.counterpart(option, angle.swap);
      const like = counterpart ?? option;
      return { counterpart, isPointless: !runs && this.onlyRuns(like), inChase: isChase && !foresight.isStrike(like) };
    });
    this.angle = angle;
    return angle;
  }

  /** Whether, as the fight starts, all that an option does is to take its unit towards the exit. */
  private onlyRuns(option: Option): boolean {
    const { foresight } = this.manner.knowledge;
    if (!foresight.table.ruleset.game.progress || option.weapon !== null) return false;
    const advances = foresight.atStart(option, true)?.advances ?? [];
    return advances.length === 1 && advances[0].unit === option.unit && advances[0].share > 0;
  }

  /** Every move is made here, so that all have one shape. */
  private move(option: Option, parts: Partial<Move>): Move {
    return {
      place: option.index - this.decision.options[0].index,
      base: (parts.base ?? 0) + (option.rule.fallback ? FALLBACK : 0),
      now: parts.now ?? null,
      betterments: parts.betterments ?? [],
      next: parts.next ?? null,
      first: parts.first ?? option,
      follower: parts.follower ?? null,
      shares: [],
      repeats: option.rule.decision === 'action' ? (parts.follower?.forecast.repeats ?? 0) : 0,
      isFree: option.rule.decision !== 'action' && !parts.now && Boolean(parts.next?.hits.length),
      trace: parts.trace ?? Trace.None,
      isPreferred: this.manner.prefers.includes((parts.follower?.option ?? option).action),
    };
  }

  private movesOf(option: Option, prospect: Prospect, swap: Swap, state: Int32Array, reads: Reads): Move[] {
    if (!this.manner.runs && prospect.forecast.escapes > 0) return [this.move(option, { base: POINTLESS })];
    const effectOf = (taken: Foreseen): Effect | null =>
      this.effectOf(
        taken,
        swap,
        () => taken.option.unit === prospect.option.unit && !this.crewCanHurt(option, state, reads),
      );
    const effectsOf = (all: readonly Foreseen[]): Effect[] => all.flatMap((each) => effectOf(each) ?? []);
    this.leavesTrace ||= prospect.trace !== Trace.None;
    const alone = {
      now: effectOf(prospect),
      betterments: prospect.shifts.map(({ isGuard, chance, before, after }) => ({
        isGuard,
        chance,
        before: effectsOf(before),
        after: effectsOf(after),
      })),
      first: prospect.option,
      trace: prospect.trace,
    };
    const prepared = prospect.followers.flatMap((follower) => {
      const next = effectOf(follower);
      return next === null ? [] : this.move(option, { ...alone, next, follower });
    });
    // A follower adds nothing below 0.
    return prepared.length > 0 ? prepared : [this.move(option, alone)];
  }

  private effectOf({ option, forecast }: Foreseen, swap: Swap, isAlone: () => boolean): Effect | null {
    const { runs, knowledge } = this.manner;
    const termOf = (blow: Blow): Term => {
      const [unit, actor] = [swap.unit(blow.unit), swap.actor(blow.actor)];
      const { takes, ends } = knowledge.lives.tollOf(blow);
      const life = 2 * unit.index + (actor === unit ? VEHICLE : CREW);
      return { unit: unit.index, life, cell: actor._at + HP, fateCell: unit._at + FATE, takes, ends, out: blow.out };
    };
    const isOwn = (unit: Unit): boolean => swap.unit(unit).side === this.decision.side;
    const blows = blowsOf(option, forecast);
    const hits = blows.filter(({ unit }) => !isOwn(unit)).map(termOf);
    const hurts = blows.filter(({ unit }) => isOwn(unit)).map(termOf);
    for (const { unit, life, cell, fateCell, out } of hurts) {
      const needed = life % 2 === CREW ? knowledge.lives.needed[unit].map(({ _at }) => _at + HP) : [];
      for (const each of [cell, fateCell, ...needed, ...(out > 0 ? [fateCell - FATE + HP] : [])])
        this.hurtCells.add(each);
    }
    const exit = runs && isOwn(option.unit) ? exitOf(option, forecast) : 0;
    const denials = forecast.advances
      .filter(({ unit }) => !isOwn(unit))
      .map(({ unit, share }) => ({ unit: swap.unit(unit).index, share: -share }));
    if (blows.length + denials.length === 0 && exit === 0) return null;
    return { hits, hurts, exit, denials, isLastResort: forecast.hurts && hurts.length > 0 && isAlone() };
  }

  /** Whether another of the crew, on a turn of their own, can hurt the same target. */
  private crewCanHurt({ unit, character, target }: Option, state: Int32Array, reads: Reads): boolean {
    const { foresight, viewer } = this.manner.knowledge;
    const angle = this.angle as Angle;
    const others = actionsOf(unit).filter((option) => option.character !== character && option.target === target);
    return foresight.legal(others, state, reads.exact).some((option) => {
      const { prospect } = viewer.sight(option, viewer.counterpart(option, angle.swap), angle, state, false, reads);
      return prospect.forecast.hurts;
    });
  }
}
