// Writes reports/example.html, and the manual's picture of it with the What-if panel in use. It needs Chromium on PATH.

import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.js';

const REPORT = 'reports/example.html';
const PICTURE = 'reports/example.png';
const CHANGES = { 'sides.war-boys.units.buggy.count': '3', 'vehicles.war-rig.reduce': '8' };

execFileSync(process.execPath, ['dist/cli/main.js', 'run', 'scenarios/rig-vs-buggy.yaml', '--out', REPORT], {
  stdio: 'inherit',
});

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 920 }, deviceScaleFactor: 1.5, offline: true });
  page.setDefaultTimeout(120_000);
  await page.goto(pathToFileURL(REPORT).href);
  await page.getByRole('button', { name: 'What if…' }).click();
  for (const [path, value] of Object.entries(CHANGES)) await page.fill(`[name="${path}"]`, value);
  await page.waitForSelector('.what-if[data-state=done]');
  await page.waitForSelector('body[data-charts=drawn]');
  await page.screenshot({ path: PICTURE });
  console.log(`Picture: ${PICTURE}`);
} finally {
  await browser.close();
}
