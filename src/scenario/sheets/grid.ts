// The cells of a spreadsheet, whatever kind of file held them.

import { InputError } from '../../errors.js';
import { whole } from '../../words.js';

export const SHEET_LIMITS = { rows: 10_000, columns: 500, unpackedMegabytes: 20 };

/** A cell that does not hold what was typed into it. It is an error only if its column is read. */
export interface Spoilt {
  fault: string;
}

/** An empty cell is left out. */
export type Row = readonly (string | Spoilt | undefined)[];

export interface Grid {
  rows: readonly (Row | undefined)[];
  /** The sheet's name, in a workbook. */
  name?: string;
  /** The lines of a text file that come before its first row. */
  skipped?: number;
  /** What stands between the cells of a text file. */
  separator?: string;
}

export const DATE_ADVICE = 'Format its column as text, and type the value again';

/** Rows and columns count from 0. */
export function refusePastLimits(file: string, row: number, column: number): void {
  const what = row >= SHEET_LIMITS.rows ? 'rows' : column >= SHEET_LIMITS.columns ? 'columns' : undefined;
  if (what) throw new InputError(`${file} is over the limit of ${whole(SHEET_LIMITS[what])} ${what} in a sheet`);
}

export function columnName(column: number): string {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

/** The row and column of a name such as `C4`. */
export function cellNamed(name: string): [row: number, column: number] {
  const letters = [...name.replace(/\d/g, '')];
  const column = letters.reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
  return [Number(name.slice(letters.length)) - 1, column - 1];
}
