import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { gameFault } from '../engine/faults.js';
import { pluginsOf } from '../engine/scenario.js';
import { InputError, messageOf, RunError } from '../errors.js';
import type { Executor } from './executor.js';
import { Pulse } from './pulse.js';
import { sent } from './sent.js';
import type { Answer, Request, Task } from './tasks.js';
import type { Message, Reply } from './worker.js';

// By way of dist, so that it is found from the source too.
const WORKER = new URL('../../dist/runner/worker.js', import.meta.url).href;
const DEFAULT_PLUGIN_SECONDS = 10;
const WATCH_MILLIS = 100;

export interface ThreadOptions {
  /** The machine's cores by default. It never changes a result. */
  workers?: number;
  /** How many seconds a plugin may take over one decision. */
  pluginTimeout?: number;
}

/** Does tasks on worker threads, and ends a thread whose plugin hangs. */
export class Threads implements Executor {
  readonly slots: number;
  private readonly patience: number;
  private readonly pool: Piscina<Message, Reply>;
  /** Errors that threads raised between tasks, from a plugin's timer for instance. */
  private readonly strays: unknown[] = [];

  constructor({ workers = availableParallelism(), pluginTimeout = DEFAULT_PLUGIN_SECONDS }: ThreadOptions = {}) {
    this.slots = workers;
    this.patience = pluginTimeout;
    // The host program's own Node options, such as --input-type, are not meant for the threads.
    this.pool = new Piscina({
      filename: WORKER,
      minThreads: workers,
      maxThreads: workers,
      execArgv: [],
      recordTiming: false,
    });
    this.pool.on('error', (error) => this.strays.push(error));
  }

  async run<T extends Task>(
    task: T,
    request: Request<T>,
    signal?: AbortSignal,
    patience = this.patience,
  ): Promise<Answer<T>> {
    const { setup } = request;
    const plugins = pluginsOf(setup.scenario);
    const pulse = new Pulse();
    const stop = new AbortController();
    const withdraw = (): void => stop.abort(signal?.reason);
    const watch = this.watch(pulse, stop, patience);
    let reply: Reply;
    try {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', withdraw);
      // Once, and only where a plugin plays, because a queue's worker goes on to other people's studies.
      if (this.strays.length > 0 && plugins.length > 0) throw this.strays.splice(0)[0];
      reply = await this.pool.run({ task, request: sent(request), pulse: pulse.buffer }, { signal: stop.signal });
    } catch (error) {
      if (signal?.aborted || stop.signal.aborted) throw stop.signal.reason ?? error;
      if (setup.ruleset.code && plugins.length === 0)
        throw gameFault(setup.ruleset.id, `it ended its thread: ${messageOf(error)}`);
      const plugin = pulse.read().plugin || plugins.join(' or ');
      if (!plugin) throw error;
      throw new RunError(`The plugin ${plugin} ended its thread${when(pulse)}: ${messageOf(error)}`);
    } finally {
      clearInterval(watch);
      signal?.removeEventListener('abort', withdraw);
    }
    if ('refusal' in reply) throw new InputError(reply.refusal);
    if ('failure' in reply) throw new RunError(reply.failure);
    return reply.answer as Answer<T>;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private watch(pulse: Pulse, stop: AbortController, patience: number): NodeJS.Timeout {
    let [seen, ticks] = [0, 0];
    // Ticks are counted, not the time, so that a laptop waking from sleep is not taken for a hang.
    return setInterval(() => {
      const { calls, plugin, trial, waiting } = pulse.read();
      if (waiting) return;
      ticks = plugin && calls === seen ? ticks + 1 : 0;
      seen = calls;
      // Loading includes compiling TypeScript, which is not the plugin's fault.
      const seconds = trial < 0 ? Math.max(patience, DEFAULT_PLUGIN_SECONDS) : patience;
      if (ticks * WATCH_MILLIS < 1000 * seconds) return;
      stop.abort(
        new RunError(
          `The plugin ${plugin} hung${when(pulse)}: it gave no answer in ${seconds} s. If it is only slow, raise --plugin-timeout.`,
        ),
      );
    }, WATCH_MILLIS);
  }
}

function when(pulse: Pulse): string {
  const { plugin, trial } = pulse.read();
  return plugin ? (trial < 0 ? ' while loading' : ` in trial ${trial}`) : '';
}
