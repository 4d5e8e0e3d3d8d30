import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasBrowser, openReport } from '../helpers/browser.js';
import { chaselab } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { tiny } from '../helpers/strategy.js';

const MARKUP = `=<b>"'\\</script>`;
const scenario = tiny({
  trials: 50,
  'red.name': `${MARKUP} red`,
  'van.name': MARKUP,
  'van.weapons': { [MARKUP]: { name: MARKUP, damage: '2' }, wild: { damage: '1d12-4' } },
});

describe.each([
  [['tournament'], { variants: expect.any(Array) }],
  [['bans'], { side: 'red', baseline: { trials: 50 }, changes: expect.any(Array) }],
  [['solve'], { sides: { red: { winProbability: expect.any(Number) } }, timeout: expect.any(Number) }],
  [['solve', '--best'], { sides: { red: { score: expect.any(Number), bestReplyScore: expect.any(Number) } } }],
])('%j', (command, fields) => {
  const cwd = folderWith({ 's.json': JSON.stringify(scenario) });
  const done = chaselab([...command, 's.json', '--json', '--out', 'r.html', '--csv', 'r.csv'], { cwd });
  const read = (file) => readFileSync(join(cwd, file), 'utf8');

  test('prints its JSON, and writes a CSV with no formula in it', async () => {
    const { status, stdout } = await done;
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { format: 1, ...fields }]);
    expect(read('r.csv').split('\n').length).toBeGreaterThan(4);
    expect(read('r.csv')).not.toMatch(/(^|,)"?=/m);
  });

  test.skipIf(!hasBrowser)('draws every chart on a phone, and markup stays text', async () => {
    await done;
    const { page, complaints } = await openReport(read('r.html'), { viewport: { width: 390, height: 800 } });
    const marks = await page.$$eval('.plot', (plots) =>
      plots.map((plot) => plot.querySelectorAll('.role-mark path').length),
    );
    expect(marks.length).toBeGreaterThan(0);
    expect(marks).not.toContain(0);
    expect(await page.locator('main b').count()).toBe(0);
    expect(await page.locator('main').innerText()).toContain(MARKUP);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(complaints).toEqual([]);
  });
});
