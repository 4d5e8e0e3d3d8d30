import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { load } from '../../src/scenario/load.js';
import { figureTitled, hasBrowser, openReport } from '../helpers/browser.js';
import { chaselab, parsedFigures } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { CLEAN } from '../helpers/scenario.js';
import { SMALL } from './catalogues.js';

const NAME = '=<b>Bike</b> & "co"';
const SHEET = `id,Name,DEF,HP,Physical,Cost\nbike,"${NAME.replaceAll('"', '""')}",4,4,1,50\ntruck,Truck,4,9,2,50\n`;
const catalogue = { ...SMALL.catalogue, weapons: ['mg'], force: '1..2' };
const cwd = folderWith({
  'c.yaml': stringify({ ...SMALL, vehicles: 'v.csv', catalogue }),
  'v.csv': SHEET,
  'fight.yaml': CLEAN,
});
const read = (name) => readFileSync(join(cwd, name), 'utf8');
const PRICE = ['price', 'c.yaml', '--trials', '1000', '--json'];

let stdout = '';
beforeAll(async () => {
  ({ stdout } = await chaselab([...PRICE, '--workers', '1', '--csv', 'prices.csv', '--out', 'prices.html'], { cwd }));
});

test('the miss is taken over 500 pairs of 200 fights, and no figure depends on the workers', async () => {
  const { prices, miss, evenness, sample } = parsedFigures(stdout);
  expect(prices.vehicles.truck).toMatchObject({ cost: 50, price: expect.any(Number), interval: expect.any(Array) });
  expect([evenness.cost.pairs, evenness.cost.miss, sample.fights, prices.mods]).toEqual([500, miss.cost, 200, {}]);
  expect((await chaselab([...PRICE, '--workers', '2', '--no-report'], { cwd })).stdout).toBe(stdout);
});

test('the CSV pastes back, and its names stay text', () => {
  const [header, bike, truck] = read('prices.csv').split('\n');
  expect(header).toBe('\uFEFFid,name,kind,cost,price,low,high');
  expect(bike).toMatch(/^bike,"'=<b>/);
  const pasted = `${header.replace('cost,price', 'was,cost')},def,hp,physical\n${bike},4,4,1\n${truck},4,9,2`;
  const { vehicles } = load(join(folderWith({ 'c.yaml': read('c.yaml'), 'v.csv': pasted }), 'c.yaml')).scenario;
  expect(vehicles.bike).toMatchObject({ name: NAME, cost: JSON.parse(stdout).prices.vehicles.bike.price });
});

test.runIf(hasBrowser)('the report plots every part, offline', async () => {
  const { page, complaints } = await openReport(read('prices.html'));
  const marks = figureTitled(page, 'Cost against worth').locator('.role-mark path[aria-label]');
  const tips = await marks.evaluateAll((all) => all.map((mark) => mark.getAttribute('aria-label')));
  expect(tips).toHaveLength(3);
  expect(tips).toContainEqual(
    expect.stringContaining(`${NAME}: costs 50, worth ${JSON.parse(stdout).prices.vehicles.bike.price} (`),
  );
  expect(complaints).toEqual([]);
});

test.each([
  [['run', 'c.yaml'], /c.yaml has a catalogue and no "sides"/],
  [['price', 'fight.yaml'], /fight.yaml has no "catalogue"/],
  [['price', 'c.yaml', '--csv', 'v.csv'], /v.csv/],
])('%j is refused', async (args, message) => {
  expect(await chaselab(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(read('v.csv')).toBe(SHEET);
});
