import { ONGOING } from '../../engine/field.js';
import type { Fight, Option } from '../../engine/fight.js';
import { type Clock, finishRound, type Player, type Seat } from '../../engine/player.js';
import { Tally } from '../../engine/tally.js';
import { Tape } from '../../engine/tape.js';
import { Luck } from './luck.js';

/** A fight that is still undecided so many rounds ahead is taken for a timeout. */
const HORIZON = 200;
/** How much of a score is the HP left, which tells choices apart when the winner is not in doubt. */
const HP_WEIGHT = 0.05;

/** A second copy of the fight, with dice of its own, in which a search tries things out. */
export class Rehearsal implements Clock {
  readonly trial = 0;
  round = 0;
  readonly fight: Fight;
  readonly luck = new Luck();
  readonly tape: Tape;
  private readonly maxRounds: number;

  constructor(private readonly real: Seat) {
    this.fight = real.ruleset.fight(real.scenario, new Tally());
    this.tape = new Tape(this.fight);
    this.maxRounds = real.scenario['max-rounds'];
  }

  seat(side: number): Seat {
    return { ...this.real, fight: this.fight, side, clock: this, dice: this.luck };
  }

  /** Plays to the end from a saved state of that round, beginning with `first` if a decision is being asked. */
  playOut(state: Int16Array, round: number, first: Option | null, players: readonly Player[], world: number): void {
    const { fight, luck } = this;
    const last = Math.min(this.maxRounds, round + HORIZON);
    this.tape.load(state);
    this.round = round;
    luck.turnTo(world, 1);
    if (first !== null) fight.take(first, luck);
    finishRound(fight, players, luck);
    while (fight.field.outcome === ONGOING && this.round < last) {
      luck.turnTo(world, ++this.round - round + 1);
      fight.startRound();
      finishRound(fight, players, luck);
    }
  }

  /** About 1 for a win, ½ for a draw or a timeout, and 0 for a loss. */
  score(side: number): number {
    const { outcome, units } = this.fight.field;
    let lead = 0;
    for (const unit of units) lead += (unit.side === side ? unit.hp : -unit.hp) / unit.maxHp;
    return (outcome === side ? 1 : outcome < 0 ? 0.5 : 0) + (HP_WEIGHT * lead) / units.length;
  }
}
