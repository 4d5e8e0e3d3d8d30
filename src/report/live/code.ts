// A scenario's code: its files as one word, to paste into a workbench or to put at the end of a link.

import { z } from 'zod';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Scenario } from '../../engine/scenario.js';
import { InputError } from '../../errors.js';
import { SIGNATURE } from '../../results/signature.js';
import { scenarioYaml } from '../setup.js';
import { packed, unpacked } from './packing.js';

const FORMAT = 1;
const CODE = /chaselab(\d+)_([\w-]*)/;
/** Browsers take links of about twice this. */
const MOST_LETTERS = 1_000_000;
const MOST_BYTES = 8 * 1024 * 1024;

export const bundleSchema = z.object({
  /** The name of the scenario's own file. */
  main: z.string(),
  /** Text, a workbook, or a program, of which nothing is held but its hash. */
  files: z.record(z.string(), z.union([z.string(), z.object({ base64: z.base64() }), z.object({ hash: z.string() })])),
});
const codeSchema = bundleSchema
  .extend({ signature: z.string() })
  .refine(({ main, files }) => typeof files[main] === 'string');

/** A scenario and the files that it names. */
export type Bundle = z.infer<typeof bundleSchema>;
export type Held = Bundle['files'][string];

export function fileStem(name = 'scenario'): string {
  return (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['scenario']).join('-');
}

export function bundleOf(scenario: Scenario, { code }: Pick<Ruleset, 'code'> = {}): Bundle {
  const main = `${fileStem(scenario.name)}.yaml`;
  const game = (code?.modules ?? []).map(({ name, hash }) => [name || scenario.ruleset.replace(/^\.\//, ''), { hash }]);
  return { main, files: { [main]: scenarioYaml(scenario), ...Object.fromEntries(game) } };
}

export async function codeOf({ main, files }: Bundle): Promise<string> {
  const json = JSON.stringify({ signature: SIGNATURE, main, files });
  const base64 = await packed(json);
  if (base64.length > MOST_LETTERS || new Blob([json]).size > MOST_BYTES)
    throw new InputError('This scenario and its files are too large for a link or a code. Save them as files instead.');
  return `chaselab${FORMAT}_${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export const hasCode = (text: string): boolean => CODE.test(text);

/** `text` is a code or a link, which mail may have broken into lines. */
export async function readCode(text: string): Promise<{ bundle: Bundle; isReplayable: boolean }> {
  const [, format, letters] = CODE.exec(text.slice(text.indexOf('#') + 1).replace(/\s/g, '')) ?? [];
  if (!format) throw new InputError(`That is not a scenario's link or code. A code starts with "chaselab${FORMAT}_".`);
  if (Number(format) > FORMAT)
    throw new InputError('That link or code is from a later version of chaselab. Open it in a newer workbench.');
  try {
    if (letters.length > MOST_LETTERS) throw new RangeError('too long');
    const json = await unpacked(letters.replaceAll('-', '+').replaceAll('_', '/'), MOST_BYTES);
    const { signature, ...bundle } = codeSchema.parse(JSON.parse(json));
    return { bundle, isReplayable: signature === SIGNATURE };
  } catch (error) {
    throw new InputError(
      error instanceof RangeError
        ? 'That link or code is too large: the limit is a million letters, and 8 MB of files. Ask for the files instead.'
        : 'That link or code is damaged: most likely its end was cut off. Ask for it again, or for the file.',
    );
  }
}
