// The JSON of a run. It is public and may be saved, so fields may be added but never changed or removed.

import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import type { StoryEvent } from '../engine/story.js';
import type { ReportTable } from '../game/report.js';

/** `[low, high]` at 95%. */
export type Interval = [number, number];

export interface Spread {
  mean: number;
  /** That of the mean. Older saved results lack it. */
  interval?: Interval;
  median: number;
  /** From value to count. */
  histogram: Record<string, number>;
  /** For each value of the histogram, the first trial in which it came up. */
  firstTrials: Record<string, number>;
}

export interface HpSpread extends Spread {
  max: number;
}

export interface SideStats {
  name: string;
  /** The points of all its units, or 0 where nothing has a `cost`. Older saved results lack it. */
  cost?: number;
  wins: number;
  winRate: number;
  interval: Interval;
  /** Its wins, plus an equal share of the draws and timeouts, over the trials. Older saved results lack these two. */
  score?: number;
  scoreInterval?: Interval;
  /** Its wins by how they came: its own `getaway`, or the fate of the last enemy to leave. */
  endings: Record<string, number>;
  /**
   * The HP that its enemies lost in the fights that it won, by cause. `crew` are those who went down in a vehicle that
   * had HP left. Older saved results lack it.
   */
  means?: { vehicles: Record<string, number>; crew: Record<string, number> };
  /** The first trial that it won. */
  firstTrial: number | null;
  /** The first trial that it won by each of the endings that came up. */
  firstEndings: Record<string, number>;
}

export interface CrewStats {
  name: string;
  down: number;
  hp: HpSpread;
}

/** The 10th, 50th and 90th percentiles of HP after a round. A fight that is over keeps its last HP. */
export interface TimelinePoint {
  round: number;
  low: number;
  median: number;
  high: number;
}

/** A unit's copies are pooled, so its fates and histograms add up to trials × count. */
export interface UnitStats {
  name: string;
  side: string;
  count: number;
  fates: Record<string, number>;
  /** From round to how many copies escaped in it. */
  escapes: Record<string, number>;
  hp: HpSpread;
  crew: Record<string, CrewStats>;
  /** How often each was used, over all fights. Those never used are left out. */
  actions: Record<string, number>;
  weapons: Record<string, number>;
  /** The HP that its vehicles lost over all fights, by cause. Results of the first release lack it. */
  lost?: Record<string, number>;
  timeline: TimelinePoint[];
}

/** Why an ability never applied. */
export interface Never {
  reason: 'nobody' | 'not-given' | 'no-uses' | 'moment' | 'condition' | 'not-chosen' | 'chance';
  text: string;
}

/** One ability of one unit, over all its copies and all fights. */
export interface AbilityUse {
  /** An ability that names two values is counted for each. */
  applied: number;
  /** The HP, of vehicles and crew, that its results took from enemies, took from its own side, and gave back. */
  dealt: number;
  suffered: number;
  healed: number;
  /** How often the unit was given it as a status. */
  given: number;
  /** By each value that it adds to or multiplies: how often it did, and the changes added up. */
  changes: Record<string, { times: number; total: number }>;
  never?: Never;
}

export interface AbilityStats {
  name: string;
  applied: number;
  /** If it applied for no unit, the reason of the one that came closest. A bundle has nothing to apply. */
  never?: Never;
  /** Each unit that has it, or could be given it. */
  units: Record<string, AbilityUse>;
}

export interface TensionStats {
  /** How many fights had a winner. The next two are shares of those, and null if there were none. */
  withWinner: number;
  /** The winner's health was at some point 0.25 or more below another side's. */
  comebacks: number | null;
  /** It ended at 0.25 or less. */
  closeFinishes: number | null;
  /** The share of its rounds in which a copy took no action, and the mean of its longest run of them. */
  units: Record<string, { idle: number; longestWait: number }>;
}

/** All that follows from the tallies. */
export interface RunStats<D = unknown> {
  format: 1;
  trials: number;
  seed: number;
  /** Trial numbers tell the same fights only in versions with this signature. Results of the first release lack it. */
  signature?: string;
  /** Play was interrupted: these are the trials from 0 that had been finished. */
  partial: boolean;
  draws: number;
  timeouts: number;
  firstDraw: number | null;
  firstTimeout: number | null;
  sides: Record<string, SideStats>;
  rounds: Spread;
  units: Record<string, UnitStats>;
  /** Only for a scenario that has abilities. */
  abilities?: Record<string, AbilityStats>;
  /** Results of the first release lack it. */
  tension?: TensionStats;
  /** The ruleset's own figures. */
  details: D;
}

export interface Ending {
  winner: string | null;
  outcome: 'win' | 'draw' | 'timeout';
  rounds: number;
}

/** A campaign's ends as its last fight did, but has the rounds of all, and each event names its `encounter`. */
export interface Replay extends Ending {
  trial: number;
  /** Those that were played. */
  encounters?: (Ending & { id: string; name: string })[];
  events: StoryEvent[];
  /** How each copy of each unit ended. */
  units: Record<string, { hp: number; fate: string; crew: Record<string, { hp: number }> }>;
}

/** All that a report says about the game, so that one can be made without the game's code. */
export type GameInfo = Pick<Ruleset, 'title' | 'terms' | 'rulings'> & Partial<Pick<Ruleset, 'source'>>;

/** A built-in that scores far more than a side's own policy, over a few fights that both played. */
export interface BetterPolicy {
  side: string;
  policy: string;
  trials: number;
  own: number;
  score: number;
  difference: number;
  interval: Interval;
}

export interface Tactics {
  /** Of policies that do not try for their side's goal. */
  warnings: string[];
  better: BetterPolicy[];
}

export interface RunResult<D = unknown> extends RunStats<D> {
  verdict: string;
  findings: string[];
  /** Where there is something to say. Only `run` itself looks, so the results inside a study lack it. */
  tactics?: Tactics;
  /** Only for a ruleset file. A built-in game is always at hand, and these would swell every variant of a study. */
  game?: GameInfo;
  tables?: ReportTable[];
  /** A long fight has the middle of its events left out here. */
  stories: { typical?: Replay; upset?: Replay };
  /** What was played, with every include and override applied. It is a valid scenario file. */
  scenario: Scenario;
}
