import { describe, expect, test } from 'vitest';
import { staged, withBike } from '../helpers/lara.js';

test('a unit with no position may attack, close or disengage, against enemies only', () => {
  expect(
    staged({ 'van.count': 2, ...withBike })
      .wins('van')
      .options.sort(),
  ).toEqual(['attack bike cannon', 'attack car cannon', 'close bike', 'close car', 'disengage']);
});

describe('attack', () => {
  const hpAfter = (set, ...dice) =>
    staged(set)
      .wins('van')
      .take('attack car', ...dice)
      .see('car').hp;

  test.each([
    ['nothing', {}, 8],
    ["the vehicle's Combat", { 'van.combat': 2 }, 6],
    ['Gunner', { 'ann.skills.gunner': 1 }, 7],
    ['2 for Sharpeyes', { 'ann.skills.sharpeyes': true }, 6],
    ['Gunner and Sharpeyes of one character', { 'amy.skills.gunner': 1, 'amy.skills.sharpeyes': true }, 5],
    ['only the best of the crew', { 'ann.skills.gunner': 3, 'amy.skills.sharpeyes': true }, 5],
    ["neither a character's Combat nor Protect", { 'ann.combat': 4, 'car.protect': 3 }, 8],
  ])('adds %s, and hits on reaching DEF', (_, set, needed) => {
    expect(hpAfter(set, needed, 5)).toBe(25);
    expect(hpAfter(set, needed - 1)).toBe(30);
  });

  test("takes the target's Reduce off the damage, which is never negative", () => {
    expect(hpAfter({ 'car.reduce': 3, 'van.reduce': 1 }, 8, 7)).toBe(26);
    expect(hpAfter({ 'car.reduce': 3 }, 8, 2)).toBe(30);
    expect(hpAfter({ 'van.weapons.cannon.damage': 'd6-4' }, 8, -3)).toBe(30);
  });

  test('leaves HP at 0, not below', () => {
    expect(hpAfter({ 'car.hp': 4 }, 8, 12, 6)).toBe(0);
  });

  test('spends ammo on a hit or a miss, from that copy alone, until there is none', () => {
    const stage = staged({ 'van.weapons.cannon.ammo': 2, 'van.count': 2 });
    stage.wins('van').take('attack', 2).wins('van').take('attack', 12, 2);
    expect([stage.see('van').weapons[0].ammo, stage.see('van.2').weapons[0].ammo]).toEqual([0, 2]);
    expect(stage.wins('van').options).toEqual(['close car', 'disengage']);
  });

  test('is not offered with no ammo at all, and has no limit without a figure', () => {
    expect(staged({ 'van.weapons.cannon.ammo': 0 }).wins('van').options).toEqual(['close car', 'disengage']);
    expect(staged().wins('van').take('attack', 2).see('van').weapons[0].ammo).toBe(Infinity);
  });

  test('ends any position', () => {
    expect(staged().closes('van', 'car').take('attack', 2).see('van').closeTo).toBe(null);
    expect(staged().wins('van').take('disengage').wins('van').take('attack', 2).see('van').disengaged).toBe(false);
  });

  test('stuns nobody', () => {
    const stage = staged({ 'van.weapons.cannon.stun': true }).wins('van').take('attack', 8, 5);
    expect(stage.round().crew('car', 'stunned')).toEqual([false, false]);
  });
});

