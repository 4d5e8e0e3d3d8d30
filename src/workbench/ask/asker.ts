// Both ends of the line to the worker that runs a study. Checking thousands of variants would hold up the page's keys.

import { messageOf } from '../../errors.js';
import { type Message, pageHost, type Reply, type Workers } from '../../report/live/workers.js';
import type { Executor } from '../../runner/executor.js';
import { Runner } from '../../runner/runner.js';
import { received, type SentSetup, sent } from '../../runner/sent.js';
import { type Answer, answerTo, type Question } from './questions.js';

/** The name by which a worker knows that it is to run a study. */
export const ASKER = 'asker';

type ToAsker = { question: Question<SentSetup>; slots: number } | { stop: true } | { job: number; reply: Reply };

/** A worker's fights are played by the page's workers, so it hands each task back. */
type ToPage =
  | { job: number; message: Message }
  | { withdrawn: number }
  | { progress: number }
  | { warning: string }
  | { answer: Answer | null }
  | { failure: string };

export interface Listener {
  /** It stops play. What was finished is the answer. */
  signal: AbortSignal;
  onProgress(share: number): void;
  onWarning?(warning: string): void;
}

/** It gives null if it was stopped before there was anything to tell. */
export function ask(workers: Workers, question: Question, listener: Listener): Promise<Answer | null> {
  const asker = workers.spawn(ASKER);
  const tell = (message: ToAsker): void => asker.postMessage(message);
  const jobs = new Map<number, AbortController>();
  const relay = async (job: number, message: Message): Promise<void> => {
    const own = new AbortController();
    jobs.set(job, own);
    const reply = await workers.post(message, own.signal).then(
      (answer) => ({ answer }),
      (error) => ({ failure: messageOf(error) }),
    );
    jobs.delete(job);
    tell({ job, reply });
  };
  const { setup, rival } = question;
  tell({
    question: { ...question, ...sent({ setup }), rival: rival && sent({ setup: rival }).setup },
    slots: workers.slots,
  });
  listener.signal.addEventListener('abort', () => tell({ stop: true }));

  return new Promise<Answer | null>((resolve, reject) => {
    asker.onerror = ({ message }) => reject(new Error(message ?? 'this browser would not start a worker'));
    asker.onmessage = ({ data }: MessageEvent<ToPage>) => {
      if ('job' in data) relay(data.job, data.message);
      else if ('withdrawn' in data) jobs.get(data.withdrawn)?.abort();
      else if ('progress' in data) listener.onProgress(data.progress);
      else if ('warning' in data) listener.onWarning?.(data.warning);
      else if ('answer' in data) resolve(data.answer);
      else reject(new Error(data.failure));
    };
  }).finally(() => {
    asker.terminate();
    for (const job of jobs.values()) job.abort();
  });
}

/** The worker's whole life. */
export function serveQuestion(): void {
  const tell = (message: ToPage): void => postMessage(message);
  const stop = new AbortController();
  const waiting = new Map<number, (reply: Reply) => void>();
  let jobs = 0;
  const run: Executor['run'] = (task, request, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = jobs++;
      signal?.addEventListener('abort', () => {
        if (waiting.delete(job)) tell({ withdrawn: job });
        reject(signal.reason);
      });
      waiting.set(job, (reply) =>
        'answer' in reply ? resolve(reply.answer as never) : reject(new Error(reply.failure)),
      );
      tell({ job, message: { task, request: sent(request) } });
    });

  addEventListener('message', async ({ data }: MessageEvent<ToAsker>) => {
    if ('stop' in data) return stop.abort();
    if ('job' in data) {
      waiting.get(data.job)?.(data.reply);
      waiting.delete(data.job);
      return;
    }
    const runner = new Runner(
      { slots: data.slots, run, close: async () => {} },
      {
        signal: stop.signal,
        onProgress: (done, total) => tell({ progress: done / total }),
        onWarning: (warning) => tell({ warning }),
      },
    );
    try {
      const { setup, rival = setup } = data.question;
      const [own, other] = [setup, rival].map((each) => received({ setup: each }, pageHost).setup);
      tell({ answer: await answerTo(runner, { ...data.question, setup: own, rival: other }) });
    } catch (error) {
      // There are no options here to blame.
      tell(error === stop.signal.reason ? { answer: null } : { failure: messageOf(error).replace(/^--\w+.*?: /, '') });
    }
  });
}
