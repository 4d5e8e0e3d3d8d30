import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { percent } from '../../src/words.js';
import { chartsDrawn, downloadFrom, figureTitled, hasBrowser, openReport, reportOf } from '../helpers/browser.js';
import { folderWith, shipped } from '../helpers/files.js';
import { crowd } from './crowd.js';

const PHONE = { viewport: { width: 360, height: 740 } };
const fileOf = (scenario) => join(folderWith({ 'scenario.json': JSON.stringify(scenario) }), 'scenario.json');
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

/** Each bar as it was drawn, with the data that vega drew it from. */
const barsIn = (figure) =>
  figure.locator('.bars_marks path').evaluateAll((paths) =>
    paths.map((path) => {
      const { width, height } = path.getBBox();
      return { ...path.__data__.datum, width, height, fill: path.getAttribute('fill') };
    }),
  );

const emptyCharts = (page) =>
  page
    .locator('figure.chart')
    .evaluateAll((figures) =>
      figures
        .filter((figure) => !figure.querySelector('.bars_marks path, .mark-line path[d]'))
        .map((figure) => figure.querySelector('h3').textContent),
    );

describe.skipIf(!hasBrowser)('the report of a run', () => {
  let { html, result, page, complaints } = {};
  beforeAll(async () => {
    ({ html, result } = await reportOf([shipped('getaway.yaml'), '--trials', '2000']));
    ({ page, complaints } = await openReport(html));
  });

  test('draws every chart, with no error and no request', async () => {
    expect(await page.locator('figure.chart').count()).toBeGreaterThan(15);
    expect(await emptyCharts(page)).toEqual([]);
    expect(await page.locator('.verdict').textContent()).toBe(result.verdict);
    expect(complaints).toEqual([]);
  });

  test('draws win rates and their intervals to scale', async () => {
    const figure = figureTitled(page, 'Win rates');
    const bars = await barsIn(figure);
    const { width } = await figure.locator('.targets_marks path').first().boundingBox();
    for (const [index, side] of Object.values(result.sides).entries()) {
      expect(bars[index]).toMatchObject({ label: side.name, low: side.interval[0], high: side.interval[1] });
      expect(bars[index].width / width).toBeCloseTo(side.winRate, 2);
    }
  });

  test("draws every histogram as the JSON has it, in its side's colour", async () => {
    const sides = await barsIn(figureTitled(page, 'Win rates'));
    const spreads = Object.values(result.units).flatMap((unit) => {
      const { fill } = sides[Object.keys(result.sides).indexOf(unit.side)];
      return [
        [`${unit.name}${unit.count > 1 ? ` (each of ${unit.count})` : ''}: HP at the end`, unit.hp, unit.count, fill],
        ...Object.values(unit.crew).map(({ name, hp }) => [
          `${name} in ${unit.name}: HP at the end`,
          hp,
          unit.count,
          fill,
        ]),
      ];
    });
    for (const [title, { histogram }, copies, fill] of spreads) {
      const bars = await barsIn(figureTitled(page, title));
      const shares = Object.entries(histogram).map(([hp, count]) => [Number(hp), count / (2000 * copies), fill]);
      expect(bars.map((bar) => [bar.from, bar.share, bar.fill])).toEqual(shares);
      const tallest = bars.toSorted((a, b) => b.share - a.share)[0];
      for (const bar of bars) expect(bar.height / tallest.height).toBeCloseTo(bar.share / tallest.share, 2);
    }
  });

  test('draws endings, casualties, actions and HP by round as the JSON has them', async () => {
    const valuesIn = async (title) => (await barsIn(figureTitled(page, title))).map(({ value }) => value);
    const shares = (counts) => counts.filter(Boolean).map((count) => count / 2000);
    const endings = Object.values(result.sides).flatMap((side) => Object.values(side.endings));
    expect(await valuesIn('How fights ended')).toEqual(shares([...endings, result.draws, result.timeouts]));
    expect(await valuesIn('Chance of going down')).toEqual(
      Object.values(result.units).flatMap(({ crew, count }) =>
        Object.values(crew).map(({ down }) => down / (2000 * count)),
      ),
    );
    const { name, actions, timeline } = result.units.pickup;
    expect(await valuesIn(`${name}: actions per fight`)).toEqual(shares(Object.values(actions).sort((a, b) => b - a)));
    const line = await figureTitled(page, `${name}: HP by round`)
      .locator('.mark-line path')
      .evaluate((path) => path.__data__.mark.items.map(({ datum }) => [datum.x, datum.low, datum.middle, datum.high]));
    expect(line).toEqual(timeline.map(({ round, low, median, high }) => [round, low, median, high]));
  });

  test('has tooltips, and saves a chart as an image', async () => {
    const figure = figureTitled(page, 'Win rates');
    await figure.locator('.targets_marks path').first().hover();
    const tip = await page.locator('#vg-tooltip-element.visible').textContent();
    expect(tip).toBe(`Couriers: ${percent(result.sides.couriers.winRate)}`);
    await figure.locator('.plot summary').click();
    const png = await downloadFrom(figure.getByText('Save as PNG'));
    expect(png.subarray(1, 4).toString()).toBe('PNG');
    expect(png.length).toBeGreaterThan(5000);
    expect(complaints).toEqual([]);
  });

  test('is light on dark in dark mode, and prints dark on light with no controls', async () => {
    const inkOf = () =>
      page
        .locator('.plot .mark-text text')
        .first()
        .evaluate((text) => getComputedStyle(text).fill);
    const light = await inkOf();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await inkOf()).toBe('rgb(233, 235, 238)');
    await page.emulateMedia({ media: 'print' });
    await expect.poll(inkOf, { timeout: 60_000 }).toBe(light);
    expect(await page.getByRole('button').count()).toBe(0);
  });

  test('reads without JavaScript', async () => {
    const { page } = await openReport(html, { javaScriptEnabled: false });
    expect(await page.locator('.verdict').innerText()).toBe(result.verdict);
    const figure = figureTitled(page, 'Win rates');
    await figure.getByText('The numbers').click();
    expect(await figure.locator('tbody').innerText()).toContain(result.sides.couriers.wins.toLocaleString('en'));
    expect(await page.locator('figure.chart:not(:has(tbody tr))').count()).toBe(0);
    expect(await page.getByRole('button').count()).toBe(0);
  });
});

