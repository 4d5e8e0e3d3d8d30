// Runs inside every report, and draws its charts.

import type { TopLevelSpec } from 'vega-lite';
import { drawWaiting, Plot } from './plot.js';

customElements.define('chart-plot', Plot);

// A run's page has no specs here: it makes its own from the result.
const listed = document.getElementById('charts')?.textContent;
if (listed) {
  const plots = document.querySelectorAll<Plot>('chart-plot');
  for (const [index, spec] of (JSON.parse(listed) as TopLevelSpec[]).entries()) plots[index].spec = spec;
  drawWaiting();
}

// Paper cannot be clicked, so what is folded only for length is opened for it.
addEventListener('beforeprint', () => {
  const folded = document.querySelectorAll<HTMLDetailsElement>('.story > details:not([open]), .more:not([open])');
  const setOpen = (open: boolean): void => {
    for (const details of folded) details.open = open;
  };
  setOpen(true);
  addEventListener('afterprint', () => setOpen(false), { once: true });
});
