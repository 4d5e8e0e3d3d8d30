// A campaign's tallies. The whole run is counted under the names that a fight has, as if the party's win were getting
// through, so that every study can judge it. Each encounter adds rows of its own.

import { addAbilities } from '../abilities/tallies.js';
import { AMMO, FATE, HP, RUNNING, UNLIMITED } from '../cells.js';
import type { Play, Spectator } from '../match.js';
import { DRAW, TIMEOUT } from '../outcomes.js';
import type { Unit } from '../pieces.js';
import type { Player, Seat } from '../player.js';
import type { Ruleset } from '../ruleset.js';
import { mostRounds, type Scenario } from '../scenario.js';
import { addDeeds, timelineSteps } from '../scoreboard.js';
import { mostAmmo } from '../start.js';
import type { Table } from '../table.js';
import type { Histogram, Tally, Totals } from '../tally.js';
import { Tension } from '../tension.js';
import { Campaign } from './campaign.js';
import { PARTY } from './encounters.js';

/** How an encounter, or a whole run, ends for the party. */
export const [WON, LOST, DRAWN, TIMED_OUT] = [0, 1, 2, 3];
const endingOf = (outcome: number): number =>
  outcome === PARTY ? WON : outcome === DRAW ? DRAWN : outcome === TIMEOUT ? TIMED_OUT : LOST;

/** The columns of a unit's row in a muster. Its crew's follow: how many are down in each seat. */
export const [PRESENT, HP_LEFT, SHOTS, WORN, FIRST_SEAT] = [0, 1, 2, 3, 4];

/** Counts what there is of the party at one point of the campaign. */
class Muster {
  private readonly units: { unit: Unit; row: Float64Array; limited: number[]; stats: [cell: number, full: number][] }[];
  private readonly hp: Histogram;
  private readonly step: number;
  private readonly escaped: number;

  constructor(
    private readonly table: Table,
    tally: Tally,
    name: string,
  ) {
    const party = table.units.filter(({ side }) => side === PARTY);
    const { size, count } = timelineSteps(party.reduce((total, { maxHp }) => total + maxHp, 0));
    this.units = party.map((unit) => ({
      unit,
      row: tally.row(`${name}.units.${unit.group}`, FIRST_SEAT + unit.crew.length),
      limited: unit._weapons.filter((weapon) => mostAmmo(weapon) !== UNLIMITED).map(({ _at }) => _at + AMMO),
      stats: table.wearingCells(unit).map((cell) => [cell, table.start[cell]]),
    }));
    this.hp = tally.histogram(`${name}.hp`, count - 1);
    this.step = size;
    this.escaped = table.ruleset.fates.indexOf('escaped');
  }

  take(trial: number): void {
    const { cells } = this.table;
    let hp = 0;
    for (const { unit, row, limited, stats } of this.units) {
      for (let seat = 0; seat < unit.crew.length; seat++) if (unit.crew[seat].down) row[FIRST_SEAT + seat]++;
      const fate = cells[unit._at + FATE];
      if (fate !== RUNNING && fate !== this.escaped) continue;
      hp += cells[unit._at + HP];
      row[PRESENT]++;
      row[HP_LEFT] += cells[unit._at + HP];
      for (const cell of limited) row[SHOTS] += cells[cell];
      if (stats.some(([cell, full]) => cells[cell] !== full)) row[WORN]++;
    }
    this.hp.add(Math.ceil(hp / this.step), trial);
  }
}

class EncounterLog implements Spectator {
  private readonly tension: Tension;
  private readonly arrival: Muster;
  private readonly finish: Muster | null;
  private readonly endings: Histogram;
  private readonly rounds: Float64Array;

  constructor(table: Table, tally: Tally, id: string, isLast: boolean) {
    const name = `encounters.${id}`;
    this.tension = new Tension(table, tally, `${name}.`);
    this.arrival = new Muster(table, tally, `${name}.arrival`);
    this.finish = isLast ? new Muster(table, tally, 'finish') : null;
    this.endings = tally.histogram(`${name}.endings`, TIMED_OUT);
    this.rounds = tally.row(`${name}.length`, 1);
  }

  fightStarted(trial: number): void {
    this.tension.fightStarted();
    this.arrival.take(trial);
  }

  roundEnded(round: number): void {
    this.tension.roundEnded(round);
  }

  fightEnded(trial: number, outcome: number, rounds: number): void {
    this.tension.fightEnded(trial, outcome, rounds);
    this.endings.add(endingOf(outcome), trial);
    this.rounds[0] += rounds;
    if (outcome === PARTY) this.finish?.take(trial);
  }
}

/** A campaign that keeps its tallies as it is played. */
export class LoggedCampaign extends Campaign implements Play {
  private trials = 0;
  /** By ending. */
  private readonly lengths: Histogram[];
  private readonly party: { fates: Float64Array; hp: Histogram; crew: Histogram[] }[];

  constructor(
    ruleset: Ruleset,
    scenario: Scenario,
    playerFor: (seat: Seat) => Player,
    private readonly tally: Tally,
  ) {
    const ids = Object.keys(scenario.encounters ?? {});
    super(ruleset, scenario, playerFor, (table, at) => new EncounterLog(table, tally, ids[at], at === ids.length - 1));
    this.lengths = [`sides.${Object.keys(scenario.sides)[PARTY]}`, 'losses', 'draws', 'timeouts'].map((ending) =>
      tally.histogram(`${ending}.rounds`, mostRounds(scenario)),
    );
    this.party = this.table.units
      .filter(({ side }) => side === PARTY)
      .map(({ group, maxHp, crew }) => ({
        fates: tally.row(`units.${group}.fates`, this.table.ruleset.fates.length),
        hp: tally.histogram(`units.${group}.hp`, maxHp),
        crew: crew.map(({ id, maxHp }) => tally.histogram(`units.${group}.crew.${id}.hp`, maxHp)),
      }));
  }

  override play(trial: number): void {
    super.play(trial);
    this.trials++;
    this.lengths[endingOf(this.outcome)].add(this.round, trial);
    for (let place = 0; place < this.party.length; place++) {
      const { fates, hp, crew } = this.party[place];
      const unit = this.table.units[place];
      fates[unit._cells[FATE]]++;
      hp.add(unit._cells[HP], trial);
      for (let seat = 0; seat < crew.length; seat++) crew[seat].add(unit.crew[seat]._cells[HP], trial);
    }
  }

  /** Call it once, after the last trial. Enemies that share an id are pooled, like a unit's copies. */
  totals(): Totals {
    for (const table of this.tables) {
      addDeeds(table, this.tally);
      addAbilities(table, this.tally);
    }
    return this.tally.totals(this.trials);
  }
}
