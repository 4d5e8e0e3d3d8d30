// A report's file, as Node makes it.

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { reportOf } from './document.js';
import type { Page } from './page.js';

// By way of dist, so that it is found from the source too.
export const asset = (name: string): string =>
  readFileSync(new URL(`../../dist/browser/${name}`, import.meta.url), 'utf8');

/** The result of thirty units is over half a megabyte until it is compressed. */
export const packed = (data: unknown): string => gzipSync(JSON.stringify(data)).toString('base64');

export const html = (page: Page): string => reportOf(page, asset, page.run && packed(page.run));
