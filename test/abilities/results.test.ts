// Results, statuses, settling, and the abilities that are chosen or that forbid, in LARA.

import { describe, expect, test } from 'vitest';
import { applied, fitted, hpOf, idle, ram, shoot, snipe, trace } from '../helpers/fitted.js';
import { duel, habitsOf, withBike } from '../helpers/lara.js';

const onHit = (results, set) => fitted({ it: { when: 'hit', ...results } }, {}, set);
const withAlly = { 'red.units.truck': { vehicle: 'car', crew: ['amy'] } };
const everyHp = ({ views }) => views.map(({ hp }) => hp);
const told = ({ story }) => story.events.flatMap(({ result }) => result ?? []);
const positionOf = (fight, id) => fight.see(id).closeTo ?? (fight.see(id).disengaged ? 'disengaged' : 'none');

describe('results', () => {
  test.each([
    [undefined, [27, 30, 25, 30]],
    ['self', [27, 30, 25, 30]],
    ['target', [30, 30, 22, 30]],
    ['enemies', [30, 30, 22, 27]],
    ['allies', [30, 27, 25, 30]],
  ])('to %s, with one roll for all receivers', (to, hp) =>
    expect(everyHp(shoot(onHit({ to, damage: '1d6' }, { ...withAlly, ...withBike }), 8, 5, 3))).toEqual(hp),
  );

  const hurt = { damage: 4, wound: 4 };
  test.each([
    [{ damage: 4 }, 26, [10, 10], 'Van loses 4 HP and has 26 left.'],
    [{ wound: 4 }, 30, [6, 10], 'Ann in Van loses 4 HP and has 6 left.'],
    [{ ...hurt, heal: 1 }, 27, [6, 10], 'Van regains 1 HP and has 27 left.'],
    [{ ...hurt, heal: 9 }, 30, [6, 10], 'Van regains 4 HP and has 30 left.'],
    [{ ...hurt, treat: 9 }, 26, [10, 10], 'Ann in Van regains 4 HP and has 10 left.'],
    [{ wound: 10, also: { wound: 4, treat: 1 } }, 30, [0, 7], 'Amy in Van regains 1 HP and has 7 left.'],
    [{ damage: -4, wound: -4, heal: -4, treat: -4 }, 30, [10, 10], 'Van loses 0 HP and has 30 left.'],
    [{ damage: 1, per: 'self.hp / 4', also: { wound: 1 } }, 23, [3, 10], 'it (Van) takes effect.'],
    [{ tokens: 3 }, 30, [10, 10], 'Van now has 3 tokens.'],
    [{ tokens: -3 }, 30, [10, 10], 'Van now has 0 tokens.'],
    [{ tokens: 1, per: '1 / 0' }, 30, [10, 10], 'Van now has 1,000,000 tokens.'],
  ])('%j', (results, hp, crew, line) => {
    const fight = shoot(onHit(results, { 'van.reduce': 3 }));
    expect([fight.see('van').hp, fight.crew('van'), fight.lines]).toEqual([hp, crew, expect.arrayContaining([line])]);
  });

  test('happen in one order, however they are written, and then those of also', () => {
    const all = { remove: 'mark', give: 'mark', position: 'none', stun: true, tokens: 1, reload: 1, treat: 1, heal: 1 };
    const set = { abilities: { mark: { add: { def: 1 } } }, 'van.weapons.cannon.ammo': 2 };
    expect(told(shoot(onHit({ also: { damage: 1 }, ...all, wound: 1, damage: 1 }, set))).join(' ')).toBe(
      'damage wound heal treat treat reload tokens stun position give remove damage',
    );
  });

  test('one chance and one use cover also', () => {
    const fight = onHit({ damage: 1, also: { to: 'target', damage: 2 }, chance: '1/2', uses: 1 });
    expect([[0], [1], []].flatMap((dice) => hpOf(shoot(fight, 8, 5, ...dice)))).toEqual([30, 25, 29, 18, 29, 13]);
  });

  test('reach only a unit in play, which is checked before each of them and before each ability', () => {
    const fight = shoot(
      fitted({ a: { when: 'hit', damage: 30, heal: 9 }, b: { when: 'hit', to: 'target', damage: 1 } }),
    );
    expect([hpOf(fight), applied(fight), told(fight)]).toEqual([[0, 25], ['a'], ['damage']]);
  });

  test('set off no value, and no moment but wrecked', () => {
    const car = {
      a: { add: { reduce: 1, 'damage-taken': -1 } },
      b: { when: 'struck', heal: 1 },
      c: { when: 'wrecked', heal: 9 },
    };
    const fight = idle(fitted({ it: { when: 'round-end', to: 'enemies', damage: 30 } }, car), 6);
    expect([applied(fight), fight.see('car').hp, fight.winner]).toEqual([['it', 'c'], 0, 'red']);
  });

  test('a wound that leaves a vehicle driverless takes it out at once', () => {
    const fight = shoot(onHit({ to: 'target', wound: 10, heal: 5 }, { 'rulings.driver-down': 'out' }));
    expect(fight.see('car')).toMatchObject({ fate: 'driverless', hp: 25 });
  });

  test('reload gives each weapon shots back, up to its ammo', () => {
    const set = { 'van.weapons.cannon.ammo': 3, 'van.personal-weapons.pistol.ammo': 1 };
    const fight = onHit({ reload: 2, if: 'self.ammo.cannon == 0' }, set);
    for (const act of [snipe, shoot, shoot, shoot]) act(fight);
    expect(fight.see('van').weapons.map(({ ammo }) => ammo)).toEqual([2, 1]);
    expect(fight.closes('van', 'car').options).toContain('personal-weapon car pistol bob');
  });

  test('stun takes the whole next round of the driver', () => {
    const fight = shoot(onHit({ to: 'target', stun: true }));
    const stunned = () => fight.wins('van').crew('car', 'stunned');
    expect([stunned(), fight.take('disengage') && stunned()].flat()).toEqual([true, false, false, false]);
  });

  test.each([
    [{ position: 'none' }, 'none', 'van'],
    [{ to: 'target', position: 'none' }, 'car', 'none'],
    [{ position: 'disengaged' }, 'disengaged', 'none'],
    [{ to: 'target', position: 'disengaged' }, 'none', 'disengaged'],
  ])('%j, under close: until-broken', (results, van, car) => {
    const fight = onHit(results, { 'rulings.close': 'until-broken' });
    snipe(fight.wins('car').take('close'));
    expect([positionOf(fight, 'van'), positionOf(fight, 'car')]).toEqual([van, car]);
  });

  test('position: close is on the target, if that is in play, and counts as a new close', () => {
    expect(positionOf(shoot(onHit({ position: 'close' })), 'van')).toBe('car');
    expect(positionOf(shoot(onHit({ position: 'close' }, { 'car.hp': 5 })), 'van')).toBe('none');
    const chain = ram(
      fitted({ it: { when: 'ram', position: 'close', uses: 1 } }, {}, { 'rulings.ram-chain': 'twice' }),
    );
    expect([1, 2].map(() => positionOf(chain.wins('van').take('ram', 3, 1), 'van'))).toEqual(['car', 'none']);
  });
});

