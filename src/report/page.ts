// A report as plain data. Every command builds one; the HTML file and the terminal summary are two views of it.

import type { TopLevelSpec } from 'vega-lite';
import type { StoryEvent } from '../engine/story.js';

export interface Table {
  columns: string[];
  rows: string[][];
  /** How many columns, from the left, hold words and not figures. The default is 1. */
  wordColumns?: number;
}

interface Titled {
  title?: string;
  note?: string;
  /** It is part of the short answer that the terminal prints. */
  brief?: boolean;
  /** It can sit beside another on a wide screen. */
  half?: boolean;
}

export type Block = Titled &
  (
    | { type: 'text'; text: string }
    | { type: 'list'; items: string[] }
    | { type: 'code'; text: string; folded?: boolean }
    | { type: 'table'; table: Table }
    // Users' text may appear in a spec only as data, never in a field name or an expression.
    | { type: 'chart'; title: string; spec: TopLevelSpec; table: Table }
    | { type: 'story'; title: string; roundWord: string; events: StoryEvent[] }
  );

export interface Section {
  title: string;
  blocks: Block[];
}

export interface Page {
  title: string;
  /** What was done, such as "LARA vehicle combat · 100,000 fights · seed 1". */
  subtitle: string;
  description?: string;
  /** Something to know before trusting the page, such as that it is partial. */
  notice?: string;
  verdict: string;
  sections: Section[];
  source: { credit: string; url: string };
}
