// A report as plain data. Every command builds one; the HTML file and the terminal summary are two views of it.

import type { TopLevelSpec } from 'vega-lite';
import type { GameCode } from '../engine/ruleset.js';
import type { StoryEvent } from '../engine/story.js';
import type { Interval, RunResult } from '../results/result.js';

export interface Table {
  columns: string[];
  rows: string[][];
  /** How many columns, from the left, hold words and not figures. The default is 1. */
  wordColumns?: number;
  /** For each row, the colour of its side. */
  colours?: string[];
  /** For each row, a fight that ended as it says. */
  trials?: (number | null | undefined)[];
}

/** A fight that the reader has asked for, and the bar or row that it stands for. */
export interface FightPick {
  trial: number;
  about?: string;
}

/** A side's wins, or the draws, or the timeouts. */
export interface Outcome {
  label: string;
  colour: string;
  count: number;
  share: number;
  interval: Interval;
  trial: number | null;
  /** Its share before the reader's changes. */
  was?: number;
}

/** All that the page of a run needs to rebuild itself, and to play on. */
export interface Run {
  result: RunResult;
  /** The command that was given, less its `--trials` and `--seed`. */
  command?: string;
  /** Unless its game is a built-in one. */
  code?: GameCode;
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
    | { type: 'list'; items: string[]; numbered?: boolean }
    | { type: 'code'; text: string; folded?: boolean }
    | { type: 'table'; table: Table; folded?: boolean }
    // Users' text may appear in a spec only as data, never in a field name or an expression.
    // The table of a brief chart starts open, unless it is `folded`.
    | { type: 'chart'; title: string; spec: TopLevelSpec; table: Table; folded?: boolean }
    | { type: 'story'; title: string; roundWord: string; events: StoryEvent[] }
  );

export interface Section {
  title: string;
  blocks: Block[];
  /** How many blocks are shown before the reader asks for the rest. The default is all. */
  unfolded?: number;
}

export interface Page {
  title: string;
  /** What was done, such as "LARA vehicle combat · 100,000 fights · seed 1". */
  subtitle: string;
  description?: string;
  /** Something to know before trusting the page, such as that it is partial. */
  notice?: string;
  verdict: string;
  /** Short sentences under the verdict: its caveats, and what its words mean. */
  remarks?: string[];
  outcomes?: Outcome[];
  sections: Section[];
  /** With this the page carries the engine, and is live. */
  run?: Run;
  source?: { credit: string; url?: string };
}
