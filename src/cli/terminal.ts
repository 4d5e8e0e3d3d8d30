// What people read in the terminal.

import TextTable from 'cli-table3';
import type { Block, Page, Table } from '../report/page.js';
import { roundTitle } from '../report/stories.js';

const MOST_ROWS = 24;
const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
  'middle',
];

/** Names come from files that others may have written, and must not be able to steer the terminal. */
const inert = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');

export function say(text: string): void {
  // Node overlooks a short write to a file, but the write after it fails.
  process.stdout.write(inert(text));
  process.stdout.write('\n');
}

export function remark(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

export function warn(text: string): void {
  remark(`Warning: ${text}`);
}

/** Wraps at spaces to the terminal's width. Piped output is left in long lines, which other programs can search. */
export function wrapped(text: string, indent = ''): string {
  const width = (process.stdout.columns ?? 0) - indent.length - 1;
  return width < 30 ? text : text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'gy'), `$1\n${indent}`);
}

export function tableText({ columns, rows, wordColumns = 1 }: Table): string {
  const table = new TextTable({
    head: columns,
    chars: Object.fromEntries(BORDERS.map((border) => [border, ''])),
    style: { head: [], border: [], 'padding-left': 2, 'padding-right': 0, compact: true },
    colAligns: columns.map((_, column) => (column < wordColumns ? 'left' : 'right')),
  });
  table.push(...rows.slice(0, MOST_ROWS));
  const more = rows.length > MOST_ROWS ? `\n  … and ${rows.length - MOST_ROWS} more in the report` : '';
  return table.toString().replace(/ +$/gm, '') + more;
}

function blockText(block: Block): string {
  switch (block.type) {
    case 'text':
      return wrapped(block.text);
    case 'code':
      return block.text.replace(/^/gm, '  ');
    case 'list':
      return block.items
        .map((item, place) => (block.numbered ? `${place + 1}. ${wrapped(item, '   ')}` : `- ${wrapped(item, '  ')}`))
        .join('\n');
    case 'table':
    case 'chart':
      return tableText(block.table);
    case 'story':
      return block.events
        .map(
          ({ round, text }, index) =>
            `${round === block.events[index - 1]?.round ? '' : `${roundTitle(block.roundWord, round)}\n`}  ${wrapped(text, '    ')}`,
        )
        .join('\n');
  }
}

/** A page's short answer. */
export function summary(page: Page): string {
  const brief = page.sections.flatMap(({ blocks }) => blocks.filter((block) => block.brief));
  const parts = brief.map((block) => (block.title ? `${block.title}\n${blockText(block)}` : blockText(block)));
  return [
    `${page.title}\n${page.subtitle}`,
    page.notice && wrapped(page.notice),
    wrapped(page.verdict),
    page.remarks && wrapped(page.remarks.join(' ')),
    ...parts,
  ]
    .filter(Boolean)
    .join('\n\n');
}
