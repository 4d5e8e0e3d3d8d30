import { InputError } from '../../errors.js';
import { bytesOf, type Files, textOf } from '../files.js';
import type { Shape } from '../shape.js';
import { Columns } from './columns.js';
import { delimitedGrid } from './delimited.js';
import { headerScore, Sheet } from './sheet.js';
import { workbookGrid } from './workbook.js';

export const SHEET_ENDING = /\.(csv|tsv|xlsx)$/i;

/** The stat blocks of one kind, each of the shape `block`. `abilities` gives the ids that may have columns too. */
export function readSheet(files: Files, file: string, kind: string, block: Shape, abilities: () => string[]): Sheet {
  if (!SHEET_ENDING.test(file)) {
    throw new InputError(
      `${kind}: expected ids, each with its keys and values, or else the path of a .csv, .tsv or .xlsx file`,
    );
  }
  const columns = new Columns(block, abilities);
  const grid = /\.xlsx$/i.test(file)
    ? workbookGrid(file, bytesOf(files, file), kind)
    : delimitedGrid(
        file,
        textOf(files, file, 'Save the sheet again as "CSV UTF-8", or as .xlsx'),
        headerScore(columns),
      );
  return new Sheet(file, grid, columns);
}
