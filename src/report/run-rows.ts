import { isOfCampaign } from '../results/campaign/result.js';
import { wilson } from '../results/rates.js';
import type { RunResult } from '../results/result.js';
import { campaignRows } from './campaign.js';

/** One row per figure, so that runs with different units fit one sheet. */
export function runRows(result: RunResult): Record<string, unknown>[] {
  const { scenario, trials, sides, units, tension } = result;
  const row = (figure: string, value: number, interval: readonly number[] = []): Record<string, unknown> => ({
    scenario: scenario.name,
    figure,
    value,
    low: interval[0],
    high: interval[1],
    trials,
    seed: result.seed,
    partial: result.partial,
  });
  return [
    ...Object.entries(sides).map(([id, side]) => row(`sides.${id}.winRate`, side.winRate, side.interval)),
    ...(isOfCampaign(result) ? campaignRows(result).map((figure) => row(...figure)) : []),
    row('draws', result.draws / trials, wilson(result.draws, trials)),
    row('timeouts', result.timeouts / trials, wilson(result.timeouts, trials)),
    row('rounds.mean', result.rounds.mean, result.rounds.interval),
    ...Object.entries(units).flatMap(([id, { count, hp, fates, crew }]) => [
      row(`units.${id}.hp.mean`, hp.mean, hp.interval),
      ...Object.entries(fates).map(([fate, times]) => row(`units.${id}.fates.${fate}`, times / (trials * count))),
      ...Object.entries(crew).flatMap(([seat, character]) => [
        row(`units.${id}.crew.${seat}.down`, character.down / (trials * count)),
        row(`units.${id}.crew.${seat}.hp.mean`, character.hp.mean, character.hp.interval),
      ]),
    ]),
    ...(['comebacks', 'closeFinishes'] as const).flatMap((key) => {
      const share = tension?.[key] ?? null;
      return share === null ? [] : [row(`tension.${key}`, share)];
    }),
    ...Object.entries(tension?.units ?? {}).flatMap(([id, pace]) =>
      Object.entries(pace).map(([key, value]) => row(`tension.units.${id}.${key}`, value)),
    ),
  ];
}