describe('statuses', () => {
  const at = (round, when, results) => ({ when, if: `round == ${round}`, ...results });
  const give = (round, when, rounds) => at(round, when, { give: 'mark', rounds });
  const remove = (round, when) => at(round, when, { remove: 'mark' });
  /** The van hits in each of five rounds. It gives those at whose end the status was in force. */
  function roundsWith(all, mark = {}) {
    const own = Object.fromEntries(all.map((each, place) => [`it${place}`, each]));
    const fight = fitted(own, {}, { abilities: { mark: { when: 'round-end', reload: 1, ...mark } } });
    for (let round = 0; round < 5; round++) {
      if (fight.round().decision) fight.take('it0');
      shoot(fight);
    }
    return fight.story.events.flatMap(({ type, ability, round }) =>
      type === 'ability' && ability === 'mark' ? round : [],
    );
  }

  test.each([
    ['given at the start, this round is its first', [give(2, 'round-start', 2)], [2, 3]],
    ['and so by a boost', [give(2, 'boost', 1)], [2]],
    ['given by a hit, it starts with the next', [give(2, 'hit', 2)], [3, 4]],
    ['and so at the end', [give(2, 'round-end', 1)], [3]],
    ['with no rounds it lasts', [give(2, 'hit')], [3, 4, 5]],
    ['given again, it keeps the earlier start', [give(1, 'hit', 1), give(2, 'hit', 2)], [2, 3, 4]],
    ['and the later end', [give(1, 'hit', 3), give(2, 'round-start', 1)], [2, 3, 4]],
    ['even if that is none', [give(1, 'hit'), give(2, 'hit', 1)], [2, 3, 4, 5]],
    ['remove ends it at once', [give(1, 'hit'), remove(3, 'hit')], [2]],
    ['even before it has started', [give(1, 'hit'), remove(1, 'round-end')], []],
  ])('%s', (_, all, rounds) => expect(roundsWith(all)).toEqual(rounds));

  test('being given again restores no use', () =>
    expect(roundsWith([give(1, 'hit', 1), give(3, 'hit', 1)], { uses: 1 })).toEqual([2]));

  test('one given at the end of a round that nobody won starts with the next', () => {
    const set = { abilities: { mark: { when: 'round-end', damage: 1 } }, 'rulings.ties': 'nobody' };
    const fight = fitted({ it: give(1, 'round-end', 1) }, {}, set);
    expect([1, 2, 3].map(() => fight.round(7, 7).see('van').hp)).toEqual([30, 29, 29]);
  });

  test('one brings its bundle, and a replay tells its start and end', () => {
    const abilities = { fire: { name: 'Fire', with: ['burn'] }, burn: { when: 'round-end', damage: 1 } };
    const fight = idle(idle(shoot(onHit({ to: 'target', give: 'fire', rounds: 1 }, { abilities }))));
    expect([fight.see('car').hp, ...fight.lines.filter((line) => line.includes('Fire'))]).toEqual([
      24,
      'Car has Fire for the next round.',
      'Car no longer has Fire.',
    ]);
  });

  test('whether a unit has one is asked when its turn comes, so two that give each other do not loop', () => {
    const giving = (give) => ({ when: 'round-start', give, rounds: 1 });
    const abilities = { before: giving('after'), it: giving('after'), after: giving('before') };
    expect(applied(fitted({}, {}, { abilities, 'house-rules': [], 'vehicles.van.mods': ['it'] }).round())).toEqual([
      'it',
      'after',
    ]);
  });
});

