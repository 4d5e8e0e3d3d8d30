// The built file, with the network off, in each browser. Playwright drives only its own build of Firefox.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chaselab, jsonOf } from '../helpers/cli.js';
import { folderWith, shipped } from '../helpers/files.js';
import { optionalProgram } from '../helpers/programs.js';

const BROWSERS = [
  {
    browser: 'chrome',
    executablePath: optionalProgram(['chromium', 'chromium-browser'], 'browser'),
    args: ['--no-sandbox'],
  },
  {
    browser: 'firefox',
    executablePath: optionalProgram(['firefox-esr', 'firefox'], 'Firefox'),
    extraPrefsFirefox: { 'network.dns.disabled': true },
  },
];

const read = (name) => readFileSync(shipped(name), 'utf8');
const folder = folderWith({
  'party.yaml': `${read('war-party.yaml')}\ntrials: 200 # a few\n`,
  'garage/lara.yaml': read('garage/lara.yaml'),
  'garage/lara-abilities.yaml': read('garage/lara-abilities.yaml'),
  'road.yaml': `${read('road-to-the-coast.yaml').replace(/^trials:.*/m, '')}\ntrials: 100\n`,
  'chase.yaml': `${read('redline-chase.yaml').replace('./rulesets/redline.ts', './renamed.ts')}\ntrials: 200\n`,
  'renamed.ts': read('rulesets/redline.ts'),
});
const [PARTY, ROAD, CHASE] = ['party.yaml', 'road.yaml', 'chase.yaml'].map((name) => join(folder, name));
const url = pathToFileURL(join(folder, 'workbench.html')).href;
const COUNT = 'sides.war-boys.units.buggy.count';
const expected = {};

beforeAll(async () => {
  await chaselab(['workbench', PARTY, '--out', join(folder, 'workbench.html')]);
  const commands = {
    run: ['run', PARTY, '--set', `${COUNT}=2`],
    sweep: ['sweep', PARTY, '--set', `${COUNT}=2`, '--vary', 'rig.count=1..2'],
    campaign: ['run', ROAD],
    ownGame: ['run', CHASE],
  };
  for (const [name, args] of Object.entries(commands)) expected[name] = await jsonOf([...args, '--workers', '1']);
});

for (const options of BROWSERS)
  describe.skipIf(!options.executablePath)(options.browser, { timeout: 300_000 }, () => {
    const complaints = [];
    let browser = null;
    let page = null;

    async function open(context, address) {
      page = await context.newPage();
      page.setDefaultTimeout(60_000);
      await page.setViewport({ width: 1200, height: 800 });
      if (options.browser === 'chrome') await page.setOfflineMode(true);
      page.on('pageerror', (error) => complaints.push(error.message));
      page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || complaints.push(request.url()));
      await page.goto(address);
      await page.waitForSelector('.desk');
    }
    const press = async (text) =>
      page.locator(`::-p-xpath(//button[not(@hidden)][starts-with(normalize-space(), "${text}")])`).click();
    const retype = async (selector, text) => {
      await (await page.waitForSelector(selector)).evaluate((input) => input.select() ?? input.focus());
      await page.keyboard.type(text);
    };
    /** What a button would have saved or copied. */
    async function takenBy(text) {
      await page.evaluate(() => {
        const original = URL.createObjectURL;
        window.taken = new Promise((resolve) => {
          navigator.clipboard.writeText = async (copied) => resolve(copied);
          URL.createObjectURL = (blob) => {
            URL.createObjectURL = original;
            resolve(blob.text());
          };
        });
        HTMLAnchorElement.prototype.click = () => {};
      });
      await press(text);
      return page.evaluate(() => window.taken);
    }
    async function shared(text) {
      await page.waitForSelector('.desk[data-state=done]');
      await press('Share');
      const taken = await takenBy(text);
      await press('Close');
      await page.waitForSelector('dialog', { hidden: true });
      return taken;
    }
    async function drop(title, ...files) {
      await press('‹');
      await (await page.waitForSelector('.gallery [type=file]')).uploadFile(...files.map((file) => join(folder, file)));
      await page.waitForSelector(`h1::-p-text(${title})`);
    }

    beforeAll(async () => {
      browser = await puppeteer.launch({ ...options, timeout: 200_000 });
      await open(browser, url);
    });
    afterAll(() => browser?.close());

    test("a run that is changed in a form is the command line's, before and after a reload", async () => {
      await page.click('[data-path="sides.war-boys"] > summary');
      await (await page.waitForSelector('[data-path="sides.war-boys.units.buggy"] > summary')).click();
      await retype(`[name="${COUNT}"]`, '2');
      expect(JSON.parse(await shared('Save JSON'))).toEqual(expected.run);
      await page.waitForSelector('#Report .plot svg path');
      await page.reload();
      expect(JSON.parse(await shared('Save JSON'))).toEqual(expected.run);
    });

    test('so is a study', async () => {
      await press('Ask');
      await page.click('[value=sweep]');
      await retype('.vary input', '1..2');
      await press('Sweep it');
      await page.waitForSelector('.reply[data-state=done]');
      expect(JSON.parse(await takenBy('Save JSON'))).toEqual(expected.sweep);
      await press('Report');
    });

    test('a link gives the same numbers where nothing is stored', async () => {
      const link = await shared('Copy link');
      await page.close();
      await open(await browser.createBrowserContext(), link);
      await page.waitForFunction(() => history.state?.id);
      expect(JSON.parse(await shared('Save JSON'))).toEqual(expected.run);
    });

    test('so is a campaign that is dropped in with its includes', async () => {
      await drop('The road to the coast', 'road.yaml', 'garage/lara.yaml', 'garage/lara-abilities.yaml');
      expect(JSON.parse(await shared('Save JSON'))).toEqual(expected.campaign);
    });

    test('a ruleset file is known under any name, and nothing has gone wrong or asked for the network', async () => {
      await drop('Courier and cutters', 'chase.yaml', 'renamed.ts');
      expect(JSON.parse(await shared('Save JSON'))).toEqual(expected.ownGame);
      expect(complaints).toEqual([]);
    });
  });
