// Runs inside the report, and draws its charts.

import embed from 'vega-embed';
import type { TopLevelSpec } from 'vega-lite';

async function drawCharts(): Promise<void> {
  const specs: TopLevelSpec[] = JSON.parse(document.getElementById('charts')?.textContent ?? '[]');
  for (const [index, plot] of document.querySelectorAll<HTMLElement>('.plot').entries()) {
    await embed(plot, specs[index], {
      renderer: 'svg',
      actions: { export: true, source: false, compiled: false, editor: false },
      scaleFactor: { png: 2 },
      downloadFileName: plot.parentElement?.querySelector('h3')?.textContent ?? 'chart',
    });
    // Let the page be read and scrolled while a long report is drawn.
    await new Promise((resolve) => setTimeout(resolve));
  }
  document.body.dataset.charts = 'drawn';
}

// Paper cannot be clicked, so the stories are opened for it.
addEventListener('beforeprint', () => {
  for (const story of document.querySelectorAll<HTMLDetailsElement>('.story details')) story.open = true;
});

drawCharts();
