// What differs between two runs of a scenario, for someone who has just saved it.

import { Z95 } from '../results/rates.js';
import type { RunResult } from '../results/result.js';
import { rulesetOf } from '../rulesets/index.js';
import { changesBetween } from '../scenario/changes.js';
import { isMapping } from '../scenario/shape.js';
import { valueText } from '../scenario/source.js';
import { decimal, percent, signed } from '../words.js';
import type { Table } from './page.js';

export function editsBetween(before: RunResult, after: RunResult): Table {
  const text = (value: unknown): string =>
    value === undefined ? 'not set' : isMapping(value) ? '{…}' : valueText(value);
  const rows = changesBetween(before.scenario, after.scenario).map(({ path, from, to }) => [
    path.join('.'),
    text(from),
    text(to),
  ]);
  return { columns: ['Value', 'Was', 'Now'], rows };
}

/** The figures that both runs have, and that are not the same in both. */
export function movesBetween(before: RunResult, after: RunResult): Table {
  const { hp, round } = rulesetOf(after.scenario).terms;
  const rate = (label: string, was: number, now: number): string[][] => {
    const [from, to] = [was / before.trials, now / after.trials];
    if (from === to) return [];
    const pooled = (was + now) / (before.trials + after.trials);
    const noise = Z95 * Math.sqrt(pooled * (1 - pooled) * (1 / before.trials + 1 / after.trials));
    const points = `${signed(100 * (to - from), 2)} points`;
    return [[label, percent(from), percent(to), Math.abs(to - from) > noise ? points : `${points}, maybe by chance`]];
  };
  const mean = (label: string, was: number, now: number): string[][] =>
    decimal(was, 2) === decimal(now, 2) ? [] : [[label, decimal(was, 2), decimal(now, 2), signed(now - was, 2)]];
  const inBoth = <T>(was: Record<string, T>, now: Record<string, T>): [T, T][] =>
    Object.keys(now).flatMap((id): [T, T][] => (Object.hasOwn(was, id) ? [[was[id], now[id]]] : []));
  return {
    columns: ['Figure', 'Was', 'Now', 'Change'],
    rows: [
      ...inBoth(before.sides, after.sides).flatMap(([was, now]) => rate(`Wins for ${now.name}`, was.wins, now.wins)),
      ...rate('Draws', before.draws, after.draws),
      ...rate('Timeouts', before.timeouts, after.timeouts),
      ...mean(`Mean ${round}s`, before.rounds.mean, after.rounds.mean),
      ...inBoth(before.units, after.units).flatMap(([was, now]) =>
        mean(`Mean ${hp} left, ${now.name}`, was.hp.mean, now.hp.mean),
      ),
    ],
  };
}
