import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { hasBrowser, openReport, reportOf } from '../helpers/browser.js';
import { chaselab, jsonOf } from '../helpers/cli.js';
import { gameFolder } from '../helpers/game.js';

const RUN = ['s.yaml', '--workers', '1'];
const MARKUP = '</script><script>alert(1)</script>';

test("a report holds a game's code as packed text, without its comments or where it lay", async () => {
  const cwd = gameFolder({ top: `export const a = '${MARKUP}'; // a private note` });
  const { html } = await reportOf(RUN, { cwd });
  const packed = gunzipSync(Buffer.from(/id="run"[^>]*>([^<]*)/.exec(html)[1], 'base64')).toString();
  expect([html.includes('alert(1)'), packed.includes(MARKUP)]).toEqual([false, true]);
  expect([html + packed].flatMap((text) => [text.includes(cwd), text.includes('a private note')])).toEqual([
    false,
    false,
  ]);
});

test.each([
  ["import './lib.ts';", 'is more than one file'],
  ["import 'node:os';", 'needs Node'],
  ['export const home = process.cwd();', 'needs Node'],
])('with %s the report says what it cannot do', async (top, reason) => {
  const { cwd } = await chaselab(['run', ...RUN, '--out', 'a.html'], {
    cwd: gameFolder({ top }, { 'lib.ts': 'export {};' }),
  });
  const html = readFileSync(join(cwd, 'a.html'), 'utf8');
  expect([html.includes(reason), html.includes('id="run"'), html.includes('id="charts"')]).toEqual([true, false, true]);
});

describe.skipIf(!hasBrowser)('in a browser', () => {
  test('a change gives what the command gives, a fight can be read, and a fault is told', async () => {
    const cwd = gameFolder({ top: `export const a = '${MARKUP}';`, turn: 'while (car.power === 7);' });
    const { page, complaints } = await openReport((await reportOf(RUN, { cwd })).html);
    await page.getByRole('button', { name: 'read any trial' }).click();
    const fight = await jsonOf(['replay', ...RUN], { cwd });
    expect(await page.locator('dialog .verdict').textContent()).toBe(fight.events.at(-1).text);
    await page.getByRole('button', { name: 'Close' }).click();

    await page.getByRole('button', { name: 'What if…' }).click();
    const power = page.getByRole('textbox', { name: 'car: Power' });
    await power.fill('3');
    await page.getByText('Played 50 fights.').waitFor();
    const { verdict } = await jsonOf(['run', ...RUN, '--set', 'car.power=3'], { cwd });
    expect(await page.locator('main .verdict').textContent()).toBe(verdict);
    await power.fill('7');
    expect(await page.locator('.what-if[data-state=failed] .status').textContent()).toContain(
      'The ruleset ./game.ts is at fault (line 23, in trial 0): a loop does not end',
    );
    expect(complaints).toEqual([]);
  });

  test('a game that cannot start in a page leaves the report whole', async () => {
    const { html, result } = await reportOf(RUN, { cwd: gameFolder({ top: 'globalThis.process.cwd();' }) });
    const { page, complaints } = await openReport(html);
    expect(await page.locator('.notice').textContent()).toMatch(/cannot try changes.*game.ts is at fault \(line 2\)/);
    expect([await page.locator('main .verdict').textContent(), complaints]).toEqual([result.verdict, []]);
  });
});
