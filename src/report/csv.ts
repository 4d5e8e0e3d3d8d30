import { stringify } from 'csv-stringify/sync';

export type Rows = Record<string, unknown>[];

export function csvOf(rows: Rows): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) => columns.map((column) => row[column]));
  const cast = { boolean: String, number: (value: number) => ({ value: String(value), escape_formulas: false }) };
  // The BOM tells Excel that the names are UTF-8.
  return stringify([columns, ...cells], { bom: true, escape_formulas: true, cast });
}
