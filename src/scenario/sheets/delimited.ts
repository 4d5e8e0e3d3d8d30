import Papa from 'papaparse';
import { Unreadable } from '../source.js';
import { type Grid, type Row, refusePastLimits } from './grid.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** How far down the header is looked for. */
export const HEADER_ROWS = 100;

/**
 * The cells of a `.csv` or `.tsv` file. Its separator is the one that gives a row the best `score` as a header:
 * counting separators would be misled by a title, and by the commas in lists.
 */
export function delimitedGrid(file: string, typed: string, score: (row: Row) => number): Grid {
  const lines = typed.replace(/\r\n?/g, '\n');
  const [statement = '', stated] = /^"?sep=(.)"?[,;\t ]*\n/i.exec(lines) ?? [];
  const text = lines.slice(statement.length);
  const skipped = statement ? 1 : 0;
  const parse = (delimiter: string, preview?: number): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(spacesOutsideQuotesDropped(text, delimiter), { delimiter, newline: '\n', preview });
  const scores = SEPARATORS.map((each) => Math.max(0, ...parse(each, HEADER_ROWS).data.map(score)));
  const separator = stated ?? SEPARATORS[scores.indexOf(Math.max(...scores))];

  const { data, errors } = parse(separator);
  if (errors.length > 0) {
    const message = 'a cell in this row starts with a quotation mark, and does not end with one';
    throw new Unreadable([{ file, line: (errors[0].row ?? 0) + 1 + skipped, column: 1, message }]);
  }
  const rows = data.map((cells, row) =>
    cells.map((cell, column) => {
      if (cell.trim() === '') return undefined;
      refusePastLimits(file, row, column);
      return cell;
    }),
  );
  return { rows, skipped, separator };
}

/** In `Rig, "guns, shotgun"`, the quotes would otherwise be taken for part of the text. */
function spacesOutsideQuotesDropped(text: string, separator: string): string {
  return text.replace(/(?<! ) +"/g, (found, at) => (at === 0 || `${separator}\n`.includes(text[at - 1]) ? '"' : found));
}
