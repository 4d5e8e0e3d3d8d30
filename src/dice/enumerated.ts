import { InputError } from '../errors.js';
import type { Dice } from './dice.js';
import type { Distribution } from './distribution.js';

/**
 * Dice that give every possible run of results in turn, like an odometer. Play the same step again for as long as
 * `next()` is true; after each play, `chance` is how likely that run of results was.
 */
export class EnumeratedDice implements Dice {
  chance = 1;
  /** For each roll of the present run, which of its results is up, and how many it has. */
  private readonly wheels: number[] = [];
  private readonly sizes: number[] = [];
  private set = 0;
  private rolled = 0;

  roll(distribution: Distribution): number {
    const wheel = this.rolled++;
    if (wheel === this.set) {
      this.wheels[wheel] = 0;
      this.sizes[wheel] = distribution.values.length;
      this.set++;
    }
    this.chance *= distribution.chances[this.wheels[wheel]];
    return distribution.values[this.wheels[wheel]];
  }

  fraction(): number {
    throw new InputError('it draws random numbers of its own, which cannot be listed as dice can');
  }

  /** Moves on to the next run. Once all have been given, it returns false and is ready for another step. */
  next(): boolean {
    this.chance = 1;
    this.rolled = 0;
    while (this.set > 0 && ++this.wheels[this.set - 1] === this.sizes[this.set - 1]) this.set--;
    return this.set > 0;
  }
}
