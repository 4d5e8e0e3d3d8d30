// Reports of results that were read back from JSON: of an outside game, and of another version.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport } from 'chaselab';
import { describe, expect, test } from 'vitest';
import redline from '../../scenarios/rulesets/redline.js';
import { runPage } from '../../src/report/run.js';
import { chartsDrawn, figureTitled, hasBrowser, openReport } from '../helpers/browser.js';
import { root, rulesetOf } from '../helpers/files.js';
import { duel } from '../helpers/lara.js';
import { redlineResult, resultFor } from '../helpers/results.js';
import { chase } from '../helpers/shadowrun.js';

const saved = (result) => JSON.parse(JSON.stringify(result));
const stored = (name) => JSON.parse(readFileSync(join(root, 'test/fixtures/stored', name), 'utf8'));
const markupOf = (result) =>
  /<main>.*<\/main>/s.exec(renderReport(result).replace(/<(script|style)\b.*?<\/\1>/gs, ''))[0];
const blocksOf = ({ sections }) => sections.flatMap(({ blocks }) => blocks);

describe('a result of Redline', () => {
  test('gives a whole report in its own terms, which says that it cannot play', async () => {
    const result = saved(await redlineResult());
    const page = markupOf(result);
    for (const text of ['Redline · 300 fights', 'Mean hull left', 'Hull lost per fight', 'chance of having escaped'])
      expect(page).toContain(text);
    expect(page).toContain("does not hold the game's code (./redline.ts). So it cannot try changes");
    expect(page).not.toMatch(/\bHP\b|going down|Character|Ruling|Rules:|Courier with|undefined|NaN/);
    expect(renderReport(result)).not.toContain('<script id="run"');
  });

  test('has losses by cause that add up to the hull that is gone', async () => {
    const result = await redlineResult();
    const { rows } = blocksOf(runPage(null, result)).find(({ title }) => title?.startsWith('Hull lost')).table;
    const lost = rows.filter(([label]) => label.startsWith('Courier')).reduce((sum, row) => sum + Number(row[1]), 0);
    expect(lost).toBeGreaterThan(1);
    expect(lost).toBeCloseTo(22 - result.units.courier.hp.mean, 1);
  });

  test('has one section for each heading, whoever gave it', async () => {
    const table = (section) => ({ section, title: 'Ours', columns: ['Vehicle'], rows: [{ cells: ['Courier'] }] });
    const result = await redlineResult({}, { ...redline, tables: () => ['Getting away', 'Heat', 'Heat'].map(table) });
    const own = runPage(null, result).sections.filter(({ blocks }) => blocks.some(({ title }) => title === 'Ours'));
    expect(own.map(({ title, blocks }) => `${title} ${blocks.length}`)).toEqual(['Getting away 2', 'Heat 2']);
  });

  test.each([
    ['https://example.com/rules', 'Rules: <a href="https://example.com/rules">Us</a>.'],
    ['javascript:alert(1)', 'Rules: Us.'],
    [undefined, 'Rules: Us.'],
  ])('credits a source at %s', async (url, credit) => {
    expect(markupOf(await redlineResult({}, { ...redline, source: { credit: 'Us', url } }))).toContain(credit);
  });

  test.skipIf(!hasBrowser)('draws its charts, and offers nothing to play', async () => {
    const { page, complaints } = await openReport(renderReport(saved(await redlineResult())));
    expect(
      await figureTitled(page, 'Hull lost per fight, by cause').locator('.bars_marks path').count(),
    ).toBeGreaterThan(0);
    expect(await page.getByRole('button').count()).toBe(0);
    expect(complaints).toEqual([]);
  });
});

test.each([duel, chase])(
  'a built-in game is not described, and gets the report that it would as a file (%#)',
  async (make) => {
    const scenario = make({ 'red.policy': 'random', 'blue.policy': 'random' });
    const builtIn = await resultFor(scenario);
    const asFile = await resultFor({ ...scenario, ruleset: './copy.ts' }, 300, rulesetOf(scenario).game);
    expect(Object.keys(asFile).filter((key) => !(key in builtIn))).toEqual(['game', 'tables']);
    const tablesOf = (page) => blocksOf(page).flatMap(({ table }) => table ?? []);
    expect(tablesOf(runPage(null, saved(asFile)))).toEqual(tablesOf(runPage(rulesetOf(scenario), builtIn)));
  },
);

describe('a result of another version', () => {
  test.each([
    ['lara-run.json', 'Damage dealt per fight, by source'],
    ['shadowrun-run.json', 'How often each manoeuvre succeeds'],
  ])('%s has its figures and stories, and no trial number', (name, own) => {
    const result = stored(name);
    const page = runPage(rulesetOf(result.scenario), result);
    const blocks = blocksOf(page);
    expect(page.notice).toContain('its trial numbers belong to the dice of that version');
    expect(blocks.find(({ title }) => title === own).table.rows.length).toBeGreaterThan(1);
    expect(blocks.find(({ type }) => type === 'story').events).toEqual(result.stories.typical.events);
    expect(JSON.stringify(page.sections)).not.toMatch(
      /"trial":\d|"trials":\[[^\]]*\d|: trial \d|plays the same fights/,
    );
  });

  test('is told by its signature', async () => {
    const result = await resultFor(duel(), 20);
    const pageOf = (each) => runPage(rulesetOf(result.scenario), each);
    expect(pageOf(result).notice).toBeUndefined();
    expect(JSON.stringify(pageOf(result).sections)).toMatch(/"trial":\d/);
    expect(pageOf({ ...result, signature: 'other' }).notice).toContain('another version');
  });

  test.skipIf(!hasBrowser)(
    'offers no fight in the live page, and no comparison, until it is played again',
    async () => {
      const { page, complaints } = await openReport(renderReport(stored('lara-run.json')));
      const offers = page.getByRole('button', { name: /read/i });
      await figureTitled(page, 'Win rates').getByText('The numbers').click();
      await figureTitled(page, 'Win rates').locator('.targets_marks path').first().click();
      expect([await offers.count(), await page.locator('.reader').count()]).toEqual([0, 0]);

      await page.getByRole('button', { name: 'What if…' }).click();
      await page.getByRole('button', { name: 'Play the original again here' }).click();
      await page.waitForSelector('.what-if[data-state=done]');
      expect(await page.locator('.what-if .status').textContent()).toContain("afresh, on this version's dice");
      expect(await page.locator('main .notice').count()).toBe(0);
      expect(await offers.count()).toBeGreaterThan(0);

      await page.getByLabel('Pickup: Harpoon damage').fill('5d6');
      await page.waitForSelector('.comparison');
      await chartsDrawn(page);
      expect(await page.locator('.comparison').textContent()).toContain('played by another version');
      expect(await page.locator('.was').count()).toBe(0);
      expect(complaints).toEqual([]);
    },
  );
});
