// Where answers go: the terminal, JSON, CSV and the HTML report.

import { join, parse } from 'node:path';
import { stringifyChunked } from '@discoveryjs/json-ext';
import { InputError } from '../errors.js';
import { csvOf, type Rows } from '../report/csv.js';
import { html } from '../report/html.js';
import type { Page } from '../report/page.js';
import type { LoadedScenario } from '../scenario/load.js';
import { reasonFor } from '../scenario/paths.js';
import { checkOutputs, replaceFile } from './files.js';
import type { PlayArguments } from './options.js';
import { remark, say, summary } from './terminal.js';

/** In pieces, because a large study is longer than a string may be. */
export async function printJson(document: unknown): Promise<void> {
  for (const piece of stringifyChunked(document, null, 2)) {
    const failure = await new Promise((done) => process.stdout.write(piece, done));
    // main.ts reports it, and the files that were asked for are still wanted.
    if (failure) return;
  }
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

    // A plugin that only an option names is not among these, but its ending protects it.
    const read = inputs.flatMap(({ files }) => files);
    checkOutputs([...this.reports, ...(args.csv ? [args.csv] : [])], read);
  }

  /** Prints a page's short answer and writes its report. */
  async show(page: Page, index = 0): Promise<void> {
    if (!this.args.json) say(`${index > 0 ? '\n' : ''}${summary(page)}`);
    const file = this.reports[index];
    if (!file || !this.write(file, html(page), '\nReport') || !this.args.open) return;
    const { openInBrowser } = await import('./browser.js');
    await openInBrowser(file);
  }

  async finish(json: unknown, rows: Rows): Promise<void> {
    if (this.args.json) await printJson(json);
    if (this.args.csv) this.write(this.args.csv, csvOf(rows), 'CSV');
  }

  /** A file that cannot be written fails the command, but the other answers are still given. */
  private write(file: string, text: string, label: string): boolean {
    try {
      replaceFile(file, text);
    } catch (error) {
      remark(`cannot write ${file}: ${reasonFor(error)}`);
      process.exitCode = 1;
      return false;
    }
    if (this.args.json) remark(`${label.trim()}: ${file}`);
    else say(`${label}: ${file}`);
    return true;
  }
}

export function reportName({ file }: LoadedScenario, study?: string): string {
  return study ? `${parse(file).name}-${study}` : parse(file).name;
}
