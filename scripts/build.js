// Compiles the package, and bundles the command, the worker threads and what runs inside a report or the workbench.

import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';

const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [tsc], { stdio: 'inherit' });

// zod brings its messages in some fifty languages, and a report shows none but the English.
const englishOnly = {
  name: 'english-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

const browser = await build({
  entryPoints: [
    { out: 'main', in: 'src/report/browser/main.ts' },
    { out: 'live', in: 'src/report/live/main.tsx' },
    { out: 'style', in: 'src/report/browser/style.css' },
    { out: 'workbench', in: 'src/workbench/main.tsx' },
    { out: 'workbench', in: 'src/workbench/styles/workbench.css' },
  ],
  alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
  outdir: 'dist/browser',
  bundle: true,
  minify: true,
  target: 'es2022',
  plugins: [englishOnly],
  logLevel: 'warning',
  metafile: true,
});
const [main, live, workbench] = ['main', 'live', 'workbench'].map(
  (name) => browser.metafile.outputs[`dist/browser/${name}.js`],
);
writeFileSync('dist/browser/licences.txt', licencesOf([main]));
// A run's report holds both scripts.
writeFileSync('dist/browser/licences-live.txt', licencesOf([main, live]));
writeFileSync('dist/browser/licences-workbench.txt', licencesOf([main, live, workbench]));

// Node takes longer to find and link hundreds of small modules than to play a scenario.
const forNode = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  // Bundling turns constants into variables, unless they are written in place.
  minifySyntax: true,
  mainFields: ['module', 'main'],
  // These find files of their own at run time, or may not be installed.
  external: ['piscina', 'jiti', 'open', 'bullmq', 'ioredis'],
  // For the packages that are written as CommonJS.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  plugins: [englishOnly],
  logLevel: 'warning',
  metafile: true,
};
for (const bundle of [
  {
    entryPoints: ['src/runner/worker.ts'],
    outdir: 'dist/runner',
    // V8 takes a function's variables for constants, and not a module's, which is worth a tenth of the speed.
    format: 'iife',
    globalName: 'worker',
    define: { 'import.meta.url': 'workerUrl' },
    banner: { js: `${forNode.banner.js} const workerUrl = import.meta.url;` },
    footer: { js: 'export default worker.default;' },
  },
  { entryPoints: ['src/cli/main.ts'], outdir: 'dist/cli', splitting: true },
]) {
  const { metafile } = await build({ ...forNode, ...bundle });
  writeFileSync(join(bundle.outdir, 'licences.txt'), licencesOf(Object.values(metafile.outputs)));
}
chmodSync('dist/cli/main.js', 0o755);
