import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { addressIn } from '../../src/queue/address.js';
import { packed, unpacked } from '../../src/queue/job.js';
import { PluginFolder, pluginHash } from '../../src/queue/plugins.js';
import { layoutOf, widthOf } from '../../src/runner/ends.js';
import { load } from '../../src/scenario/load.js';
import { chaselab } from '../helpers/cli.js';
import { folderWith, root, shipped, shippedScenarios } from '../helpers/files.js';
import { freePort, listening, PASSWORD, redisServer, startRedis, startWorker } from '../helpers/redis.js';

const RUN = ['run', shipped('close-duel.yaml'), '--trials', '50', '--no-report'];

function expectRefusal({ status, stdout, stderr }, expected, message) {
  expect(stderr).toMatch(message);
  expect(status).toBe(expected);
  expect(stdout + stderr).not.toContain(PASSWORD);
  expect(stderr).not.toMatch(/^\s+at /m);
}

async function expectBothRefused(url, message) {
  for (const args of [RUN, ['worker']]) expectRefusal(await chaselab([...args, '--queue', url]), 1, message);
}

/** A second installation of the built package, without some of the packages. */
function installation(without = []) {
  const folder = folderWith({ 'node_modules/.keep': '' });
  for (const name of ['dist', 'package.json']) cpSync(join(root, name), join(folder, name), { recursive: true });
  for (const name of readdirSync(join(root, 'node_modules')).filter((each) => !without.includes(each)))
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  const run = (args) => spawnSync(process.execPath, ['dist/cli/main.js', ...args], { cwd: folder, encoding: 'utf8' });
  return { folder, run };
}

