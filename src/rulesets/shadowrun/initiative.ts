import type { Dice } from '../../dice/dice.js';
import { oneOf } from '../../dice/distribution.js';
import type { Tape } from '../../engine/tape.js';
import type { Log } from './log.js';
import type { Occupant } from './state.js';

/** What is taken off a character's initiative. */
export function initiativePenalty(occupant: Occupant): number {
  return occupant.penalty + (occupant.drives === true ? occupant.unit.penalty : 0);
}

/** Those with one score and one Reaction, who stand together in the line. A crowd has few tiers to walk past. */
class Tier {
  /** In the order in which they rolled. Any beyond `size` are left from an earlier turn. */
  readonly members: Occupant[];
  size = 1;
  last: Occupant;
  lower: Tier | null = null;

  constructor(readonly founder: Occupant) {
    this.members = [founder];
    this.last = founder;
  }
}

/**
 * The turn's phases, as a line. Whoever has acted and has a phase left goes to the back, which gives the same order as
 * subtracting 10 after each pass. Scores are not kept, so that turns which play alike are alike.
 */
export class Initiative {
  /** Whose phase it is. It is null until initiative is rolled, and again once the turn is over. */
  first: Occupant | null = null;
  private last: Occupant | null = null;
  /** These serve only while initiative is being rolled. Each character has a tier, to found if they tie with nobody. */
  private highest: Tier | null = null;
  private readonly tiers: readonly Tier[];

  constructor(
    private readonly everyone: readonly Occupant[],
    private readonly log: Log,
  ) {
    this.tiers = everyone.map((occupant) => new Tier(occupant));
  }

  roll(dice: Dice): void {
    this.highest = null;
    for (let index = 0; index < this.everyone.length; index++) {
      const occupant = this.everyone[index];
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
    for (let index = 0; index < this.everyone.length; index++) {
      const occupant = this.everyone[index];
      occupant.phases = tape.number(occupant.phases);
      occupant.next = tape.item(occupant.next, this.everyone);
      if (occupant.phases > 0 && occupant.next === null) this.last = occupant;
    }
  }

  /** By score, then Reaction, then lot. A newcomer draws a place among those it ties with, which shuffles them fairly. */
  private place(occupant: Occupant, dice: Dice): void {
    let above: Tier | null = null;
    let tier = this.highest;
    for (; tier !== null; tier = tier.lower) {
      const lead = tier.founder.score - occupant.score || tier.founder.reaction - occupant.reaction;
      if (lead < 0) break;
      if (lead === 0) {
        this.join(tier, occupant, above, dice);
        return;
      }
      above = tier;
    }
    const own = this.tiers[occupant.index];
    own.size = 1;
    own.last = occupant;
    own.lower = tier;
    if (above === null) this.highest = own;
    else above.lower = own;
    this.insert(occupant, above === null ? null : above.last);
  }

  private join(tier: Tier, occupant: Occupant, above: Tier | null, dice: Dice): void {
    const lot = dice.roll(oneOf(tier.size + 1));
    const ahead = lot > 0 ? tier.members[lot - 1] : above === null ? null : above.last;
    if (ahead === tier.last) tier.last = occupant;
    tier.members[tier.size++] = occupant;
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
