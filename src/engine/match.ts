import { KeyedDice } from '../dice/keyed.js';
import { SeededDice } from '../dice/seeded.js';
import { ONGOING, TIMEOUT } from './outcomes.js';
import type { Character, Weapon } from './pieces.js';
import type { Clock, Player, Seat } from './player.js';
import type { Table } from './table.js';

/** Whoever wants to know how each round and each fight ended. */
export interface Spectator {
  fightStarted?(trial: number): void;
  roundEnded(round: number): void;
  fightEnded(trial: number, outcome: number, rounds: number): void;
}

const NOBODY: Spectator = { roundEnded() {}, fightEnded() {} };

/** Dice for a table. A unit's are keyed by its id and copy, so they do not change with who else is in the fight. */
export function diceFor(table: Table, seed: number, stream: number): KeyedDice {
  const names = table.pieces.map(() => '');
  for (const unit of table.units) {
    names[unit._place] = unit.id;
    for (const piece of [...unit.crew, ...unit._weapons] as (Character | Weapon)[])
      names[piece._place] = `${unit.id}\n${piece.id}`;
  }
  return new KeyedDice(seed, stream, names);
}

/** Trials of a fight or of a campaign, and how the last one ended. */
export interface Play extends Clock {
  readonly outcome: number;
  /** How many encounters the party won. In a lone fight it is 0. */
  readonly won: number;
  /** Where the trial ended, and every table that has been played on. */
  readonly table: Table;
  readonly tables: readonly Table[];
  play(trial: number): void;
}

/** A table with its players seated. Each trial is a pure function of the scenario, its seed and the trial's number. */
export class Match implements Play {
  trial = 0;
  round = 0;
  outcome = ONGOING;
  readonly won = 0;
  private readonly maxRounds: number;
  private readonly dice: KeyedDice;
  private readonly policyDice: SeededDice[];
  private readonly playersWithMemory: Player[];

  constructor(
    readonly table: Table,
    playerFor: (seat: Seat) => Player,
    private readonly spectator = NOBODY,
  ) {
    const { scenario } = table;
    const streams = Object.keys(scenario.sides).map((_, side) => new SeededDice(scenario.seed, side + 1));
    const players = streams.map((dice, side) => playerFor({ table, side, clock: this, dice }));
    this.maxRounds = scenario['max-rounds'];
    this.dice = diceFor(table, scenario.seed, 0);
    this.policyDice = streams.filter((_, side) => players[side].rollsDice);
    this.playersWithMemory = players.filter((player) => player.forget);
    table.roller = this.dice;
    table.players = players;
  }

  get tables(): Table[] {
    return [this.table];
  }

  /** `arrive` may change how the fight starts. */
  play(trial: number, arrive?: () => void): void {
    const { table, dice, spectator, policyDice, playersWithMemory } = this;
    this.trial = trial;
    this.round = 0;
    table.reset();
    if (arrive !== undefined) arrive();
    dice.start(trial);
    for (let place = 0; place < policyDice.length; place++) policyDice[place].start(trial);
    for (let place = 0; place < playersWithMemory.length; place++) playersWithMemory[place].forget?.();
    spectator.fightStarted?.(trial);

    while (table.outcome === ONGOING && this.round < this.maxRounds) {
      this.round++;
      dice.nextRound();
      table.playRound();
      spectator.roundEnded(this.round);
    }
    this.outcome = table.outcome === ONGOING ? TIMEOUT : table.outcome;
    spectator.fightEnded(trial, this.outcome, this.round);
  }
}
