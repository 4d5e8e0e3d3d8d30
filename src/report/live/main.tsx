// The script of a run's report. The page starts its workers from this same text, so the engine is in the file once.

import { render } from 'preact';
import { Workbench } from './workbench.js';
import { serve, Workers } from './workers.js';

if (typeof document === 'undefined') {
  serve();
} else {
  const workers = new Workers(document.currentScript?.textContent ?? '');
  const run = JSON.parse(document.getElementById('run')?.textContent ?? '');
  const root = document.getElementById('report') as HTMLElement;
  root.replaceChildren();
  render(<Workbench run={run} executor={workers} />, root);
}
