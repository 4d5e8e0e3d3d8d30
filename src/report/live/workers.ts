// Both ends of the line between the page and its Web Workers.

import { messageOf } from '../../errors.js';
import { NO_PLUGINS } from '../../policies/plugin.js';
import type { Executor } from '../../runner/executor.js';
import { received, type SentSetup, type Setups, sent } from '../../runner/sent.js';
import { type Answer, perform, type Request, type Task } from '../../runner/tasks.js';
import type { Host } from '../../scenario/game-file/evaluate.js';

const MOST_WORKERS = 8;
/** A withdrawn task may run on for this long, because a new worker is slow until it has warmed up. */
const GRACE_MILLIS = 250;

export interface Message {
  task: Task;
  request: Setups<SentSetup>;
}
export type Reply = { answer: unknown } | { failure: string };

interface Job extends Message {
  signal?: AbortSignal;
  settle(reply: Reply): void;
}

/** A page carries no game that needs a package. */
export const pageHost: Host = { importPackage: () => undefined, console };

/** A worker's whole life. The page never asks it for a fight that needs a plugin. */
export function serve(): void {
  addEventListener('message', async ({ data: { task, request } }: MessageEvent<Message>) => {
    const play = async (): Promise<unknown> =>
      perform(task, received(request, pageHost) as Request<Task>, async () => NO_PLUGINS);
    const reply: Reply = await play().then(
      (answer) => ({ answer }),
      (error) => ({ failure: messageOf(error) }),
    );
    postMessage(reply);
  });
}

export class Workers implements Executor {
  /** One core is left for the page. */
  readonly slots = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
  private readonly url: string;
  private readonly idle: Worker[] = [];
  private readonly busy = new Set<Worker>();
  private readonly queue: Job[] = [];

  constructor(script: string) {
    this.url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  }

  run<T extends Task>(task: T, request: Request<T>, signal?: AbortSignal): Promise<Answer<T>> {
    return this.post({ task, request: sent(request) }, signal) as Promise<Answer<T>>;
  }

  /** A worker that is not one of the pool. */
  spawn(name: string): Worker {
    return new Worker(this.url, { name });
  }

  post(message: Message, signal?: AbortSignal): Promise<unknown> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason));
      const settle = (reply: Reply): void =>
        'answer' in reply ? resolve(reply.answer) : reject(new Error(reply.failure));
      // Someone is waiting to read a replay, so it goes before the batches.
      this.queue[message.task === 'batch' ? 'push' : 'unshift']({ ...message, signal, settle });
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    for (const worker of [...this.idle, ...this.busy]) worker.terminate();
  }

  private dispatch(): void {
    while (this.busy.size < this.slots) {
      const job = this.queue.shift();
      if (!job) return;
      if (!job.signal?.aborted) this.start(this.idle.pop() ?? new Worker(this.url), job);
    }
  }

  private start(worker: Worker, { task, request, signal, settle }: Job): void {
    let grace: ReturnType<typeof setTimeout> | undefined;
    const release = (fit: boolean): void => {
      clearTimeout(grace);
      signal?.removeEventListener('abort', withdraw);
      this.busy.delete(worker);
      if (fit) this.idle.push(worker);
      else worker.terminate();
      this.dispatch();
    };
    const withdraw = (): void => {
      grace = setTimeout(release, GRACE_MILLIS, false);
    };
    signal?.addEventListener('abort', withdraw);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      settle(data);
      release(true);
    };
    worker.onerror = ({ message }) => {
      settle({ failure: message ?? 'this browser would not start a worker' });
      release(false);
    };
    this.busy.add(worker);
    worker.postMessage({ task, request } satisfies Message);
  }
}
