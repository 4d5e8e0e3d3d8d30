import type { Distribution } from './distribution.js';

/** The only source of chance in a fight. The simulator samples it; the exact solver tries every outcome. */
export interface Dice {
  /**
   * A rule may promise that all results up to `low` lead to the same state, and so do all from `high` up, as with the
   * misses and hits of a shot. The solver then tries one of each. Sampled dice give the true result regardless.
   */
  roll(distribution: Distribution, low?: number, high?: number): number;
  /** A number in [0, 1). It cannot be enumerated, so rules never use it: it is for policies. */
  fraction(): number;
}
