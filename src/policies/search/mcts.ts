import { SeededDice } from '../../dice/seeded.js';
import { type Decision, legalOptions, type Option } from '../../engine/fight.js';
import type { BuiltInPolicy, Player, Seat } from '../../engine/player.js';
import { Tape } from '../../engine/tape.js';
import { entriesOf, type PolicyChoice, policyOf, type Side } from '../../scenario/scenario.js';
import { PriorityPlayer } from '../priority.js';
import { random } from '../random.js';
import { race } from './race.js';
import { Rehearsal } from './rehearsal.js';
import { Tree } from './tree.js';

const DEFAULT_ITERATIONS = 500;
/** Choosing a habit is worth as much effort as this many decisions. */
const AUDITION = 16;
/** Each decision of a fight starts at a new world, so that one freak world does not mislead them all. */
const WORLDS_APART = 4099;

export const mcts: BuiltInPolicy = {
  description:
    'Thinks ahead: before each choice it plays out hundreds of imagined fights with dice of its own (Monte Carlo tree search). Strong, and thousands of times slower than the others.',
  seat: (seat) => new Searcher(seat),
};

/** Starts from the built-in that suits the fight best, its habit, and departs from it where rehearsals show better. */
class Searcher implements Player {
  readonly rollsDice = true;
  private readonly iterations: number;
  private readonly real: Tape;
  private readonly now: Int16Array;
  private readonly rehearsal: Rehearsal;
  private readonly tree: Tree;
  private readonly habit: Player;
  private readonly players: Player[];
  private firstWorld = 0;

  constructor(private readonly seat: Seat) {
    const sides = Object.values(seat.scenario.sides);
    this.iterations = sides[seat.side].iterations ?? DEFAULT_ITERATIONS;
    this.real = new Tape(seat.fight);
    this.now = this.real.save();
    this.rehearsal = new Rehearsal(seat);
    this.tree = new Tree(this.rehearsal);

    // A list or a built-in is known, as it would be to anyone who had watched it play. Other sides are searched too.
    const known = sides.map((side, place) =>
      place === seat.side ? null : standIn(this.rehearsal.seat(place), policyOf(side)),
    );
    const habits = known.map((player, place) => player ?? this.guess(place, usualPolicy(sides[place])));
    for (const [place, player] of known.entries()) if (!player) habits[place] = this.audition(place, habits);
    this.habit = habits[seat.side];
    this.players = habits.map((habit, place) => known[place] ?? this.tree.climber(habit));
  }

  forget(): void {
    this.rehearsal.luck.refill(this.seat.dice);
    this.firstWorld = 0;
  }

  choose(decision: Decision): Option {
    const { rehearsal, tree, now, players } = this;
    const { side, clock } = this.seat;
    this.real.save(now);
    rehearsal.tape.load(now);
    const imagined = rehearsal.fight.decisions[decision.index];
    const usual = this.habit.choose(imagined);
    const others = legalOptions(rehearsal.fight, imagined).filter((option) => option !== usual);

    tree.clear();
    this.firstWorld += WORLDS_APART;
    const best = race([usual, ...others], this.iterations, (option, world) => {
      rehearsal.playOut(now, clock.round, option, players, this.firstWorld + world);
      tree.learn();
      return rehearsal.score(side);
    });
    return decision.options[imagined.options.indexOf(best)];
  }

  private guess(side: number, policy: string): Player {
    this.rehearsal.tape.load(this.now);
    return standIn(this.rehearsal.seat(side), policy) as Player;
  }

  /** The built-in that does best for a side from the start of the fight. It depends on the scenario alone. */
  private audition(side: number, habits: readonly Player[]): Player {
    const { rehearsal, now } = this;
    const casts = [
      habits,
      ...Object.keys(this.seat.ruleset.policies).map((policy) => habits.with(side, this.guess(side, policy))),
    ];
    rehearsal.luck.refill(new SeededDice(0, 0));
    return race(casts, AUDITION * this.iterations, (cast, world) => {
      rehearsal.playOut(now, 0, null, cast, world);
      return rehearsal.score(side);
    })[side];
  }
}

const usualPolicy = (side: Side): string => policyOf({ ...side, policy: undefined }) as string;

/** Null for a plugin or a search, which cannot be played in a rehearsal. */
function standIn(seat: Seat, policy: PolicyChoice): Player | null {
  if (typeof policy !== 'string') return new PriorityPlayer(seat, entriesOf(policy));
  const quick: Record<string, BuiltInPolicy> = { ...seat.ruleset.policies, random };
  return quick[policy]?.seat(seat) ?? null;
}
