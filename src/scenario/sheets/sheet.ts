// A spreadsheet as stat blocks: a row is a block, and a column a key.

import { InputError } from '../../errors.js';
import { fold } from '../../spelling.js';
import { listed } from '../../words.js';
import { isMapping, type Mapping, type Path } from '../mapping.js';
import { type Origin, type Remark, Unreadable } from '../source.js';
import { idFrom, isSpoilt, plainText, valueIn } from './cells.js';
import type { Column, Columns } from './columns.js';
import { HEADER_ROWS } from './delimited.js';
import { columnName, type Grid, type Row } from './grid.js';

const SUMMARY = /^((grand |sub-?)?totals?|sum|average):?$/i;

const textIn = (cell: Row[number]): string => (typeof cell === 'string' ? plainText(cell) : '');

/** How many different keys a row names. */
export const headerScore =
  (columns: Columns) =>
  (row: Row = []): number =>
    new Set(row.flatMap((cell) => (cell && columns.key(textIn(cell))) || [])).size;

export class Sheet implements Origin {
  /** By id. As in a YAML file, every value is still text. */
  readonly data: Mapping;
  readonly errors: Remark[] = [];
  readonly warnings: Remark[] = [];
  /** By row and place, the error that a cell has already, so that it gets no second one for being missing. */
  private readonly refused = new Map<string, Remark>();
  private readonly header: number;
  private readonly headings: string[];
  /** By place, for those that are read. */
  private readonly columns = new Map<number, Column>();
  /** The places of the `id` and the `name`, as far as it has them. */
  private readonly naming: number[];
  /** By folded id. */
  private readonly rows = new Map<string, number>();

  /** It throws if the header is wrong, since every row would then be. */
  constructor(
    readonly file: string,
    private readonly grid: Grid,
    private readonly known: Columns,
  ) {
    const scores = Array.from(grid.rows.slice(0, HEADER_ROWS), headerScore(known));
    this.header = scores.indexOf(Math.max(1, ...scores));
    if (this.header < 0) {
      const example = ['name', ...(known.block.required ?? [])].join(', ');
      throw new InputError(`${file} has no header: a row that names its columns, such as ${example}`);
    }
    this.headings = Array.from(grid.rows[this.header] ?? [], textIn);
    const below = grid.rows.flatMap((cells, row) => (cells && row > this.header ? { cells, row } : []));
    this.readHeader(new Set(below.flatMap(({ cells }) => cells.flatMap((cell, place) => (cell ? place : [])))));
    this.naming = ['id', 'name'].flatMap((key) => this.placeOf(known.key(key)) ?? []);
    if (this.naming.length === 0)
      this.refuse(this.header, 0, 'the header needs a column "id" or "name", to say what each row is');
    if (this.errors.length > 0) throw new Unreadable(this.errors);
    this.data = Object.fromEntries(below.flatMap(({ cells, row }) => this.readRow(cells, row)));
  }

  /** `filled` holds the places of the columns that have anything in them. */
  private readHeader(filled: ReadonlySet<number>): void {
    const ignored: number[] = [];
    const width = Math.max(this.headings.length - 1, ...filled) + 1;
    for (let place = 0; place < width; place++) {
      const heading = this.headings[place];
      const column = heading ? this.known.named(heading) : undefined;
      const twin = this.placeOf(column);
      const meant = heading && !column && this.known.nearMiss(heading);
      if (twin !== undefined)
        this.refuse(this.header, place, `the column "${heading}" is repeated: it is column ${columnName(twin)} too`);
      else if (column) this.columns.set(place, column);
      else if (meant) {
        const advice = `Did you mean "${meant}"? To have the column ignored, give it a name that is less alike`;
        this.refuse(this.header, place, `unknown column "${heading}". ${advice}`);
      } else if (heading || filled.has(place)) ignored.push(place);
    }
    if (ignored.length === 0) return;
    const names = ignored.map((place) => (this.headings[place] ? `"${this.headings[place]}"` : columnName(place)));
    const [what, is] = names.length > 1 ? ['columns', 'are'] : ['column', 'is'];
    const message = `the ${what} ${listed(names)} ${is} ignored: there is no such stat or ability`;
    this.warnings.push(this.at(this.header, ignored[0], message));
  }

  private placeOf(column: Column | undefined): number | undefined {
    return [...this.columns].find(([, each]) => each === column)?.[0];
  }

