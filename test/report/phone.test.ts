import { describe, expect, test } from 'vitest';
import { html } from '../../src/report/html.js';
import { pricePage } from '../../src/report/price/page.js';
import { runPage } from '../../src/report/run.js';
import { bansPage } from '../../src/report/strategy/bans.js';
import { bestPage } from '../../src/report/strategy/best.js';
import { coachPage } from '../../src/report/strategy/coach.js';
import { oddsPage } from '../../src/report/strategy/odds.js';
import { tournamentPage } from '../../src/report/strategy/tournament.js';
import { balancePage } from '../../src/report/studies/balance.js';
import { checkPage } from '../../src/report/studies/check.js';
import { comparePage } from '../../src/report/studies/compare.js';
import { rulingsPage } from '../../src/report/studies/rulings.js';
import { sweepPage } from '../../src/report/studies/sweep.js';
import { weightsPage } from '../../src/report/studies/weights.js';
import { aimOf } from '../../src/studies/aims.js';
import { balance } from '../../src/studies/balance.js';
import { bans } from '../../src/studies/bans.js';
import { coach } from '../../src/studies/coach/coach.js';
import { compare } from '../../src/studies/compare.js';
import { expectationsOf, judged } from '../../src/studies/expectations.js';
import { rulings } from '../../src/studies/rulings.js';
import { runScenario } from '../../src/studies/run.js';
import { sweep } from '../../src/studies/sweep.js';
import { tournament } from '../../src/studies/tournament.js';
import { variantOf } from '../../src/studies/variants.js';
import { weights } from '../../src/studies/weights.js';
import { hasBrowser, openReport } from '../helpers/browser.js';
import { referenceScenario } from '../helpers/files.js';
import { play, quickRunner, setupOf } from '../helpers/play.js';
import { bestOf, solved, tiny } from '../helpers/strategy.js';
import { varying } from '../helpers/studies.js';
import { priced, small } from '../price/catalogues.js';

/** What a phone shows between its browser's bars. */
const SCREEN = { width: 390, height: 660 };
const WORDY = {
  name: 'The long chase across the salt flats',
  description: 'A designer may say a great deal about a scene before its numbers. '.repeat(12),
  trials: 100,
};
const scenario = tiny({
  ...WORDY,
  'red.name': 'The Citadel Runaways',
  'blue.name': "Immortan's War Boys",
  'van.name': 'Armoured War Rig',
  'car.name': 'Spiked Interceptor',
  'red.policy': { priority: ['attack', 'ram'] },
  'blue.policy': { priority: ['attack'] },
  expect: { wins: { red: '90..' }, rounds: '..2', down: { ann: '50..' } },
});
const base = setupOf(scenario);
const campaign = setupOf(referenceScenario('lara-campaign.yaml', WORDY));
const RED = { side: 'red' };
const runner = quickRunner();
const swept = async (setup, ...typed) =>
  sweepPage(await sweep(runner, setup, varying(setup, ...typed), aimOf(setup)), setup);

const pages = {
  run: async () => runPage(base.ruleset, await runScenario(runner, base)),
  campaign: async () => runPage(campaign.ruleset, await runScenario(runner, campaign)),
  sweep: () => swept(base, 'van.hp=2,6,20'),
  'heat map': () => swept(base, 'van.hp=1..12', 'car.hp=1..12:4'),
  'sweep of a campaign': () => swept(campaign, 'canyon.rest.repair=0,20'),
  compare: async () => comparePage(await compare(runner, base, variantOf(base, { 'car.count': 2 }), RED), base),
  weights: async () => weightsPage(await weights(runner, base, RED), base),
  rulings: async () => rulingsPage(await rulings(runner, base, RED), base),
  balance: async () =>
    balancePage(await balance(runner, base, varying(base, 'van.hp=1..20'), aimOf(base, { target: '70..90' })), base),
  async check() {
    const stats = await play(scenario, 100);
    const expectations = expectationsOf(base).map((each) => judged(each, stats));
    return checkPage({ file: 'chase.yaml', trials: 100, expectations }, base);
  },
  tournament: async () =>
    tournamentPage(await tournament(runner, base, ['aggressive', 'random'], { ...RED, against: 'blue' }), base),
  bans: async () => bansPage(await bans(runner, base, RED), base),
  coach: async () => coachPage(await coach(runner, base, { ...RED, effort: 0.05 }), base),
  solve: async () => oddsPage(base.ruleset, await solved(scenario)),
  'solve --best': async () => bestPage(base.ruleset, await bestOf(scenario)),
  price: async () => pricePage(await priced(small(WORDY)), setupOf(small(WORDY))),
};

describe.skipIf(!hasBrowser)('on a phone', () => {
  test.each(Object.keys(pages))('%s: the first screen holds the answer, and no table runs off it', async (kind) => {
    const built = await pages[kind]();
    const { page } = await openReport(html(built), { viewport: SCREEN, javaScriptEnabled: false });
    const verdict = page.locator('.verdict');
    expect(await verdict.innerText()).toBe(built.verdict);
    const { y, height } = await verdict.boundingBox();
    expect(y + height).toBeLessThan(SCREEN.height);
    const cutOff = await page.$$eval('.scroller', (all) => {
      for (const details of document.querySelectorAll('details')) details.open = true;
      return all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent.slice(0, 80));
    });
    expect(cutOff).toEqual([]);
  });
});
