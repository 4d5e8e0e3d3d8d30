// The latest question, and how far its answer has got. It goes on while another tab of the page is shown.

import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../errors.js';
import type { Workers } from '../../report/live/workers.js';
import type { Work } from '../work.js';
import { ask } from './asker.js';
import type { Answer, Offer, Question } from './questions.js';

export interface Asked {
  question: Question;
  /** As it was when it was asked. */
  work: Work;
}

export interface Asking extends Asked {
  state: 'playing' | 'stopping' | 'done';
  progress: number;
  warnings: string[];
  answer?: Answer | null;
  failure?: string;
  /** What each offer that has been applied made of the work. */
  outcomes: Map<Offer, Work>;
}

export interface Asker {
  asking?: Asking;
  start(asked: Asked): void;
  stop(): void;
}

export function useAsker(workers: Workers): Asker {
  const [asking, setAsking] = useState<Asking>();
  const latest = useRef<AbortController>(undefined);
  useEffect(() => () => latest.current?.abort(), []);

  const start = async (asked: Asked): Promise<void> => {
    latest.current?.abort();
    const own = new AbortController();
    latest.current = own;
    const update = (change: Partial<Asking>): void => {
      if (latest.current === own) setAsking((old) => old && { ...old, ...change });
    };
    const warnings: string[] = [];
    setAsking({ ...asked, state: 'playing', progress: 0, warnings, outcomes: new Map() });
    try {
      const answer = await ask(workers, asked.question, {
        signal: own.signal,
        onProgress: (progress) => update({ progress }),
        onWarning: (warning) => warnings.push(warning),
      });
      update({ state: 'done', answer });
    } catch (error) {
      update({ state: 'done', failure: messageOf(error) });
    }
  };
  const stop = (): void => {
    latest.current?.abort();
    setAsking((old) => (old?.state === 'playing' ? { ...old, state: 'stopping' } : old));
  };
  return { asking, start, stop };
}
