// The cells of an `.xlsx` file, which is XML in a zip. The readers made for it are asynchronous, which loading is not.

import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { strFromU8, unzipSync } from 'fflate';
import { InputError, messageOf } from '../../errors.js';
import { fold } from '../../spelling.js';
import { listed } from '../../words.js';
import { cellNamed, DATE_ADVICE, type Grid, type Row, refusePastLimits, SHEET_LIMITS } from './grid.js';

type Cell = Row[number];
type Parts = Record<string, Uint8Array | undefined>;

/** The sheet that is named like `key`, or the only one that holds anything. */
export function workbookGrid(file: string, bytes: Uint8Array, key: string): Grid {
  try {
    const parts = unpacked(file, bytes);
    const related = under(xmlIn(parts, 'xl/_rels/workbook.xml.rels'), 'Relationship').map((each) => each.attributes);
    const partOf = (target = ''): string => (target.startsWith('/') ? target.slice(1) : `xl/${target}`);
    const ofType = (type: string): XmlElement | undefined => {
      const found = related.find(({ Type }) => Type.endsWith(type));
      return found && xmlIn(parts, partOf(found.Target));
    };
    const sheets = under(xmlIn(parts, 'xl/workbook.xml'), 'sheets', 'sheet').map(({ attributes }) => {
      const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
      return { name: attributes.name, part: partOf(related.find(({ Id }) => Id === id)?.Target) };
    });
    const named = sheets.find(({ name }) => [key, key.slice(0, -1)].includes(fold(name)));
    const filled = named ? [named] : sheets.filter(({ part }) => /<(\w+:)?(v|is)[ >]/.test(textIn(parts, part)));
    if (filled.length > 1) {
      const names = listed(filled.map(({ name }) => `"${name}"`));
      throw new InputError(`${file} has no sheet named "${key}". Its sheets are ${names}`);
    }
    const { name, part } = filled[0] ?? sheets[0];
    const cellOf = cellReader(under(ofType('/sharedStrings'), 'si').map(textOf), formatFaults(ofType('/styles')));
    return { name, rows: rowsIn(file, xmlIn(parts, part), cellOf) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const reason = messageOf(error).split('\n')[0];
    throw new InputError(`cannot read ${file} as a workbook (${reason}). Save it again as .xlsx, with no password`);
  }
}

function unpacked(file: string, bytes: Uint8Array): Parts {
  const limit = SHEET_LIMITS.unpackedMegabytes;
  let total = 0;
  return unzipSync(bytes, {
    // It is asked before each part is unpacked, and no part is let grow past the size that it states.
    filter: ({ name, originalSize }) => {
      total += originalSize;
      if (total > limit * 2 ** 20) throw new InputError(`${file} is over the limit of ${limit} MB once it is unpacked`);
      return /\.(xml|rels)$/.test(name);
    },
  });
}

function textIn(parts: Parts, name: string): string {
  const part = parts[name];
  if (!part) throw new Error(`it has no ${name}`);
  return strFromU8(part);
}

const xmlIn = (parts: Parts, name: string): XmlElement | undefined => parseXml(textIn(parts, name)).root ?? undefined;

/** The elements at the end of a path of names, whatever their prefix. */
function under(element: XmlElement | undefined, name: string, ...rest: string[]): XmlElement[] {
  const found = (element?.children ?? []).filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && (child.name === name || child.name.endsWith(`:${name}`)),
  );
  return rest.length === 0 ? found : found.flatMap((child) => under(child, rest[0], ...rest.slice(1)));
}

/** Plain or in runs of several fonts. */
function textOf(text: XmlElement | undefined): string {
  return [...under(text, 't'), ...under(text, 'r', 't')]
    .map((run) => run.text)
    .join('')
    .replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

const isBetween = (id: number, ...ranges: number[][]): boolean => ranges.some(([low, high]) => id >= low && id <= high);

/** By style: what the spreadsheet has made of a value like 4/8, if it shows numbers in that style as something else. */
function formatFaults(styles: XmlElement | undefined): (string | undefined)[] {
  const own = under(styles, 'numFmts', 'numFmt').map(({ attributes }) => attributes);
  return under(styles, 'cellXfs', 'xf').map(({ attributes: { numFmtId } }) => {
    // Without its quoted and escaped text, colours and locales.
    const code = own.find((each) => each.numFmtId === numFmtId)?.formatCode.replace(/"[^"]*"|[\\_*].|\[[^\]]*]/g, '');
    if (code === undefined ? isBetween(+numFmtId, [12, 13]) : /[?#0]\s*\/\s*[?#\d]/.test(code)) return 'a fraction';
    const isDate =
      code === undefined
        ? isBetween(+numFmtId, [14, 22], [27, 36], [45, 47], [50, 58], [71, 81])
        : /[dmyhs]/i.test(code);
    return isDate ? 'a date or time' : undefined;
  });
}

function cellReader(strings: readonly string[], formats: readonly (string | undefined)[]): (cell: XmlElement) => Cell {
  const turned = (kind: string): Cell => ({ fault: `the spreadsheet has turned this into ${kind}. ${DATE_ADVICE}` });
  return (cell) => {
    const { t: type, s: style = 0 } = cell.attributes;
    const saved = under(cell, 'v')[0]?.text;
    if (type === 'inlineStr') return textOf(under(cell, 'is')[0]);
    if (type === 'str' && saved !== undefined) return saved;
    if (!saved) {
      const fault = 'this formula has no saved value. Open the workbook in a spreadsheet program, and save it';
      return under(cell, 'f').length > 0 ? { fault } : undefined;
    }
    if (type === 's') return strings[Number(saved)];
    if (type === 'b') return ['1', 'true'].includes(saved) ? 'TRUE' : 'FALSE';
    if (type === 'e') return { fault: `its formula gives the error ${saved}` };
    const kind = type === 'd' ? 'a date or time' : formats[Number(style)];
    // A spreadsheet shows 15 digits, and a formula's 24.999999999999996 as 25.
    return kind ? turned(kind) : String(Number(Number(saved).toPrecision(15)));
  };
}

function rowsIn(file: string, sheet: XmlElement | undefined, cellOf: (cell: XmlElement) => Cell): Grid['rows'] {
  const rows: Cell[][] = [];
  let row = -1;
  for (const line of under(sheet, 'sheetData', 'row')) {
    // A row or cell with no address follows the last.
    row = line.attributes.r ? Number(line.attributes.r) - 1 : row + 1;
    let column = -1;
    for (const each of under(line, 'c')) {
      column = each.attributes.r ? cellNamed(each.attributes.r)[1] : column + 1;
      const cell = cellOf(each);
      if (cell === undefined || (typeof cell === 'string' && cell.trim() === '')) continue;
      refusePastLimits(file, row, column);
      rows[row] ??= [];
      rows[row][column] = cell;
    }
  }
  // A cell that is merged down several rows stands for each of them.
  for (const { attributes } of under(sheet, 'mergeCells', 'mergeCell')) {
    const [first, last = first] = attributes.ref.split(':');
    const [[top, left], [bottom]] = [cellNamed(first), cellNamed(last)];
    const cell = rows[top]?.[left];
    if (cell) for (const below of rows.slice(top + 1, bottom + 1)) if (below) below[left] = cell;
  }
  return rows;
}
