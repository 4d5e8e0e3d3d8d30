// The built workbench in Chromium, from disk. Every time is taken inside the page.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from 'simple-statistics';
import { launchChromium } from '../scripts/chromium.js';
import { inProject, scratch, timed } from './tools.js';

const TURNS = 5;
const KEYS = 40;
const REDUCE = '[name="vehicles.war-rig.reduce"]';

const spread = (times) => `${Math.round(median(times))} ms (at most ${Math.round(Math.max(...times))})`;

/** Each of these runs in the page, and ends with the frame after the one that shows what is waited for. */
function stopwatch() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const until = async (selector) => {
    while (!document.querySelector(selector)) await frame();
    await frame();
    return performance.now();
  };
  window.usable = until('.forms input');
  window.firstOdds = until('.scoreboard li');
  window.waits = [];
  addEventListener(
    'keydown',
    ({ timeStamp }) => {
      const shown = frame();
      window.waits.push(shown.then(() => performance.now() - timeStamp));
      window.estimated = shown.then(() => until('.scoreboard[data-current=true]')).then((at) => at - timeStamp);
    },
    { capture: true },
  );
}

export async function* workbench() {
  const file = join(scratch, 'workbench.html');
  await timed(['workbench', inProject('scenarios/rig-vs-buggy.yaml'), '--out', file]);
  yield ['the file', `${(statSync(file).size / 1e6).toFixed(2)} MB`];
  const browser = await launchChromium();
  const open = async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true });
    page.setDefaultTimeout(300_000);
    await page.addInitScript(stopwatch);
    await page.goto(pathToFileURL(file).href);
    return page;
  };
  try {
    const starts = [];
    for (let turn = 0; turn < TURNS; turn++) {
      const page = await open();
      starts.push(await page.evaluate(() => Promise.all([window.usable, window.firstOdds])));
      await page.close();
    }
    yield ['opening on the flagship, until its forms can be used', spread(starts.map(([usable]) => usable))];
    yield ['the same, until its first odds', spread(starts.map(([, odds]) => odds))];

    const page = await open();
    await page.evaluate(() => window.firstOdds);
    const estimates = [];
    // A second apart, so each edit comes while the last is still being played and drawn.
    for (let turn = 0; turn < 2 * TURNS; turn++) {
      await page.waitForTimeout(1000);
      await page.press(REDUCE, 'ArrowDown');
      estimates.push(await page.evaluate(() => window.estimated));
    }
    yield ['from an edit to its first estimate', spread(estimates)];

    await page.getByRole('tab', { name: 'Ask' }).click();
    await page.selectOption('[name=fights]', '100000');
    await page.getByRole('button', { name: 'Find fixes' }).click();
    for (const [where, tab, target] of [
      ['a form', 'Ask', '[name=description]'],
      ['the YAML', 'YAML', '.cm-content'],
    ]) {
      await page.getByRole('tab', { name: tab }).click();
      await page.focus(target);
      await page.keyboard.press('Control+Home');
      await page.keyboard.press('End');
      await page.evaluate(() => Promise.all(window.waits.splice(0)));
      await page.keyboard.type(' 1'.repeat(KEYS / 2), { delay: 120 });
      const waits = await page.evaluate(() => Promise.all(window.waits));
      if ((await page.locator('.tabs .count').count()) === 0) throw new Error('the study ended before the typing did');
      yield [`from a key in ${where} to its frame, during a study`, spread(waits)];
    }
  } finally {
    await browser.close();
  }
}
