import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeEach } from 'vitest';
import { chaselab } from './cli.js';
import { folderWith } from './files.js';
import { optionalProgram } from './programs.js';

const executablePath = optionalProgram(['chromium', 'chromium-browser'], 'browser');
export const hasBrowser = Boolean(executablePath);

let launching = null;
afterAll(async () => (await launching)?.close());

// A page left open would go on drawing or playing. One opened before a suite stays for all its tests.
let ownContexts = null;
beforeEach(() => {
  ownContexts = [];
});
afterEach(async () => {
  await Promise.all(ownContexts.map((context) => context.close()));
  ownContexts = null;
});

/** Opens a page with the network off. `complaints` collects errors, warnings, dialogs and requests. */
export async function openPage(html, options = {}) {
  launching ??= chromium.launch({ executablePath });
  const context = await (await launching).newContext({ offline: true, ...options });
  ownContexts?.push(context);
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const url = pathToFileURL(join(folderWith({ 'report.html': html }), 'report.html')).href;
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  page.on('dialog', (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    'request',
    (request) => request.url() !== url && !/^(blob|data):/.test(request.url()) && complaints.push(request.url()),
  );
  await page.goto(url);
  return { page, complaints };
}

/** The same, once its charts are drawn. */
export async function openReport(html, options = {}) {
  const opened = await openPage(html, options);
  if (options.javaScriptEnabled !== false)
    await opened.page.waitForSelector('body[data-charts=drawn]', { timeout: 240_000 });
  return opened;
}

export const chartsDrawn = (page) => page.waitForSelector('body[data-charts=drawn]');

/** Runs the built command, and gives the report that it wrote with the JSON that it printed. */
export async function reportOf(args, options) {
  const { status, stdout, stderr, cwd } = await chaselab(['run', ...args, '--json', '--out', 'out.html'], options);
  if (status !== 0) throw new Error(`exit ${status}: ${stderr}`);
  return { html: readFileSync(join(cwd, 'out.html'), 'utf8'), result: JSON.parse(stdout) };
}

export const figureTitled = (page, title) =>
  page.locator('figure', { has: page.getByRole('heading', { name: title, exact: true, includeHidden: true }) });

/** Presses a button or link, and gives the file that it saves. */
export async function downloadFrom(locator) {
  const [download] = await Promise.all([locator.page().waitForEvent('download'), locator.click()]);
  return readFileSync(await download.path());
}
