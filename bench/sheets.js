// Long spreadsheets, read by the real command.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { decimal, whole } from '../dist/words.js';
import { inProject, medians, scratch, secondsOf } from './tools.js';

const ROWS = 2000;
const rowsOf = (header, row) => [header, ...Array.from({ length: ROWS }, (_, number) => row(number))];
const vehicles = rowsOf(
  ['Name', 'DEF', 'HP', 'Combat', 'Physical', 'Move', 'Reduce', 'Weapons', 'Nitrobooster', 'Cost', 'Notes'],
  (n) => [
    `Car ${n}`,
    7 + (n % 4),
    20 + (n % 50),
    n % 3,
    n % 7,
    n % 4,
    n % 5,
    `Gun ${n}`,
    n % 2 ? 'x' : '',
    n,
    'As built',
  ],
);
const weapons = rowsOf(['Name', 'Damage', 'Ammo'], (n) => [`Gun ${n}`, `${1 + (n % 6)}d6`, n % 9]);

const csvOf = (rows) => rows.map((row) => row.join(',')).join('\n');

/** The tests' workbook, with these vehicles and weapons in place of its own. */
function workbook() {
  const cell = (value) =>
    typeof value === 'number' ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const sheet = (rows) =>
    strToU8(
      `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('')}</sheetData></worksheet>`,
    );
  return zipSync({
    ...unzipSync(readFileSync(inProject('test/fixtures/sheets/garage.xlsx'))),
    'xl/worksheets/sheet2.xml': sheet(vehicles),
    'xl/worksheets/sheet4.xml': sheet(weapons),
  });
}

export async function* sheets() {
  const written = (name, content) => {
    writeFileSync(join(scratch, name), content);
    return name;
  };
  const book = written('long.xlsx', workbook());
  const cases = {
    CSV: { vehicles: written('vehicles.csv', csvOf(vehicles)), weapons: written('weapons.csv', csvOf(weapons)) },
    'a workbook': { vehicles: book, weapons: book },
  };
  const side = (id) => ({ units: { [id]: { vehicle: id, crew: ['driver'] } } });
  const rest = { characters: { driver: { hp: 10, def: 7 } }, sides: { a: side('car-0'), b: side('car-1999') } };
  for (const [kind, paths] of Object.entries(cases)) {
    const file = written('long.json', JSON.stringify({ ruleset: 'lara', ...paths, ...rest }));
    const [seconds] = await medians([secondsOf('validate', file)], 3);
    yield [`validate, ${whole(ROWS)} vehicles and as many weapons in ${kind}`, `${decimal(seconds, 2)} s`];
  }
}
