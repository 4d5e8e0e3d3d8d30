import { beforeAll, describe, expect, test } from 'vitest';
import { chartsDrawn, figureTitled, hasBrowser, openReport, reportOf } from '../helpers/browser.js';
import { jsonOf } from '../helpers/cli.js';
import { shipped } from '../helpers/files.js';

const GETAWAY = [shipped('getaway.yaml'), '--trials', '3000', '--set', 'max-rounds=15'];

describe.skipIf(!hasBrowser)('reading a fight', () => {
  let { page, complaints } = {};
  beforeAll(async () => {
    ({ page, complaints } = await openReport((await reportOf(GETAWAY)).html));
  });

  /** Clicks some bars of a chart, the rarest among them, and gives each with what the page then tells. */
  async function* fightsBehind(title, most = 3) {
    const targets = figureTitled(page, title).locator('.targets_marks path');
    const bars = await targets.evaluateAll((paths) => paths.map((path, place) => ({ ...path.__data__.datum, place })));
    const seen = bars.filter(({ share, value }) => share || value).sort((a, b) => (a.share ?? 0) - (b.share ?? 0));
    expect(seen.length).toBeGreaterThan(1);
    for (const bar of seen.slice(0, most)) {
      await targets.nth(bar.place).click();
      const end = await page.locator('.reader .verdict').textContent();
      const rows = await page
        .locator('.reader tbody tr')
        .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
      await page.keyboard.press('Escape');
      await page.locator('.reader').waitFor({ state: 'detached' });
      yield { bar, end, units: rows.map(([name, fate, crew, hp]) => ({ name, fate, crew, hp: Number(hp) })) };
    }
  }

  test('a chart invites a click only if its bars open a fight', async () => {
    const charts = await page.locator('figure.chart').evaluateAll((figures) =>
      figures.map((figure) => ({
        invites: figure.textContent.includes('Click a bar'),
        opens: [...figure.querySelectorAll('.targets_marks path')].some((path) =>
          Number.isInteger(path.__data__.datum.trial),
        ),
      })),
    );
    expect(charts.map(({ invites }) => invites)).toEqual(charts.map(({ opens }) => opens));
    expect(new Set(charts.map(({ opens }) => opens)).size).toBe(2);
  });

  test("a bar's fight has that winner and that ending", async () => {
    const start = (label) => ({ Draw: 'A draw', Timeout: 'Timeout' })[label] ?? `Victory for ${label.split(',')[0]}`;
    for await (const { bar, end } of fightsBehind('Win rates', 4)) expect(end).toContain(start(bar.label));
    for await (const { bar, end, units } of fightsBehind('How fights ended', 8)) {
      expect(end).toContain(start(bar.label));
      expect(units[0].fate === 'escaped').toBe(bar.label.endsWith('got away'));
    }
  });

  test("a bar's fight has that length, or leaves that HP", async () => {
    for await (const { bar, end } of fightsBehind('Fight length in rounds'))
      expect(end).toContain(`after ${bar.from} round`);
    for await (const { bar, units } of fightsBehind('Pickup: HP at the end')) expect(units[0].hp).toBe(bar.from);
    for await (const { bar, units } of fightsBehind('Trucker in Pickup: HP at the end'))
      expect(units[0].crew).toBe(`Trucker ${bar.from}`);
    for await (const { bar, units } of fightsBehind('Nux Buggy (each of 2): HP at the end'))
      expect(units.slice(2).map(({ hp }) => hp)).toContain(bar.from);
    for await (const { bar, units } of fightsBehind('Chance of going down', 1))
      expect(units[bar.place].crew).toMatch(/ 0$/);
  });

  test('any trial is told as the command line tells it', async () => {
    await page.getByRole('button', { name: 'read any trial' }).click();
    await page.fill('.reader [name=trial]', '2999');
    await page.keyboard.press('Enter');
    await page.waitForSelector('.reader [data-trial="2999"]');
    const { events } = await jsonOf(['replay', ...GETAWAY, '--trial', '2999']);
    expect(await page.locator('.reader dd').allTextContents()).toEqual(events.map(({ text }) => text));
    await page.keyboard.press('Escape');
  });

  test('after a change, the fights are those of the changed scenario', async () => {
    await page.getByRole('button', { name: 'What if…' }).click();
    await page.locator('.controls summary', { hasText: 'Pickup' }).click();
    await page.fill('[name="vehicles.pickup.hp"]', '70');
    await page.waitForSelector('.what-if[data-state=done]');
    await chartsDrawn(page);
    for await (const { bar, units } of fightsBehind('Pickup: HP at the end')) expect(units[0].hp).toBe(bar.from);
    expect(complaints).toEqual([]);
  });
});
