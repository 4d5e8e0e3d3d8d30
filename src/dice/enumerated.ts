import { InputError } from '../errors.js';
import type { Dice } from './dice.js';
import type { Distribution } from './distribution.js';

/**
 * Dice that give every possible run of results in turn, like an odometer. Play the same step again for as long as
 * `next()` is true; after each play, `chance` is how likely that run of results was.
 */
export class EnumeratedDice implements Dice {
  chance = 1;
  /** For each roll of the present run, its results and which of them is up. */
  private readonly results: Distribution[] = [];
  private readonly wheels: number[] = [];
  private set = 0;
  private rolled = 0;

  roll(distribution: Distribution, low = distribution.min, high = distribution.max): number {
    const wheel = this.rolled++;
    if (wheel === this.set) {
      this.wheels[wheel] = 0;
      this.results[wheel] = distribution.within(low, high);
      this.set++;
    }
    const { chances, values } = this.results[wheel];
    this.chance *= chances[this.wheels[wheel]];
    return values[this.wheels[wheel]];
  }

  fraction(): number {
    throw new InputError('it draws random numbers of its own, which cannot be listed as dice can');
  }

  /** Moves on to the next run. Once all have been given, it returns false and is ready for another step. */
  next(): boolean {
    this.chance = 1;
    this.rolled = 0;
    while (this.set > 0 && ++this.wheels[this.set - 1] === this.results[this.set - 1].values.length) this.set--;
    return this.set > 0;
  }
}
