import { addAbilities } from './abilities/tallies.js';
import { FATE, HP } from './cells.js';
import { addCounters } from './counters.js';
import type { Spectator } from './match.js';
import { Means } from './means.js';
import { DRAW, TIMEOUT } from './outcomes.js';
import type { Ruleset } from './ruleset.js';
import type { Table } from './table.js';
import type { Histogram, Tally, Totals } from './tally.js';
import { Tension } from './tension.js';

/** HP is followed for this many rounds, in at most this many steps, so that a batch's tallies stay small. */
export const TIMELINE_ROUNDS = 200;
const TIMELINE_STEPS = 200;

/** A timeline's step `n` holds HP above `(n − 1) × size`, up to `n × size`, so that only a wreck is at 0. */
export function timelineSteps(maxHp: number): { size: number; count: number } {
  const size = Math.ceil(maxHp / TIMELINE_STEPS);
  return { size, count: Math.ceil(maxHp / size) + 1 };
}

export const endingsOf = (ruleset: Ruleset): string[] => ['getaway', ...ruleset.fates.slice(1)];

interface UnitScore {
  /** Where its cells start. */
  readonly at: number;
  readonly maxHp: number;
  readonly fates: Float64Array;
  readonly hp: Histogram;
  /** By round and step, how many more copies are at that step than a round earlier. Only changes cost anything. */
  readonly timeline: Float64Array;
  readonly steps: { size: number; count: number };
  /** By the round in which it happened. */
  readonly escapes: Float64Array;
  lastHp: number;
  lastStep: number;
}

/** Keeps the tallies that every ruleset has, and gathers the game's own. */
export class Scoreboard implements Spectator {
  private trials = 0;
  /** How many of this fight's departures, and changes of HP, have been looked at. */
  private departed = 0;
  private hpChanges = 0;
  private readonly tension: Tension;
  private readonly isDented: boolean;
  private readonly escaped: number;
  private readonly lengths: Histogram[];
  private readonly wins: Histogram[];
  private readonly means: Means;
  private readonly units: UnitScore[];
  private readonly crew: { readonly at: number; readonly hp: Histogram }[];

  constructor(
    private readonly table: Table,
    private readonly tally: Tally,
  ) {
    const { ruleset, scenario } = table;
    const sides = Object.keys(scenario.sides);
    const rounds = scenario['max-rounds'];
    this.tension = new Tension(table, tally);
    this.isDented = table.units.some(({ _at, maxHp }) => table.start[_at + HP] < maxHp);
    this.escaped = ruleset.fates.indexOf('escaped');
    this.wins = sides.map((side) => tally.histogram(`sides.${side}.endings`, endingsOf(ruleset).length - 1));
    this.means = new Means(table);
    this.lengths = [...sides.map((side) => `sides.${side}.rounds`), 'draws.rounds', 'timeouts.rounds'].map((name) =>
      tally.histogram(name, rounds),
    );
    this.units = table.units.map(({ group, maxHp, _at }) => {
      const name = `units.${group}`;
      const steps = timelineSteps(maxHp);
      return {
        at: _at,
        maxHp,
        fates: tally.row(`${name}.fates`, ruleset.fates.length),
        hp: tally.histogram(`${name}.hp`, maxHp),
        timeline: tally.row(`${name}.timeline`, (Math.min(rounds, TIMELINE_ROUNDS) + 1) * steps.count),
        steps,
        escapes: tally.row(`${name}.escapes`, rounds + 1),
        lastHp: maxHp,
        lastStep: steps.count - 1,
      };
    });
    this.crew = table.units.flatMap(({ group, crew }) =>
      crew.map(({ id, maxHp, _at }) => ({ at: _at, hp: tally.histogram(`units.${group}.crew.${id}.hp`, maxHp) })),
    );
  }

  fightStarted(): void {
    this.tension.fightStarted();
    if (this.isDented) this.followHp(0);
  }

  roundEnded(round: number): void {
    const { cells, departed } = this.table;
    this.tension.roundEnded(round);
    while (this.departed < departed.length) {
      const score = this.units[departed[this.departed++].index];
      if (cells[score.at + FATE] === this.escaped) score.escapes[round]++;
    }
    if (this.hpChanges !== this.table.hpChanges && round <= TIMELINE_ROUNDS) this.followHp(round);
  }

  private followHp(round: number): void {
    const { cells, hpChanges } = this.table;
    this.hpChanges = hpChanges;
    for (let place = 0; place < this.units.length; place++) {
      const score = this.units[place];
      const hp = cells[score.at + HP];
      if (hp === score.lastHp) continue;
      const { size, count } = score.steps;
      const step = size === 1 ? hp : Math.ceil(hp / size);
      score.timeline[round * count + score.lastStep]--;
      score.timeline[round * count + step]++;
      score.lastHp = hp;
      score.lastStep = step;
    }
  }

  fightEnded(trial: number, outcome: number, rounds: number): void {
    const { cells } = this.table;
    const sides = this.wins.length;
    this.tension.fightEnded(trial, outcome, rounds);
    this.trials++;
    this.departed = this.hpChanges = 0;
    this.lengths[outcome === DRAW ? sides : outcome === TIMEOUT ? sides + 1 : outcome].add(rounds, trial);
    if (outcome >= 0) this.wins[outcome].add(this.ending(outcome), trial);
    this.means.fightEnded(outcome);
    for (let place = 0; place < this.units.length; place++) {
      const score = this.units[place];
      score.fates[cells[score.at + FATE]]++;
      score.hp.add(cells[score.at + HP], trial);
      score.lastHp = score.maxHp;
      score.lastStep = score.steps.count - 1;
    }
    for (let place = 0; place < this.crew.length; place++)
      this.crew[place].hp.add(cells[this.crew[place].at + HP], trial);
  }

  /** Call it once, after the last fight. */
  totals(): Totals {
    const { table, tally } = this;
    addDeeds(table, tally);
    this.means.addTo(tally);
    addCounters(table, tally);
    addAbilities(table, tally);
    return tally.totals(this.trials);
  }

  /** Its place in `endingsOf`: the winner's getaway, or else the fate of the last enemy to leave. */
  private ending(winner: number): number {
    const { cells, departed, referee } = this.table;
    if (referee.getaway() === winner) return 0;
    for (let place = departed.length - 1; place >= 0; place--)
      if (departed[place].side !== winner) return cells[departed[place]._at + FATE];
    return 0;
  }
}

/** What each unit did, and what it lost to what. */
export function addDeeds(table: Table, tally: Tally): void {
  for (const { uses, unit, action, weapon } of table.options) {
    if (uses === 0) continue;
    tally.row(`units.${unit.group}.actions.${action}`, 1)[0] += uses;
    if (weapon) tally.row(`units.${unit.group}.weapons.${weapon.id}`, 1)[0] += uses;
  }
  for (const unit of table.units) {
    for (const [place, cause] of table.losses.causes.entries())
      tally.row(`units.${unit.group}.lost.${cause}`, 1)[0] += table.losses.rows[place][unit._place];
  }
}
