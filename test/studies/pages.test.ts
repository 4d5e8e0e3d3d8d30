import { describe, expect, test } from 'vitest';
import { html } from '../../src/report/html.js';
import { balancePage } from '../../src/report/studies/balance.js';
import { checkPage } from '../../src/report/studies/check.js';
import { comparePage } from '../../src/report/studies/compare.js';
import { rulingsPage } from '../../src/report/studies/rulings.js';
import { sweepPage } from '../../src/report/studies/sweep.js';
import { weightsPage } from '../../src/report/studies/weights.js';
import { balance } from '../../src/studies/balance.js';
import { compare } from '../../src/studies/compare.js';
import { expectationsOf, judged } from '../../src/studies/expectations.js';
import { rulings } from '../../src/studies/rulings.js';
import { sweep } from '../../src/studies/sweep.js';
import { variantOf } from '../../src/studies/variants.js';
import { weights } from '../../src/studies/weights.js';
import { hasBrowser, openReport } from '../helpers/browser.js';
import { rulesetOf, scenarioFrom } from '../helpers/files.js';
import { play, quickRunner, setupOf } from '../helpers/play.js';
import { FAIR, varying } from '../helpers/studies.js';

// Ids as well as names, since ids end up in paths, and paths in the titles of axes.
const MARKUP = `<b>"'\\</script>`;
const car = (hp) => ({ name: `${MARKUP}${hp}`, def: 7, hp, physical: 2, weapons: { gun: { damage: '2d6' } } });
const scenario = scenarioFrom({
  ruleset: 'lara',
  trials: 60,
  vehicles: { light: car(12), heavy: car(20) },
  characters: { driver: { name: MARKUP, hp: 9, def: 7 } },
  sides: {
    us: { name: `${MARKUP}us`, units: { [MARKUP]: { vehicle: 'light', crew: 'driver' } } },
    them: { name: `${MARKUP}them`, units: { foe: { vehicle: 'heavy', crew: 'driver' } } },
  },
  expect: { wins: { us: '45..55' }, rounds: 'at least 2' },
});
const base = setupOf(scenario);
const options = { side: 'us', target: FAIR };
const swept = async (...typed) => sweepPage(await sweep(quickRunner(), base, varying(base, ...typed), options), base);

const pages = {
  curves: () => swept(`${MARKUP}.count=1..3`),
  list: () => swept('us.policy=random,aggressive'),
  matchups: () => swept(`${MARKUP}.vehicle=light,heavy`, 'foe.vehicle=light,heavy'),
  compare: async () =>
    comparePage(await compare(quickRunner(), base, variantOf(base, { 'light.hp': 20 }), options), base),
  weights: async () => weightsPage(await weights(quickRunner(), base, options), base),
  rulings: async () => rulingsPage(await rulings(quickRunner(), base, options), base),
  balance: async () => balancePage(await balance(quickRunner(), base, varying(base, 'light.hp=12..30'), options), base),
  async check() {
    const stats = await play(scenario, 60);
    const expectations = expectationsOf({ ruleset: rulesetOf(scenario), scenario }).map((each) => judged(each, stats));
    return checkPage({ file: 'a.yaml', trials: 60, expectations }, base);
  },
};

describe.skipIf(!hasBrowser)('in a browser', { timeout: 200_000 }, () => {
  test.each(Object.keys(pages))('%s: every chart draws marks, and markup stays text', async (kind) => {
    const built = await pages[kind]();
    const { page, complaints } = await openReport(html(built), { viewport: { width: 390, height: 800 } });
    const charts = built.sections.flatMap(({ blocks }) => blocks).filter(({ type }) => type === 'chart');
    const drawn = await page.$$eval('.plot', (plots) =>
      plots.map(
        (plot) =>
          [...plot.querySelectorAll('.role-mark path')].filter((mark) => {
            const { width, height } = mark.getBoundingClientRect();
            return width > 1 && height > 1;
          }).length,
      ),
    );
    expect(charts.length).toBeGreaterThan(0);
    expect(drawn.map((marks) => marks > 0)).toEqual(charts.map(() => true));
    expect(await page.locator('main b').count()).toBe(0);
    expect(await page.locator('main section').first().innerText()).toContain(MARKUP);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(complaints).toEqual([]);
    await page.close();
  });

  test("a heat map's figures stay dark on their pale cells in dark mode", async () => {
    const { page } = await openReport(html(await swept('light.hp=10,30', 'heavy.hp=10,30')), { colorScheme: 'dark' });
    const inks = await page.$$eval('.plot .role-mark text', (all) => all.map((text) => getComputedStyle(text).fill));
    expect(inks).toEqual(Array(4).fill('rgb(17, 17, 17)'));
  });

  test('a heat map shows each win rate, and outlines the fair cells', async () => {
    const study = await sweep(quickRunner(), base, varying(base, 'light.hp=10,20,30', 'heavy.hp=10,20'), {
      side: 'us',
      target: [0.3, 0.7],
    });
    const rates = study.variants.map(({ result }) => result.sides.us.winRate);
    const { page } = await openReport(html(sweepPage(study, base)));
    const shown = await page.locator('.plot .role-mark text').allTextContents();
    expect(shown).toEqual(rates.map((rate) => `${(100 * rate).toFixed(0)}%`));
    const fair = rates.filter((rate) => rate >= 0.3 && rate <= 0.7).length;
    expect(fair).toBeGreaterThan(0);
    expect(await page.locator('.plot .role-mark path[stroke="#111"]').count()).toBe(fair);
  });
});