describe('ram', () => {
  test('needs the rammer to be close, and is only against that enemy', () => {
    const stage = staged(withBike).closes('van', 'bike');
    expect(stage.options.filter((option) => /^(ram|personal)/.test(option))).toEqual([
      'ram bike',
      'personal-weapon bike pistol ben',
    ]);
    expect(stage.take('close car').wins('car').options).not.toContain('ram van');
  });

  test("deals the rammer's Physical and returns half the target's, each less the receiver's Reduce", () => {
    const stage = staged({ 'van.physical': 2, 'car.physical': 7, 'van.reduce': 1, 'car.reduce': 4 });
    stage.closes('van', 'car').take('ram', 10, 9);
    expect(stage.dice.asked.slice(-2).map(({ min, max }) => [min, max])).toEqual([
      [2, 12],
      [3, 18],
    ]);
    expect([stage.see('van').hp, stage.see('car').hp]).toEqual([22, 24]);
    expect([stage.crew('van'), stage.crew('car')]).toEqual([
      [10, 10],
      [10, 10],
    ]);
  });

  test('leaves the rammer close, for as many rams as it wins rolls', () => {
    const stage = staged().closes('van', 'car');
    for (let rams = 0; rams < 4; rams++) stage.take('ram', 3, 1).wins('van');
    expect([stage.see('van').hp, stage.see('car').hp]).toEqual([26, 18]);
  });

  test('has recoil even from a target that it wrecks', () => {
    const stage = staged({ 'car.hp': 3 }).closes('van', 'car').take('ram', 3, 5, 6);
    expect([stage.see('van').hp, stage.winner]).toEqual([25, 'red']);
  });

  test('can wreck the rammer alone', () => {
    expect(staged({ 'van.hp': 3 }).closes('van', 'car').take('ram', 3, 5, 6).winner).toBe('blue');
  });
});

describe('personal-weapon', () => {
  const shot = (set, ...dice) =>
    staged(set)
      .closes('van', 'car')
      .take('personal-weapon car pistol ben', ...dice);

  test.each([
    ['nothing', {}, 7],
    ["the victim's DEF and the vehicle's Protect", { 'ben.def': 8, 'car.protect': 2, 'van.protect': 5 }, 10],
    ['the best Combat of the crew', { 'ann.combat': 1, 'amy.combat': 3 }, 4],
    ['Sharpeyes', { 'ann.combat': 2, 'amy.combat': 1, 'amy.skills.sharpeyes': true }, 4],
    ["neither Gunner nor the vehicle's Combat", { 'ann.skills.gunner': 3, 'van.combat': 3 }, 7],
  ])('counts %s', (_, set, needed) => {
    expect(shot(set, needed, 4).crew('car')).toEqual([10, 6]);
    expect(shot(set, needed - 1).crew('car')).toEqual([10, 10]);
  });

  test('ignores Reduce, spares the vehicle and ends the position', () => {
    const stage = shot({ 'car.reduce': 9 }, 7, 4);
    expect([stage.crew('car'), stage.see('car').hp, stage.see('van').closeTo]).toEqual([[10, 6], 30, null]);
  });

  test('never heals', () => {
    expect(shot({ 'van.personal-weapons.pistol.damage': 'd6-4' }, 7, -2).crew('car')).toEqual([10, 10]);
  });

  test('spends ammo on a miss', () => {
    const stage = shot({ 'van.personal-weapons.pistol.ammo': 1 }, 2).closes('van', 'car');
    expect(stage.options.filter((option) => option.startsWith('personal'))).toEqual([]);
  });

  test('cannot pick a victim who is down', () => {
    const stage = shot({}, 7, 12).closes('van', 'car');
    expect(stage.crew('car')).toEqual([10, 0]);
    expect(stage.options.filter((option) => option.startsWith('personal'))).toEqual(['personal-weapon car pistol bob']);
  });

  test('tells two of one stat block apart', () => {
    const stage = staged({ 'car.crew': ['bob', 'bob'] }).closes('van', 'car');
    expect(stage.take('personal-weapon car pistol bob-2', 7, 4).crew('car')).toEqual([10, 6]);
  });
});

