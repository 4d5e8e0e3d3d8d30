import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chaselab, jsonOf } from '../helpers/cli.js';
import { folderWith, shipped } from '../helpers/files.js';
import { duel } from '../helpers/lara.js';
import { play } from '../helpers/play.js';

/** A folder in which red is played by this plugin. */
function withPlugin(name, code, others = {}) {
  const scenario = duel({ trials: 200 });
  scenario.sides.red.policy = `./${name}`;
  return { cwd: folderWith({ 's.yaml': JSON.stringify(scenario), [name]: code, ...others }) };
}
const choosing = (body) =>
  `export default {\n  name: 'mine',\n  choose({ view, options, random, memory }) {\n    ${body}\n  },\n};`;
const RUN = ['run', 's.yaml', '--workers', '1'];
const figures = ({ sides, units, rounds }) => ({ sides, units, rounds });

describe('a plugin', () => {
  const RAM = "options.find(({ action }) => action === 'ram') ?? options.find(({ action }) => action === 'close')";
  const TYPED = `import type { Policy } from 'chaselab';\nenum Unused { One }\nconst policy: Policy = { choose: ({ options }) => (${RAM})! };\nexport default policy;`;

  test.each([
    ['p.ts', TYPED],
    ['p.mts', TYPED],
    ['p.js', choosing(`return ${RAM};`)],
    ['in a folder/p.mjs', choosing(`return { ...(${RAM}) };`)],
    ['common.js', `module.exports = { choose: ({ options }) => ${RAM} };`],
    ['imports.ts', "export { default } from './helper.ts';"],
  ])('%s plays the same fights as the list that it spells out', async (name, code) => {
    const folder = withPlugin(name, code, { 'helper.ts': TYPED });
    const { stdout, stderr } = await chaselab([...RUN, '--json', '--no-report'], folder);
    expect(stderr).not.toContain('Warning');
    const list = await play(duel({ 'red.policy': { priority: ['ram', 'close'] } }), 200);
    expect(figures(JSON.parse(stdout))).toEqual(figures(list));
  });

  test("is found from the scenario's folder, wherever the command is run", async () => {
    const result = await jsonOf([
      'run',
      shipped('close-duel.yaml'),
      '--trials',
      '200',
      '--set',
      'haulers.policy=./policies/finisher.ts',
    ]);
    expect(result.units.pickup.actions.attack).toBeGreaterThan(0);
  });

  test('sees the fight, and what it prints stays out of the JSON', async () => {
    const folder = withPlugin('p.js', choosing('console.log(JSON.stringify({ view, options })); return options[0];'));
    const set = ['--set', 'van.move=50', '--set', 'max-rounds=1', '--set', 'car.count=2'];
    const { stdout, stderr } = await chaselab(['replay', 's.yaml', '--json', ...set], folder);
    expect(JSON.parse(stdout).rounds).toBe(1);
    const { view, options } = JSON.parse(stderr.split('\n')[0]);
    expect(view).toMatchObject({
      round: 1,
      decision: 'action',
      side: 'red',
      goal: 'defeat',
      allies: [],
      rulings: { ties: 'reroll' },
      self: { id: 'van', hp: 30, move: 50, crew: [{ id: 'ann', down: false }, { id: 'amy' }] },
      enemies: [
        { id: 'car', tokens: 1 },
        { id: 'car.2', unit: 'car', side: 'blue' },
      ],
    });
    expect(options).toContainEqual({ action: 'attack', target: 'car.2', weapon: 'cannon' });
  });

  test('has a fresh memory in each fight', async () => {
    const body =
      "memory.turns = (memory.turns ?? 0) + 1; const wanted = ['close', 'close', 'disengage', 'escape'][memory.turns - 1]; return options.find(({ action }) => action === wanted);";
    const { rounds } = await jsonOf([...RUN, '--set', 'van.move=50'], withPlugin('p.js', choosing(body)));
    expect(rounds.histogram).toEqual({ 4: 200 });
  });

  test('has a random() that is the same on any workers, and leaves the dice alone', async () => {
    const folder = withPlugin('p.js', choosing('return options[Math.floor(random() * options.length)];'), {
      'draws.js': choosing(`if (!(random() >= 0 && random() < 1)) throw 1; return ${RAM};`),
    });
    expect(await jsonOf(['run', 's.yaml', '--workers', '3'], folder)).toEqual(await jsonOf(RUN, folder));
    expect(figures(await jsonOf([...RUN, '--set', 'red.policy=./draws.js'], folder))).toEqual(
      figures(await play(duel({ 'red.policy': { priority: ['ram'] } }), 200)),
    );
  });

  test('is not run by validate', async () => {
    const folder = withPlugin('p.mjs', "import { writeFileSync } from 'node:fs'; writeFileSync('ran', '');");
    expect((await chaselab(['validate', 's.yaml'], folder)).status).toBe(0);
    expect(existsSync(join(folder.cwd, 'ran'))).toBe(false);
  });

  test.each([
    ['Math.random', choosing('return options[Math.random() < 1e-12 ? 1 : 0];')],
    [
      'a count kept between fights',
      `let calls = 0;\n${choosing('return options[Math.floor(Math.sqrt(calls++)) % 2];')}`,
    ],
  ])('that uses %s gets one warning, and the run goes on', async (_, code) => {
    const { status, stderr } = await chaselab([...RUN, '--no-report'], withPlugin('p.js', code));
    expect([status, stderr.match(/Warning: The plugin \.\/p\.js is not repeatable/g).length]).toEqual([0, 1]);
  });
});

