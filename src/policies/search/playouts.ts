import type { KeyedDice } from '../../dice/keyed.js';
import { SeededDice } from '../../dice/seeded.js';
import { type Bookmark, Playback } from '../../engine/journal.js';
import { diceFor } from '../../engine/match.js';
import { ONGOING } from '../../engine/outcomes.js';
import type { Clock, Seat } from '../../engine/player.js';
import { Table } from '../../engine/table.js';

/** A fight that is still undecided so many rounds ahead is taken for a timeout. */
const HORIZON = 200;
/** How much of a score is the HP left, which tells choices apart when the winner is not in doubt. */
const HP_WEIGHT = 0.05;
/** No real fight draws from these. */
const [DICE_STREAM, POLICY_STREAM] = [-1, -2];

/** A second table, with dice of its own, on which a search plays imagined fights. */
export class Playouts implements Clock {
  readonly trial = 0;
  round = 0;
  readonly table: Table;
  private readonly dice: KeyedDice;
  private readonly policyDice = new SeededDice(0, POLICY_STREAM);
  private readonly playback: Playback;
  private readonly maxRounds: number;

  constructor({ ruleset, scenario }: Table) {
    this.table = new Table(ruleset, scenario);
    this.dice = diceFor(this.table, 0, DICE_STREAM);
    this.table.roller = this.dice;
    this.playback = new Playback(this.table);
    this.maxRounds = scenario['max-rounds'];
  }

  seat(side: number): Seat {
    return { table: this.table, side, clock: this, dice: this.policyDice };
  }

  /** Puts the table in a state in which a policy can be asked. The lots that it draws there are those of the trial. */
  stopAt(cells: Int32Array, trial: number): void {
    this.table.load(cells);
    this.policyDice.start(trial);
  }

  /** Plays to the end, from a moment in that round or else from the start. One trial always has the same dice. */
  play(from: Bookmark | null, round: number, players: Table['players'], trial: number): void {
    const { table, dice } = this;
    const last = Math.min(this.maxRounds, round + HORIZON);
    this.round = round;
    table.players = players;
    dice.start(trial);
    this.policyDice.start(trial);
    if (from === null) table.reset();
    else {
      table.load(from.cells);
      table.agenda.load(from.calls);
      dice.nextRound();
      this.playback.play(from.answers);
      table.playAgenda();
      table.endRound();
    }
    while (table.outcome === ONGOING && this.round < last) {
      this.round++;
      dice.nextRound();
      table.playRound();
    }
  }

  /** About 1 for a win, ½ for a draw or a timeout, and 0 for a loss. */
  score(side: number): number {
    const { outcome, units } = this.table;
    let lead = 0;
    for (const unit of units) lead += (unit.side === side ? unit.hp : -unit.hp) / unit.maxHp;
    return (outcome === side ? 1 : outcome < 0 ? 0.5 : 0) + (HP_WEIGHT * lead) / units.length;
  }
}
