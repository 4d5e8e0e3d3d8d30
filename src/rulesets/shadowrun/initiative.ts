import type { Dice } from '../../dice/dice.js';
import { oneOf } from '../../dice/distribution.js';
import type { Tape } from '../../engine/tape.js';
import type { Log } from './log.js';
import type { Occupant } from './state.js';

/** What is taken off a character's initiative. */
export function initiativePenalty(occupant: Occupant): number {
  return occupant.penalty + (occupant.drives ? occupant.unit.penalty : 0);
}

/**
 * The turn's phases, as a line. Whoever has acted and has a phase left goes to the back, which gives the same order as
 * subtracting 10 after each pass. Scores are not kept, so that turns which play alike are alike.
 */
export class Initiative {
  /** Whose phase it is. It is null until initiative is rolled, and again once the turn is over. */
  first: Occupant | null = null;
  private last: Occupant | null = null;

  constructor(
    private readonly everyone: readonly Occupant[],
    private readonly log: Log,
  ) {}

  roll(dice: Dice): void {
    for (const occupant of this.everyone) {
      if (!occupant.isActive) continue;
      const rolled = dice.roll(occupant.initiativeDice);
      occupant.score = Math.max(1, occupant.reaction + rolled - initiativePenalty(occupant));
      occupant.phases = ((occupant.score + 9) / 10) | 0;
      this.log.initiative(occupant, rolled);
      this.place(occupant, dice);
    }
    this.log.order(this.first as Occupant);
  }

  /** Ends the present phase, and passes over those who could only wait. */
  endPhase(): void {
    const done = this.first as Occupant;
    const phases = done.phases - 1;
    this.dropFirst();
    if (phases > 0 && done.isActive) {
      done.phases = phases;
      this.insert(done, this.first === null ? null : this.last);
    }
    while (this.first !== null && !this.first.isActive) this.dropFirst();
  }

  clear(): void {
    while (this.first !== null) this.dropFirst();
  }

  sync(tape: Tape): void {
    this.first = tape.item(this.first, this.everyone);
    for (const occupant of this.everyone) {
      occupant.phases = tape.number(occupant.phases);
      occupant.next = tape.item(occupant.next, this.everyone);
      if (occupant.phases > 0 && occupant.next === null) this.last = occupant;
    }
  }

  /** By score, then Reaction, then lot. A newcomer draws a place among those it ties with, which shuffles them fairly. */
  private place(occupant: Occupant, dice: Dice): void {
    let ahead: Occupant | null = null;
    let ties = 0;
    for (let other = this.first; other !== null; other = other.next) {
      const lead = other.score - occupant.score || other.reaction - occupant.reaction;
      if (lead < 0) break;
      if (lead > 0) ahead = other;
      else ties++;
    }
    if (ties > 0) for (let lot = dice.roll(oneOf(ties + 1)); lot > 0; lot--) ahead = ahead ? ahead.next : this.first;
    this.insert(occupant, ahead);
  }

  private insert(occupant: Occupant, ahead: Occupant | null): void {
    occupant.next = ahead === null ? this.first : ahead.next;
    if (ahead === null) this.first = occupant;
    else ahead.next = occupant;
    if (occupant.next === null) this.last = occupant;
  }

  private dropFirst(): void {
    const dropped = this.first as Occupant;
    this.first = dropped.next;
    dropped.next = null;
    dropped.phases = 0;
  }
}
