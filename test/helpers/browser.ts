import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll } from 'vitest';
import { folderWith } from './files.js';
import { optionalProgram } from './programs.js';

const executablePath = optionalProgram(['chromium', 'chromium-browser'], 'browser');
export const hasBrowser = Boolean(executablePath);

let launching = null;
afterAll(async () => (await launching)?.close());

/** Opens a report with the network off. `complaints` collects errors, warnings, dialogs and requests. */
export async function openReport(html, options = {}) {
  launching ??= chromium.launch({ executablePath });
  const context = await (await launching).newContext({ offline: true, ...options });
  const page = await context.newPage();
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
  if (options.javaScriptEnabled !== false) await page.waitForSelector('body[data-charts=drawn]', { timeout: 100_000 });
  return { page, complaints };
}
