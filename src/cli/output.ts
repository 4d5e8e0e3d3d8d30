// Where answers go: the terminal, JSON, CSV and the HTML report.

import { accessSync, constants, existsSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { stringifyChunked } from '@discoveryjs/json-ext';
import { stringify } from 'csv-stringify/sync';
import writeFileAtomic from 'write-file-atomic';
import { InputError, RunError } from '../errors.js';
import { html } from '../report/html.js';
import type { Page } from '../report/page.js';
import type { LoadedScenario } from '../scenario/load.js';
import { makeFolder, reasonFor } from '../scenario/paths.js';
import type { PlayArguments } from './options.js';
import { remark, say, summary, warn } from './terminal.js';

export type Rows = Record<string, unknown>[];

/** In pieces, because a large study is longer than a string may be. */
export async function printJson(document: unknown): Promise<void> {
  await pipeline(Readable.from(stringifyChunked(document, null, 2)), process.stdout, { end: false }).catch((error) => {
    // A reader such as `head` may stop early, and the files that were asked for are still wanted.
    if (error.code !== 'EPIPE') throw error;
  });
  process.stdout.write('\n');
}

/** Made before any fight is played, so that a path which cannot be written is refused at once. */
export class Output {
  private readonly reports: string[];

  /** `names` has a file name, with no ending, for each report that there will be. */
  constructor(
    private readonly args: PlayArguments,
    names: readonly string[],
    inputs: readonly LoadedScenario[],
  ) {
    if (args.report === false && (args.out || args.open))
      throw new InputError(`--no-report cannot go with --${args.out ? 'out' : 'open'}`);
    if (args.out && names.length > 1)
      throw new InputError(
        '--out names one report, but there are several scenarios. Leave it out, and each goes in reports/',
      );
    const numbered = names.map((name, index) => (names.indexOf(name) < index ? `${name}-${index + 1}` : name));
    this.reports = args.report === false ? [] : numbered.map((name) => args.out ?? join('reports', `${name}.html`));

    const taken = new Set(inputs.flatMap(({ files }) => files).map(identity));
    for (const file of [...this.reports, ...(args.csv ? [args.csv] : [])]) {
      if (taken.has(identity(file)))
        throw new InputError(`cannot write ${file}: this command already reads or writes that file`);
      taken.add(identity(file));
      checkWritable(file);
    }
  }

  /** Prints a page's short answer and writes its report. */
  async show(page: Page, index = 0): Promise<void> {
    if (!this.args.json) say(`${index > 0 ? '\n' : ''}${summary(page)}`);
    const file = this.reports[index];
    if (!file) return;
    await write(file, html(page));
    this.announce(`\nReport: ${file}`);
    if (!this.args.open) return;
    const { default: open } = await import('open');
    await open(resolve(file)).catch((error) => warn(`Could not open ${file}: ${reasonFor(error)}`));
  }

  async finish(json: unknown, rows: Rows): Promise<void> {
    if (this.args.json) await printJson(json);
    if (!this.args.csv) return;
    const columns = [...new Set(rows.flatMap(Object.keys))];
    // The BOM tells Excel that the names are UTF-8.
    const cells = rows.map((row) => columns.map((column) => row[column]));
    const cast = { boolean: String, number: (value: number) => ({ value: String(value), escape_formulas: false }) };
    await write(this.args.csv, stringify([columns, ...cells], { bom: true, escape_formulas: true, cast }));
    this.announce(`CSV: ${this.args.csv}`);
  }

  private announce(text: string): void {
    if (this.args.json) remark(text.trim());
    else say(text);
  }
}

export function reportName({ file }: LoadedScenario, study?: string): string {
  return study ? `${parse(file).name}-${study}` : parse(file).name;
}

const identity = (file: string): string => (existsSync(file) ? realpathSync(file) : resolve(file));

function checkWritable(file: string): void {
  try {
    if (/[/\\]$/.test(file) || (existsSync(file) && !statSync(file).isFile()))
      throw new Error('it is a folder or a device, not a file');
    if (existsSync(file)) accessSync(file, constants.W_OK);
    makeFolder(dirname(file));
    // Permissions alone do not tell: the disk may be read-only, or the name too long.
    const trial = `${file}.${process.pid}.probe`;
    writeFileSync(trial, '', { flag: 'wx' });
    rmSync(trial);
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${reasonFor(error)}`);
  }
}

async function write(file: string, text: string): Promise<void> {
  await writeFileAtomic(file, text).catch((error) => {
    throw new RunError(`cannot write ${file}: ${reasonFor(error)}`);
  });
}