describe('an address', () => {
  test.each([
    ['redis://garage', { host: 'garage', port: 6379, db: 0, secure: false, password: '', shown: 'redis://garage' }],
    ['rediss://max:a%2Fb@[::1]:7000/2', { host: '::1', db: 2, secure: true, username: 'max', password: 'a/b' }],
    ['redis://:p@ss:w@garage', { host: 'garage', password: 'p@ss:w', shown: 'redis://garage' }],
    ['redis://secret@garage', { username: '', password: 'secret', shown: 'redis://garage' }],
  ])('%s is read', (text, address) => expect(addressIn(text)).toMatchObject(address));

  test.each(['garage', 'garage:6379', 'redis://', 'redis://:pw@', 'http://garage', 'redis://a:1/b@garage'])(
    '%s is refused',
    (text) => expect(() => addressIn(text)).toThrow(/needs an address such as/),
  );

  test('that is mistyped or misplaced never has its password repeated', async () => {
    const place = `127.0.0.1:${await freePort()}`;
    const url = `redis://:${PASSWORD}@${place}`;
    for (const [args, message] of [
      [['worker'], /Missing required argument: queue/],
      [['worker', url], /straight after --queue/],
      [[...RUN, url], /straight after --queue/],
      [[...RUN, '--workers', url], /straight after --queue/],
      [[...RUN, '--', '--queue', url], /straight after --queue/],
      [[...RUN, '--queue', url, '--queue', url], /more than once/],
      [['validate', RUN[1], `--queue=${url}`], /Unknown argument: queue/],
      [[...RUN, '--queue', `redis://:${PASSWORD}/%@${place}`], /needs an address/],
      [[...RUN, '--queue', `redis://${place}?password=${PASSWORD}`], /needs an address/],
    ])
      expectRefusal(await chaselab(args), 2, message);
  });

  test('where nothing listens is named', async () => {
    const port = await freePort();
    await expectBothRefused(`redis://:${PASSWORD}@127.0.0.1:${port}`, `redis://127.0.0.1:${port}: connection refused`);
  });

  test('of another kind of server is named', async () => {
    const { port } = await listening((socket) =>
      socket.once('data', () => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')),
    );
    await expectBothRefused(`redis://:${PASSWORD}@127.0.0.1:${port}`, /is not Redis/);
  });

  test('where a server says nothing is given up', async () => {
    const { port } = await listening();
    expectRefusal(await chaselab([...RUN, '--queue', `redis://:${PASSWORD}@127.0.0.1:${port}`]), 1, /no answer in 5 s/);
  });
});

test.each(['bullmq', 'ioredis'])('without %s, a local run works and --queue says what to install', async (name) => {
  const { run } = installation([name]);
  expect(run([...RUN, '--workers', '1']).status).toBe(0);
  for (const args of [RUN, ['worker']])
    expectRefusal(
      run([...args, '--queue', `redis://127.0.0.1:${await freePort()}`]),
      2,
      /npm install bullmq@6 ioredis@6/,
    );
});

describe('a job', () => {
  const { scenario, folder } = load(shipped('close-duel.yaml'));
  const setup = { scenario, folder };
  const layout = layoutOf(scenario);
  const baseline = { layout, rows: new Int32Array(9 * widthOf(layout)) };
  const sent = () => JSON.parse(JSON.stringify(packed({ setup, baseline, from: 0, to: 9 }, pluginHash)));
  const noPlugins = new PluginFolder(undefined);

  test("carries the scenario, and not the sender's folder", () => {
    expect(JSON.stringify(sent())).not.toContain(folder);
    expect(unpacked('batch', sent(), noPlugins).batch).toMatchObject({ setup: { scenario }, from: 0, to: 9 });
  });

  test('arrives as it was sent, in every shipped scenario', () => {
    for (const loaded of shippedScenarios.map((file) => load(file))) {
      const job = JSON.parse(JSON.stringify(packed({ setup: loaded, from: 0, to: 1 }, pluginHash)));
      const arrived = unpacked('batch', job, new PluginFolder(shipped('.'))).batch.setup.scenario;
      expect(arrived).toEqual(loaded.scenario);
      // The order of ids decides who acts first.
      expect(JSON.stringify(arrived)).toBe(JSON.stringify(loaded.scenario));
    }
  });

  test.each([
    ['batch.to', 0, /range of trials is empty/],
    ['batch.to', 2e9, /too long/],
    ['batch.from', 0.5, /batch.from/],
    ['batch.setup.folder', '.', /Unrecognized key: "folder"/],
    ['batch.setup.scenario.ruleset', 'constructor', /ruleset/],
    ['batch.setup.scenario.max-rounds', 1e9, /over the limit/],
    ['batch.setup.scenario.sides.scouts.units.bike.vehicle', 'tank', /unknown vehicle "tank"/],
    ['batch.setup.scenario.vehicles.7', {}, /cannot be an id/],
    ['batch.setup.scenario.sides.scouts.policy', './mine.js', /without --plugins/],
    ['batch.baseline.rows', [1, 2], /rows do not match/],
    ['batch.baseline.rows.0', 0.5, /batch.baseline.rows/],
    ['build', undefined, /not valid. build/],
  ])('with %s = %j is refused', (path, value, message) => {
    const job = sent();
    const keys = path.split('.');
    keys.slice(0, -1).reduce((within, key) => within[key], job)[keys.at(-1)] = value;
    expect(() => unpacked('batch', job, noPlugins)).toThrow(message);
  });

  test('that is no batch is refused', () => {
    expect(() => unpacked('solve', sent(), noPlugins)).toThrow(/only batches/);
    expect(() => unpacked('batch', null, noPlugins)).toThrow(/not valid/);
  });
});

describe("a worker's plugin", () => {
  const files = {
    'main.ts': "import { pick } from './lib/pick.js';\nexport default { choose: pick };\n",
    'lib/pick.ts': "import '../main.js';\nexport const pick = ({ options }) => options[0];\n",
  };
  const hash = pluginHash(join(folderWith(files), 'main.ts'));

  test('is found by content, whatever its line endings and wherever in the folder', () => {
    const copies = Object.entries(files).map(([name, text]) => [`max/${name}`, text.replaceAll('\n', '\r\n')]);
    const folder = folderWith(Object.fromEntries(copies));
    expect(new PluginFolder(folder).find('./other.ts', hash)).toBe(join(folder, 'max/main.ts'));
  });

  test('must match in the files that it imports too', () => {
    const folder = folderWith({ ...files, 'lib/pick.ts': files['lib/pick.ts'].replace('[0]', '.at(-1)') });
    expect(() => new PluginFolder(folder).find('./main.ts', hash)).toThrow(/same content as the plugin .\/main.ts/);
  });

  test('may be added while the worker runs, but not changed once it is loaded', () => {
    const folder = folderWith(files);
    const plugins = new PluginFolder(folder);
    const find = (name) => plugins.find(name, pluginHash(join(folder, name)));
    find('main.ts');
    writeFileSync(join(folder, 'new.js'), 'export default {};');
    expect(find('new.js')).toBe(join(folder, 'new.js'));
    appendFileSync(join(folder, 'lib/pick.ts'), '// changed');
    expect(() => find('main.ts')).toThrow(/Start the worker again/);
  });

  test('folder must exist', () => {
    expect(() => new PluginFolder(join(folderWith(), 'none'))).toThrow(/cannot read the folder/);
  });
});

describe.skipIf(!redisServer)('with Redis running', () => {
  test('a wrong or missing password, or a wrong database, is named', async () => {
    const { url, port } = await startRedis();
    await expectBothRefused(`redis://:not-${PASSWORD}@127.0.0.1:${port}`, /refused the password/);
    await expectBothRefused(`redis://127.0.0.1:${port}`, /needs a password/);
    await expectBothRefused(`${url}/99`, /out of range/);
  });

  test('no workers is said, and one on another database does not count', async () => {
    const redis = await startRedis();
    await startWorker({ url: `${redis.url}/1` });
    expectRefusal(await chaselab([...RUN, '--queue', redis.url]), 1, /No worker is connected/);
    expect((await chaselab([...RUN, '--queue', `${redis.url}/1`])).status).toBe(0);
  });

  test('a Redis that is full says so', async () => {
    const redis = await startRedis();
    await startWorker(redis);
    await redis.client.config('SET', 'maxmemory', '1');
    expectRefusal(await chaselab([...RUN, '--queue', redis.url]), 1, /Cannot use Redis.*OOM/);
  });

  test('another build is refused, though its version number is the same', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis);
    const { folder, run } = installation();
    expect(run([...RUN, '--queue', redis.url]).status).toBe(0);
    appendFileSync(join(folder, 'dist/engine/match.js'), '// changed');
    const message = /refused a job: it is from chaselab .*\(build \w+\), and the worker runs .*\(build \w+\)/;
    expectRefusal(run([...RUN, '--queue', redis.url]), 1, message);
    await worker.until('stderr', message);
  });

  test('a worker that has been reinstalled under its feet refuses until it is started again', async () => {
    const redis = await startRedis();
    const { folder } = installation();
    const worker = spawn(process.execPath, ['dist/cli/main.js', 'worker', '--queue', redis.url, '--workers', '1'], {
      cwd: folder,
    });
    onTestFinished(() => void worker.kill('SIGKILL'));
    await once(worker.stdout, 'data');
    appendFileSync(join(folder, 'dist/runner/worker.js'), '// changed');
    expectRefusal(await chaselab([...RUN, '--queue', redis.url]), 1, /reinstalled/);
  });

  test("a plugin that is not in the worker's folder is not run, though its path would lead to it", async () => {
    const redis = await startRedis();
    const mark = join(folderWith(), 'ran');
    const plugin = `import { writeFileSync } from 'node:fs';
      if (process.env.MARK) writeFileSync(process.env.MARK, '');
      export default { choose: ({ options }) => options[0] };`;
    const policy = `haulers.policy=${join(folderWith({ 'mine.mjs': plugin }), 'mine.mjs')}`;
    await startWorker(redis, ['--plugins', folderWith({ 'mine.mjs': `${plugin} ` })], { env: { MARK: mark } });
    expectRefusal(await chaselab([...RUN, '--set', policy, '--queue', redis.url]), 1, /same content as the plugin/);
    expect(existsSync(mark)).toBe(false);
  });
});
