import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { Dice } from './dice.js';
import type { Distribution } from './distribution.js';

/** Dice whose rolls depend on (seed, stream, trial) and nothing else. */
export class SeededDice implements Dice {
  private readonly keys: number[];
  private generator: { next(): number };

  constructor(seed: number, stream: number) {
    const high = Math.floor(seed / 2 ** 32);
    this.keys = [1, 2, 3, 4].map((word) => mix(mix(mix(mix(word) ^ seed) ^ high) ^ stream));
    this.generator = this.generatorFor(0);
  }

  start(trial: number): void {
    this.generator = this.generatorFor(trial);
  }

  roll(distribution: Distribution): number {
    return distribution.pick(this.generator.next());
  }

  fraction(): number {
    return (this.generator.next() >>> 0) / 2 ** 32;
  }

  /** Every word is hashed, because generators with neighbouring states stay alike for dozens of draws. */
  private generatorFor(trial: number): { next(): number } {
    const keys = this.keys;
    const salt = mix(trial);
    return xoroshiro128plusFromState([
      mix(keys[0] ^ salt),
      mix(keys[1] ^ salt),
      mix(keys[2] ^ salt),
      mix(keys[3] ^ salt),
    ]);
  }
}

/** Scrambles 32 bits one to one, with the multipliers of MurmurHash3's finaliser. */
function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
