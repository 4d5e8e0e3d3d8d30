import { SeededDice } from '../dice/seeded.js';
import type { Scenario } from '../scenario/scenario.js';
import { ONGOING, TIMEOUT } from './field.js';
import type { Fight } from './fight.js';
import { type Clock, finishRound, type Player, type Seat } from './player.js';
import type { Ruleset } from './ruleset.js';
import { Tape } from './tape.js';

/** Whoever wants to know how each round and each fight ended. */
export interface Watcher {
  roundEnded(round: number): void;
  fightEnded(trial: number, outcome: number, rounds: number): void;
}

/** A fight with its players seated. Each trial is a pure function of the scenario, its seed and the trial's number. */
export class Match implements Clock {
  trial = 0;
  round = 0;
  outcome = ONGOING;
  private readonly maxRounds: number;
  private readonly tape: Tape;
  private readonly start: Int16Array;
  private readonly dice: SeededDice;
  private readonly streams: SeededDice[];
  private readonly players: Player[];
  private readonly forgetful: Player[];

  constructor(
    ruleset: Ruleset,
    scenario: Scenario,
    readonly fight: Fight,
    playerFor: (seat: Seat) => Player,
    private readonly watcher: Watcher,
  ) {
    this.maxRounds = scenario['max-rounds'];
    this.tape = new Tape(fight);
    this.start = this.tape.save();
    this.dice = new SeededDice(scenario.seed, 0);
    const streams = Object.keys(scenario.sides).map((_, side) => new SeededDice(scenario.seed, side + 1));
    this.players = streams.map((dice, side) => playerFor({ ruleset, scenario, fight, side, clock: this, dice }));
    this.streams = [this.dice, ...streams.filter((_, side) => this.players[side].rollsDice)];
    this.forgetful = this.players.filter((player) => player.forget);
  }

  play(trial: number): void {
    const { fight, watcher } = this;
    this.trial = trial;
    this.round = 0;
    this.tape.load(this.start);
    for (let place = 0; place < this.streams.length; place++) this.streams[place].start(trial);
    for (let place = 0; place < this.forgetful.length; place++) this.forgetful[place].forget?.();

    while (fight.field.outcome === ONGOING && this.round < this.maxRounds) {
      this.round++;
      fight.startRound();
      finishRound(fight, this.players, this.dice);
      watcher.roundEnded(this.round);
    }
    this.outcome = fight.field.outcome === ONGOING ? TIMEOUT : fight.field.outcome;
    watcher.fightEnded(trial, this.outcome, this.round);
  }
}
