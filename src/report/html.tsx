import { readFileSync } from 'node:fs';
import { renderToString } from 'preact-render-to-string';
import { Report } from './components.js';
import type { Page } from './page.js';

// Nothing may be fetched. Vega compiles its own expressions, which needs eval.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:; worker-src blob:";

// By way of dist, so that it is found from the source too.
const asset = (name: string): string => readFileSync(new URL(`../../dist/browser/${name}`, import.meta.url), 'utf8');

const data = (id: string, value: unknown): string =>
  `<script id="${id}" type="application/json">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;

/** One file that needs no network. */
export function html(page: Page): string {
  const specs = page.sections.flatMap(({ blocks }) =>
    blocks.flatMap((block) => (block.type === 'chart' ? [block.spec] : [])),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${renderToString(<title>{page.title}</title>)}
<link rel="icon" href="data:,">
<style>${asset('style.css')}</style>
</head>
<body>
<div id="report">${renderToString(<Report page={page} />)}</div>
${page.run ? data('run', page.run) : data('charts', specs)}
<script>${asset('main.js')}</script>
${page.run ? `<script>${asset('live.js')}</script>` : ''}
</body>
</html>
`;
}