describe('the crew', () => {
  const hitBob = (stage, damage) => stage.closes('van', 'car').take('personal-weapon car pistol bob', 12, damage);
  const lastRoll = (stage) => stage.story.events.findLast(({ type }) => type === 'manoeuvre').rolls[1];
  const stun = { 'van.personal-weapons.pistol.stun': true };

  test('has the next listed take the wheel, and loses the skills of whoever is down', () => {
    const stage = hitBob(staged({ 'bob.skills.drive': 3, 'bob.skills.gunner': 3, 'ben.skills.drive': 1 }), 10);
    expect(lastRoll(stage.wins('car'))).toMatchObject({ rolled: 12, tokens: 2, total: 15 });
    expect(stage.take('attack', 7).see('van').hp).toBe(30);
  });

  test('leaves the unit driverless, with its HP and no wreck roll, when all are down', () => {
    const stage = hitBob(staged({ 'car.crew': ['bob'] }), 10);
    expect([stage.see('car').fate, stage.see('car').hp, stage.winner]).toEqual(['driverless', 30, 'red']);
  });

  test('has a stunned driver keep the wheel, without Drive or Ace Driver, for the next round only', () => {
    const skilled = { 'bob.skills.drive': 3, 'bob.skills.ace-driver': true, 'ben.skills.drive': 1, 'car.move': 1 };
    const stage = hitBob(staged({ ...stun, ...skilled }), 2).wins('van');
    expect(stage.crew('car', 'stunned')).toEqual([true, false]);
    expect(lastRoll(stage)).toMatchObject({ rolled: 2, tokens: 2, total: 5 });
    expect(stage.dice.asked.at(-1).mean).toBeCloseTo(7);
    stage.take('disengage').wins('van');
    expect(stage.crew('car', 'stunned')).toEqual([false, false]);
    expect(lastRoll(stage)).toMatchObject({ rolled: 2, tokens: 3, total: 9 });
    expect(stage.dice.asked.at(-1).mean).toBeCloseTo(203 / 24);
  });

  test('cannot shoot with nobody able, but can still drive', () => {
    const stage = hitBob(staged({ ...stun, 'car.crew': ['bob'] }), 2).wins('car');
    expect(stage.options).toEqual(['close van', 'disengage']);
    expect(stage.take('close van').wins('car').options).toEqual(
      expect.arrayContaining(['attack van cannon', 'personal-weapon van pistol ann']),
    );
  });

  test('can ram, but not shoot the other crew, while stunned', () => {
    const stage = staged({ ...stun, 'car.crew': ['bob'], 'car.mods.nitrobooster': true });
    stage.round().take('pass').wins('van').take('close car');
    stage.round().take('pass').wins('van').take('personal-weapon', 12, 2);
    expect(stage.round().take('boost-close').wins('car').options).toEqual(['close van', 'ram van', 'disengage']);
  });

  test('has the next best shoot while the best is stunned', () => {
    const stage = hitBob(staged({ ...stun, 'bob.skills.gunner': 3, 'ben.skills.gunner': 1 }), 2);
    stage.wins('car').take('attack', 6).wins('car').take('attack', 5, 4);
    expect(stage.see('van').hp).toBe(26);
  });

  test('is not stunned by a miss', () => {
    const stage = staged(stun).closes('van', 'car').take('personal-weapon', 2);
    expect(stage.round().crew('car', 'stunned')).toEqual([false, false]);
  });
});

describe('leaving', () => {
  test('needs the unit to be disengaged, which gives no protection', () => {
    const stage = staged().wins('van');
    expect(stage.options).not.toContain('escape');
    expect(stage.take('disengage').wins('car').take('attack', 8, 5).see('van').hp).toBe(25);
    expect(stage.wins('van').options).not.toContain('escape');
  });

  test('takes a unit out of the rolls and the targets, and frees whoever was close to it', () => {
    const stage = staged({ 'car.count': 2, 'car.hp': 3 }).closes('van', 'car').take('ram', 3, 1, 6);
    expect(stage.see('van').closeTo).toBe(null);
    expect(stage.round(12, 2).options).toEqual(['attack car.2 cannon', 'close car.2', 'disengage']);
  });
});
