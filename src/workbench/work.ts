// A piece of work, as the browser stores it and as it is saved to a file.

import { z } from 'zod';
import { InputError } from '../errors.js';
import { type Bundle, bundleSchema } from '../report/live/code.js';
import { valueAt } from '../scenario/mapping.js';

const KIND = 'chaselab workbench';
const FORMAT = 1;

/** A variation that has been named and kept. */
export interface Pin extends Bundle {
  name: string;
}

export interface Work extends Bundle {
  pins: Pin[];
}

export interface Kept {
  work: Work;
  title: string;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
}

const hasMain = ({ main, files }: Bundle): boolean => typeof files[main] === 'string';
const keptSchema = z.object({
  title: z.string(),
  changed: z.number(),
  work: bundleSchema
    .extend({ pins: z.array(bundleSchema.extend({ name: z.string() }).refine(hasMain)) })
    .refine(hasMain),
});

export const keptText = (kept: Kept): string => JSON.stringify({ kind: KIND, format: FORMAT, ...kept });

export const isKept = (json: unknown): boolean => valueAt(json, ['kind']) === KIND;

export function keptIn(json: unknown): Kept {
  if (Number(valueAt(json, ['format'])) > FORMAT)
    throw new InputError('it is from a later version of chaselab. Open it in a newer workbench');
  const { data } = keptSchema.safeParse(json);
  if (!data) throw new InputError('it is damaged');
  return data;
}

export const textOf = ({ main, files }: Bundle): string => files[main] as string;

export const withFile = <B extends Bundle>(bundle: B, name: string, held: Bundle['files'][string]): B => ({
  ...bundle,
  files: { ...bundle.files, [name]: held },
});

export const isSameBundle = (one: Bundle, other: Bundle): boolean =>
  JSON.stringify([one.main, one.files]) === JSON.stringify([other.main, other.files]);
