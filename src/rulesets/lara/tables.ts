// LARA's own parts of the report. They are made from a result, so they go by its details and never by tallies.

import { type ReportTable, type Run, words } from '../../game/index.js';
import type { Lara } from './declared.js';
import type { LaraDetails } from './details.js';
import { LOSABLE, WRECK_TABLE } from './wreck.js';

const { amount, percent, signed, whole } = words;

export const tables = (run: Run<Lara, LaraDetails>): ReportTable[] => [damage(run), ...wrecks(run)];

function damage({ units, details, trials }: Run<Lara, LaraDetails>): ReportTable {
  const perFight = (total: number): string => amount(total / trials, 2);
  const isChanged = details.damage.some(({ changed }) => changed);
  const rows = units.flatMap(({ unit: { id, side, weapons, personalWeapons }, name }) =>
    details.damage
      .filter(({ unit }) => unit === id)
      .map(({ source, weapon, uses, hits, rolled, absorbed, changed = 0, dealt }) => {
        const gun = [...weapons, ...personalWeapons].find((each) => each.id === weapon)?.name;
        const what = {
          attack: gun,
          'personal-weapon': `${gun} at crew`,
          ram: 'rams',
          recoil: 'recoil from its own rams',
          blast: 'wreck, to its own crew',
        };
        const later = isChanged ? [signed(changed / trials, 2)] : [];
        const amounts = [
          ...[rolled, absorbed].map(perFight),
          ...later,
          ...[rolled - absorbed + changed - dealt, dealt].map(perFight),
        ];
        const text = `${perFight(dealt)}${absorbed > 0 ? ` (${perFight(absorbed)} absorbed)` : ''}`;
        return {
          cells: [`${name}: ${what[source]}`, perFight(uses), weapon ? percent(hits / uses) : '–', ...amounts],
          bar: { value: dealt / trials, text, side, extra: absorbed / trials },
        };
      }),
  );
  return {
    section: 'Damage',
    title: 'Damage dealt per fight, by source',
    note: "The grey part of a bar is what Reduce absorbed. A unit's copies are added together, and a blast counts once for each occupant.",
    columns: [
      'Source',
      'Uses per fight',
      'Hit rate',
      'Rolled',
      'Absorbed',
      ...(isChanged ? ['Then abilities'] : []),
      'Overkill',
      'Dealt',
    ],
    rows: rows.sort((a, b) => b.bar.value - a.bar.value),
    bars: { axis: 'HP per fight' },
    ifEmpty: 'Nobody fired or rammed in any fight.',
  };
}

function wrecks({ units, details, trials, share }: Run<Lara, LaraDetails>): ReportTable[] {
  const section = 'Oh, My Vehicle!';
  const wrecked = units
    .map(({ unit: { id, side }, name, count }) => ({ name, side, chances: trials * count, ...details.wrecks[id] }))
    .filter(({ rows }) => rows.some((times) => times > 0));
  const costs = {
    section,
    title: 'What a fight costs each vehicle',
    note: 'Chances and mean permanent losses are per vehicle, over all fights, wrecked or not.',
    columns: ['Vehicle', 'Wrecked', 'Beyond repair', 'Combat lost', 'Move lost', 'Physical lost'],
    rows: wrecked.map(({ name, rows, beyondRepair, meanLoss, chances }) => {
      const shares = [rows.reduce((sum, times) => sum + times), beyondRepair].map((times) => share(times, chances));
      return { cells: [name, ...shares, ...LOSABLE.map((stat) => amount(meanLoss[stat], 2))] };
    }),
    ifEmpty: 'No vehicle was wrecked in any fight.',
  };
  const rolls = wrecked.map(({ name, side, rows, chances }) => ({
    section,
    title: `${name}: wreck table`,
    columns: ['Roll', 'Times', 'Chance'],
    rows: rows.map((times, row) => ({
      cells: [`${row + 1}: ${WRECK_TABLE[row].result}`, whole(times), share(times, chances)],
      bar: { value: times / chances, text: share(times, chances), side },
    })),
    bars: { axis: 'Chance per vehicle per fight', shares: true },
  }));
  return [costs, ...rolls];
}