describe('settling', () => {
  const bomb = { bomb: { when: 'wrecked', to: 'enemies', damage: 30 } };

  test('one wreck may make another, and only then is the fight judged', () => {
    const fight = shoot(fitted({}, bomb, { 'car.hp': 5 }), 8, 5, 6, 6);
    expect([trace(fight), fight.winner]).toEqual(['manoeuvre attack damage car:wrecked wreck wreck', null]);
    expect(fight.views.map(({ fate }) => fate)).toEqual(['wrecked', 'wrecked']);
  });

  test.each(['round-start', 'round-end'])("it waits for the last unit's %s", (when) => {
    const fight = fitted({ a: { when, damage: 30 } }, { b: { when, damage: 30 } });
    if (when === 'round-start') fight.round(6, 6);
    else idle(fight, 6, 6);
    expect([trace(fight).split(' ').slice(-4), fight.winner]).toEqual([
      [`van:${when}`, `car:${when}`, 'wreck', 'wreck'],
      null,
    ]);
  });

  test('it follows each boost', () => {
    const blast = { it: { when: 'boost', to: 'target', damage: 30 } };
    const fight = fitted(blast, blast, withBike).round().take('it car', 6);
    expect([fight.see('car').fate, fight.asking, fight.take('it', 6).winner]).toEqual(['wrecked', 'bike', 'blue']);
  });
});

