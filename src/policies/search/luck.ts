import type { Dice } from '../../dice/dice.js';
import type { Distribution } from '../../dice/distribution.js';

const POOL_BITS = 15;

/**
 * The dice of imagined fights. Choices are compared in the same worlds, and a world has its own rolls for each round,
 * so a choice that rolls more dice than another does not change the luck of the rounds after it.
 */
export class Luck implements Dice {
  private readonly pool = new Int32Array(2 ** POOL_BITS);
  private at = 0;

  refill(source: Dice): void {
    for (let place = 0; place < this.pool.length; place++) this.pool[place] = source.fraction() * 2 ** 32;
  }

  /** The pool is its own hash table: it says where each world, and each round of it, starts reading. */
  turnTo(world: number, round: number): void {
    const { pool } = this;
    this.at = Math.imul(pool[world % pool.length] + (world >>> POOL_BITS), pool[pool.length - round] | 1) >>> 16;
  }

  roll(distribution: Distribution): number {
    return distribution.pick(this.bits());
  }

  fraction(): number {
    return (this.bits() >>> 0) / 2 ** 32;
  }

  private bits(): number {
    return this.pool[this.at++ & (this.pool.length - 1)];
  }
}
