import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { involvedFiles } from '../../src/scenario/involved.js';
import { load } from '../../src/scenario/load.js';
import { readScenario } from '../../src/scenario/read.js';
import { rulesets } from '../../src/scenario/rulesets.js';
import { inPlay } from '../../src/scenario/used.js';
import { changed, folderWith, reference, root, shipped } from '../helpers/files.js';
import { totalsOf } from '../helpers/play.js';
import { errorsOf, loaded, withoutFolder } from '../helpers/scenario.js';

const fixture = (name) => join(root, 'test/fixtures/sheets', name);
const bytes = (name) => readFileSync(fixture(name));
const inWorkbook = (book) => ({
  's.yaml': bytes('rig-vs-buggy.yaml')
    .toString()
    .replace(/\w+\.[ct]sv/g, 'garage.xlsx'),
  'garage.xlsx': book,
});

const SIDES = `sides:
  a: { units: { one: { vehicle: war-rig, crew: [max] } } }
  b: { units: { two: { vehicle: buggy, crew: [max] } } }
`;
const SCENARIO = `ruleset: lara
vehicles: v.csv
characters: { max: { hp: 25, def: 7 } }
weapons: { mg: { damage: 2d6 }, harpoon: { damage: 3d6 } }
${SIDES}`;
const CLEAN = 'Name,DEF,HP,Physical,Weapons,Nitrobooster\nWar Rig,9,65,6,"mg, harpoon",\nBuggy,8,40,3,,yes\n';
const withSheet = (sheet, more = '') => ({ 's.yaml': SCENARIO + more, 'v.csv': sheet });
const vehiclesIn = (sheet, more) => loaded(withSheet(sheet, more)).scenario.vehicles;
const typed = (clean, other) => {
  expect(CLEAN).toContain(clean);
  return CLEAN.replace(clean, other);
};
const shadowrun = (name, sheet) => ({
  's.yaml': `ruleset: shadowrun\nvehicles: ${name}\ncharacters: { max: { reaction: 4, body: 3 } }\n${SIDES.replace(/war-rig|buggy/g, 'rapier')}`,
  [name]: sheet,
});

/** The fixture with the XML of its vehicles changed. */
function edited(change) {
  const parts = unzipSync(bytes('garage.xlsx'));
  const name = 'xl/worksheets/sheet2.xml';
  return inWorkbook(zipSync({ ...parts, [name]: strToU8(change(strFromU8(parts[name]))) }));
}

test('sheets give the very fights of the YAML, and so does a workbook with a formula and merged cells', async () => {
  const fights = await totalsOf(load(reference('lara-rig-vs-buggy.yaml')).scenario, 0, 300);
  const { scenario } = load(fixture('rig-vs-buggy.yaml'));
  expect(await totalsOf(scenario, 0, 300)).toEqual(fights);
  expect(loaded(inWorkbook(bytes('garage.xlsx'))).scenario).toEqual(scenario);
});

test('a row is a stat block, with its id made from its name', () => {
  expect(vehiclesIn(CLEAN)).toMatchObject({
    'war-rig': { name: 'War Rig', def: 9, hp: 65, weapons: ['mg', 'harpoon'], mods: { nitrobooster: false } },
    buggy: { physical: 3, reduce: 0, mods: { nitrobooster: true } },
  });
});

