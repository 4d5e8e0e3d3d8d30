import type { Answer, Request, Task } from './tasks.js';

/** Somewhere to have tasks done. Where and in what order never changes an answer. */
export interface Executor {
  /** How many tasks it can work on at once. */
  readonly slots: number;
  /** Once the signal aborts, the promise rejects and the task is withdrawn. */
  run<T extends Task>(task: T, request: Request<T>, signal?: AbortSignal): Promise<Answer<T>>;
  close(): Promise<void>;
}
