// A fight as a graph. A move is one step of the rules from one state, played for every way that its dice can fall.

import type { Dice } from '../dice/dice.js';
import { EnumeratedDice } from '../dice/enumerated.js';
import type { Decision, Fight, Option } from '../engine/fight.js';
import { States } from '../engine/states.js';
import { InputError } from '../errors.js';
import { whole } from '../words.js';

export const START = 0;
export const NO_MOVE = -1;

// What the limit allows for each state. A fight whose states are larger or harder than this gets fewer.
const CELLS_PER_STATE = 48;
const WAYS_PER_STATE = 20;
const EDGES_PER_STATE = 8;
/** One step may take this share of the limit, in ways that its dice can fall. */
const WAYS_PER_STEP = 1 / 100;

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
  private readonly dice = new EnumeratedDice();
  /** By state, the last edge that led to it. */
  private readonly arrivals: number[] = [];
  private ways = 0;

  constructor(
    readonly fight: Fight,
    private readonly limit: number,
  ) {
    this.states = new States(fight);
    this.present();
  }

  get size(): number {
    return this.states.size;
  }

  restore(state: number): void {
    this.states.restore(state);
  }

  /** The option is null where no decision is asked. */
  move(state: number, option: Option | null): number {
    let move = this.lastMoves[state];
    while (move !== NO_MOVE && this.options[move] !== option) move = this.earlierMoves[move];
    if (move !== NO_MOVE) return move;

    let [ways, repeats] = [0, 0];
    do {
      const next = this.step(state, option, this.dice);
      if (next === state) repeats += this.dice.chance;
      else this.addEdge(next, this.dice.chance);
      if (++ways > this.limit * WAYS_PER_STEP) throw this.tooBig();
    } while (this.dice.next());
    this.ways += ways;
    // A step that changes nothing, such as a tied roll, is simply played again.
    for (let edge = this.firstEdges[this.options.length]; edge < this.chances.length; edge++)
      this.chances[edge] /= 1 - repeats;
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

  /** Plays one step from a state, and returns the state that it ends in. */
  step(state: number, option: Option | null, dice: Dice): number {
    this.states.restore(state);
    if (option !== null) this.fight.take(option, dice);
    else if (this.betweenRounds[state]) this.fight.startRound();
    else this.fight.advance(dice);
    return this.present();
  }

  /** Refuses the fight if so many states are too many. */
  needRoomFor(states: number): void {
    // States not yet explored are expected to be as hard as those that were, so that a refusal comes early.
    const hardness = this.ways / (this.options.length + 1) / WAYS_PER_STATE;
    if (states * Math.max(1, hardness, this.states.width / CELLS_PER_STATE) > this.limit) throw this.tooBig();
  }

  private present(): number {
    const state = this.states.present();
    if (state < this.outcomes.length) return state;
    this.decisions.push(this.fight.decision);
    this.betweenRounds.push(this.fight.betweenRounds);
    this.outcomes.push(this.fight.field.outcome);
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
