import type { PolicyDice } from '../dice/roller.js';
import type { Decision, Option } from './decisions.js';
import { type PolicyChoice, policiesOf, policyFor } from './scenario.js';
import type { Table } from './table.js';

/** Where play has got to. It is kept apart from the table, so that the solver can tell whether a policy looks at it. */
export interface Clock {
  readonly trial: number;
  readonly round: number;
}

/** All that a policy is given to play one side. */
export interface Seat {
  readonly table: Table;
  readonly side: number;
  readonly clock: Clock;
  readonly dice: PolicyDice;
}

/** A policy in its seat. */
export interface Player {
  /** Set by a player that uses its seat's dice, which are then seeded for each fight. */
  readonly rollsDice?: boolean;
  /** Called before each fight, for a player that remembers things during one. */
  forget?(): void;
  /** Whether it has put anything in its memory. The solver cannot follow a player that does. */
  remembers?(): boolean;
  choose(decision: Decision): Option;
}

export interface BuiltInPolicy {
  readonly description: string;
  seat(seat: Seat): Player;
}

/** One player for a side, which hands each decision to the policy of the unit that makes it. */
export function byPolicy(seat: Seat, seated: (policy: PolicyChoice) => Player): Player {
  const side = Object.values(seat.table.scenario.sides)[seat.side];
  const policies = policiesOf(side);
  const players = policies.map(seated);
  if (players.length === 1) return players[0];
  const byDecision = perDecision(seat, ({ unit }) => players[policies.indexOf(policyFor(side, unit.group))]);
  return {
    rollsDice: players.some(({ rollsDice }) => rollsDice),
    forget() {
      for (const player of players) player.forget?.();
    },
    remembers: () => players.some((player) => player.remembers?.()),
    choose: (decision) => byDecision[decision.index].choose(decision),
  };
}

/** Makes something for each of the seat's own decisions, to be looked up by `Decision.index`. */
export function perDecision<T>({ table, side }: Seat, make: (decision: Decision) => T): T[] {
  return table.decisions.map((decision) => (decision.unit.side === side ? make(decision) : (null as T)));
}
