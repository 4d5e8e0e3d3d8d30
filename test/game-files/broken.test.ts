import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError, loadScenario, RunError, run } from '../../src/index.js';
import { chaselab } from '../helpers/cli.js';
import { gameFolder, gameWith, SCENARIO } from '../helpers/game.js';

/** What the command says. It must give no figures, and no stack trace. */
async function faultOf(status, game, [command, ...args] = ['run'], files = {}) {
  const plays = command !== 'validate';
  const done = await chaselab([command, 's.yaml', ...args, ...(plays ? ['--workers', '1', '--no-report'] : [])], {
    cwd: gameFolder(game, files),
  });
  expect([done.status, done.stdout], done.stderr).toEqual([status, '']);
  expect(done.stderr).not.toMatch(/^\s+at |dist[/\\]|node:internal/m);
  expect(done.stderr).toContain('The ruleset ./game.ts is at fault');
  return done.stderr;
}

describe('when it is read', () => {
  test.each([
    ['a slip of the hand', { top: 'const a = { b c };' }, /\(line 2\): it cannot be read as a program/],
    ['no export', 'export const game = {};', /it exports no game/],
    ['an error', { top: 'null.a;' }, /\(line 2\): Cannot read properties of null/],
    ['bad dice', { top: "dice('2x6');" }, /\(line 2\): "2x6"/],
    ['an endless loop', { top: 'while (true);' }, /\(line 2\): a loop does not end/],
    ['a missing import', { top: "import './gone.ts';" }, /it imports ".\/gone.ts", which is not there/],
    [
      'Math.random where no fight goes',
      { play: 'if (self.heat > 99) self.heat = Math.random();' },
      /\(line 10\): it uses Math.random/,
    ],
    ['Math.random by another name', { top: 'const { random } = Math;' }, /\(line 2\): it uses Math.random/],
    ['the time', { play: 'self.heat = Date.now() % 2;' }, /\(line 10\): it uses Date/],
    ['an async part', gameWith().replace('function turn', 'async function turn'), /\(line 22\): it is async/],
    ['a timer', { turn: 'setTimeout(() => table.act(car));' }, /\(line 23\): it is async/],
    [
      'a variable',
      { top: 'let turns = 0;', turn: 'if (car.heat > 99) turns++;' },
      /\(line 23\): it changes the variable "turns"/,
    ],
    ['an unknown key', { game: 'progres() {},' }, /unknown key "progres". Did you mean "progress"\?/],
  ])('%s', async (_, game, message) => expect(await faultOf(2, game, ['validate'])).toMatch(message));

  test('a fault in a file that it imports is placed there', async () => {
    const files = { 'lib/odds.mjs': '\nexport const spin = () => { for (;;); };' };
    const game = { top: "import { spin } from './lib/odds.mjs'; spin();" };
    expect(await faultOf(2, game, ['run'], files)).toMatch(/\(line 2 of lib.odds.mjs\): a loop does not end/);
  });

  test.each([
    [{ vehicle: "armor: 'numbr'" }, 'vehicle.armor: a stat is a whole number or flag'],
    [{ vehicle: 'armor: 0.5' }, 'vehicle.armor: 0.5 is not whole'],
    [{ vehicle: "gun: { type: 'dice', default: 'lots' }" }, 'vehicle.gun.default: "lots"'],
    [{ vehicle: "armor: { type: 'number', default: 9, max: 5 }" }, 'vehicle.armor: its min, default and max'],
    [
      { vehicle: "armor: { type: 'number', defualt: 9 }" },
      'vehicle.armor: unknown key "defualt". Did you mean "default"?',
    ],
    [{ vehicle: "'top speed': 0" }, 'vehicle.top speed: a name starts with a letter'],
    [{ vehicle: 'armor: 0, armour: 0' }, 'vehicle.armour has the same name as vehicle.armor'],
    [{ vehicle: 'heat: 0' }, 'state.unit.heat has the same name as vehicle.heat'],
    ...['id', 'side', 'index', 'group', 'crew', 'down', 'tally', 'hp', 'constructor'].map((name) => [
      { state: `${name}: 0` },
      `state.unit.${name}: chaselab has its own "${name}"`,
    ]),
    [{ state: "mood: 'calm'" }, 'state.unit.mood: state is a whole number, true or false'],
    [{ state: 'seen: []' }, 'state.unit.seen: state is a whole number, true or false'],
    [{ state: 'fuel: NaN' }, 'state.unit.fuel: state is a whole number, true or false'],
    [{ vehicle: "hull: 'number'" }, 'vehicle: no stat is what damage comes off'],
    [{ vehicle: "shield: 'hp'" }, 'vehicle: only one stat may have the type "hp"'],
    [{ vehicle: "guns: 'weapons'" }, 'vehicle.guns: a key ends in "weapons"'],
    [{ game: "weapon: { hull: 'hp' }" }, 'weapon.hull: a stat of the type "hp" goes directly under'],
    [{ game: 'tallies: { unit: { bumps: 1 } }' }, 'tallies.unit: expected counters that start at 0'],
    [{ bump: "after: ['bmup']," }, 'actions.bump.after: there is no action "bmup". Did you mean "bump"?'],
    [{ bump: "mod: 'spikes'," }, 'actions.bump.mod: there is no flag'],
    [{ bump: "by: 'character'," }, 'actions.bump needs crews'],
    [
      { game: "policies: { mad: { description: '', prefers: ['ram'] } }" },
      'policies.mad.prefers: there is no action "ram"',
    ],
    [
      { game: "policies: { random: { description: '', prefers: [] } }" },
      'policies.random: chaselab has its own "random"',
    ],
    [{ game: "fates: ['escaped']" }, 'the fate "escaped": chaselab has its own'],
    [{ actions: "wait: { description: '' }" }, '"actions.wait.play" is missing'],
    [{ game: 'actions: {}' }, 'actions: a game needs at least one action'],
    [{ game: '*round() {}' }, 'round: expected a plain function'],
  ])('a declaration: %j', async (game, message) => {
    const loading = loadScenario(join(gameFolder(game), 's.yaml'));
    await expect(loading).rejects.toThrow(InputError);
    await expect(loading).rejects.toThrow(`The ruleset ./game.ts is at fault: ${message}`);
  });

  test.each([
    ['./gone.ts', /s.yaml:1:10: there is no ruleset file at .*gone.ts/],
    ['./s.yaml', /s.yaml:1:10: ".\/s.yaml" is not a ruleset file/],
  ])('ruleset: %s', async (path, message) => {
    const folder = gameFolder({}, { 's.yaml': SCENARIO.replace('./game.ts', path) });
    await expect(loadScenario(join(folder, 's.yaml'))).rejects.toThrow(message);
  });
});

