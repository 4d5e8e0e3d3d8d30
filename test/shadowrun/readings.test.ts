import { describe, expect, test } from 'vitest';
import { play } from '../helpers/play.js';
import { armed, chase, stage, withAmy, withBike } from '../helpers/shadowrun.js';

const linesOf = (fight) => fight.story.events.map(({ text }) => text).join('\n');
const mayEscape = (fight) => fight.options.some((option) => option.startsWith('escape'));

describe('escape-from: one', () => {
  const one = { ...withBike, 'rulings.escape-from': 'one' };
  const fled = (set) => stage(set).turn().take('flee-one bike', 1, 0);

  test('needs only one enemy fled from, long enough ago', () => {
    expect(mayEscape(stage(one).turn())).toBe(false);
    expect(mayEscape(fled(withBike).turn())).toBe(false);
    expect(mayEscape(fled(one).turn())).toBe(true);
    const waiting = fled({ ...one, 'rulings.escape-wait': 'full-turn' });
    expect([mayEscape(waiting.turn()), mayEscape(waiting.turn())]).toEqual([false, true]);
  });

  test('is a contest with that one alone, whose Speed is the one that counts', () => {
    const fight = fled({ ...one, 'vehicles.car.speed': 200, 'van.handling': 6 }).turn();
    expect(fight.take('escape', 1, 0).tests).toEqual(['5@4', '5@4']);
    expect([fight.see('van').fate, linesOf(fight)]).toEqual(['escaped', expect.stringContaining('escape from Bike')]);
    expect(fled(one).turn().take('escape', 1, 1).see('van').fate).toBe('running');
  });

  test('picks among those that qualify, and picks nobody under all', () => {
    const escapes = (set) =>
      stage(set)
        .turn()
        .take('flee', 1, 0, 0)
        .turn()
        .options.filter((each) => /^escape/.test(each));
    expect([escapes(one), escapes(withBike)]).toEqual([['escape car', 'escape bike'], ['escape']]);
    expect(fled(one).turn().options).not.toContain('escape car');
  });

  test('lets a built-in that has shaken off one enemy make for the exit', () => {
    const fight = fled({ ...one, 'red.goal': 'escape', 'red.policy': 'evasive' }).turn();
    expect(fight.choice).toMatch(/^escape/);
  });
});

describe('crash: stopped', () => {
  const stops = { 'rulings.crash': 'stopped' };
  /** The van rams: the contest, both collisions shrugged off, and the car fails its test and shrugs off the crash. */
  const stopped = (set, before = stage({ ...stops, ...set })) => before.turn().take('ram car', 1, 0, 4, 4, 0, 4, 1);
  const gunner = { 'vehicles.car.weapons': { gun: { damage: '9M' } }, 'bob.skills.gunnery': 3 };

  test('leaves the vehicle running at Speed 0, with no manoeuvre, and its crew may attack', () => {
    const fight = stopped(gunner);
    expect(fight.see('car')).toMatchObject({ fate: 'running', speed: 0, stopped: true });
    expect(fight.options).toEqual(['attack van gun', 'wait']);
    expect(linesOf(fight)).toContain('Car is stopped for the rest of the fight.');
    expect(fight.turn().take('wait').options).toEqual(['attack van gun', 'wait']);
  });

  test('opposes with no successes and no dice', () => {
    const fight = stopped({ 'bob.vcr': 1, 'bob.reaction': 1, ...gunner }).turn();
    expect(fight.take('position', 1).tests).toEqual(['5@3']);
    expect([fight.see('van').positionOn, fight.see('car').controlPool]).toEqual([['car'], 3]);
    expect(linesOf(fight)).toContain('Bob is at a standstill, and has no successes.');
    expect(stopped().turn().take('position', 0).see('van').positionOn).toEqual([]);
  });

  test('takes no crash test, after a ram or a heavy hit', () => {
    expect(stopped().turn().take('ram', 1, 4, 4, 1).tests).toEqual(['5@3', '4@4', '4@4', '5@2']);
    const shot = stopped(armed({ damage: '9S', 'anti-vehicle': true }))
      .turn()
      .take('attack', 1, 1);
    expect(shot.see('car')).toMatchObject({ hp: 4, fate: 'running' });
    expect(linesOf(shot)).not.toContain('and a crash test');
  });

  test('is then out, with no further crash, with no boxes left or its driver down', () => {
    const wrecked = stopped(armed({ damage: '9D', 'anti-vehicle': true }))
      .turn()
      .take('attack', 1, 1);
    expect([wrecked.see('car').fate, wrecked.see('car').crew[0].hp]).toEqual(['wrecked', 10]);
    const downed = stopped().boxes('car', 1, 0).turn().take('ram', 1, 0, 0, 4, 1);
    expect(downed.see('car')).toMatchObject({ fate: 'crashed', hp: 7 });
    expect(linesOf(downed)).toContain('Car has its driver down, and is out.');
  });

  test.each([
    ['no boxes', ['car', 3], 'wrecked'],
    ['its driver down', ['car', 1, 0], 'crashed'],
  ])('is out at once if the crash leaves it with %s', (_, boxes, fate) => {
    const fight = stage(stops)
      .boxes(...boxes)
      .turn()
      .take('ram car', 1, 0, 4, 4, 0, 0, 0, 1);
    expect(fight.see('car').fate).toBe(fate);
  });

  test('lets a passenger shoot, and is counted', async () => {
    const set = { ...stops, ...withAmy, 'amy.skills.gunnery': 3, 'vehicles.van.weapons': { gun: { damage: '9M' } } };
    const fight = stage(set).turn().take('ram car', 1, 0, 4, 4, 1, 0, 4);
    expect([fight.see('van').stopped, fight.actor, fight.options]).toEqual([true, 'amy', ['attack car gun', 'wait']]);
    expect((await play(chase(stops), 50)).details.units.car.stops).toBeGreaterThan(0);
    expect((await play(chase(), 50)).details.units.car.stops).toBe(0);
  });
});

describe('barrier', () => {
  test('as a list gives each crash one of its entries, with equal chance', () => {
    const crashed = (pick) =>
      stage({ 'setting.barrier': [2, 6, 16] })
        .turn()
        .take('ram', 1, 0, 4, 4, 0, pick, 4, 1);
    expect([0, 1, 2].map((pick) => crashed(pick).tests[5])).toEqual(['4@2', '4@6', '4@16']);
    expect(crashed(0).dice.asked[5]).toMatchObject({ min: 0, max: 2, mean: expect.closeTo(1) });
    expect(
      stage({ 'setting.barrier': [2, 16] })
        .turn()
        .take('ram', 1, 0, 4, 4, 0, 0, 4, 0, 1, 4)
        .tests.slice(5),
    ).toEqual(['4@2', '5@2', '4@16']);
  });

  test('as a number is stored as one', () => {
    expect([chase().setting.barrier, chase({ 'setting.barrier': 8 }).setting.barrier]).toEqual([6, 8]);
  });
});
