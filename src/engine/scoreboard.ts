import type { Scenario } from '../scenario/scenario.js';
import { DRAW, TIMEOUT } from './field.js';
import type { Character, Fight, Unit } from './fight.js';
import type { Watcher } from './match.js';
import type { Ruleset } from './ruleset.js';
import type { Histogram, Tally, Totals } from './tally.js';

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
  readonly unit: Unit;
  readonly fates: Float64Array;
  readonly hp: Histogram;
  /** By round and step, how many more copies are at that step than a round earlier. Only changes cost anything. */
  readonly timeline: Float64Array;
  readonly steps: { size: number; count: number };
  /** By the round in which it happened. */
  readonly escapes: Float64Array;
  lastHp: number;
  lastStep: number;
  escaped: boolean;
}

/** Keeps the tallies that every ruleset has. */
export class Scoreboard implements Watcher {
  private trials = 0;
  private departed = 0;
  private readonly endings: string[];
  private readonly lengths: Histogram[];
  private readonly wins: Histogram[];
  private readonly units: UnitScore[];
  private readonly crew: { readonly character: Character; readonly hp: Histogram }[];

  constructor(
    private readonly ruleset: Ruleset,
    scenario: Scenario,
    private readonly fight: Fight,
    private readonly tally: Tally,
  ) {
    const sides = Object.keys(scenario.sides);
    const rounds = scenario['max-rounds'];
    this.endings = endingsOf(ruleset);
    this.wins = sides.map((side) => tally.histogram(`sides.${side}.endings`, this.endings.length - 1));
    this.lengths = [...sides.map((side) => `sides.${side}.rounds`), 'draws.rounds', 'timeouts.rounds'].map((name) =>
      tally.histogram(name, rounds),
    );
    this.units = fight.field.units.map((unit) => {
      const name = `units.${unit.group}`;
      const steps = timelineSteps(unit.maxHp);
      return {
        unit,
        fates: tally.row(`${name}.fates`, ruleset.fates.length),
        hp: tally.histogram(`${name}.hp`, unit.maxHp),
        timeline: tally.row(`${name}.timeline`, (Math.min(rounds, TIMELINE_ROUNDS) + 1) * steps.count),
        steps,
        escapes: tally.row(`${name}.escapes`, rounds + 1),
        lastHp: unit.maxHp,
        lastStep: steps.count - 1,
        escaped: false,
      };
    });
    this.crew = fight.field.units.flatMap(({ group, crew }) =>
      crew.map((character) => ({
        character,
        hp: tally.histogram(`units.${group}.crew.${character.id}.hp`, character.maxHp),
      })),
    );
  }

  roundEnded(round: number): void {
    if (this.departed < this.fight.field.departed) this.countEscapes(round);
    if (round > TIMELINE_ROUNDS) return;
    for (let place = 0; place < this.units.length; place++) {
      const score = this.units[place];
      const { hp } = score.unit;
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
    const sides = this.wins.length;
    this.trials++;
    this.departed = 0;
    this.lengths[outcome === DRAW ? sides : outcome === TIMEOUT ? sides + 1 : outcome].add(rounds, trial);
    if (outcome >= 0) this.wins[outcome].add(placeIn(this.endings, this.fight.field.ending()), trial);
    for (let place = 0; place < this.units.length; place++) {
      const score = this.units[place];
      score.fates[placeIn(this.ruleset.fates, score.unit.fate)]++;
      score.hp.add(score.unit.hp, trial);
      score.lastHp = score.unit.maxHp;
      score.lastStep = score.steps.count - 1;
      score.escaped = false;
    }
    for (let place = 0; place < this.crew.length; place++)
      this.crew[place].hp.add(this.crew[place].character.hp, trial);
  }

  totals(): Totals {
    for (const decision of this.fight.decisions) {
      for (const option of decision.options) {
        if (option.uses === 0) continue;
        const name = `units.${option.unit.group}`;
        this.tally.row(`${name}.actions.${option.action}`, 1)[0] += option.uses;
        if (option.weapon) this.tally.row(`${name}.weapons.${option.weapon.id}`, 1)[0] += option.uses;
        option.uses = 0;
      }
    }
    return this.tally.totals(this.trials);
  }

  private countEscapes(round: number): void {
    this.departed = this.fight.field.departed;
    for (const score of this.units) {
      if (score.escaped || score.unit.fate !== 'escaped') continue;
      score.escaped = true;
      score.escapes[round]++;
    }
  }
}

/** Quicker than `indexOf`, which is a call. The word must be there. */
function placeIn(words: readonly string[], word: string): number {
  let place = 0;
  while (words[place] !== word) place++;
  return place;
}
