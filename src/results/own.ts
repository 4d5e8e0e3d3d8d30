// A game's own part of a result: its details, findings and tables. What its code gives is checked, and kept as data.

import { actionsOf } from '../engine/abilities/rules.js';
import { loadCounters } from '../engine/counters.js';
import { Pieces, type Unit } from '../engine/pieces.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import type { Totals } from '../engine/tally.js';
import type { ReportRow, ReportTable } from '../game/report.js';
import { shareText } from './rates.js';
import type { GameInfo, RunStats } from './result.js';

function talliedOf(ruleset: Ruleset, scenario: Scenario, totals: Totals): { unit: Unit; count: number }[] {
  const pieces = new Pieces(ruleset, scenario, false);
  loadCounters(pieces, totals);
  return pieces.units
    .filter(({ id, group }) => id === group)
    .map((unit) => ({ unit, count: pieces.units.filter(({ group }) => group === unit.group).length }));
}

/** By default, the tallies of each unit and its weapons. */
export function detailsOf(ruleset: Ruleset, scenario: Scenario, totals: Totals): unknown {
  const tallied = talliedOf(ruleset, scenario, totals);
  if (ruleset.game.details) return plainData(ruleset.game.details(tallied as never, totals.trials), 'details');
  const units = tallied.map(({ unit: { id, tally, _weapons } }) => {
    const weapons = _weapons.map((weapon) => ({
      weapon: weapon.id,
      owner: weapon.owner?.id ?? null,
      tally: weapon.tally,
    }));
    return [id, { tally, weapons }];
  });
  return { units: Object.fromEntries(units) };
}

/** The `Run` of game/report.ts. */
function runOf(ruleset: Ruleset, scenario: Scenario, stats: RunStats, totals: Totals): never {
  const { trials, timeouts, details, abilities = {} } = stats;
  const rules = actionsOf(ruleset, scenario);
  const units = talliedOf(ruleset, scenario, totals).map((tallied) => {
    const { name, actions, fates, hp } = stats.units[tallied.unit.id];
    const decisions: Record<string, number> = {};
    for (const [action, count] of Object.entries(actions)) {
      const { decision } = rules[action];
      decisions[decision] = (decisions[decision] ?? 0) + count;
    }
    const own = Object.keys(abilities).filter((id) => Object.hasOwn(abilities[id].units, tallied.unit.id));
    return { ...tallied, name, actions, decisions, abilities: own, fates, hpLeft: hp.histogram };
  });
  const sides = Object.values(stats.sides).map(({ name }) => name);
  const share = (count: number, outOf: number): string => shareText(count, outOf, Math.min(outOf, trials));
  return { trials, timeouts, maxRounds: scenario['max-rounds'], sides, units, details, share } as never;
}

export function ownFindings(ruleset: Ruleset, scenario: Scenario, stats: RunStats, totals: Totals): string[][] {
  if (!ruleset.game.findings) return [];
  const kinds = ruleset.game.findings(runOf(ruleset, scenario, stats, totals));
  return listIn(kinds, 'findings').map((kind) => listIn(kind, 'findings').map((each) => textIn(each, 'findings')));
}

export function ownTables(ruleset: Ruleset, scenario: Scenario, stats: RunStats, totals: Totals): ReportTable[] {
  if (!ruleset.game.tables) return [];
  const text = (value: string): string => textIn(value, 'tables');
  const tables = listIn(ruleset.game.tables(runOf(ruleset, scenario, stats, totals)), 'tables');
  return tables.map(({ section, title, note, columns, rows, bars, ifEmpty }) => {
    const checked = ({ cells, bar }: ReportRow): ReportRow => {
      if (listIn(cells, 'tables').length !== columns.length)
        throw new Error(`its table "${title}" has ${columns.length} columns, and a row of ${cells.length} cells`);
      if (!bars) return { cells: cells.map(text) };
      if (!bar || ![bar.value, bar.extra ?? 0].every((length) => Number.isFinite(length) && length >= 0))
        throw new Error(`its table "${title}" needs a bar with a length from 0 up in the row "${cells[0]}"`);
      return { cells: cells.map(text), bar: { ...bar, text: text(bar.text) } };
    };
    const table = {
      section: text(section),
      title: text(title),
      note: note && text(note),
      columns: listIn(columns, 'tables').map(text),
      rows: listIn(rows, 'tables').map(checked),
      bars: bars && { axis: text(bars.axis), shares: bars.shares },
      ifEmpty: ifEmpty && text(ifEmpty),
    };
    // A fresh result is to equal one that was saved and read back.
    return JSON.parse(JSON.stringify(table));
  });
}

/** JSON would pass NaN off as null. */
function plainData(value: unknown, path: string): unknown {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new Error(`its ${path} is ${value}. Look for a division by 0, or a figure that is missing`);
  const isPlain =
    Array.isArray(value) ||
    (Object(value) === value ? Object.getPrototypeOf(value) === Object.prototype : typeof value !== 'bigint');
  if (!isPlain) throw new Error(`its ${path} is not plain data: numbers, text, flags, lists and objects of those`);
  if (Object(value) === value)
    for (const [key, inner] of Object.entries(value as object)) plainData(inner, `${path}.${key}`);
  return value;
}

function listIn<T>(value: readonly T[], hook: string): readonly T[] {
  if (!Array.isArray(value)) throw new Error(`its "${hook}" gives ${JSON.stringify(value)} where a list belongs`);
  return value;
}

function textIn(value: string, hook: string): string {
  if (typeof value !== 'string') throw new Error(`its "${hook}" gives ${JSON.stringify(value)} where text belongs`);
  return value;
}

/** Of each ruling, only the default reading and the one that was played. */
export function infoOf({ title, source, terms, rulings }: Ruleset, scenario: Scenario): GameInfo {
  const played = Object.entries(rulings).map(([id, { question, readings }]) => [
    id,
    { question, readings: readings.filter(([value], place) => place === 0 || value === scenario.rulings[id]) },
  ]);
  return { title, ...(source && { source }), terms, rulings: Object.fromEntries(played) };
}
