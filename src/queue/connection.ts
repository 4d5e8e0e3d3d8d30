// What senders and workers share: a connection to Redis, and the names by which they find each other there.

import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { messageOf, RunError } from '../errors.js';
import { reasonFor } from '../scenario/paths.js';
import type { Address } from './address.js';

export const QUEUE = 'chaselab';

/** A key that exists while a job's sender is waiting for it. It expires, so a sender that is killed withdraws too. */
export const wantedKey = (id: string): string => `chaselab:wanted:${id}`;

/** A worker names its connection, so Redis's own list of clients says who is there and how many jobs each takes. */
export const workerName = (slots: number): string => `chaselab-worker:${slots}`;

const CONNECT_MILLIS = 5000;
const RETRY_MILLIS = 500;
/** A machine may go without closing its connections. Redis's limit is the longer, as a worker waits 5 s for a job. */
const SILENT_SECONDS = { worker: 5, redis: 10 };

export class Connection {
  readonly redis: Redis;
  private closed = false;

  private constructor(
    readonly address: Address,
    connectionName?: string,
  ) {
    const { host, port, db, secure, username, password } = address;
    this.redis = new Redis({
      ...{ host, port, db, username, password, connectionName },
      tls: secure ? { servername: isIP(host) ? undefined : host } : undefined,
      // Commands wait for Redis to come back. Whoever sent them decides how long that is worth.
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.closed ? null : RETRY_MILLIS),
      socketTimeout: 1000 * SILENT_SECONDS.redis,
      disconnectTimeout: 100,
    });
    // Those that matter reach a command, or end the wait for one.
    this.redis.on('error', () => {});
  }

  /** The first attempt must succeed. After that it reconnects until it is closed. */
  static async open(address: Address, name?: string): Promise<Connection> {
    const connection = new Connection(address, name);
    try {
      await connection.promptly(
        new Promise((resolve, reject) => {
          const hangUp = (): void => reject(new Error('it closed the connection'));
          connection.redis.once('ready', resolve).once('error', reject).once('close', hangUp);
        }),
      );
      return connection;
    } catch (error) {
      connection.close();
      throw connection.explained(error);
    }
  }

  /** Rejects if Redis keeps the work waiting. */
  promptly<T>(work: Promise<T>, millis = CONNECT_MILLIS): Promise<T> {
    const late = sleep(millis, new Error(`it gave no answer in ${millis / 1000} s`), { ref: false });
    return Promise.race([work, late.then((error) => Promise.reject(error))]);
  }

  /** How many jobs the workers that are present take between them. */
  async workerSlots(): Promise<number> {
    const clients = ((await this.redis.client('LIST')) as string).split('\n');
    return clients
      .map((line) => Object.fromEntries(line.split(' ').map((field) => field.split('='))))
      .filter(({ db, idle }) => Number(db) === this.address.db && Number(idle) < SILENT_SECONDS.worker)
      .reduce((sum, { name }) => sum + Number(/^chaselab-worker:(\d+)$/.exec(name)?.[1] ?? 0), 0);
  }

  /** The client's own errors carry the command that failed, password and all, so only their words are passed on. */
  explained(error: unknown): RunError {
    const { shown, password } = this.address;
    if (/^(WRONGPASS|NOAUTH)|invalid password/.test(messageOf(error))) {
      return new RunError(
        password
          ? `Redis at ${shown} refused the password.`
          : `Redis at ${shown} needs a password. Give it as redis://:PASSWORD@HOST`,
      );
    }
    if (/^(Unknown RESP type|Protocol error)/.test(messageOf(error)))
      return new RunError(`The server at ${shown} is not Redis.`);
    // A name with several addresses fails once for each, and a server may quote a command that it does not know.
    const reason = reasonFor(error instanceof AggregateError ? error.errors[0] : error).replace(/, with args.*/s, '');
    return new RunError(`Cannot use Redis at ${shown}: ${reason}`);
  }

  /** Gives the last of the work a moment, which it will not get if Redis is down. */
  async closeAfter(work: Promise<unknown>): Promise<void> {
    await this.promptly(work, 3000).catch(() => {});
    this.close();
  }

  private close(): void {
    this.closed = true;
    this.redis.disconnect();
  }
}
