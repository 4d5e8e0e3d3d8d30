// Compiles the package, and bundles what runs inside a report.

import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);

await build({
  entryPoints: ['src/report/browser/main.ts', 'src/report/browser/style.css'],
  outdir: 'dist/browser',
  bundle: true,
  minify: true,
  target: 'es2022',
  logLevel: 'warning',
});
