import { expect, test } from 'vitest';
import { bansPage } from '../../src/report/strategy/bans.js';
import { load } from '../../src/scenario/load.js';
import { bans } from '../../src/studies/bans.js';
import { shipped } from '../helpers/files.js';
import { duel } from '../helpers/lara.js';
import { play, quickRunner, setupOf } from '../helpers/play.js';
import { DUEL, GETAWAY, SMALL_DUEL } from '../helpers/studies.js';

const studyOf = (file, side, set = {}) => bans(quickRunner(), load(file, { trials: 2000, ...set }), { side });
const marksOf = ({ changes }) => Object.fromEntries(changes.map(({ id, mark }) => [id, mark]));

test('marks what a list needs, what helps it and what it ignores, and names the policy', async () => {
  const study = await studyOf(SMALL_DUEL, 'scouts');
  expect(marksOf(study)).toMatchObject({
    attack: 'essential',
    rocket: 'useful',
    ram: 'unused',
    nitrobooster: 'unused',
  });
  expect(study.needed).toEqual(['pass']);
  const rocket = study.changes.find(({ id }) => id === 'rocket');
  expect(rocket.uses).toBe(study.baseline.units.bike.weapons.rocket / 2000);
  const { verdict, remarks } = bansPage(study, load(SMALL_DUEL));
  expect(verdict).toMatch(
    /^What matters most to scouts is the action attack\. Without it, the win rate for scouts falls/,
  );
  expect(remarks.join(' ')).toMatch(/Useful: .*the weapon rocket.* This assumes the priority list for scouts/);
});

test('marks a bad habit as harmful', async () => {
  const study = await studyOf(SMALL_DUEL, 'scouts', {
    'scouts.policy': { priority: ['boost-close', 'ram', 'attack'] },
  });
  expect(marksOf(study)).toMatchObject({ ram: 'harmful', 'boost-close': 'harmful', nitrobooster: 'harmful' });
});

test('goes by the HP margin where the winner is never in doubt', async () => {
  const study = await studyOf(DUEL, 'runaways', { 'runaways.policy': 'aggressive', trials: 500 });
  expect(bansPage(study, load(DUEL)).remarks.join(' ')).toMatch(/Useful: .*ram \(only for the lead in HP\)/);
  expect(study.changes.find(({ id }) => id === 'ram')).toMatchObject({ difference: 0, by: 'margin', mark: 'useful' });
});

test.each([
  [SMALL_DUEL, 'haulers', { 'haulers.policy': 'aggressive', 'haulers.forbid.actions': ['escape'] }],
  [GETAWAY, 'lone-star', { 'lone-star.policy': 'aggressive' }],
])('each ban is a run in which the thing is never used: %s', async (file, side, set) => {
  const study = await studyOf(file, side, { ...set, trials: 300 });
  expect(study.changes.length).toBeGreaterThan(3);
  for (const { id, winRate, set: ban } of study.changes) {
    const { sides, units } = await play(load(file, { ...set, ...ban }).scenario, 300);
    expect(sides[side].winRate).toBe(winRate);
    for (const unit of Object.values(units).filter((each) => each.side === side))
      expect({ ...unit.actions, ...unit.weapons }).not.toHaveProperty(id);
  }
});

test('keeps what the scenario forbids already', async () => {
  const { changes } = await studyOf(SMALL_DUEL, 'haulers', { 'haulers.forbid.actions': ['escape'], trials: 10 });
  expect(changes.find(({ id }) => id === 'ram').set).toEqual({ 'sides.haulers.forbid.actions': ['escape', 'ram'] });
  expect(changes.map(({ id }) => id)).not.toContain('escape');
});

test('takes an ability from one side, a bundle with its parts, and a house rule or a status from all', async () => {
  const abilities = {
    kit: { name: 'Kit', with: ['plates'] },
    plates: { name: 'Plates', add: { reduce: 5 } },
    taunt: { name: 'Taunt', when: 'miss', to: 'target', give: 'rattled', rounds: 1 },
    rattled: { name: 'Rattled', add: { attack: -1 } },
    rust: { name: 'Rust', when: 'round-end', damage: 1, uses: 1 },
    ramp: { name: 'Ramp', when: 'rammed', heal: 1 },
    sights: { add: { attack: 1 } },
  };
  const shooting = { 'red.policy': { priority: ['attack'] }, 'blue.policy': { priority: ['attack'] } };
  const held = { 'house-rules': ['rust'], 'van.with': ['kit', 'taunt', 'ramp'], 'car.with': ['sights'] };
  const setup = setupOf(duel({ abilities, ...held, ...shooting, trials: 200 }));
  const study = await bans(quickRunner(), setup, { side: 'red' });
  const byId = Object.fromEntries(study.changes.map((ban) => [ban.id, ban]));
  expect(byId).not.toHaveProperty('sights');
  expect(byId).toMatchObject({
    plates: { kind: 'ability', mark: 'essential', set: { 'sides.red.forbid.abilities': ['plates'] } },
    kit: { kind: 'ability', winRate: byId.plates.winRate, uses: byId.plates.uses },
    ramp: { mark: 'unused', identical: true },
    rust: { kind: 'house-rule', uses: 2 },
    rattled: { kind: 'status', winRate: byId.taunt.winRate },
  });
  const without = await play(duel({ abilities, ...held, ...shooting, 'house-rules': [] }), 200);
  expect(byId.rust.winRate).toBe(without.sides.red.winRate);
});

test("in a campaign, a house rule goes from every encounter's sides, and uses are counted over a run", async () => {
  const abilities = { rust: { when: 'round-start', damage: 1, uses: 1 } };
  const set = {
    abilities,
    'house-rules': ['rust'],
    'convoy.policy': { priority: ['attack', 'escape', 'disengage'] },
    trials: 20,
  };
  const file = shipped('road-to-the-coast.yaml');
  const study = await bans(quickRunner(), load(file, set), { side: 'convoy' });
  const rust = study.changes.find(({ id }) => id === 'rust');
  expect(Object.keys(rust.set)).toHaveLength(4);
  expect(rust.uses).toBe(study.baseline.abilities.rust.applied / 20);
  const without = await play(load(file, { ...set, 'house-rules': [] }).scenario, 20);
  expect(rust.winRate).toBe(without.sides.convoy.winRate);
  expect(bansPage(study, load(file, set)).subtitle).toContain('20 paired runs');
});
