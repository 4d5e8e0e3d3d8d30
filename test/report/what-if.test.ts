import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderReport } from '../../dist/index.js';
import { readCode } from '../../src/report/live/code.js';
import { chartsDrawn, downloadFrom, figureTitled, hasBrowser, openReport, reportOf } from '../helpers/browser.js';
import { jsonOf } from '../helpers/cli.js';
import { folderWith, reference, shipped } from '../helpers/files.js';

const FLAGSHIP = [shipped('rig-vs-buggy.yaml'), '--trials', '1500'];
const COUNT = 'sides.war-boys.units.buggy.count';

async function whatIf(args) {
  const report = await reportOf(args);
  const opened = await openReport(report.html, { permissions: ['clipboard-read', 'clipboard-write'] });
  await button(opened.page, 'What if…').click();
  return { ...report, ...opened };
}

const button = (page, name) => page.getByRole('button', { name, exact: true });
const reaches = (page, state) => page.waitForSelector(`.what-if[data-state=${state}]`);
const verdictOf = (page) => page.locator('main .verdict').textContent();

async function resultIn(page) {
  await reaches(page, 'done');
  return JSON.parse(await downloadFrom(button(page, 'Save JSON')));
}

async function change(page, edits) {
  await page
    .locator('.controls details')
    .evaluateAll((groups) => groups.map((group) => group.toggleAttribute('open', true)));
  for (const [path, value] of Object.entries(edits)) {
    const control = page.locator(`[name="${path}"]`);
    const type = await control.evaluate((element) => element.type);
    if (type === 'checkbox') await control.setChecked(value);
    else if (type === 'text') await control.fill(value);
    else await control.selectOption(value);
  }
}

/** What the command gives for a changed scenario, which has lost what was said of the original. */
const changed = (args) => jsonOf(['run', ...args, '--set', 'description=null', '--set', 'expect=null']);

const CASES = [
  {
    file: shipped('war-party.yaml'),
    edits: {
      [COUNT]: '2',
      'sides.runaways.policy': 'cautious',
      'vehicles.war-rig.reduce': '+7',
      'vehicles.nux-buggy.weapons.thunderstick.damage': '4D6 + 1',
      'vehicles.nux-buggy.weapons.thunderstick.ammo': '',
      'characters.max.skills.ace-driver': false,
      'rulings.ties': 'nobody',
      'rulings.token-bonus': '2',
      'rulings.mounted-weapons-hit-crew': 'true',
      seed: '9',
    },
    played: {
      sides: { runaways: { policy: 'cautious' }, 'war-boys': { units: { buggy: { count: 2 } } } },
      vehicles: { 'war-rig': { reduce: 7 }, 'nux-buggy': { weapons: { thunderstick: { damage: '4d6+1' } } } },
      characters: { max: { skills: { 'ace-driver': false } } },
      rulings: { ties: 'nobody', 'token-bonus': 2, 'mounted-weapons-hit-crew': true },
      seed: 9,
    },
  },
  {
    file: reference('shadowrun-getaway.yaml'),
    edits: {
      'sides.lone-star.policy': 'random',
      'vehicles.patrol-1.weapons.valiant.damage': '9m',
      'characters.rigger.vcr': '3',
      'setting.range': 'long',
    },
    played: {
      sides: { 'lone-star': { policy: 'random' } },
      vehicles: { 'patrol-1': { weapons: { valiant: { damage: '9M' } } } },
      characters: { rigger: { vcr: 3 } },
      setting: { range: 'long' },
    },
  },
];

