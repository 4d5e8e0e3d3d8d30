// A game's own tables as sections of its report. One of the HP lost by cause stands in for them, and joins
// them where abilities took HP, which they know nothing of.

import { causeOf } from '../engine/abilities/tallies.js';
import type { ReportTable } from '../game/report.js';
import { causeName } from '../results/means.js';
import type { GameInfo, RunStats } from '../results/result.js';
import { amount, capitalised, percent } from '../words.js';
import { barChart, foremost } from './charts.js';
import { GREY, PALETTE } from './colours.js';
import type { Block, Section } from './page.js';

/** A chart whose table has no more columns than this can sit beside another. */
const NARROW = 3;
/** Shares that are all below this are drawn to their own scale. */
const SMALL_SHARE = 0.25;

/** One for each table. */
export function ownSections(tables: readonly ReportTable[], stats: RunStats, game: GameInfo): Section[] {
  const causes = Object.values(stats.units).flatMap(({ lost = {} }) => Object.keys(lost));
  const needsLosses =
    tables.length === 0 || Object.keys(stats.abilities ?? {}).some((id) => causes.includes(causeOf(id)));
  const shown = needsLosses ? [...tables, losses(stats, game)] : tables;
  return shown.map((table) => ({ title: table.section, blocks: blocksOf(table) }));
}

function blocksOf({ title, note = '', columns, rows, bars, ifEmpty }: ReportTable): Block[] {
  if (rows.length === 0) return ifEmpty ? [{ type: 'text', text: ifEmpty }] : [];
  const table = { columns: [...columns], rows: rows.map(({ cells }) => [...cells]) };
  if (!bars) return [{ type: 'table', title, note, table }];

  const all = rows.flatMap(({ cells: [label], bar }) => {
    if (!bar) return [];
    const extra = bar.extra ? { value: bar.extra, colour: GREY } : undefined;
    return { label, value: bar.value, text: bar.text, colour: PALETTE[bar.side ?? -1] ?? GREY, extra };
  });
  const { charted, cut } = foremost(all, 'largest');
  const isWhole = bars.shares && all.some(({ value }) => value >= SMALL_SHARE);
  const spec = barChart(charted, {
    axis: bars.axis,
    format: bars.shares ? '~%' : undefined,
    domain: isWhole ? [0, 1] : undefined,
  });
  return [{ type: 'chart', half: columns.length <= NARROW, title, note: cut + note, spec, table }];
}

function losses(stats: RunStats, { terms }: GameInfo): ReportTable {
  const { trials, sides, units } = stats;
  const hp = capitalised(terms.hp);
  const rows = Object.values(units).flatMap(({ name, count, side, lost = {} }) => {
    const all = Object.values(lost).reduce((sum, each) => sum + each, 0);
    return Object.entries(lost).map(([cause, total]) => {
      const value = total / (trials * count);
      const text = amount(value, 2);
      return {
        cells: [
          `${name}${count > 1 ? ` (each of ${count})` : ''}: ${causeName(cause, stats)}`,
          text,
          percent(total / all),
        ],
        bar: { value, text, side: Object.keys(sides).indexOf(side) },
      };
    });
  });
  return {
    section: 'Damage',
    title: `${hp} lost per fight, by cause`,
    note: 'Damage beyond what a vehicle had left is not counted.',
    columns: ['Vehicle and cause', `${hp} lost per fight`, "Share of the vehicle's losses"],
    rows: rows.sort((a, b) => b.bar.value - a.bar.value),
    bars: { axis: `${hp} per vehicle per fight` },
    ifEmpty: `No vehicle lost any ${terms.hp} in any fight.`,
  };
}
