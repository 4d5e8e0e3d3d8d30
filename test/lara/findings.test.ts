import { describe, expect, test } from 'vitest';
import { findingsOf } from '../../src/results/verdict.js';
import { load } from '../../src/scenario/load.js';
import { reference } from '../helpers/files.js';
import { duel } from '../helpers/lara.js';
import { play } from '../helpers/play.js';

const findings = async (scenario) => findingsOf(scenario, await play(scenario, 300)).join('\n');
const published = (set) => findings(load(reference('lara-rig-vs-buggy.yaml'), set).scenario);
const lists = (red, blue = red) => ({ 'red.policy': { priority: red }, 'blue.policy': { priority: blue } });

test('the published matchup is explained from its stats', async () => {
  const text = await published();
  expect(text).toContain("six thunderstick shots can deal at most 48 of War Rig's 65 HP, and on average 3.6");
  expect(text).toContain('When War Rig rams Nux Buggy, it deals 18.0 damage on average and never hurts itself.');
  expect(text).toContain('it deals 1.5 damage on average and takes 7.5 in recoil, which is more than it deals.');
  expect(text).toMatch(/Reduce absorbs 8\d% of the damage that Nux Buggy rolls/);
  expect(text).not.toContain('timed out');
});

test('the figures follow the stats', async () => {
  expect(await published({ 'war-rig.reduce': 12, 'thunderstick.ammo': 4 })).toContain(
    'four thunderstick shots can deal at most 24 of',
  );
  expect(await published({ 'buggy.count': 5 })).toContain(
    'their 30 thunderstick shots would deal on average only 18.2 of',
  );
  expect(await published({ 'thunderstick.ammo': null })).not.toContain('thunderstick shots');
});

test('a weapon that cannot hurt is named, with the reason', async () => {
  expect(await findings(duel({ 'car.reduce': 12 }))).toContain(
    "Van's cannon cannot hurt Car: it deals at most 12, against Reduce 12.",
  );
  expect(await findings(duel({ 'car.def': 13 }))).toContain("Van's cannon cannot hurt Car: no roll reaches DEF 13.");
  expect(await findings(duel({ 'car.def': 12, 'car.reduce': 11 }))).not.toContain('cannot hurt');
});

test('a small mean is never printed as none', async () => {
  const text = await findings(duel({ ...lists(['ram']), 'car.physical': 6, 'van.reduce': 17 }));
  expect(text).toContain('When Van rams Car, it deals 10.5 damage on average and takes under 0.1 in recoil.');
});

test('the shares of the manoeuvre rolls leave boosts out', async () => {
  const text = await findings(duel({ 'van.move': 500, 'car.mods.nitrobooster': true }));
  expect(text).toContain('go 100% to Red and 0% to Blue');
});

describe('timeouts are put down to', () => {
  const armoured = { 'van.reduce': 99, 'car.reduce': 99, 'van.protect': 99, 'car.protect': 99 };

  test('sides that cannot hurt each other', async () => {
    const text = await findings(duel(armoured));
    expect(text).toMatch(
      /^300 fights \(100%\) timed out, still undecided after 200 rounds\. Red cannot hurt Car: .* Blue cannot hurt Van: /,
    );
  });

  test('what is forbidden, when that is the cause', async () => {
    const forbid = { actions: ['attack', 'ram', 'personal-weapon'] };
    expect(await findings(duel({ 'red.forbid': forbid, 'blue.forbid': forbid }))).toContain(
      'Red cannot hurt Car: nothing that they are allowed',
    );
  });

  test('a policy that never strikes', async () => {
    expect(await findings(duel(lists(['close'])))).toContain(
      'Red could do damage with attack, ram or personal-weapon, but never did',
    );
  });

  test('ammo that runs out', async () => {
    const set = {
      'van.weapons.cannon.ammo': 1,
      'van.physical': 0,
      'van.personal-weapons': {},
      'van.reduce': 99,
      'van.protect': 99,
    };
    expect(await findings(duel(set))).toContain('Red cannot hurt Car once their ammo is spent.');
  });

  test('a policy that has nothing else once the ammo has run out', async () => {
    const text = await findings(
      duel({ ...lists(['attack']), 'van.weapons.cannon.ammo': 1, 'car.weapons.cannon.ammo': 1 }),
    );
    expect(text).toContain(
      'Red did damage only with weapons that run out of ammo, and never with ram or personal-weapon: look at their policy.',
    );
    expect(text).not.toContain('max-rounds');
  });

  test('a getaway that is not made, and not to the runaway holding its fire', async () => {
    const chase = { ...armoured, 'red.goal': 'escape', 'max-rounds': 4 };
    expect(await findings(duel(chase))).toMatch(/4 rounds\. Red can get away, but had not won the rolls/);
    expect(await findings(duel({ ...chase, 'red.policy': 'aggressive' }))).toMatch(/4 rounds\. Red never got away/);
  });

  test('too few rounds', async () => {
    expect(await findings(duel({ 'max-rounds': 3 }))).toContain('try a higher max-rounds');
  });
});