describe.skipIf(!hasBrowser)('the What-if panel', { timeout: 300_000 }, () => {
  test.for(CASES)('equals the command line, unedited and edited: $file', async ({ file, edits, played }) => {
    const { page, result, complaints } = await whatIf([file, '--trials', '1500']);
    await button(page, 'Check the original by playing it again here').click();
    expect(await resultIn(page)).toEqual(result);
    expect(await page.locator('.status').textContent()).toContain('every number is the same');

    await change(page, edits);
    const edited = await resultIn(page);
    expect(edited.scenario).toMatchObject(played);
    expect(Object.keys(edited.scenario).filter((key) => ['description', 'expect'].includes(key))).toEqual([]);
    expect(edited.sides).not.toEqual(result.sides);
    expect(await verdictOf(page)).toBe(edited.verdict);
    expect(await page.locator('#why li').allTextContents()).toEqual(edited.findings);
    expect(await page.locator('.comparison').textContent()).toContain(result.verdict);

    const yaml = await downloadFrom(button(page, 'Save YAML'));
    expect(await jsonOf(['run', join(folderWith({ 'saved.yaml': yaml }), 'saved.yaml')])).toEqual(edited);
    await button(page, 'Copy as --set').click();
    const options = (await page.evaluate(() => navigator.clipboard.readText())).split(' ');
    expect(await jsonOf(['run', file, ...options])).toEqual(edited);
    await button(page, 'Copy code for a workbench').click();
    const { bundle } = await readCode(await page.evaluate(() => navigator.clipboard.readText()));
    expect(bundle.files).toEqual({ [bundle.main]: String(yaml) });
    const command = await figureTitled(page, 'The command that reproduces this report').locator('pre').textContent();
    expect(await jsonOf(command.split(' ').slice(1))).toEqual(edited);

    await chartsDrawn(page);
    const bar = figureTitled(page, 'Win rates').locator('.bars_marks path').first();
    expect(await bar.evaluate((path) => path.__data__.datum)).toMatchObject({
      value: Object.values(edited.sides)[0].winRate,
      was: Object.values(result.sides)[0].winRate,
    });

    await button(page, 'Reset').click();
    await reaches(page, 'original');
    expect(await verdictOf(page)).toBe(result.verdict);
    expect(await page.locator('.comparison, .field.changed').count()).toBe(0);
    expect(complaints).toEqual([]);
  });

  test("a campaign's report plays a change to an encounter, and tells a run", async () => {
    const args = [reference('lara-campaign.yaml'), '--trials', '200'];
    const { page, complaints } = await whatIf(args);
    const path = await page.locator('[name^=encounters][name$=count]').first().getAttribute('name');
    await change(page, { [path]: '1' });
    const edited = await resultIn(page);
    expect(edited).toEqual(await changed([...args, '--set', `${path}=1`]));
    await button(page, 'read any trial').click();
    expect(await page.locator('.reader h3').first().textContent()).toBe(Object.values(edited.encounters)[0].name);
    expect(complaints).toEqual([]);
  });

  test('owns up when the original is not what this engine plays', async () => {
    const result = await jsonOf(['run', ...FLAGSHIP]);
    const { page } = await openReport(renderReport({ ...result, draws: 1 }));
    await button(page, 'What if…').click();
    await button(page, 'Check the original by playing it again here').click();
    await reaches(page, 'done');
    expect(await page.locator('.status').textContent()).toContain('not the same');
  });

  test('shows estimates of endless work, and drops it for a newer change', async () => {
    const { page, complaints } = await whatIf(FLAGSHIP);
    await change(page, { trials: '1e9', [COUNT]: '4' });
    await page.locator('.comparison', { hasText: '1 → 4' }).waitFor();
    const first = await page.locator('.subtitle').textContent();
    expect(first).toContain('an estimate, on the way to 1,000,000,000');
    await page.waitForFunction((text) => document.querySelector('.subtitle').textContent !== text, first);

    await change(page, { [COUNT]: '2', trials: '700' });
    expect(await resultIn(page)).toEqual(await changed([FLAGSHIP[0], '--trials', '700', '--set', `${COUNT}=2`]));
    expect(complaints).toEqual([]);
  });

  test('a slow policy brings fewer trials, and a fight too slow to finish is abandoned', async () => {
    const { page, complaints } = await whatIf([FLAGSHIP[0], '--trials', '5000']);
    await change(page, { 'sides.war-boys.policy': 'mcts' });
    await page.locator('.subtitle', { hasText: 'on the way to 2,000' }).waitFor();
    expect(await page.inputValue('[name=trials]')).toBe('2000');

    await change(page, { 'sides.war-boys.iterations': '1000000' });
    await page.locator('.status', { hasText: 'Playing…' }).waitFor();
    // Long enough for the workers to be deep in those fights.
    await page.waitForTimeout(1000);
    await change(page, { 'sides.war-boys.iterations': '20', trials: '30' });
    const edits = ['--set', 'war-boys.policy=mcts', '--set', 'war-boys.iterations=20'];
    expect(await resultIn(page)).toEqual(await changed([FLAGSHIP[0], '--trials', '30', ...edits]));
    expect(complaints).toEqual([]);
  });

  test("shows the validator's message beside an invalid value", async () => {
    const { page, result } = await whatIf(FLAGSHIP);
    const mistakes = [
      ['vehicles.war-rig.hp', '0', '0 is too low'],
      ['vehicles.war-rig.hp', 'lots', 'expected a number'],
      ['vehicles.war-rig.hp', '', 'missing'],
      ['vehicles.nux-buggy.weapons.thunderstick.damage', '500d6', '100'],
      [COUNT, '64', 'too many units'],
      ['sides.runaways.units.rig.count', '64', 'too many units'],
    ];
    for (const [path, value, message] of mistakes) {
      await page.fill(`[name="${path}"]`, value);
      await reaches(page, 'invalid');
      expect(await page.locator(`.field:has([name="${path}"]) .problem`).textContent()).toContain(message);
      expect(await button(page, 'Save YAML').isDisabled()).toBe(true);
      expect(await verdictOf(page)).toBe(result.verdict);
      await button(page, 'Reset').click();
    }
  });

  test('waits for the rest of a number, names a mistake in a folded group, and leaves the odds in view on a phone', async () => {
    const { page } = await openReport((await reportOf(FLAGSHIP)).html, { viewport: { width: 390, height: 660 } });
    await button(page, 'What if…').click();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const hp = page.locator('[name="vehicles.war-rig.hp"]');
    await hp.fill('1');
    await page.clock.runFor(500);
    expect(await page.getAttribute('.what-if', 'data-state')).toBe('typing');
    await page.clock.resume();
    await hp.fill('120');
    await hp.press('Enter');
    expect((await resultIn(page)).units.rig.hp.max).toBe(120);
    const [odds, panel] = await Promise.all(
      ['.answer .odds', '.what-if'].map((part) => page.locator(part).boundingBox()),
    );
    expect(odds.y).toBeGreaterThan(0);
    expect(odds.y + odds.height).toBeLessThan(panel.y);

    await hp.fill('0');
    const group = page.locator('.controls summary', { hasText: 'War Rig' });
    await group.click();
    await group.getByText('needs correcting').waitFor();
    expect(await page.locator('.status').textContent()).toContain('War Rig, HP: 0 is too low');
  });

  test('the odds move while a slider is still being dragged', async () => {
    const { page } = await whatIf(FLAGSHIP);
    const slider = page.getByLabel('War Rig: HP slider');
    await slider.hover();
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 10, y + height / 2, { steps: 20 });
    const hp = Number(await slider.inputValue());
    expect(hp).toBeLessThan(20);
    await page.locator('.comparison .chip', { hasText: new RegExp(`65 → ${hp}$`) }).waitFor();
    await page.mouse.up();
    expect((await resultIn(page)).units.rig.hp.max).toBe(hp);
  });

  test('works by keyboard alone', async () => {
    const { page } = await openReport((await reportOf(FLAGSHIP)).html);
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    const tabTo = async (label) => {
      for (let presses = 0; (await focused()) !== label; presses++) {
        if (presses > 100) throw new Error(`Tab never reaches ${label}`);
        await page.keyboard.press('Tab');
      }
    };
    const steps = [
      ['What if…', 'Enter'],
      ['War Boys: Policy', 'r'],
      ['War Boys: Nux Buggy count slider', 'ArrowRight'],
      ['War Rig: Reduce', '4'],
      ['Nux Buggy: Nitrobooster', 'Space'],
    ];
    for (const [label, key] of steps) {
      await tabTo(label);
      await page.keyboard.press(key);
    }
    expect((await resultIn(page)).scenario).toMatchObject({
      sides: { 'war-boys': { policy: 'random', units: { buggy: { count: 2 } } } },
      vehicles: { 'war-rig': { reduce: 4 }, 'nux-buggy': { mods: { nitrobooster: false } } },
    });
    await page.keyboard.press('Escape');
    await expect.poll(focused, { timeout: 30_000 }).toBe('What if…');

    await tabTo('The numbers');
    await page.keyboard.press('Enter');
    await page.locator('td.example').first().waitFor();
    await tabTo('Read a fight. Winner: Runaways');
    await page.keyboard.press('Enter');
    expect(await page.locator('.reader .verdict').textContent()).toContain('Victory for Runaways');
  });

  test('says that it cannot play a plugin, and offers the built-ins', async () => {
    const { page, complaints } = await whatIf([...FLAGSHIP, '--set', 'runaways.policy=./policies/finisher.ts']);
    await page.fill(`[name="${COUNT}"]`, '2');
    await reaches(page, 'plugin');
    expect(await page.locator('.what-if .notice').textContent()).toContain('./policies/finisher.ts plays Runaways');
    await chartsDrawn(page);
    await figureTitled(page, 'Win rates').locator('.targets_marks path').first().click();
    expect(await page.locator('.reader .notice').textContent()).toContain('chaselab replay --trial 0');
    await button(page, 'try a built-in policy').click();

    await page.selectOption('[name="sides.runaways.policy"]', 'aggressive');
    expect(await resultIn(page)).toEqual(await changed([...FLAGSHIP, '--set', `${COUNT}=2`]));
    expect(complaints).toEqual([]);
  });
});
