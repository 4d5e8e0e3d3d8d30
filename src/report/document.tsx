// One file that needs no network, made in Node or in a page.

import { renderToString } from 'preact-render-to-string';
import { Report } from './components.js';
import type { Block, Page } from './page.js';

// Nothing may be fetched. Vega compiles its own expressions, which needs eval.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:; worker-src blob:";
/** In letters. */
const LONGEST_STORY = 20_000;

/** Gives the text of a file in `dist/browser`. */
type Asset = (name: string) => string;

function specsOf({ sections }: Page): string {
  const specs = sections.flatMap(({ blocks }) =>
    blocks.flatMap((block) => (block.type === 'chart' ? [block.spec] : [])),
  );
  return `<script id="charts" type="application/json">${JSON.stringify(specs).replaceAll('<', '\\u003c')}</script>`;
}

/** A run's page is rebuilt by its script, so a long fight need not be in the file a second time. */
function withoutLongStories(page: Page): Page {
  const shortened = (block: Block): Block =>
    block.type === 'story' && block.events.map(({ text }) => text).join('').length > LONGEST_STORY
      ? {
          ...block,
          type: 'text',
          text: 'This fight is long. It can be read with JavaScript on.',
        }
      : block;
  return { ...page, sections: page.sections.map((section) => ({ ...section, blocks: section.blocks.map(shortened) })) };
}

/** After the start of a comment, even in a string, HTML may overlook the end of a script. */
const inert = (script: string): string => script.replaceAll('<!--', '\\x3C!--');

interface Parts {
  title: string;
  /** As HTML. */
  body: string;
  styles: string[];
  scripts: string[];
  licences: string;
  asset: Asset;
}

export function documentOf({ title, body, styles, scripts, licences, asset }: Parts): string {
  // The licences of the libraries ask that their notices go with every copy.
  const notices = (
    <aside id="licences">
      <details>
        <summary>Licences of the software in this file</summary>
        <pre>{asset(licences)}</pre>
      </details>
    </aside>
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${renderToString(<title>{title}</title>)}
<link rel="icon" href="data:,">
${styles.map((name) => `<style id="${name}">${asset(name)}</style>`).join('\n')}
</head>
<body>
${body}
${renderToString(notices)}
${scripts.map((name) => `<script id="${name}">${inert(asset(name))}</script>`).join('\n')}
</body>
</html>
`;
}

/** `run` is the page's own, packed, if it has one. */
export function reportOf(page: Page, asset: Asset, run?: string): string {
  // HTML does not need these end tags, which are a third of a table's bytes.
  const report = renderToString(<Report page={run ? withoutLongStories(page) : page} />).replace(/<\/t[dr]>/g, '');
  const data = run ? `<script id="run" type="application/gzip">${run}</script>` : specsOf(page);
  return documentOf({
    title: page.title,
    body: `<div id="report">${report}</div>\n${data}`,
    styles: ['style.css'],
    scripts: run ? ['main.js', 'live.js'] : ['main.js'],
    licences: run ? 'licences-live.txt' : 'licences.txt',
    asset,
  });
}
