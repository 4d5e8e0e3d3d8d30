import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { editorSchema } from '../../src/scenario/editor-schema.js';
import { load } from '../../src/scenario/load.js';
import { rulesets } from '../../src/scenario/rulesets.js';
import { shipped, shippedScenarios } from '../helpers/files.js';
import { CLEAN, loaded, typed } from '../helpers/scenario.js';

const stored = JSON.parse(readFileSync(shipped('scenario.schema.json'), 'utf8'));
const validate = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(stored);
const faultsIn = (text) => (validate(parse(text, { merge: true })) ? [] : validate.errors);

test('the shipped schema is current ("npm run schema" writes it)', () => {
  expect(stored).toEqual(editorSchema());
});

test('it accepts every shipped scenario and starter, as typed and as loaded', () => {
  const texts = [
    CLEAN,
    typed('3d6+1', '5'),
    ...shippedScenarios.flatMap((file) => [readFileSync(file, 'utf8'), JSON.stringify(load(file).scenario)]),
    ...Object.values(rulesets).map(({ game }) => game.starter),
  ];
  expect(texts.flatMap(faultsIn)).toEqual([]);
});

test('it finds nothing wrong with a garage or a shelf', () => {
  for (const name of readdirSync(shipped('garage')))
    expect(faultsIn(readFileSync(shipped(`garage/${name}`), 'utf8'))).toEqual([]);
});

test.each([
  ['move', 'mvoe'],
  ['hp: 65', 'hp: 10001'],
  ['    hp: 65\n', ''],
  ['until-broken', 'never'],
  ['[ram', '[rma'],
  ['lara', 'chess'],
])('it marks %j typed as %j', (from, to) => expect(faultsIn(typed(from, to))).not.toEqual([]));

const LOADED = `${typed('{ nitrobooster: true }', '[nitrobooster, zap]').replace('[ram,', '[ram, mend,')}
variables: { nerve: 2.5 }
house-rules: [zap]
weapons: { mg: { damage: 2d6, traits: [zap], cost: 1.5 } }
abilities:
  zap: { when: hit, to: target, stun: true, chance: 1/3, also: { give: slow, rounds: 2 } }
  mend: { when: action, heal: 1d6, tokens: -1, uses: 2, if: self.hp < nerve, chance: 0.5, per: 2 }
  slow: { multiply: { manoeuvre: 0.5 } }
  steady: { roll: { attack: 3d6kh2 } }
`.replace(
  'count: 2',
  `weapons: [mg], with: [steady], policy: { priority: [{ do: mend, if: round > 1 }, { do: attack, target: weakest }] },
        stats: { move: 1, crew: { driver: { skills: { drive: 2 } } }, weapons: { mg: { ammo: unlimited } } }`,
);

test('it accepts abilities and loadouts, as typed and as loaded', () => {
  expect([LOADED, JSON.stringify(loaded(LOADED).scenario)].flatMap(faultsIn)).toEqual([]);
});

test.each([
  ['when: hit', 'when: hti'],
  ['to: target', 'to: foe'],
  ['{ manoeuvre: 0.5', '{ speed: 0.5'],
  ['roll: { attack', 'roll: { def'],
  ['rounds: 2', 'round: 2'],
  ['move: 1', 'mvoe: 1'],
  ['drive: 2', 'drive: fast'],
  ['nerve: 2.5', 'nerve: high'],
])('among those, it marks %j typed as %j', (from, to) => expect(faultsIn(LOADED.replace(from, to))).not.toEqual([]));
