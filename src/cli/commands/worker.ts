import { availableParallelism } from 'node:os';
import type { Address } from '../../queue/address.js';
import { withPackages } from '../../queue/packages.js';
import { INTERRUPTED } from '../options.js';
import { remark, say } from '../terminal.js';

export async function worker(args: { queue: Address; workers?: number; plugins?: string }): Promise<void> {
  const { serve } = await withPackages(import('../../queue/worker.js'));
  const stop = new AbortController();
  process.on('SIGINT', () => stop.abort(INTERRUPTED)).on('SIGTERM', () => stop.abort(0));
  await serve(args.queue, {
    threads: args.workers ?? availableParallelism(),
    plugins: args.plugins,
    signal: stop.signal,
    onReady: say,
    onNews: remark,
  });
  say('Worker stopped.');
  // While Redis is down, BullMQ never finishes closing and its timers run on.
  process.exit(stop.signal.reason);
}
