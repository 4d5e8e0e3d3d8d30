// The JSON of a campaign. It is public and may be saved, so fields may be added but never changed or removed.

import type { Interval, RunResult, RunStats, TensionStats } from '../result.js';

export interface Rate {
  wins: number;
  winRate: number;
  interval: Interval;
}

/** What there is of the party at one point, as means over the trials that got there. */
export interface PartyStats {
  /** Those still in the party, and their HP and shots together. Weapons with unlimited ammo are not counted. */
  vehicles: number;
  hp: number;
  /** The 10th and 90th percentiles of that HP, rounded up to 200 steps. */
  hpBand: Interval;
  ammo: number;
  /** Characters who are down, wherever they are. */
  down: number;
  /** Shares of a unit's copies: still in the party, there with lasting damage, and with each character down. */
  units: Record<string, { present: number; worn: number; down: Record<string, number> }>;
}

export interface EncounterStats {
  name: string;
  /** Counts of trials. The last four add up to the first. */
  reached: number;
  won: number;
  lost: number;
  draws: number;
  timeouts: number;
  /** The first trial that ended here without a win. */
  firstEnd: number | null;
  /** These are of the trials that reached it, and null if none did. `rounds` is a mean, and `party` is after the rest. */
  winRate: number | null;
  interval: Interval | null;
  rounds: number | null;
  party: PartyStats | null;
  tension: TensionStats;
  /** The encounter alone, with the party at full strength. Only `run` gives it. */
  fresh?: Rate & { trials: number };
}

export interface CampaignFigures {
  through: Rate;
  encounters: Record<string, EncounterStats>;
  /** The party at full strength, and as it is after the last fight, which is null if it never got through. */
  full: Pick<PartyStats, 'vehicles' | 'hp' | 'ammo'> & { characters: number };
  finish: PartyStats | null;
}

/**
 * A run's fields describe the whole campaign. The party is the only side, and its win is getting through. `rounds` adds up
 * the encounters, `units` are the party's where each trial ended, and `tension` pools all the fights.
 */
export type CampaignStats = RunStats & CampaignFigures;
export type CampaignResult = RunResult & CampaignFigures;

export const isOfCampaign = <S extends RunStats>(stats: S): stats is S & CampaignFigures => 'through' in stats;