const DIFFERS = /it plays differently when the same moment is played again/;

describe('when it is played', () => {
  test.each([
    ['an error', { play: "throw new Error('no such rule');" }, /\(line 10, in trial 0\): no such rule/],
    ['something else thrown', { play: "throw 'oops';" }, /\(in trial 0\): it throws "oops"/],
    ['bad dice', { turn: "table.roll('luck', car, '2x6');" }, /\(line 23, in trial 0\): "2x6"/],
    ['while (true)', { turn: 'while (true) {}' }, /\(line 23, in trial 0\): a loop does not end/],
    [
      'a labelled loop',
      { turn: 'again: do { continue again; } while (true);' },
      /\(line 23, in trial 0\): a loop does not end/,
    ],
    ['endless recursion', { turn: 'turn(table, car);' }, /\(line 2\d, in trial 0\): Maximum call stack/],
    ['an endless round', { turn: 'return table.next(turn, car);' }, /a round does not end/],
    ['NaN in state', { play: 'self.heat = 0 / 0;' }, /\(line 10, in trial 0\): heat must be a whole number, not NaN/],
    [
      'NaN damage',
      { play: "table.damage(target, 0 / 0, 'x');" },
      /\(line 10, in trial 0\): damage must be a whole number, not NaN/,
    ],
    ['NaN in a tally', { play: 'self.tally.bump++;' }, /its tally "bump" comes to NaN/],
    ['NaN in details', { game: 'details: () => ({ rates: [0 / 0] })' }, /its details.rates.0 is NaN/],
    ['NaN progress', { game: 'progress: () => 0 / 0' }, /progress"? gives NaN/],
    [
      'an error in findings',
      { game: 'findings: (run) => run.nothing.here' },
      /\(line 20\): Cannot read properties of undefined/,
    ],
    ['a loop in tables', { game: 'tables() { for (;;); }' }, /\(line 20\): a loop does not end/],
    [
      'no legal action',
      { bump: 'allowed: () => false,' },
      /in trial 0\): it asks [ab] for "action", but offers no legal action/,
    ],
    [
      'undeclared state on a unit',
      { play: 'self.fuel = 1;' },
      /\(line 10, in trial 0\): it sets "fuel", which is not among the state/,
    ],
    ['a changed stat', { play: 'self.power++;' }, /\(line 10, in trial 0\).*Declare what changes under "state"/],
    ['state in an object', { top: 'const own = { turns: 0 };', turn: 'if (own.turns++ % 3 === 0) return;' }, DIFFERS],
    [
      'something done only once',
      { top: 'const seen = new Set();', play: 'if (!seen.has(self.id)) self.heat++; seen.add(self.id);' },
      DIFFERS,
    ],
    [
      'state that only picks the dice',
      { top: 'const own = { n: 0 };', turn: "table.roll('luck', car, own.n++ % 3 ? 'd4' : 'd6');" },
      DIFFERS,
    ],
    ['a tally that is read', { turn: 'if (car.tally.bumps === 0) car.heat = 1;' }, DIFFERS],
    [
      'a closure for table.next',
      { round: 'for (const car of table.running) table.next(() => table.act(car));' },
      /gives table.next a function that is made during the fight/,
    ],
    [
      'table.running sorted in place',
      { round: 'table.running.sort((a, b) => a.hp - b.hp);' },
      /\(line 17, in trial 0\).*sort a copy/,
    ],
    [
      'an allowed that writes',
      { bump: 'allowed: (table, self) => ++self.heat > 0,' },
      /its actions.bump.allowed changes the fight/,
    ],
    [
      'an allowed that rolls',
      { bump: "allowed: (table, self) => table.roll('luck', self, 'd6') > 0," },
      /\(line 9, in trial 0\): its actions.bump.allowed rolls dice/,
    ],
    ["the round's number", { play: 'if (table.round > 3) return;' }, /it reads "round".*count it under "state.fight"/],
    ['a name that the table lacks', { play: 'if (table.runing) return;' }, /Did you mean "running"\?/],
    ['a mistyped stat', { play: 'self.heat = self.pwoer;' }, /it reads "pwoer".*Did you mean "power"\?/],
    ['mistyped state', { play: 'self.haet = 1;' }, /it sets "haet".*Did you mean "heat"\?/],
    [
      "a ruling's id as a scenario spells it",
      {
        game: "rulings: { 'hard-hits': { question: '', readings: [[false, ''], [true, '']] } }",
        play: "if (table.rulings['hard-hits']) return;",
      },
      /Did you mean "hardHits"\?/,
    ],
    ['an allowed with no return', { bump: 'allowed() {},' }, /its actions.bump.allowed gives undefined/],
    ['an offered with no return', { bump: 'offered() {},' }, /its actions.bump.offered gives undefined/],
    ['a roll of dice alone', { play: "table.roll('d6');" }, /\(line 10, in trial 0\): table.roll takes a purpose/],
    ['a roll with no purpose', { play: "table.roll(self, 'd6');" }, /table.roll takes a purpose/],
    ['damage to nobody', { play: "table.damage(null, 1, 'x');" }, /table.damage takes a unit.*only if it has "picks"/],
    [
      'a target that was not picked',
      gameWith({ play: 'target.hp;' }).replace("picks: 'enemy',", ''),
      /only if it has "picks"/,
    ],
    ['an undeclared fate', { play: "table.remove(target, 'captured');" }, /"captured" is not one of.*under "fates"/],
    ['an exit', { turn: 'process.exit(0);' }, /it ended its thread/],
  ])('%s', async (_, game, message) => expect(await faultOf(1, game)).toMatch(message));

  test('ammo that is set', async () => {
    const game = { vehicle: "weapons: 'weapons'", game: 'weapon: {}', play: 'self.weapons[0].ammo = 2;' };
    const files = { 's.yaml': SCENARIO.replace('hull: 9', 'hull: 9, weapons: { gun: { ammo: 1 } }') };
    expect(await faultOf(1, game, ['run'], files)).toMatch(/keep a magazine under "state.weapon"/);
  });

  test('Math.random in a package', async () => {
    const files = { 'node_modules/luck/index.js': 'exports.flip = () => Math.random() < 0.5;' };
    const game = { top: "import { flip } from 'luck';", turn: 'if (flip()) return;' };
    expect(await faultOf(1, game, ['run'], files)).toMatch(/\(line 23, in trial 0\): it uses Math.random/);
  });

  test('a fault too rare for the audit names the earliest trial, which replay then shows', async () => {
    const game = { turn: "if (table.roll('luck', car, 'd100') + table.roll('luck', car, 'd100') === 200) null.a;" };
    // A built-in imagines thousands of rounds in its first trial, and would meet the fault there.
    const plain = ['--set', 'red.policy=random', '--set', 'blue.policy=random'];
    const [fault, trial] = /The ruleset.*\(line 23, in trial (\d+)\).*/.exec(
      await faultOf(1, game, ['run', '--trials', '50000', ...plain]),
    );
    expect(Number(trial)).toBeGreaterThan(100);
    expect(await faultOf(1, game, ['replay', '--trial', trial, ...plain])).toContain(fault);
  });

  test.each(
    [['replay'], ['solve'], ['solve', '--best'], ['weights'], ['sweep', '--vary', 'car.hull=1,2']].map((args) => [
      args,
    ]),
  )('%j audits the game too', async (args) => {
    const game = { top: 'const own = { turns: 0 };', turn: 'if (own.turns++ % 3 === 0) return;' };
    expect(await faultOf(1, game, args)).toMatch(DIFFERS);
  });

  test('the rules of another reading are audited before a study plays them', async () => {
    const game = {
      top: 'const own = { turns: 0 };',
      game: "rulings: { skips: { question: '', readings: [[false, ''], [true, '']] } }",
      turn: 'if (table.rulings.skips && own.turns++ % 3 === 0) return;',
    };
    expect(await faultOf(1, game, ['rulings'])).toMatch(DIFFERS);
  });

  test('a study that asks the game for its options before any fight', async () => {
    expect(await faultOf(1, { bump: 'weapons: () => 5,' }, ['bans'])).toMatch(
      /actions.bump.weapons gives no list of weapons/,
    );
  });

  test('in the library it is a RunError', async () => {
    const loaded = await loadScenario(join(gameFolder({ play: 'null.a;' }), 's.yaml'));
    await expect(run(loaded, { workers: 1 })).rejects.toThrow(RunError);
  });
});
