import type { Distribution } from './distribution.js';

/** The only source of chance in a fight. The simulator samples it; the exact solver tries every outcome. */
export interface Dice {
  roll(distribution: Distribution): number;
  /** A number in [0, 1). It cannot be enumerated, so rules never use it: it is for policies. */
  fraction(): number;
}
