// One part of a round, played for every way that its dice can fall. The answer is kept by the cells that the part read,
// so a manoeuvre roll is worked out once for each count of tokens, and not again for every HP.

import type { Distribution } from '../dice/distribution.js';
import { EnumeratedDice } from '../dice/enumerated.js';
import type { Call, Part } from '../engine/agenda.js';
import type { Decision } from '../engine/decisions.js';
import { Playback } from '../engine/journal.js';
import { Memo } from '../engine/memo.js';
import { MOST_REPEATS, type Table } from '../engine/table.js';
import { isSame, type Watch } from '../engine/watch.js';

/** A part that is waiting to be played, with the answers that it has had so far. There is one object for each. */
export class Step {
  readonly memo = new Memo<Transition>();
  private readonly answered = new Map<number, Step>();
  private last?: Step;

  constructor(
    readonly call: Call,
    readonly answers: readonly number[],
    /** Whether `table.again` says no to it. */
    readonly isLastTry = false,
  ) {}

  get lastTry(): Step {
    this.last ??= new Step(this.call, this.answers, true);
    return this.last;
  }

  after(answer: number): Step {
    if (!this.answered.has(answer)) this.answered.set(answer, new Step(this.call, [...this.answers, answer]));
    return this.answered.get(answer) as Step;
  }
}

export interface Branch {
  chance: number;
  /** Each cell that it writes, followed by its value. */
  readonly writes: readonly number[];
  /** What takes the step's place on the agenda. The next to be played is the last. */
  readonly steps: readonly Step[];
}

export interface Transition {
  /** What the step stops to ask before it rolls anything new. Its one branch then has the writes up to there. */
  readonly decision: Decision | null;
  readonly branches: readonly Branch[];
  /** Whether it asks `table.again`, and so repeats itself only so often. */
  readonly isCapped: boolean;
}

/** Thrown to leave a part at a decision. */
const ASKED = Symbol('asked');

export class Steps {
  /** How many times a part has been played. */
  plays = 0;
  private readonly watch: Watch;
  private readonly playback: Playback;
  private readonly dice = new EnumeratedDice();
  /** By part, and then by each argument. */
  private readonly known = new Map<unknown, unknown>();
  private rolls: number[] = [];
  private asked: Decision | null = null;

  /** `onPlay` is told how many ways the present step has taken so far, and may throw. */
  constructor(
    private readonly table: Table,
    private readonly onPlay: (ways: number) => void,
  ) {
    this.watch = table.watch as Watch;
    table.roller = { roll: (dice: Distribution) => this.rolls[this.rolls.push(this.dice.roll(dice)) - 1] };
    const choose = (decision: Decision): never => {
      this.asked = decision;
      throw ASKED;
    };
    table.players = Object.keys(table.scenario.sides).map(() => ({ choose }));
    this.playback = new Playback(table);
  }

  of(part: Part, a?: unknown, b?: unknown, c?: unknown): Step {
    let level = this.known;
    for (const key of [part, a, b]) {
      if (!level.has(key)) level.set(key, new Map());
      level = level.get(key) as typeof level;
    }
    if (!level.has(c)) level.set(c, new Step({ part, a, b, c }, []));
    return level.get(c) as Step;
  }

  /** The state may have more cells than the table, which are ignored. */
  transition(step: Step, state: Int32Array): Transition {
    return step.memo.get(state) ?? this.work(step, state);
  }

  private work(step: Step, state: Int32Array): Transition {
    const { table, watch, dice } = this;
    const byHash = new Map<number, Branch>();
    const branches: Branch[] = [];
    let decision: Decision | null = null;
    let ways = 0;
    let isCapped = false;
    table.load(state.subarray(0, table.cells.length));
    watch.begin();
    do {
      this.plays++;
      this.onPlay(++ways);
      const branch = this.play(step);
      isCapped ||= table.repeats > 0;
      if (this.rolls.length === 0) decision = this.asked;
      let hash = branch.steps.length;
      for (const number of branch.writes) hash = Math.imul(hash ^ number, 0x2c1b3c6d) >> 2;
      const alike = byHash.get(hash);
      if (alike && isSame(alike.writes, branch.writes) && isSame(alike.steps, branch.steps))
        alike.chance += branch.chance;
      else byHash.set(hash, branches[branches.push(branch) - 1]);
      watch.undo();
      table.reloaded();
    } while (dice.next());
    return step.memo.set(state, watch.reads, { decision, branches, isCapped });
  }

  private play(step: Step): Branch {
    const { table, watch } = this;
    const { part, a, b, c } = step.call;
    this.rolls = [];
    this.asked = null;
    table.agenda.add(part, a, b, c);
    if (step.isLastTry) table.repeats = MOST_REPEATS;
    try {
      this.playback.play(step.answers);
    } catch (thrown) {
      if (thrown !== ASKED) throw thrown;
    }
    const { chance } = this.dice;
    // A part cannot be left half played, so the state stays as it began, and the rolls go with the step.
    if (this.asked !== null && this.rolls.length > 0)
      return { chance, writes: [], steps: [this.rolls.reduce((before, roll) => before.after(roll), step)] };
    return {
      chance,
      writes: watch.writes(),
      steps: table.agenda.save().map(({ part, a, b, c }) => this.of(part, a, b, c)),
    };
  }
}
