import { sum } from 'simple-statistics';
import { encountersOf, fightsOf } from '../../engine/campaign/encounters.js';
import {
  DRAWN,
  FIRST_SEAT,
  HP_LEFT,
  LOST,
  PRESENT,
  SHOTS,
  TIMED_OUT,
  WON,
  WORN,
} from '../../engine/campaign/logbook.js';
import { Pieces } from '../../engine/pieces.js';
import { groupsOf } from '../../engine/roster.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Scenario } from '../../engine/scenario.js';
import { timelineSteps } from '../../engine/scoreboard.js';
import { mostAmmo } from '../../engine/start.js';
import { countsOf, type Totals } from '../../engine/tally.js';
import { wilson } from '../rates.js';
import { quantileOf, spreadOf } from '../spread.js';
import { tensionOf } from '../tension.js';
import type { CampaignFigures, EncounterStats, PartyStats, Rate } from './result.js';

export const rateOf = (wins: number, trials: number): Rate => ({
  wins,
  winRate: wins / trials,
  interval: wilson(wins, trials),
});

export function campaignFigures(ruleset: Ruleset, scenario: Scenario, totals: Totals): CampaignFigures {
  const full = fullStrength(ruleset, scenario);
  const fights = fightsOf(scenario);
  const encounters = encountersOf(scenario).map(({ id, name }, place): [string, EncounterStats] => {
    const row = `encounters.${id}`;
    const endings = countsOf(totals, `${row}.endings`, TIMED_OUT + 1);
    const reached = sum(endings);
    const { winRate = null, interval = null } = reached > 0 ? rateOf(endings[WON], reached) : {};
    const { [WON]: _, ...firstEnds } = spreadOf(totals, [`${row}.endings`]).firstTrials;
    const units = groupsOf(fights[place]).map((unit) => unit.id);
    const stats = {
      name,
      reached,
      won: endings[WON],
      lost: endings[LOST],
      draws: endings[DRAWN],
      timeouts: endings[TIMED_OUT],
      firstEnd: reached > endings[WON] ? Math.min(...Object.values(firstEnds)) : null,
      winRate,
      interval,
      rounds: reached > 0 ? countsOf(totals, `${row}.length`, 1)[0] / reached : null,
      party: partyAt(`${row}.arrival`, scenario, totals, full.hp),
      tension: tensionOf(totals, units, [`${row}.`]),
    };
    return [id, stats];
  });
  return {
    through: rateOf(encounters[encounters.length - 1][1].won, totals.trials),
    encounters: Object.fromEntries(encounters),
    full,
    finish: partyAt('finish', scenario, totals, full.hp),
  };
}

function fullStrength(ruleset: Ruleset, scenario: Scenario): CampaignFigures['full'] {
  const { units } = new Pieces(ruleset, scenario, false);
  return {
    vehicles: units.length,
    hp: sum(units.map(({ maxHp }) => maxHp)),
    ammo: sum(units.flatMap((unit) => unit._weapons).map((weapon) => Math.max(0, mostAmmo(weapon)))),
    characters: sum(units.map(({ crew }) => crew.length)),
  };
}

function partyAt(name: string, scenario: Scenario, totals: Totals, maxHp: number): PartyStats | null {
  const { counts } = spreadOf(totals, [`${name}.hp`]);
  const trials = sum(counts);
  if (trials === 0) return null;
  const rows = groupsOf(scenario).map((group) => ({
    group,
    row: countsOf(totals, `${name}.units.${group.id}`, FIRST_SEAT + group.crew.length),
  }));
  const mean = (column: number): number => sum(rows.map(({ row }) => row[column])) / trials;
  const hpAt = (share: number): number => Math.min(maxHp, quantileOf(counts, share) * timelineSteps(maxHp).size);
  const units = rows.map(({ group: { id, count, crew }, row }) => {
    const share = (column: number): number => row[column] / (trials * count);
    const down = Object.fromEntries(crew.map((character, seat) => [character.id, share(FIRST_SEAT + seat)]));
    return [id, { present: share(PRESENT), worn: share(WORN), down }];
  });
  return {
    vehicles: mean(PRESENT),
    hp: mean(HP_LEFT),
    hpBand: [hpAt(0.1), hpAt(0.9)],
    ammo: mean(SHOTS),
    down: sum(rows.flatMap(({ row }) => row.slice(FIRST_SEAT))) / trials,
    units: Object.fromEntries(units),
  };
}