describe('a run fails, with status 1 and no result, when a plugin', () => {
  test.each([
    [
      'throws',
      choosing("throw new Error('boom');"),
      /"mine" \(\.\/p\.ts\) threw an error in trial 0, round \d+: boom \(line 4\)/,
    ],
    ['throws something odd', choosing('throw Object.create(null);'), /threw an error in trial 0/],
    ['writes to the view', choosing('view.self.hp = 999; return options[0];'), /threw an error in trial 0.*hp/],
    ['exits', choosing('process.exit(0);'), /ended its thread in trial 0/],
    ['hangs', choosing('for (;;);'), /hung in trial 0: it gave no answer in 2 s/],
    [
      'returns an option that is not legal now',
      choosing("return { action: 'escape' };"),
      /returned \{"action":"escape"\} in trial 0.*not a legal option for Van/,
    ],
    [
      'adds an option of its own',
      choosing("options.push({ action: 'escape' }); return options.at(-1);"),
      /not a legal option/,
    ],
    ['returns nothing', choosing(''), /returned undefined in trial 0/],
    ['returns a name', choosing("return 'close';"), /returned the text "close"/],
    ['is async', 'export default { async choose() { throw 1; } };', /choose must not be async/],
    ['does not parse', 'export default { choose( };', /could not be loaded/],
    ['has no choose', 'export default {};', /has nothing to choose with/],
  ])('%s', async (_, code, message) => {
    const { status, stdout, stderr, cwd } = await chaselab(
      [...RUN, '--json', '--plugin-timeout', '2'],
      withPlugin('p.ts', code),
    );
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(message);
    expect(stderr).toContain('./p.ts');
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(readdirSync(cwd, { recursive: true }).filter((file) => file.includes('.html'))).toEqual([]);
  });

  test('throws late: the earliest trial is named on any workers, and its replay fails too', async () => {
    const folder = withPlugin(
      'p.js',
      choosing("if (view.round === 1 && random() < 0.0005) throw new Error('rare'); return options[0];"),
    );
    const trialNamed = async (...args) =>
      (await chaselab([...args, '--no-report'], folder)).stderr.match(/in trial (\d+)/)[1];
    const trial = await trialNamed(...RUN, '--trials', '1e6');
    expect(await trialNamed('run', 's.yaml', '--trials', '1e6', '--workers', '3')).toBe(trial);
    expect(await trialNamed('replay', 's.yaml', '--trial', trial)).toBe(trial);
  });
});
