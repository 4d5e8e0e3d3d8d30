// The workbench as a designer uses it, in Chromium.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { chartsDrawn, downloadFrom, hasBrowser, openPage, openReport } from '../helpers/browser.js';
import { chaselab, jsonOf } from '../helpers/cli.js';
import { folderWith, shipped } from '../helpers/files.js';

const MARKUP = '</script><!--<img src=x onerror=alert(1)>';
const DUEL = `# Two cars.
name: Duel
ruleset: lara
trials: 300
include: [people.yaml]
vehicles:
  car:
    def: 8    # easy to hit
    hp: 30
    physical: 3
  truck: { def: 8, hp: 38, physical: 3 }
sides:
  red:
    units:
      one: { vehicle: car, crew: [driver] }
  blue:
    name: "${MARKUP}"
    units:
      two: { vehicle: truck, crew: [driver] }
`;
const folder = folderWith({ 'duel.yaml': DUEL, 'people.yaml': 'characters:\n  driver: { hp: 10, def: 7 }\n' });
let html = '';

async function written(args, cwd = folder) {
  const { status, stderr } = await chaselab(['workbench', ...args, '--out', 'w.html'], { cwd });
  if (status !== 0) throw new Error(stderr);
  return readFileSync(join(cwd, 'w.html'), 'utf8');
}
beforeAll(async () => {
  html = await written(['duel.yaml']);
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const box = (page, path) => page.locator(`[name="${path}"]`);
const tab = (page, name) => page.getByRole('tab', { name }).click();
const reaches = (page, state) => page.waitForSelector(`.desk[data-state=${state}]`);
const stored = (page) =>
  page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text).work.files['duel.yaml']));
async function saved(page, name) {
  await reaches(page, 'done');
  await button(page, 'Share and save').click();
  const file = String(await downloadFrom(page.locator('dialog').getByRole('button', { name })));
  await button(page, 'Close').click();
  return file;
}
async function named(page, adder, name) {
  await adder.focus();
  await page.keyboard.press('Enter');
  await page.locator('.namer input:focus').waitFor();
  await page.keyboard.type(`${name}\n`);
}

test('the file is at most 3 MB, and refuses a game that a page cannot play', async () => {
  expect(Buffer.byteLength(html)).toBeLessThan(3_000_000);
  const rules = `import 'node:os';\n${readFileSync(shipped('new-game/rules.ts'), 'utf8')}`;
  const own = folderWith({ 'rules.ts': rules, 's.yaml': readFileSync(shipped('new-game/scenario.yaml')) });
  await expect(written(['s.yaml'], own)).rejects.toThrow('needs Node');
});

