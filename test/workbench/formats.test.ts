import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { codeOf, readCode } from '../../src/report/live/code.js';
import { hashOf } from '../../src/scenario/game-file/hash.js';
import { load } from '../../src/scenario/load.js';
import { sorted } from '../../src/workbench/dropped.js';
import { read } from '../../src/workbench/reading.js';
import { Store } from '../../src/workbench/store.js';
import { wholeText } from '../../src/workbench/whole.js';
import { keptText } from '../../src/workbench/work.js';
import { root, shipped } from '../helpers/files.js';

const fixture = (name) => readFileSync(join(root, 'test/fixtures', name));
const dropped = (files) => sorted(Object.entries(files).map(([name, content]) => new File([content], name)));
const text = (name) => readFileSync(shipped(name), 'utf8');

describe('a code', () => {
  const code = String(fixture('workbench/code-1.txt')).trim();
  const coded = (data) => `chaselab1_${gzipSync(data).toString('base64url')}`;

  test('of format 1 opens, as a link too, and even when mail has broken it into lines', async () => {
    const { bundle } = await readCode(code);
    expect(read(bundle, []).reading.scenario).toMatchObject({ name: 'Стычка 🚗', vehicles: { 'war-rig': { hp: 65 } } });
    expect(bundle.files[bundle.main]).toContain('# The stats are in a workbook.');
    const link = `https://example.org/chaselab2_old/w.html#${code.replace(/.{70}/g, '$&\r\n')}`;
    expect((await readCode(link)).bundle).toEqual(bundle);
    expect(await readCode(await codeOf(bundle))).toEqual({ bundle, isReplayable: true });
  });

  test.each([
    ['cut short', () => code.slice(0, -20), 'damaged'],
    ['mistyped', () => `${code.slice(0, 200)}${code[200] === 'A' ? 'B' : 'A'}${code.slice(201)}`, 'damaged'],
    ['of something else', () => coded('{"signature":"","main":"a","files":{}}'), 'damaged'],
    ['too long', () => `chaselab1_${'A'.repeat(1_000_001)}`, 'too large'],
    ['of too much', () => coded(' '.repeat(9 * 1024 * 1024)), 'too large'],
    ['of a later format', () => code.replace('chaselab1', 'chaselab2'), 'later version'],
    ['missing', () => 'hello', 'not a scenario'],
  ])('that is %s is refused in plain words', (_, make, message) => expect(readCode(make())).rejects.toThrow(message));

  test('is not made if it could not be opened', () =>
    expect(codeOf({ main: 'a', files: { a: ' '.repeat(9 * 1024 * 1024) } })).rejects.toThrow('too large'));
});

describe('stored work', () => {
  const KEY = 'chaselab.work.a';
  const stored = String(fixture('workbench/work-1.json'));
  const storageOf = (map) => () => ({
    length: map.size,
    key: (place) => [...map.keys()][place],
    getItem: (key) => map.get(key) ?? null,
    setItem: (key, value) => void map.set(key, value),
  });

  test('of format 1 opens from the browser and from a file, with its variations', async () => {
    const kept = new Store(storageOf(new Map([[KEY, stored]]))).open('a');
    expect(JSON.parse(keptText(kept))).toEqual(JSON.parse(stored));
    expect([kept.work, ...kept.work.pins].map((each) => read(each, []).reading.scenario.vehicles.car.hp)).toEqual([
      30, 20,
    ]);
    expect((await dropped({ 'x.workbench.json': stored })).works).toEqual([kept.work]);
  });

  test('that two tabs change is kept twice, and what a later version stored is left alone', () => {
    const later = JSON.stringify({ ...JSON.parse(stored), format: 2 });
    const map = new Map([
      [KEY, stored],
      ['chaselab.work.b', later],
    ]);
    const [one, other] = [new Store(storageOf(map)), new Store(storageOf(map))];
    const [kept] = [one.open('a'), other.open('a')];
    expect(one.save('a', { ...kept, title: 'one' })).toBe('a');
    expect(other.save('a', { ...kept, title: 'other' })).not.toBe('a');
    expect(
      one
        .list()
        .map(([, { title }]) => title)
        .sort(),
    ).toEqual(['one', 'other']);
    expect(map.get('chaselab.work.b')).toBe(later);
  });

  test('that the browser refuses lasts as long as the page, and is known not to be stored', () => {
    const store = new Store(() => {
      throw new Error('forbidden');
    });
    const kept = JSON.parse(stored);
    const id = store.save(undefined, kept);
    expect([store.isStored(id), store.holdsUnstored, store.list()]).toEqual([false, true, [[id, kept]]]);
  });
});

