// Keeps a result in step with a scenario that is being edited.

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Setup } from '../../engine/scenario.js';
import { messageOf } from '../../errors.js';
import type { Executor } from '../../runner/executor.js';
import { type Estimate, estimates } from './estimates.js';

/** While a slider is dragged, each value gets this long to show an estimate before the next replaces it. */
const TURN_MILLIS = 150;

export type Shown = Setup & Estimate;

export interface Playing {
  /** The latest estimate and what it is of. */
  shown?: Shown;
  /** That is the scenario that is wanted now. */
  isCurrent: boolean;
  failure?: string;
}

/** With no setup, nothing is played or shown. */
export function usePlaying(executor: Executor, setup: Setup | undefined): Playing {
  const [latest, setLatest] = useState<Omit<Playing, 'isCurrent'> & { key?: string }>({});
  const turn = useRef({ stop: new AbortController(), ends: 0 });
  const key = useMemo(() => JSON.stringify([setup?.scenario, setup?.ruleset.code?.modules[0].hash]), [setup]);

  async function play(wanted: Setup): Promise<void> {
    turn.current.stop.abort();
    const stop = new AbortController();
    turn.current = { stop, ends: performance.now() + TURN_MILLIS };
    try {
      for await (const estimate of estimates(executor, wanted, stop.signal)) {
        stop.signal.throwIfAborted();
        setLatest({ key, shown: { ...wanted, ...estimate } });
      }
    } catch (error) {
      if (!stop.signal.aborted) setLatest({ key, failure: messageOf(error) });
    }
  }

  useLayoutEffect(() => {
    if (!setup) {
      turn.current.stop.abort();
      setLatest({});
      return undefined;
    }
    const wait = turn.current.ends - performance.now();
    // Even a timer of 0 would let the old scenario start another batch.
    const timer = wait > 0 ? setTimeout(play, wait, setup) : void play(setup);
    return () => clearTimeout(timer);
  }, [key]);
  useLayoutEffect(() => () => turn.current.stop.abort(), []);

  const isCurrent = latest.key === key;
  return setup ? { shown: latest.shown, isCurrent, failure: isCurrent ? latest.failure : undefined } : { isCurrent };
}

/** Plays a few fights and throws them away, so that the first change is answered by workers that are up to speed. */
export async function warmUp(executor: Executor, setup: Setup): Promise<void> {
  const signal = AbortSignal.timeout(1000);
  const few = { ...setup, scenario: { ...setup.scenario, trials: 2000 * executor.slots } };
  try {
    for await (const _ of estimates(executor, few, signal));
  } catch {
    // Out of time. Any other failure will come again, and be shown, when it matters.
  }
}
