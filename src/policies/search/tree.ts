import { type Decision, legalOptions, type Option } from '../../engine/fight.js';
import type { Player } from '../../engine/player.js';
import { States } from '../../engine/states.js';
import type { Rehearsal } from './rehearsal.js';

/** A state is left to habit until it has been met this often: sooner, trying other things would only add noise. */
const RIPE = 64;
const CURIOSITY = 0.3;

interface Branch {
  readonly option: Option;
  tries: number;
  total: number;
}

interface Node {
  visits: number;
  /** What habit does comes first. */
  branches: Branch[];
}

/**
 * The part of the future that a search has seen often enough to choose in, by the upper confidence bound (UCT).
 * A node is a state of the fight, so chance needs no nodes of its own, and each side chooses for its own score.
 */
export class Tree {
  private readonly states: States;
  private nodes: Node[] = [];
  private path: Branch[] = [];
  private left = false;

  constructor(private readonly rehearsal: Rehearsal) {
    this.states = new States(rehearsal.fight);
  }

  /** A player who follows the tree as far as it goes, and then its habit. */
  climber(habit: Player): Player {
    return { choose: (decision) => (this.left ? habit.choose(decision) : this.climb(decision, habit)) };
  }

  /** Credits the choices made in the rehearsal that has just ended. */
  learn(): void {
    for (const branch of this.path) branch.total += this.rehearsal.score(branch.option.unit.side);
    this.path.length = 0;
    this.left = false;
  }

  clear(): void {
    this.states.clear();
    this.nodes = [];
  }

  private climb(decision: Decision, habit: Player): Option {
    const state = this.states.present();
    this.nodes[state] ??= { visits: 0, branches: [branchFor(habit.choose(decision))] };
    const node = this.nodes[state];
    if (++node.visits === RIPE) {
      const others = legalOptions(this.rehearsal.fight, decision).filter(
        (option) => option !== node.branches[0].option,
      );
      node.branches.push(...others.map(branchFor));
    }
    this.left = node.visits < RIPE;
    let [best, highest] = [node.branches[0], Number.NEGATIVE_INFINITY];
    for (const branch of node.branches) {
      const bound =
        branch.tries === 0
          ? Number.POSITIVE_INFINITY
          : branch.total / branch.tries + CURIOSITY * Math.sqrt(Math.log(node.visits) / branch.tries);
      if (bound > highest) [best, highest] = [branch, bound];
    }
    best.tries++;
    this.path.push(best);
    return best.option;
  }
}

const branchFor = (option: Option): Branch => ({ option, tries: 0, total: 0 });
