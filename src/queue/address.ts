// Where Redis is. `--help` loads this, so it must import nothing heavy. No message here repeats what was typed.

import { InputError } from '../errors.js';

export interface Address {
  host: string;
  port: number;
  db: number;
  secure: boolean;
  username: string;
  password: string;
  /** The address without its user and password, for messages. */
  shown: string;
}

const REDIS_PORT = 6379;

export function addressIn(text: string): Address {
  try {
    const url = new URL(text);
    const path = /^\/?(\d*)$/.exec(url.pathname);
    if (/^rediss?:$/.test(url.protocol) && url.hostname && url.port !== '0' && path && !url.search && !url.hash) {
      // As redis-cli reads it, a lone word before the @ is the password.
      const [username, password] = url.password ? [url.username, url.password] : ['', url.username];
      return {
        host: url.hostname.replace(/^\[|\]$/g, ''),
        port: Number(url.port || REDIS_PORT),
        db: Number(path[1]),
        secure: url.protocol === 'rediss:',
        username: decodeURIComponent(username),
        password: decodeURIComponent(password),
        shown: `${url.protocol}//${url.host}${url.pathname}`,
      };
    }
  } catch {
    // The parser's own error holds the password.
  }
  throw new InputError(
    '--queue needs an address such as redis://HOST or redis://:PASSWORD@HOST:PORT. ' +
      'In a password, write / as %2F, ? as %3F, # as %23 and % as %25',
  );
}

/** Anywhere but after --queue, a password would be repeated in an error, a file's name or a report. */
export function refuseStrayAddress(words: readonly string[]): void {
  const isStray = (word: string, at: number): boolean =>
    /rediss?:.*(@|password=)/is.test(word) &&
    (words.slice(0, at).includes('--') || !(words[at - 1] === '--queue' || word.startsWith('--queue=')));
  if (words.some(isStray)) throw new InputError('The address of Redis goes straight after --queue, and nowhere else.');
}
