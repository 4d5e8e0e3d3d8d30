import type { Test } from './pools.js';
import type { Bearing, Move, Occupant, Vehicle } from './state.js';

export const CAUSES = ['ram', 'recoil', 'crash'] as const;
export type Cause = (typeof CAUSES)[number];

/** What the rules report as they go. One listener counts it, and another tells it. */
export interface Log {
  /** A plan, or a phase let go by. */
  choice(move: Move): void;
  initiative(occupant: Occupant, rolled: number): void;
  /** The others follow the first through `next`. */
  order(first: Occupant): void;

  manoeuvre(move: Move, test: Test): void;
  /** The bearing is the opposing driver's. */
  opposition(move: Move, bearing: Bearing, test: Test, beaten: boolean): void;
  /** It succeeded if it beat everyone who opposed it. `opposed` is false for a pursuit that needed no roll. */
  outcome(move: Move, succeeded: boolean, opposed: boolean): void;

  shot(move: Move, test: Test): void;
  /** The test is the target's, and `level` and `boxes` are what it took. */
  hit(move: Move, test: Test, level: number, boxes: number): void;

  /** A collision is about to be resisted. */
  collision(unit: Vehicle, cause: Cause, power: number, level: number): void;
  /** `by` is the rammer for a ram, and otherwise the unit itself. */
  dent(unit: Vehicle, cause: Cause, by: Vehicle, test: Test, level: number, boxes: number): void;
  wound(occupant: Occupant, power: number, faced: number, test: Test, level: number): void;
  /** With no test, it crashes because it has no boxes left or its driver is down. */
  crashTest(unit: Vehicle, test: Test | null): void;
  out(unit: Vehicle): void;
}
