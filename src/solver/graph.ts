// A fight as a graph. A state is the cells and what is left of the round, and a move is one step from it.

import { AMMO, EMPTY, OUTCOME } from '../engine/cells.js';
import type { Decision, Option } from '../engine/decisions.js';
import { ONGOING } from '../engine/outcomes.js';
import { firstPart } from '../engine/round.js';
import { States } from '../engine/states.js';
import { MOST_REPEATS, type Table } from '../engine/table.js';
import { InputError } from '../errors.js';
import { whole } from '../words.js';
import { type Branch, type Step, Steps } from './steps.js';

export const START = 0;
export const NO_MOVE = -1;

// What the limit allows for each state. A fight whose states are larger or harder than this gets fewer.
const CELLS_PER_STATE = 48;
const PLAYS_PER_STATE = 3;
const EDGES_PER_STATE = 8;
/** One step may take this share of the limit, in ways that its dice can fall. */
const WAYS_PER_STEP = 1 / 10;
/** Steps that neither roll nor ask are passed through, so many at a time. */
const MOST_PASSED = 1000;
/** A step that is less likely than this to repeat itself reaches `MOST_REPEATS` too seldom for a double to tell. */
const LIKELY = 0.6;

/** What is left of a round: a step, and the rest. There is one object for each. */
class Rest {
  readonly longer = new Map<Step, Rest>();

  constructor(
    readonly number: number,
    readonly step: Step | null,
    readonly rest: Rest | null,
  ) {}
}

export class Graph {
  /** By state: what is being asked, whether a round is over, and the fight's outcome so far. */
  readonly decisions: (Decision | null)[] = [];
  readonly betweenRounds: boolean[] = [];
  readonly outcomes: number[] = [];
  /** A state's moves are a chain: its last, the one before that, and so on. */
  readonly lastMoves: number[] = [];
  readonly earlierMoves: number[] = [];
  /** By move: the option taken, and the first of its edges, which end where the next move's begin. */
  readonly options: (Option | null)[] = [];
  readonly firstEdges: number[] = [0];
  /** By edge. */
  readonly destinations: number[] = [];
  readonly chances: number[] = [];

  private readonly states: States;
  private readonly steps: Steps;
  private readonly rests: Rest[] = [new Rest(0, null, null)];
  private readonly wholeRound: Rest;
  /** The cells that no longer matter once the fight is over. */
  private readonly spent: readonly number[];
  /** The state that a move starts from, and the one that it has come to. The last cell is the number of the rest. */
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  /** By state, the last edge that led to it. */
  private readonly arrivals: number[] = [];

  /** The table must be a watched one. */
  constructor(
    readonly table: Table,
    private readonly limit: number,
  ) {
    this.from = Int32Array.of(...table.start, 0);
    this.to = this.from.slice();
    this.states = new States(this.from.length);
    this.steps = new Steps(table, (ways) => {
      if (ways > limit * WAYS_PER_STEP || this.steps.plays > limit * PLAYS_PER_STATE) throw this.tooBig();
    });
    const parts = [() => table.endRound(), firstPart];
    this.wholeRound = parts.reduce((rest, part) => this.before(rest, this.steps.of(part)), this.rests[0]);
    this.spent = [
      ...table.gameCells,
      ...table.units.flatMap((unit) => unit._weapons.flatMap(({ _at }) => [_at + AMMO, _at + EMPTY])),
    ];
    this.stateOf(this.rests[0]);
  }

  get size(): number {
    return this.states.size;
  }

  /** Shows a state on the table, as whoever is asked there would see it. */
  restore(state: number): void {
    const { table, from } = this;
    const { step } = this.load(state);
    const asking = this.decisions[state] && this.steps.transition(step as Step, from).branches[0];
    for (let cell = 0; cell < table.cells.length; cell++) table.cells[cell] = from[cell];
    if (asking) write(table.cells, asking);
    table.reloaded();
  }

