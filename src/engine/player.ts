import type { Dice } from '../dice/dice.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Decision, Fight, Option } from './fight.js';
import type { Ruleset } from './ruleset.js';

/** Where play has got to. It is kept apart from the fight, so that the solver can tell whether a policy looks at it. */
export interface Clock {
  readonly trial: number;
  readonly round: number;
}

/** All that a policy is given to play one side. */
export interface Seat<F extends Fight = Fight, S extends Scenario = Scenario> {
  readonly ruleset: Ruleset;
  readonly scenario: S;
  readonly fight: F;
  readonly side: number;
  readonly clock: Clock;
  /** The policy's own dice, never the fight's. */
  readonly dice: Dice;
}

/** A policy in its seat. */
export interface Player<O extends Option = Option> {
  /** Set by a player that uses its seat's dice, which are then seeded for each fight. */
  readonly rollsDice?: boolean;
  /** Called before each fight, for a player that remembers things during one. */
  forget?(): void;
  /** Whether it has put anything in its memory. The solver cannot follow a player that does. */
  remembers?(): boolean;
  choose(decision: Decision<O>): O;
}

export interface BuiltInPolicy<F extends Fight = Fight, S extends Scenario = Scenario> {
  readonly description: string;
  seat(seat: Seat<F, S>): Player;
}

/** Plays on to the end of the round. */
export function finishRound(fight: Fight, players: readonly Player[], dice: Dice): void {
  while (fight.betweenRounds === false) {
    const decision = fight.decision;
    if (decision === null) {
      fight.advance(dice);
    } else {
      const option = players[decision.unit.side].choose(decision);
      option.uses++;
      fight.take(option, dice);
    }
  }
}

/** Makes something for each of the seat's own decisions, to be looked up by `Decision.index`. */
export function perDecision<O extends Option, T>(seat: Seat<Fight<O>>, make: (decision: Decision<O>) => T): T[] {
  const made = new Array<T>(seat.fight.decisions.length);
  for (const decision of seat.fight.decisions)
    if (decision.unit.side === seat.side) made[decision.index] = make(decision);
  return made;
}
