import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chaselab, jsonOf, start } from '../helpers/cli.js';
import { shipped } from '../helpers/files.js';

const COACH = ['coach', shipped('close-duel.yaml'), '--side', 'haulers'];
const BRIEFLY = ['--effort', '0.02', '--trials', '500'];

test('gives the list in words and to paste, a report and a sheet', async () => {
  const { status, stdout, stderr, cwd } = await chaselab([...COACH, ...BRIEFLY, '--workers', '1', '--csv', 'a.csv']);
  expect({ status, stderr: stderr.replace(/.* fights.*\n/g, '') }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/raises the score for Haulers.*\n1\. .*\n {2}policy:\n {4}priority:\n/s);
  expect(readFileSync(join(cwd, 'reports/close-duel-coach.html'), 'utf8')).toContain('<ol>');
  expect(readFileSync(join(cwd, 'a.csv'), 'utf8')).toContain('haulers,coached.score,');
});

test('gives the same on any number of threads', async () => {
  const [one, two] = await Promise.all(['1', '2'].map((count) => jsonOf([...COACH, ...BRIEFLY, '--workers', count])));
  const score = { score: expect.any(Number), interval: [expect.any(Number), expect.any(Number)] };
  expect(one).toMatchObject({ side: 'haulers', policy: { priority: expect.any(Array) }, own: score, coached: score });
  expect(two).toEqual(one);
});

test('Ctrl-C keeps the best list so far', async () => {
  const { child, done, until } = start([...COACH, '--effort', '100', '--trials', '1e9', '--json', '--workers', '1']);
  await until('stderr', /(\d,\d{3}|[2-9]\d\d),\d{3} of [\d,]+ fights/);
  child.kill('SIGINT');
  const { status, stdout } = await done;
  expect(status).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ partial: true, coached: { score: expect.any(Number) } });
});