test.each([
  ['toll-bridge.yaml', 'garage/lara.yaml', 'garage/lara-abilities.yaml'],
  ['catalogue/scrapyard.yaml', 'catalogue/vehicles.csv', 'catalogue/weapons.csv'],
])('%s saved as one file means the same, and keeps its comments', (main, ...others) => {
  const work = { main, files: Object.fromEntries([main, ...others].map((name) => [name, text(name)])) };
  const { reading } = read(work, []);
  const whole = wholeText(work, reading);
  const { scenario } = read({ main: 'w.yaml', files: { 'w.yaml': whole } }, []).reading;
  expect(scenario).toEqual(reading.scenario);
  expect(Object.keys(scenario.abilities)).toEqual(Object.keys(reading.scenario.abilities));
  expect(whole.match(/#.*/g)).toEqual(text(main).match(/#.*/g));
});

describe('what is dropped', () => {
  const errorsOf = async (files, games = []) =>
    read((await dropped(files)).works[0], games).errors.map(({ message }) => message);

  test('a scenario with its sheets reads as it does from disk', async () => {
    const names = ['rig-vs-buggy.yaml', 'characters.csv', 'vehicles.csv', 'weapons.tsv', 'garage.xlsx'];
    const { works } = await dropped(Object.fromEntries(names.map((name) => [name, fixture(`sheets/${name}`)])));
    expect(read(works[0], []).reading.scenario).toEqual(load(join(root, 'test/fixtures/sheets', names[0])).scenario);
  });

  test("a release's saved result opens as its scenario, with a word on its dice", async () => {
    const saved = fixture('stored/lara-run.json');
    const { works, remarks } = await dropped({ 'saved.json': saved });
    expect(read(works[0], []).reading.scenario).toMatchObject(JSON.parse(saved).scenario);
    expect(remarks).toEqual([expect.stringContaining('another version')]);
  });

  test('a file that cannot be used is named, with the cause', async () => {
    const { works, remarks } = await dropped({
      'a.pdf': 'x',
      'b.yaml': ' '.repeat(1024 * 1024 + 1),
      'c.yaml': Buffer.from('name: é', 'latin1'),
      'd.json': '{"format":1,"variants":[]}',
    });
    expect(works).toEqual([]);
    const causes = [/a.pdf.*\.yaml/, /b.yaml.*1 MB/, /c.yaml.*UTF-8/, /d.json.*not that of one run/];
    expect(remarks).toEqual(causes.map((cause) => expect.stringMatching(cause)));
    expect(await errorsOf({ 's.yaml': text('rig-vs-buggy.yaml') })).toContainEqual(
      expect.stringMatching(/garage\/lara.yaml.*Drop/),
    );
  });

  test('a program is held only as its hash, and is a game only by that', async () => {
    const games = [{ code: load(shipped('redline-chase.yaml')).ruleset.code }];
    const [scenario, rules] = [text('redline-chase.yaml'), text('rulesets/redline.ts')];
    expect(await errorsOf({ 's.yaml': scenario, 'redline.ts': rules.replaceAll('\n', '\r\n') }, games)).toEqual([]);

    const altered = `${rules}\nglobalThis.hasRun = true;`;
    const files = { 's.yaml': scenario, 'redline.ts': altered };
    expect((await dropped(files)).works[0].files['redline.ts']).toEqual({ hash: hashOf(altered) });
    expect(await errorsOf(files, games)).toEqual([
      expect.stringMatching(/redline.ts is not one of.*chaselab workbench/),
    ]);
    expect(await errorsOf({ 's.yaml': scenario }, games)).toEqual([
      expect.stringMatching(/redline.ts is a ruleset file/),
    ]);
    const plugged = scenario.replace('goal: escape', 'policy: ./bot.js');
    expect(
      await errorsOf({ 's.yaml': plugged, 'redline.ts': rules, 'bot.js': 'globalThis.hasRun = true;' }, games),
    ).toEqual([expect.stringMatching(/bot.js is a plugin.*built-in policy/)]);
    expect(globalThis.hasRun).toBeUndefined();
  });
});