describe.skipIf(!hasBrowser)('in a browser', { timeout: 300_000 }, () => {
  test('forms and text follow each other, with comments, errors in place and undo, by keyboard', async () => {
    const { page, complaints } = await openPage(html);
    await tab(page, 'YAML');
    await box(page, 'vehicles.car.def').press('ArrowUp');
    expect(await stored(page)).toEqual([DUEL.replace('def: 8  ', 'def: 9  ')]);
    await page.locator('.cm-line', { hasText: 'def: 9    # easy to hit' }).waitFor();

    await page.locator('.cm-line', { hasText: 'hp: 30' }).click();
    await page.keyboard.press('End');
    await page.keyboard.type('\nredu');
    await page.locator('.cm-tooltip-autocomplete', { hasText: 'reduce' }).waitFor();
    // CodeMirror ignores a key that comes just as its list opens.
    await page.waitForTimeout(200);
    await page.keyboard.type('\n2x');
    await page.locator('.cm-line[data-remark*="expected a number"]', { hasText: 'reduce: 2x' }).waitFor();
    expect(await page.locator('.forms .problems p').textContent()).toContain('Expected a number');
    await page.keyboard.press('Backspace');
    expect(await box(page, 'vehicles.car.reduce').inputValue()).toBe('2');

    await named(page, button(page, '+ Add ability'), 'Thick plates');
    const ability = page.locator('[data-path="abilities.thick-plates"]');
    for (const [adder, key] of [
      ['More…', 'add'],
      ['Choose…', 'reduce'],
    ]) {
      await ability.getByRole('button', { name: adder }).press('Enter');
      await page.press(`.picker [data-value=${key}]`, 'Enter');
    }
    await page.keyboard.type('1d4');
    await page.getByRole('button', { name: '+ Add: Mods' }).press('Enter');
    await page.press('.picker [data-value=thick-plates]', 'Enter');
    await page.press('[data-path="sides.red"] > summary', 'Enter');
    await box(page, 'sides.red.policy').selectOption('a priority list…');
    await button(page, '+ Add entry').press('Enter');
    await box(page, 'sides.red.policy.priority.1.do').selectOption('ram');
    await button(page, 'Move entry 2 up').press('Enter');
    await button(page, 'Copy one').press('Enter');

    const result = JSON.parse(await saved(page, 'Save JSON'));
    expect(result.scenario).toMatchObject({
      abilities: { 'thick-plates': { name: 'Thick plates', add: { reduce: '1d4' } } },
      vehicles: { car: { def: 9, reduce: 2, mods: { 'thick-plates': true } } },
      sides: { red: { policy: { priority: [{ do: 'ram' }, {}] }, units: { 'one-2': { vehicle: 'car' } } } },
    });
    const cwd = folderWith({ 's.yaml': await saved(page, 'Save YAML') });
    expect(await jsonOf(['run', 's.yaml', '--csv', 's.csv', '--workers', '1'], { cwd })).toEqual(result);
    expect(await saved(page, 'Save CSV')).toBe(readFileSync(join(cwd, 's.csv'), 'utf8'));
    const report = await openReport(await saved(page, 'Save report'));
    await button(report.page, 'What if…').waitFor();
    expect(await report.page.locator('.verdict').textContent()).toBe(result.verdict);

    while (await button(page, 'Undo').isEnabled()) await page.keyboard.press('Control+z');
    expect(await stored(page)).toEqual([DUEL]);
    expect([...complaints, ...report.complaints]).toEqual([]);
  });

  test('on a dark phone, a fix is applied, pinned variations are paired, and a long study is stopped', async () => {
    const { page, complaints } = await openPage(html, { viewport: { width: 390, height: 740 }, colorScheme: 'dark' });
    const overflow = () =>
      page.evaluate(
        () =>
          [...document.querySelectorAll('html, .sections, .pane')].filter((each) => each.scrollWidth > each.clientWidth)
            .length,
      );
    await named(page, button(page, 'Pin this variation'), MARKUP);
    await tab(page, 'Ask');
    await page.getByLabel('By changing').selectOption('vehicles.car.hp');
    await button(page, 'Find fixes').click();
    await page.getByRole('button', { name: /^Apply: Raise car's HP/ }).click();
    await chartsDrawn(page);
    expect(await overflow()).toBe(0);
    const [text] = await stored(page);
    const [, hp] = /hp: (\d+)\n/.exec(text);
    expect(text).toBe(DUEL.replace('hp: 30', `hp: ${hp}`));

    await tab(page, 'Variations');
    await button(page, 'Details of As it is now').click();
    const paired = JSON.parse(await downloadFrom(button(page, 'Save JSON')));
    expect(paired).toEqual(
      await jsonOf(['compare', join(folder, 'duel.yaml'), '--with', `car.hp=${hp}`, '--workers', '1']),
    );
    expect(await page.locator('.columns h3').first().textContent()).toContain(MARKUP);
    expect(await overflow()).toBe(0);

    await tab(page, 'Forms');
    await page.click('[data-path=trials] > summary');
    await box(page, 'trials').fill('1e9');
    expect(await overflow()).toBe(0);
    await tab(page, 'Ask');
    expect(
      await page
        .getByRole('button', { name: /^(Apply|Take back)/ })
        .first()
        .isDisabled(),
    ).toBe(true);
    await box(page, 'fights').selectOption('1000000000');
    await button(page, 'Find fixes').click();
    await button(page, 'Stop').click();
    await page.locator('.reply[data-state=done] .notice', { hasText: /Stopped|Partial/ }).waitFor();
    expect(complaints).toEqual([]);
  });

  test('neither another tab nor a link destroys work, and a damaged link says so', async () => {
    const { page } = await openPage(html);
    await box(page, 'vehicles.car.hp').fill('31');
    const other = await page.context().newPage();
    await other.goto(page.url());
    await button(other, 'Open that').click();
    await other.waitForFunction(() => document.querySelector('[name="vehicles.car.hp"]').value === '31');
    await box(other, 'vehicles.car.hp').fill('32');
    await page.getByText('Both are kept').waitFor();
    await page.reload();
    expect(await box(page, 'vehicles.car.hp').inputValue()).toBe('31');

    const code = readFileSync(new URL('../fixtures/workbench/code-1.txt', import.meta.url), 'utf8').trim();
    const address = page.url();
    await page.goto(`${address}#${code.slice(0, -9)}`);
    await page.getByText('is damaged').waitFor();
    await page.goto(`${address}#${code}`);
    await page.getByRole('heading', { name: 'Стычка' }).first().waitFor();
    expect((await stored(page)).filter(Boolean).sort()).toEqual(
      [31, 32].map((hp) => DUEL.replace('hp: 30', `hp: ${hp}`)),
    );
  });

  test('where the browser stores nothing it says so and offers the file, and a dropped sheet is used', async () => {
    const { page } = await openPage(html);
    await reaches(page, 'done');
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('full', 'QuotaExceededError');
      };
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['Name,DEF,HP,Physical\nIce van,7,44,4\n'], 'vans.csv'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    });
    await button(page, 'vehicles').click();
    await page.click('[data-path="sides.red"] > summary');
    await box(page, 'sides.red.units.one.vehicle').selectOption({ label: 'Ice van' });
    expect(JSON.parse(await saved(page, 'Save JSON')).units.one.hp.max).toBe(44);
    expect(await page.getByRole('alert').textContent()).toContain('will not store your work');
    const { work } = JSON.parse(await downloadFrom(button(page, 'Save it as a file')));
    expect([work.files['vans.csv'], work.files['duel.yaml']]).toEqual([
      expect.stringContaining('Ice van'),
      expect.stringContaining('ice-van'),
    ]);
  });

  test("a sheet's row that is not played is named, and so is a weapon until a vehicle has it", async () => {
    const { page, complaints } = await openPage(html);
    const drop = (hp) =>
      page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], 'cars.csv'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }, `Name,DEF,HP,Physical,Notes\ncar,7,${hp},4,fast\n`);
    const warning = page.getByText('has its own car, and does not play what cars.csv says');
    await reaches(page, 'done');
    await drop(44);
    await button(page, 'vehicles').click();
    await warning.waitFor();
    await page.getByText('cars.csv: cell E1').waitFor();
    await drop(45);
    await page.getByText('Replaced cars.csv').waitFor();
    expect(await warning.count()).toBe(1);
    await button(page, 'Use that one: car of cars.csv').click();
    expect(await page.locator('.toasts p').count()).toBe(0);

    await named(page, page.locator('[data-path=weapons]').getByRole('button', { name: '+ Add weapon' }), 'Flamer');
    const gist = page.locator('[data-path="weapons.flamer"] > summary');
    expect(await gist.textContent()).toContain('Unused');
    const [car, truck] = ['car', 'truck'].map((id) => page.locator(`[data-path="vehicles.${id}"]`));
    await car.evaluate((card) => Object.assign(card, { open: true }));
    await button(car, '+ Use a shared one: Weapons').click();
    await page.click('.picker [data-value=flamer]');
    expect(await gist.textContent()).not.toContain('Unused');
    await truck.evaluate((card) => Object.assign(card, { open: true }));
    await named(page, button(truck, '+ Add weapon'), 'Gun');
    await button(truck, '+ Copy a shared one: Weapons').click();
    await page.click('.picker [data-value=flamer]');
    expect(JSON.parse(await saved(page, 'Save JSON')).scenario.vehicles).toMatchObject({
      car: { hp: 45, weapons: ['flamer'] },
      truck: { weapons: { gun: { name: 'Gun' }, flamer: { name: 'Flamer' } } },
    });

    for (const _ of [1, 2]) await named(page, button(page, 'Pin this variation'), 'Mine');
    await button(page, 'Unpin Mine (2)').waitFor();
    expect(complaints).toEqual([]);
  });

  test('a phone shows the whole names of four outcomes, and an answer names no option of the command line', async () => {
    const road = readFileSync(shipped('road-to-the-coast.yaml'), 'utf8').replace(/^trials:.*\n/m, '');
    const cwd = folderWith({ 's.yaml': `${road.replaceAll('garage/', `${shipped('garage')}/`)}\ntrials: 50\n` });
    const { page } = await openPage(await written(['s.yaml'], cwd), { viewport: { width: 390, height: 740 } });
    await reaches(page, 'done');
    const cut = await page.$$eval('.scoreboard :is(.odds, .who)', (parts) =>
      parts.map((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 1),
    );
    expect(cut).toEqual([false, false, false, false, false]);
    await tab(page, 'Ask');
    await page.getByText('Sweep a stat').click();
    await page.getByLabel('through these values').fill('1, 2');
    await button(page, 'Sweep it').click();
    expect(await page.locator('.reply .answer').textContent()).toMatch(/^(?!.*--).*The target is that/s);
  });

  test("the given scenario's own game is built in, though it is two files, and its path is not", async () => {
    const cwd = folderWith({
      'rules.ts': "export { default } from './lib/game.ts';\n",
      'lib/game.ts': readFileSync(shipped('new-game/rules.ts')),
      's.yaml': `${readFileSync(shipped('new-game/scenario.yaml'))}\ntrials: 100\n`,
    });
    const { page, complaints } = await openPage(await written([join(cwd, 's.yaml')], cwd));
    expect(JSON.parse(await saved(page, 'Save JSON'))).toEqual(
      await jsonOf(['run', 's.yaml', '--workers', '1'], { cwd }),
    );
    const kit = await page.locator('#kit').textContent();
    expect(String(gunzipSync(Buffer.from(kit, 'base64')))).not.toContain(cwd);
    expect(complaints).toEqual([]);
  });
});
