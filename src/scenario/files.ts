// Reads a scenario file and the files that it includes.

import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Ruleset } from '../engine/ruleset.js';
import { InputError } from '../errors.js';
import { fold } from '../spelling.js';
import { problemText } from './check.js';
import { entriesIn, isMapping, type Mapping, type Problem } from './mapping.js';
import { pathFrom, reasonFor } from './paths.js';
import { shapeOf } from './shape.js';
import { type Remark, remarkText, Source } from './source.js';
import { tidy } from './tidy.js';
import { INCLUDED } from './vocabulary.js';

const MAX_BYTES = 1024 * 1024;

export function readSource(file: string): Source {
  let bytes: Buffer;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is a folder or a device, not a file');
    if (stats.size > MAX_BYTES) throw new Error('it is over the limit of 1 MB per file');
    bytes = readFileSync(file);
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${reasonFor(error)}`);
  }
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes) && !text.includes('\0')) return new Source(file, text);
  const lines = text.split(/[\uFFFD\0]/, 1)[0].split('\n');
  const message = 'this is not UTF-8 text. Save the file again with the UTF-8 encoding';
  throw new InputError(remarkText({ file, line: lines.length, column: lines[lines.length - 1].length + 1, message }));
}

export interface Definition {
  kind: string;
  id: string;
  block: unknown;
  source: Source;
}

/** Gathers the stat blocks and abilities of a file and everything that it includes. */
export class Includes {
  readonly errors: Remark[] = [];
  /** Every file that was asked for, whether or not it could be read. */
  readonly files = new Set<string>();
  private readonly gathered = new Map<string, Map<string, Definition>>();

  constructor(private readonly ruleset: Ruleset) {}

  tidied(source: Source): Mapping {
    const problems: Problem[] = [];
    const data = tidy(source.data ?? {}, shapeOf(this.ruleset), [], problems);
    if (!isMapping(data)) problems.push({ path: [], message: 'expected keys and values, such as "vehicles:"' });
    this.errors.push(
      ...source.errors,
      ...problems.map((problem) => source.remark(problem.path, problemText(problem), problem.atKey)),
    );
    return isMapping(data) ? data : {};
  }

  /** By kind and folded id. `chain` holds the files that led here. */
  definitions(source: Source, data: Mapping, chain: readonly string[] = []): Map<string, Definition> {
    const own = new Map<string, Definition>();
    for (const kind of INCLUDED) {
      for (const [id, block] of entriesIn(data[kind])) own.set(`${kind}.${fold(id)}`, { kind, id, block, source });
    }
    const included = new Map<string, Definition>();
    for (const [index, typed] of ((data.include ?? []) as unknown[]).entries()) {
      if (typeof typed !== 'string') continue;
      const refuse = (message: string): number => this.errors.push(source.remark(['include', index], message));
      try {
        for (const [key, definition] of this.include(pathFrom(dirname(source.file), typed), [...chain, source.file])) {
          const rival = included.get(key);
          if (!rival) included.set(key, definition);
          else if (!own.has(key) && !isDeepStrictEqual(rival.block, definition.block)) {
            refuse(
              `${rival.source.file} and ${definition.source.file} define "${definition.id}" differently. Rename one, or define it in this file`,
            );
          }
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refuse(error.message);
      }
    }
    return new Map([...included, ...own]);
  }

  private include(file: string, chain: readonly string[]): Map<string, Definition> {
    this.files.add(file);
    const source = readSource(file);
    const real = realpathSync(file);
    if (chain.some((earlier) => realpathSync(earlier) === real)) {
      throw new InputError(`these files include each other in a cycle: ${[...chain, file].join(' → ')}`);
    }
    const known = this.gathered.get(real);
    if (known) return known;

    const stated = statedRuleset(source);
    if (stated && !this.isRuleset(stated, dirname(file)))
      throw new InputError(`${file} is for the ruleset "${stated}", not "${this.ruleset.id}"`);
    const data = this.tidied(source);
    for (const kind of INCLUDED.filter((key) => !isMapping(data[key] ?? {}))) {
      this.errors.push(source.remark([kind], `${kind}: expected ids, each with its keys and values`));
    }
    const definitions = this.definitions(source, data, chain);
    this.gathered.set(real, definitions);
    return definitions;
  }

  /** An include's path starts from its own folder. Its ruleset file is never run. */
  private isRuleset(stated: string, folder: string): boolean {
    const { id, code } = this.ruleset;
    if (!code) return fold(stated) === id;
    const file = pathFrom(folder, stated);
    return existsSync(file) && realpathSync(file) === realpathSync(code.modules[0].file);
  }
}

export function statedRuleset(source: Source): string | undefined {
  const stated = entriesIn(source.data).find(([key]) => fold(key) === 'ruleset')?.[1];
  return stated ? String(stated).trim() : undefined;
}
