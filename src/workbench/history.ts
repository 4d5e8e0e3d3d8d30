// One history for the forms, the editor and everything else that changes a piece of work.

import type { Work } from './work.js';

const MOST_STEPS = 200;
/** Changes from one place that follow each other this closely are undone together. */
const RUN_MILLIS = 1000;

export interface History {
  past: Work[];
  work: Work;
  future: Work[];
  last?: { from: string; at: number };
}

export const historyOf = (work: Work): History => ({ past: [], work, future: [] });

/** `from` names the box that is being typed in, if one is. */
export function changed({ past, work, last }: History, next: Work, from?: string): History {
  const at = performance.now();
  const runsOn = last && last.from === from && at - last.at < RUN_MILLIS;
  return {
    past: runsOn ? past : [...past.slice(-MOST_STEPS), work],
    work: next,
    future: [],
    last: from === undefined ? undefined : { from, at },
  };
}

export function undone(history: History): History {
  const { past, work, future } = history;
  return past.length > 0
    ? { past: past.slice(0, -1), work: past[past.length - 1], future: [work, ...future] }
    : history;
}

export function redone(history: History): History {
  const { past, work, future } = history;
  return future.length > 0 ? { past: [...past, work], work: future[0], future: future.slice(1) } : history;
}