  /** The option is null where no decision is asked. */
  move(state: number, option: Option | null): number {
    let move = this.lastMoves[state];
    while (move !== NO_MOVE && this.options[move] !== option) move = this.earlierMoves[move];
    if (move !== NO_MOVE) return move;

    const left = this.load(state);
    const { step: waiting, rest } = left.step ? left : this.wholeRound;
    const step = option ? (waiting as Step).after(this.placeOf(state, option)) : (waiting as Step);
    const { decision, branches, isCapped } = this.steps.transition(step, this.from);
    let repeats = 0;
    for (const branch of decision ? [{ chance: 1, writes: [], steps: [step] }] : branches) {
      this.to.set(this.from);
      const next = this.stateOf(this.follow(branch, rest as Rest));
      // A round that changes nothing still counts as a round.
      if (next === state && left.step) repeats += branch.chance;
      else this.addEdge(next, branch.chance);
    }
    // A step that changes nothing, such as a tied roll, is simply played again, until the rules give up on it.
    const givesUp = isCapped && repeats > LIKELY ? Math.min(1, repeats) ** (MOST_REPEATS - 1) : 0;
    for (let edge = this.firstEdges[this.options.length]; edge < this.chances.length; edge++)
      this.chances[edge] *= (1 - givesUp) / (1 - repeats);
    for (const branch of givesUp > 0 ? this.steps.transition(step.lastTry, this.from).branches : []) {
      this.to.set(this.from);
      this.addEdge(this.stateOf(this.follow(branch, rest as Rest)), givesUp * branch.chance);
    }
    if (this.chances.length === this.firstEdges[this.options.length]) throw endless();
    this.lastMoves[state] = this.endMove(option, this.lastMoves[state]);
    return this.lastMoves[state];
  }

  /** A move that is each of these with its chance. It is in no state's chain. */
  blend(moves: readonly (readonly [move: number, chance: number])[]): number {
    if (moves.length === 1) return moves[0][0];
    for (const [move, chance] of moves) {
      for (let edge = this.firstEdges[move]; edge < this.firstEdges[move + 1]; edge++)
        this.addEdge(this.destinations[edge], chance * this.chances[edge]);
    }
    return this.endMove(null, NO_MOVE);
  }

  /** Refuses the fight if so many states are too many. */
  needRoomFor(states: number): void {
    if (states * Math.max(1, this.states.width / CELLS_PER_STATE) > this.limit) throw this.tooBig();
  }

  private placeOf(state: number, option: Option): number {
    return option.index - (this.decisions[state] as Decision).options[0].index;
  }

  private load(state: number): Rest {
    this.states.copy(state, this.from);
    return this.rests[this.from[this.from.length - 1]];
  }

  private before(rest: Rest, step: Step): Rest {
    let longer = rest.longer.get(step);
    if (longer === undefined) {
      longer = new Rest(this.rests.length, step, rest);
      this.rests.push(longer);
      rest.longer.set(step, longer);
    }
    return longer;
  }

  /** Takes `to` along a branch, and on through whatever follows for certain. It returns what is then left. */
  private follow(first: Branch, rest: Rest): Rest {
    const { to } = this;
    let [branch, left] = [first, rest];
    for (let passed = 0; ; passed++) {
      write(to, branch);
      if (to[OUTCOME] !== ONGOING) {
        for (const cell of this.spent) to[cell] = 0;
        return this.rests[0];
      }
      for (let place = 0; place < branch.steps.length; place++) left = this.before(left, branch.steps[place]);
      if (left.step === null) return left;
      if (passed > MOST_PASSED * this.table.units.length) throw endless();
      const { decision, branches, isCapped } = this.steps.transition(left.step, to);
      if (decision !== null || branches.length > 1 || isCapped) return left;
      [branch] = branches;
      left = left.rest as Rest;
    }
  }

  private stateOf(left: Rest): number {
    const { to } = this;
    to[to.length - 1] = left.number;
    const state = this.states.numberOf(to);
    if (state < this.outcomes.length) return state;
    this.decisions.push(left.step && this.steps.transition(left.step, to).decision);
    this.betweenRounds.push(left.step === null);
    this.outcomes.push(to[OUTCOME]);
    this.lastMoves.push(NO_MOVE);
    this.arrivals.push(-1);
    this.needRoomFor(this.size);
    return state;
  }

  private addEdge(destination: number, chance: number): void {
    const edge = this.arrivals[destination];
    if (edge >= this.firstEdges[this.options.length]) {
      this.chances[edge] += chance;
    } else {
      this.arrivals[destination] = this.chances.length;
      this.destinations.push(destination);
      this.chances.push(chance);
    }
  }

  private endMove(option: Option | null, earlier: number): number {
    if (this.chances.length > this.limit * EDGES_PER_STATE) throw this.tooBig();
    this.firstEdges.push(this.chances.length);
    this.earlierMoves.push(earlier);
    return this.options.push(option) - 1;
  }

  private tooBig(): InputError {
    return new InputError(
      `This fight is too big to solve exactly within the limit of ${whole(this.limit)} states. ` +
        'Use "run" for its odds, with the policy mcts for a strong player. ' +
        'Or try fewer units, crew, shots or HP, or raise --max-states.',
    );
  }
}

function write(cells: Int32Array, { writes }: Branch): void {
  for (let place = 0; place < writes.length; place += 2) cells[writes[place]] = writes[place + 1];
}

const endless = (): Error => new Error('a round does not end: one of its parts is played again for ever');
