import { type Decision, legalOptions, type Option } from '../../engine/decisions.js';
import { Journal } from '../../engine/journal.js';
import { type BuiltInPolicy, byPolicy, type Player, type Seat } from '../../engine/player.js';
import { entriesOf, isSlow, type PolicyChoice, policiesOf, policyOf, type Side } from '../../engine/scenario.js';
import { PriorityPlayer } from '../priority.js';
import { random } from '../random.js';
import { tactics } from '../tactics/styles.js';
import { bestByElimination } from './elimination.js';
import { Playouts } from './playouts.js';
import { Tree } from './tree.js';

const DEFAULT_ITERATIONS = 500;
/** Choosing a playout policy is worth as much effort as this many decisions. */
const DECISIONS_FOR_POLICY = 16;

export const mcts: BuiltInPolicy = {
  description:
    'Thinks ahead: before each choice it plays out hundreds of imagined fights with dice of its own (Monte Carlo tree search). Strong, and thousands of times slower than the others.',
  seat: (seat) => new Searcher(seat),
};

/** Starts from the built-in that suits the fight best, its playout policy, and departs from it where that pays. */
class Searcher implements Player {
  readonly rollsDice = true;
  private readonly iterations: number;
  private readonly journal: Journal;
  private readonly playouts: Playouts;
  private readonly tree: Tree;
  private readonly policy: Player;
  private readonly players: Player[];

  constructor(private readonly seat: Seat) {
    const sides = Object.values(seat.table.scenario.sides);
    this.iterations = sides[seat.side].iterations ?? DEFAULT_ITERATIONS;
    seat.table.journal ??= new Journal(seat.table);
    this.journal = seat.table.journal;
    this.playouts = new Playouts(seat.table);
    this.tree = new Tree(this.playouts);

    // A list or a built-in is known, as it would be to anyone who had watched it play. Other units are searched too.
    const isSearched = sides.map((side) => policiesOf(side).some(isSlow));
    const policies = sides.map((side, place) => this.guessing(place, usualPolicy(side)));
    for (const place of sides.keys()) if (isSearched[place]) policies[place] = this.bestBuiltIn(place, policies);
    this.policy = policies[seat.side];
    this.players = policies.map((policy, place) =>
      isSearched[place] ? this.imagined(place, () => this.tree.player(policy)) : policy,
    );
  }

  choose(decision: Decision): Option {
    const { playouts, tree, players } = this;
    const { table, side, clock, dice } = this.seat;
    const { cells, calls, answers } = this.journal;
    // Each decision has trials of its own, so that one freak trial does not mislead them all.
    const firstTrial = Math.floor(dice.fraction() * 2 ** 29);
    playouts.stopAt(table.cells, firstTrial);
    const imagined = playouts.table.decisions[decision.index];
    const usual = this.policy.choose(imagined);
    const others = legalOptions(playouts.table, imagined).filter((option) => option !== usual);
    const starts = [usual, ...others].map((option) => {
      const place = imagined.options.indexOf(option);
      return { place, cells, calls, answers: [...answers, place] };
    });

    tree.clear();
    const best = bestByElimination(starts, this.iterations, (start, trial) => {
      playouts.play(start, clock.round, players, firstTrial + trial);
      tree.learn();
      return playouts.score(side);
    });
    return decision.options[best.place];
  }

  /** The built-in that does best for a side from the start of the fight. It depends on the scenario alone. */
  private bestBuiltIn(side: number, policies: readonly Player[]): Player {
    const { playouts } = this;
    const builtIns = Object.keys(tactics(playouts.table.ruleset));
    const lineUps = [policies, ...builtIns.map((policy) => policies.with(side, this.guessing(side, policy)))];
    return bestByElimination(lineUps, DECISIONS_FOR_POLICY * this.iterations, (lineUp, trial) => {
      playouts.play(null, 0, lineUp, trial);
      return playouts.score(side);
    })[side];
  }

  /** A side in an imagined fight, where `unknown` takes the place of a plugin or a search. */
  private imagined(side: number, unknown: () => Player): Player {
    return byPolicy(this.playouts.seat(side), (policy) => (isSlow(policy) ? unknown() : this.standIn(side, policy)));
  }

  private guessing(side: number, builtIn: string): Player {
    return this.imagined(side, () => this.standIn(side, builtIn));
  }

  private standIn(side: number, policy: PolicyChoice): Player {
    const seat = this.playouts.seat(side);
    if (typeof policy !== 'string') return new PriorityPlayer(seat, entriesOf(policy));
    const quick: Record<string, BuiltInPolicy> = { ...tactics(seat.table.ruleset), random };
    return quick[policy].seat(seat);
  }
}

const usualPolicy = (side: Side): string => policyOf({ ...side, policy: undefined }) as string;