  private readRow(cells: Row, row: number): [string, Mapping][] {
    const filled = [...this.columns.keys()].filter((place) => cells[place]);
    if (filled.every((place) => textIn(cells[place]) === this.headings[place])) return [];
    // Rows that a spreadsheet saves are all of one length.
    if (this.grid.separator && cells.findLastIndex(Boolean) >= this.headings.length) {
      const advice = `Put quotation marks round a cell that has "${this.grid.separator}" in it`;
      this.refuse(row, this.headings.length, `this row has more cells than the header. ${advice}`);
    }
    const named = this.naming.find((place) => cells[place]) ?? this.naming[0];
    const label = cells[named];
    const id = this.columns.get(named)?.path.length === 0 ? textIn(label) : idFrom(textIn(label));
    if (!id) return this.refuse(row, named, isSpoilt(label) ? label.fault : 'this row has stats, but no id or name');
    const isSummary = SUMMARY.test(textIn(label));
    if (isSummary || (filled.length === 1 && this.known.block.required)) {
      const reason = isSummary ? 'is taken to sum up the others' : 'has no stats';
      this.warnings.push(this.at(row, named, `"${textIn(label)}" ${reason}, so its row is ignored`));
      return [];
    }
    const first = this.rows.get(fold(id));
    if (first !== undefined) return this.refuse(row, named, `"${id}" is repeated: it is in row ${first + 1} too`);
    this.rows.set(fold(id), row);

    const block: Mapping = {};
    for (const place of filled) {
      const column = this.columns.get(place) as Column;
      const cell = cells[place];
      const value = isSpoilt(cell) ? cell : valueIn(cell ?? '', column.shape, this.grid.separator);
      const isUnclear = column.item && value !== undefined && value !== 'yes' && value !== 'no';
      if (isSpoilt(value) || isUnclear) {
        const fault = isSpoilt(value) ? value.fault : `expected yes or no, but found "${value}"`;
        this.refuse(row, place, `${this.headings[place]} of "${id}": ${fault}`);
        this.refused.set(`${row},${place}`, this.errors[this.errors.length - 1]);
      } else if (value !== undefined && column.path.length > 0) put(block, column, value);
    }
    return [[id, block]];
  }

  /** The path is of a whole scenario: a kind, an id, and keys. */
  remark([, id, ...keys]: Path, message: string): Remark {
    const row = this.rows.get(fold(String(id))) ?? this.header;
    const fits = [...this.columns].filter(
      ([, { path }]) => path.length > 0 && path.every((key, depth) => fold(key) === fold(String(keys[depth]))),
    );
    const [place] = fits.findLast(([each]) => this.grid.rows[row]?.[each]) ?? fits[0] ?? [];
    if (place !== undefined) return this.refused.get(`${row},${place}`) ?? this.at(row, place, message);
    // The same remark for every row, which is then made once.
    if (keys.length === 1 && this.known.block.required?.includes(String(keys[0])))
      return this.at(this.header, this.naming[0], `the header needs a column "${keys[0]}"`);
    return this.at(row, this.naming[0], message);
  }

  private refuse(row: number, place: number, message: string): never[] {
    this.errors.push(this.at(row, place, message));
    return [];
  }

  private at(row: number, place: number, message: string): Remark {
    const { name, skipped = 0 } = this.grid;
    const cell = `cell ${columnName(place)}${row + 1}${name ? ` of "${name}"` : ''}`;
    return { file: this.file, line: row + 1 + skipped, column: place + 1, message: `${cell}: ${message}` };
  }
}

/** A list of mods and a column for one of them may both be there, so each adds to what the other gave. */
function put(block: Mapping, { path, shape, item }: Column, value: string | string[]): void {
  const key = path[path.length - 1];
  const parent = path.slice(0, -1).reduce((mapping, step) => {
    mapping[step] ??= {};
    return mapping[step] as Mapping;
  }, block);
  const earlier = parent[key];
  if (item) parent[key] = [...((earlier ?? []) as string[]), ...(value === 'yes' ? [item] : [])];
  else if (shape.takes)
    parent[key] = {
      ...Object.fromEntries([value].flat().map((id) => [id, 'yes'])),
      ...(isMapping(earlier) && earlier),
    };
  else parent[key] = Array.isArray(earlier) ? [...earlier, ...value] : value;
}
