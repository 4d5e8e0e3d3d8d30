import type { JSX } from 'preact';
import { csvOf } from '../report/csv.js';
import { reportOf } from '../report/document.js';
import { download } from '../report/live/giving.js';
import { packed } from '../report/live/packing.js';
import type { Page } from '../report/page.js';
import type { Answer } from './ask/questions.js';
import type { Kit } from './kit.js';

interface Props {
  kit: Kit;
  stem: string;
  /** It is missing until all its fights are played. */
  answer?: Answer;
}

/** The three files that the command line would write. */
export function Saves({ kit, stem, answer }: Props): JSX.Element {
  const kinds: [string, string, (whole: Answer) => string | Promise<string>][] = [
    ['Save report', 'html', ({ page }) => htmlOf(page, kit)],
    ['Save CSV', 'csv', ({ rows }) => csvOf(rows)],
    ['Save JSON', 'json', ({ json }) => JSON.stringify(json, null, 2)],
  ];
  return (
    <div class="saves">
      {kinds.map(([label, ending, write]) => (
        <button
          key={label}
          type="button"
          disabled={!answer}
          onClick={async () => answer && download(`${stem}.${ending}`, await write(answer))}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

async function htmlOf(page: Page, { assets }: Kit): Promise<string> {
  // The styles and the charts' script are this page's own.
  const asset = (name: string): string => assets[name] ?? document.getElementById(name)?.textContent;
  return reportOf(page, asset, page.run && (await packed(JSON.stringify(page.run))));
}