describe('an ability that is chosen', () => {
  test("a boost needs no Nitrobooster, takes the place of the round's one, and is not counted by nitro: once", () => {
    const it = { it: { when: 'boost', tokens: 1 } };
    expect(fitted(it).round().options).toEqual(['pass', 'it']);
    const fight = fitted(it, {}, { 'vehicles.van.mods': ['it', 'nitrobooster'], 'rulings.nitro': 'once' });
    expect([fight.round().take('it').decision, fight.tokens]).toEqual([null, [1, 0]]);
    idle(idle(fight).round().take('boost-close'));
    expect(fight.round().options).toEqual(['pass', 'it']);
  });

  test.each([
    ['next-roll', 'none'],
    ['until-broken', 'car'],
  ])(
    'an action first loses position as a shot does, under close: %s, and its if is not asked again',
    (close, position) => {
      const fight = fitted(
        { it: { when: 'action', if: 'close', to: 'target', wound: 2 } },
        {},
        { 'rulings.close': close },
      );
      expect(fight.wins('van').options).not.toContain('it car');
      fight.take('close').wins('van').take('it');
      expect([positionOf(fight, 'van'), fight.crew('car')[0], fight.lines.at(-3)]).toEqual([
        position,
        8,
        'Van uses it on Car.',
      ]);
    },
  );

  test('picks an enemy if either set of results goes to the target, by default the first for which it is legal', () => {
    const it = { when: 'action', heal: 1, also: { to: 'target', damage: 1 }, if: 'target.hp == 30' };
    const fight = fitted({ it }, {}, { ...withBike, 'red.policy': { priority: ['it'] } }).wins('van');
    expect([fight.options.slice(-2), fight.choice]).toEqual([['it car', 'it bike'], 'it car']);
    expect(fight.take('it car').wins('van').choice).toBe('it bike');
  });

  test('spends its use whether or not its chance comes up', () => {
    const fight = fitted({ it: { when: 'action', damage: 1, uses: 2, chance: '1/2' } });
    expect([0, 1].map((luck) => fight.wins('van').take('it', luck).see('van').hp)).toEqual([30, 29]);
    expect(fight.lines).toContain('it fails: its chance does not come up.');
    expect(fight.wins('van').options).not.toContain('it');
  });

  test.each(['action', 'boost'])('mcts takes the %s that wins, and never one that loses', async (when) => {
    const abilities = { good: { when, to: 'target', damage: 30 }, bad: { when, damage: 30 } };
    const set = {
      abilities,
      'vehicles.van.mods': ['bad', 'good'],
      'car.weapons.cannon.damage': '30',
      'red.policy': 'mcts',
    };
    expect(await habitsOf(duel(set), 'van', 10)).toEqual({ good: 1 });
  });
});

test("forbid makes actions illegal while its if holds, be they boosts or other abilities'", () => {
  const it = { forbid: ['attack', 'disengage', 'boost-close', 'mend'], if: 'round == 1' };
  const fight = fitted(
    { it, mend: { when: 'action', heal: 1 } },
    {},
    { 'vehicles.van.mods': ['it', 'mend', 'nitrobooster'] },
  );
  expect([fight.round().options, fight.take('pass').wins('van').options]).toEqual([
    ['boost-disengage', 'pass'],
    ['close car'],
  ]);
  expect(fight.take('close').round().take('pass').wins('van').options).toEqual(
    expect.arrayContaining(['attack car cannon', 'disengage', 'mend']),
  );
});
