// The <chart-plot> element. Give it a spec and it is drawn, one chart at a time and those in view first.

import embed, { type Result } from 'vega-embed';
import type { TopLevelSpec } from 'vega-lite';
import type { Cramped } from '../charts.js';
import type { FightPick } from '../page.js';

/** Charts out of view wait until the numbers have held still for this long. They are drawn at all for printing. */
const CALM_MILLIS = 1200;
/** A chart takes long enough to hold up the next key, so none is drawn until this long after the last. */
const TYPING_MILLIS = 400;
const LOOK_MILLIS = 50;
/** For a chart that is folded away, and so may have no width to measure. */
const UNSEEN_WIDTH = 320;

const waiting = new Set<Plot>();
let calmAt = 0;
let typingUntil = 0;
let drawing = false;

const onKey = (): void => {
  typingUntil = performance.now() + TYPING_MILLIS;
};
addEventListener('keydown', onKey, { capture: true });

const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) (target as Plot).fit();
});

export class Plot extends HTMLElement {
  private wanted = '';
  private width = 0;
  private chart?: Result;

  set spec(spec: TopLevelSpec) {
    const wanted = JSON.stringify(spec);
    if (wanted === this.wanted) return;
    if (this.wanted) calmAt = performance.now() + CALM_MILLIS;
    this.wanted = wanted;
    // Room is kept for it, so that the page does not jump about as charts arrive.
    if ('height' in spec && typeof spec.height === 'number') this.style.minHeight = `${spec.height + 46}px`;
    this.toggleAttribute('stale', true);
    enqueue(this);
  }

  get inView(): boolean {
    const { top, bottom } = this.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && !this.closest('details:not([open])');
  }

  connectedCallback(): void {
    resizes.observe(this);
  }

  disconnectedCallback(): void {
    resizes.unobserve(this);
    waiting.delete(this);
    this.chart?.finalize();
  }

  fit(): void {
    if (this.chart && this.clientWidth > 0 && this.clientWidth !== this.width) enqueue(this);
  }

  async draw(): Promise<void> {
    const { wanted } = this;
    const spec = JSON.parse(wanted);
    this.width = this.clientWidth || UNSEEN_WIDTH;
    // Left to itself, vega would refit every chart at once when the window changes, and none when a panel opens.
    if (spec.width === 'container') spec.width = this.width;
    const cramped: Cramped | undefined = spec.usermeta?.cramped;
    if (cramped && this.width < cramped.width) spec.height = cramped.height;
    this.chart?.finalize();
    this.chart = await embed(this, spec, {
      renderer: 'svg',
      actions: { export: true, source: false, compiled: false, editor: false },
      scaleFactor: { png: 2 },
      downloadFileName: this.closest('figure')?.querySelector('h3')?.textContent ?? 'chart',
    });
    this.toggleAttribute('stale', wanted !== this.wanted);
    this.chart.view.addEventListener('click', (_, item) => {
      const { trial, tip } = item?.datum ?? {};
      // A stale bar's trial belongs to another scenario.
      if (typeof trial !== 'number' || this.hasAttribute('stale')) return;
      this.dispatchEvent(new CustomEvent<FightPick>('pick', { detail: { trial, about: tip } }));
    });
  }
}

function enqueue(plot: Plot): void {
  waiting.add(plot);
  drawWaiting();
}

export async function drawWaiting(): Promise<void> {
  if (drawing) return;
  drawing = true;
  document.body.dataset.charts = 'drawing';
  let rest = 0;
  do {
    // Between charts the page answers the reader.
    await new Promise((resolve) => setTimeout(resolve, rest));
    const plots = performance.now() < typingUntil ? [] : [...waiting];
    const next = plots.find((plot) => plot.inView) ?? (performance.now() > calmAt ? plots[0] : undefined);
    rest = next ? 0 : LOOK_MILLIS;
    if (!next) continue;
    waiting.delete(next);
    await next.draw().catch(reportError);
  } while (waiting.size > 0);
  document.body.dataset.charts = 'drawn';
  drawing = false;
}
