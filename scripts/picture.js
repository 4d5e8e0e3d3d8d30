// Writes the README's picture of the workbench, with a fix on offer. It needs Chromium on PATH.

import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.js';

const WORKBENCH = 'reports/workbench.html';
const PICTURE = 'reports/workbench.png';

execFileSync(process.execPath, ['dist/cli/main.js', 'workbench', '--out', WORKBENCH], { stdio: 'inherit' });

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 920 }, deviceScaleFactor: 1.5, offline: true });
  page.setDefaultTimeout(900_000);
  await page.goto(pathToFileURL(WORKBENCH).href);
  await page.getByRole('button', { name: 'Start your own' }).first().click();
  await page.click('[data-path=trials] > summary');
  await page.fill('[name=trials]', '20000');
  await page.getByRole('tab', { name: 'Ask' }).click();
  await page.getByRole('button', { name: 'Find fixes' }).click();
  await page.waitForSelector('.desk[data-state=done] .reply[data-state=done] .offers li');
  await page.waitForSelector('body[data-charts=drawn]');
  await page.focus('[name="vehicles.interceptor.reduce"]');
  await page.evaluate(() => {
    for (const pane of document.querySelectorAll('.sections, .pane')) pane.scrollTop = 0;
  });
  await page.screenshot({ path: PICTURE });
  console.log(`Picture: ${PICTURE}`);
} finally {
  await browser.close();
}