test.each([
  ['semicolons', CLEAN.replaceAll(',', ';').replace('"mg; harpoon"', 'mg, harpoon')],
  ['tabs', CLEAN.replaceAll(',', '\t').replace('mg\t', 'mg +')],
  ["Excel's line that names the separator", `\uFEFFsep=:\r\n${CLEAN.replaceAll(',', ':').replace('mg:', 'mg;')}`],
  ['a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['a title with other separators in it', `Cars; trucks; bikes; vans; rigs; and; more\nName,the usual\n\n${CLEAN}`],
  ['empty rows and columns', CLEAN.replace(/^(?=.)/gm, ',,').replaceAll('\n', ',,\n,,,\n\n')],
  ['stray spaces', CLEAN.replaceAll(',', ' , ').replace('War Rig', ' War\u00A0 Rig')],
  ['other letter cases', typed('DEF,HP', 'def,Hp').replace('mg', 'MG').replace('yes', 'X')],
  ['whole numbers with decimals', typed('9,65,6', '9.0,"65,0",+6')],
  ['dashes for nothing', typed('3,,yes', '3,-,✓')],
  ['"none" for an empty list', typed('3,,yes', '3,None,yes')],
  ['a list on several lines of its cell', typed('mg, harpoon', 'mg\r\nharpoon,\n')],
  ['a list of mods', typed('Nitrobooster', 'Mods').replace('yes', 'Nitrobooster')],
  ['a mod under its full key', typed('Nitrobooster', 'mods.nitrobooster').replace('yes', '1')],
  ['a repeated header', typed('Buggy', `${CLEAN.split('\n')[0]}\nBuggy`)],
])('a sheet with %s reads as a clean one', (_, sheet) => {
  const { scenario, warnings } = loaded(withSheet(sheet));
  expect(scenario.vehicles).toEqual(vehiclesIn(CLEAN));
  expect(warnings).toEqual([]);
});

test('columns of notes get one warning, and a subheading or total gets its own', () => {
  const sheet =
    'Name,Notes,DEF,HP,Physical,\nHeavy,,,,,\nWar Rig,"big,\nslow",9,65,6,4 Apr\nBuggy,,8,40,3,\nTotal,,17,105,9,';
  expect(loaded(withSheet(sheet)).warnings.map(withoutFolder)).toEqual([
    'v.csv:1:2: cell B1: the columns "Notes" and F are ignored: there is no such stat or ability',
    'v.csv:2:1: cell A2: "Heavy" has no stats, so its row is ignored',
    'v.csv:5:1: cell A5: "Total" is taken to sum up the others, so its row is ignored',
  ]);
});

test('an id column goes before the name, where it is filled in', () => {
  const vehicles = vehiclesIn('id,name,def,hp,physical\nbuggy,Nux Car,8,40,3\n,War Rig,9,65,6\n,Mk. II,9,9,9');
  expect(Object.keys(vehicles)).toEqual(['buggy', 'war-rig', 'mk-ii']);
});

test('a name with a comma in it gives an id that a list can hold', () => {
  const { vehicles } = loaded({
    's.yaml': SCENARIO.replace(/weapons: .*/, 'weapons: w.csv'),
    'v.csv': typed('mg, harpoon', 'rifle-heavy'),
    'w.csv': 'Name,Damage\n"Rifle, heavy",2d6',
  }).scenario;
  expect(vehicles['war-rig'].weapons).toEqual(['rifle-heavy']);
});

test.each([
  ['Laser+', ['laser+']],
  ['Laser +1', ['laser-+1']],
  ['Laser+ + Laser', ['laser+', 'laser']],
  ['Laser+Laser+', ['laser', 'laser+']],
])('a plus that belongs to a name is kept in %s', (cell, ids) => {
  const { vehicles } = loaded({
    's.yaml': SCENARIO.replace(/weapons: .*/, 'weapons: w.csv'),
    'v.csv': typed('mg, harpoon', cell),
    'w.csv': 'Name,Damage\nLaser,2d6\nLaser+,4d6\nLaser +1,2d6+1',
  }).scenario;
  expect(vehicles['war-rig'].weapons).toEqual(ids);
});

test('an ability has a column, whichever file defines it', () => {
  const { vehicles, weapons } = loaded({
    's.yaml': `ruleset: lara\ninclude: [garage/all.yaml, shelf.yaml]\ncharacters: { max: { hp: 9, def: 7 } }\n${SIDES}`,
    'garage/all.yaml': 'vehicles: v.csv\nweapons: w.csv',
    'garage/v.csv': 'Name,Ram Plate,DEF,HP,Physical,Mods\nWar Rig,x,9,65,6,nitrobooster\nBuggy,no,8,40,3,',
    'garage/w.csv': 'Name,Damage,Ram Plate\nMG,5.0,x\nBow,d6,',
    'shelf.yaml': 'abilities: { ram-plate: { cost: 5 } }',
  }).scenario;
  expect(vehicles['war-rig'].mods).toEqual({ nitrobooster: true, 'ram-plate': true });
  expect(vehicles.buggy.mods).toEqual({ nitrobooster: false, 'ram-plate': false });
  expect([weapons.mg.traits, weapons.mg.damage, weapons.bow.traits]).toEqual([['ram-plate'], '5', undefined]);
});

test("a game's own stats are its columns", () => {
  const text = `ruleset: ${shipped('rulesets/redline.ts')}\nvehicles: v.csv\n${SIDES.replaceAll(', crew: [max]', '')}`;
  const { vehicles } = loaded({
    's.yaml': text,
    'v.csv': 'Name,Hull,Armour,Gun\nWar Rig,9,2,D6\nBuggy,8,1,2d4',
  }).scenario;
  expect(vehicles.buggy).toMatchObject({ hull: 8, armor: 1, gun: '2d4' });
});

test.each([
  ['65', 'about 65', /^v.csv:2:3: cell C2: vehicles.war-rig.hp: expected a number, but found "about 65"/],
  ['65', '', /^v.csv:2:3: cell C2: vehicles.war-rig: "hp" is missing$/],
  ['65', '25.5', /^v.csv:2:3: cell C2: .*not whole/],
  ['harpoon', 'harpon', /^v.csv:2:5: cell E2: .*unknown weapon "harpon". Did you mean "harpoon"/],
  ['yes', 'maybe', /^v.csv:3:6: cell F3: .*expected yes or no/],
  ['Physical', 'Pyhsical', /^v.csv:1:4: cell D1: unknown column "Pyhsical". Did you mean "physical"/],
  ['Nitrobooster', 'Nitroboster', /^v.csv:1:6: cell F1: unknown column/],
  ['Physical', 'Weight', /^v.csv:1:1: cell A1: the header needs a column "physical"$/],
  ['Physical', 'hp', /^v.csv:1:4: cell D1: the column "hp" is repeated: it is column C too$/],
  ['Name', 'Car', /^v.csv:1:1: cell A1: the header needs a column "id" or "name"/],
  ['yes\n', 'yes\nWAR RIG,1,1,1', /^v.csv:4:1: cell A4: "war-rig" is repeated: it is in row 2 too$/],
  ['yes\n', 'yes\n,1,1,1', /^v.csv:4:1: cell A4: this row has stats, but no id or name$/],
  ['yes\n', 'yes\n911,1,1,1', /^v.csv:4:1: cell A4: .*"911" cannot be an id/],
  [',,yes', ',mg,,yes', /^v.csv:3:7: cell G3: this row has more cells than the header/],
  ['harpoon"', 'harpoon', /^v.csv:2:1: a cell in this row starts with a quotation mark/],
  [CLEAN, '', /^s.yaml:2:11: v.csv has no header: .* name, def, hp, physical$/],
])('%j typed as %j is one error, at its cell', (clean, other, message) => {
  expect(errorsOf(withSheet(typed(clean, other)))).toEqual([expect.stringMatching(message)]);
});

test.each([
  ['is missing', { 's.yaml': SCENARIO }, /^s.yaml:2:11: cannot read v.csv: no such file/],
  ['is not UTF-8', withSheet(Buffer.from(typed('Buggy', 'Coupé'), 'latin1')), /^v.csv:3:5: .*not UTF-8.*"CSV UTF-8"/],
  ['is of another kind', { 's.yaml': SCENARIO.replace('csv', 'ods') }, /path of a .csv, .tsv or .xlsx file/],
  ['is included', withSheet(CLEAN, 'include: v.csv'), /a sheet is not included/],
  [
    'has 1.250 among semicolons',
    withSheet('id;def;hp;physical;cost\nwar-rig;1;1;1;1.250\nbuggy;1;1;1'),
    /E2: .*countries/,
  ],
])('a sheet that %s is refused', (_, files, message) => {
  expect(errorsOf(files)).toEqual([expect.stringMatching(message)]);
});

test('a catalogue is not blamed for a sheet that could not be read', () => {
  const files = withSheet(typed('Name', 'Car'), 'catalogue: { vehicles: all, crew: [max] }');
  expect(errorsOf(files)).toEqual([expect.stringMatching(/the header needs a column "id" or "name"/)]);
});

describe('a Handling of 4/8', () => {
  const sheet = (handling) => shadowrun('v.csv', `Name,Handling,Speed,Body,Sig\nRapier,${handling},195,2,1`);

  test.each(['4/8', "'4/8", '="4/8"'])('is read from %s', (handling) => {
    expect(loaded(sheet(handling)).scenario.vehicles.rapier.handling).toBe('4/8');
  });

  test.each(['04/08', '04/08/26', '4/8/2026', '2026-04-08', '08.04.2026', '8-Apr', 'Apr-08', '08. Apr'])(
    'is not read from the date %s',
    (date) =>
      expect(errorsOf(sheet(date))).toEqual([expect.stringMatching(/^v.csv:2:2: cell B2: .*looks like a date/)]),
  );

  test("is not read from a workbook's date or fraction, and nor is a formula's error", () => {
    expect(errorsOf(shadowrun('v.xlsx', bytes('spoilt.xlsx')))).toEqual([
      expect.stringMatching(/^v.xlsx:2:2: cell B2 of "Sheet1": Handling of "americar": .* into a date/),
      expect.stringMatching(/^v.xlsx:3:2: .* into a fraction/),
      expect.stringMatching(/^v.xlsx:3:3: .* #DIV\/0!/),
    ]);
  });
});

describe('a workbook', () => {
  test('may hold its text inline, and a formula a hair from a whole number', () => {
    const inline = '<c r="A4" t="inlineStr"><is><r><t>WAR</t></r><r><t> RIG</t></r></is></c>';
    const files = edited((xml) => xml.replace(/<c r="A4".*?<\/c>/, inline).replace('<v>65', '<v>64.99999999999999'));
    expect(loaded(files).scenario.vehicles['war-rig']).toMatchObject({ name: 'WAR RIG', hp: 65 });
  });

  const renamed = unzipSync(bytes('garage.xlsx'));
  renamed['xl/workbook.xml'] = strToU8(strFromU8(renamed['xl/workbook.xml']).replace('Vehicles', 'Cars'));
  test.each([
    ['a formula with no saved value', () => edited((xml) => xml.replace('<v>65</v>', '')), /C4 .*no saved value/],
    [
      'no sheet of that name',
      () => inWorkbook(zipSync(renamed)),
      /no sheet named "vehicles". Its sheets are "Read me", "Cars"/,
    ],
    ['other bytes', () => inWorkbook(CLEAN), /cannot read garage.xlsx as a workbook/],
    ['a far row', () => edited((xml) => xml.replace('<row r="6"', '<row r="1000000"')), /limit of 10,000 rows/],
    ['a far column', () => edited((xml) => xml.replace('r="L6"', 'r="XFD6"')), /limit of 500 columns/],
    ['too much in it', () => edited((xml) => xml + ' '.repeat(21 * 2 ** 20)), /limit of 20 MB once it is unpacked/],
  ])('with %s is refused', (_, files, message) => expect(errorsOf(files())[0]).toMatch(message));
});

test('a text file of too many rows is refused', () => {
  expect(errorsOf(withSheet(CLEAN + 'a,1,1,1\n'.repeat(9998)))).toEqual([
    expect.stringMatching(/limit of 10,000 rows/),
  ]);
});

describe('like an include, a sheet', () => {
  test('is reached by --set, which is blamed for its own mistakes', () => {
    expect(loaded(withSheet(CLEAN), { 'war-rig.reduce': '8' }).scenario.vehicles['war-rig'].reduce).toBe(8);
    expect(errorsOf(withSheet(CLEAN), { 'war-rig.hp': '0' })).toEqual([expect.stringMatching(/^--set vehicles/)]);
  });

  test('is among the files that are watched and never written over, even while it is wrong or missing', () => {
    expect(loaded(withSheet(CLEAN)).files.map((file) => basename(file))).toEqual(['s.yaml', 'v.csv']);
    const folder = folderWith({ 's.yaml': 'ruleset: lara\ninclude: g/a.yaml', 'g/a.yaml': 'weapons: w.xlsx' });
    expect(involvedFiles(join(folder, 's.yaml'))).toContain(join(folder, 'g/w.xlsx'));
  });

  test('leaves a scenario that needs no other file', () => {
    const scenario = inPlay(loaded(withSheet(`${CLEAN}Spare,1,1,1`)).scenario);
    expect(Object.keys(scenario.vehicles)).toEqual(['war-rig', 'buggy']);
    expect(changed(JSON.parse(JSON.stringify(scenario)), {})).toEqual(scenario);
  });

  test('gives way to the file that includes it', () => {
    const own = SCENARIO.replace(
      'vehicles: v.csv',
      'include: a.yaml\nvehicles: { buggy: { def: 1, hp: 2, physical: 3 } }',
    );
    const { vehicles } = loaded({ 's.yaml': own, 'a.yaml': 'vehicles: v.csv', 'v.csv': CLEAN }).scenario;
    expect([vehicles.buggy.hp, vehicles['war-rig'].hp]).toEqual([2, 65]);
  });
});

test('the loader takes its files from anywhere, and needs nothing from Node', () => {
  const held = withSheet(typed('65', '0'));
  const files = {
    read: (file) => strToU8(held[file]),
    beside: (_, path) => path,
    identity: (file) => file,
    ruleset: (_, id) => rulesets[id],
  };
  const { scenario, data, errors } = readScenario(files, 's.yaml');
  expect([scenario, data.vehicles.buggy.hp]).toEqual([undefined, 40]);
  expect(errors).toMatchObject([{ file: 'v.csv', line: 2, column: 3, path: ['vehicles', 'war-rig', 'hp'] }]);
  const entryPoints = [join(root, 'src/scenario/read.ts')];
  expect(buildSync({ entryPoints, bundle: true, write: false, platform: 'browser' }).errors).toEqual([]);
});