test.skipIf(!hasBrowser)('markup and quotes in every name stay text, and fit a phone', async () => {
  const odd = (word) => `${word}</script><!--<script><img src=x onerror=alert(1)>"'\`$&{{datum}}\\${'W'.repeat(50)}`;
  const id = (word) => `${word}<b>"'`;
  const side = (word) => ({ name: odd(word), units: { [id(word)]: { vehicle: id('v'), crew: [id('c')] } } });
  const weapons = { [id('w')]: { name: odd('gun'), damage: '3d6' } };
  const scenario = {
    ruleset: 'lara',
    name: odd('title'),
    description: odd('description'),
    vehicles: { [id('v')]: { name: odd('car'), def: 7, hp: 20, physical: 3, weapons } },
    characters: { [id('c')]: { name: odd('driver'), hp: 9, def: 7 } },
    sides: { [id('a')]: side('left'), [id('b')]: side('right') },
  };
  const { html } = await reportOf([fileOf(scenario), '--trials', '300']);
  const { page, complaints } = await openReport(html, PHONE);
  expect(await page.title()).toBe(odd('title'));
  expect(await emptyCharts(page)).toEqual([]);

  const bar = figureTitled(page, 'Win rates').locator('.targets_marks path').first();
  await bar.hover();
  expect(await page.locator('#vg-tooltip-element.visible').textContent()).toContain(odd('left'));
  await bar.click();
  expect(await page.locator('.reader .verdict').textContent()).toContain(odd('left'));
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'What if…' }).click();
  await page.getByLabel(`${odd('car')}: ${odd('gun')} damage`).fill('5d6');
  await page.waitForSelector('.what-if[data-state=done]');
  await chartsDrawn(page);
  expect(await page.locator('img').count()).toBe(0);
  expect(await overflowOf(page)).toBe(0);
  expect(complaints).toEqual([]);

  const { page: plain } = await openReport(html, { ...PHONE, javaScriptEnabled: false });
  expect(await plain.locator('h1').textContent()).toBe(odd('title'));
  expect(await plain.locator('img').count()).toBe(0);
});

test.skipIf(!hasBrowser)('thirty different units fit in 2.5 MB and on a phone', { timeout: 300_000 }, async () => {
  const { html } = await reportOf([fileOf(crowd()), '--trials', '500']);
  expect(Buffer.byteLength(html)).toBeLessThan(2_500_000);
  const { page, complaints } = await openReport(html, PHONE);
  expect(await page.locator('.story').count()).toBe(2);
  expect(await page.locator('h3', { hasText: 'HP at the end' }).count()).toBe(90);
  const damage = figureTitled(page, 'Damage dealt per fight, by source');
  expect(await barsIn(damage)).toHaveLength(16);
  await damage.getByText('The numbers').click();
  await expect.poll(() => damage.locator('tbody tr').count(), { timeout: 30_000 }).toBeGreaterThanOrEqual(30);
  expect(await emptyCharts(page)).toEqual([]);
  expect(await overflowOf(page)).toBe(0);
  expect(complaints).toEqual([]);
});
