// Gathers what a file defines, with what its includes and sheets do.

import type { Ruleset } from '../engine/ruleset.js';
import { InputError } from '../errors.js';
import { fold } from '../spelling.js';
import { problemText } from './check.js';
import { editsBetween } from './edits.js';
import { type Files, readSource } from './files.js';
import { entriesIn, isMapping, itemsIn, type Mapping, type Path, type Problem } from './mapping.js';
import { childOf, type Shape, shapeOf } from './shape.js';
import { readSheet, SHEET_ENDING } from './sheets/index.js';
import { type Origin, type Remark, type Source, Unreadable } from './source.js';
import { tidy } from './tidy.js';
import { INCLUDED } from './vocabulary.js';

export interface Definition {
  kind: string;
  id: string;
  block: unknown;
  source: Origin;
  /** An included one of the same id, which differs from it and so does not count. */
  hides?: Definition;
}

/** By kind and folded id. */
export type Definitions = Map<string, Definition>;

const UNTAKEN_RULES =
  'the house rules of an included file do not apply. Name them in the scenario, or give it "house-rules: []"';

export class Includes {
  /** The file's own keys, tidied. */
  readonly data: Mapping;
  readonly definitions: Definitions;
  readonly errors: Remark[] = [];
  readonly warnings: Remark[] = [];
  /** Every file that was asked for, whether or not it could be read. */
  readonly asked = new Set<string>();
  /** The kinds of stat block whose sheet could not be read. */
  readonly unread = new Set<string>();
  private readonly gathered = new Map<string | undefined, Definitions>();
  private abilities?: string[];

  constructor(
    private readonly files: Files,
    private readonly ruleset: Ruleset,
    private readonly root: Source,
    private readonly kinds: readonly string[] = INCLUDED,
  ) {
    this.data = this.tidied(root);
    this.definitions = this.gather(root, this.data, []);
  }

  private tidied(source: Source): Mapping {
    const data = this.tidy(source, source.data ?? {}, shapeOf(this.ruleset), []);
    if (!isMapping(data)) this.errors.push(source.remark([], 'expected keys and values, such as "vehicles:"'));
    this.errors.push(...source.errors);
    return isMapping(data) ? data : {};
  }

  private tidy(origin: Origin, value: unknown, shape: Shape, path: Path): unknown {
    const problems: Problem[] = [];
    const tidied = tidy(value, shape, path, problems);
    for (const problem of problems) this.errors.push(remarkOn(origin, problem));
    return tidied;
  }

  /** `chain` holds the files that led here. The path of a sheet is taken out of the data. */
  private gather(source: Source, data: Mapping, chain: readonly string[]): Definitions {
    const own: Definitions = new Map();
    for (const kind of this.kinds) {
      const [origin, blocks] = this.blocksIn(source, data, kind);
      for (const [id, block] of entriesIn(blocks)) own.set(`${kind}.${fold(id)}`, { kind, id, block, source: origin });
    }
    const included: Definitions = new Map();
    for (const [index, typed] of ((data.include ?? []) as unknown[]).entries()) {
      if (typeof typed !== 'string') continue;
      const path = ['include', index];
      const read = (): Definitions => this.include(this.files.beside(source.file, typed), [...chain, source.file]);
      for (const [key, definition] of this.attempt(source, path, read) ?? []) {
        const rival = included.get(key);
        if (!rival) included.set(key, definition);
        else if (!own.has(key) && editsBetween(rival.block, definition.block).length > 0) {
          const clash = `${rival.source.file} and ${definition.source.file} define "${definition.id}" differently`;
          this.errors.push(source.remark(path, `${clash}. Rename one, or define it in this file`));
        }
      }
    }
    for (const [key, definition] of own) {
      const rival = included.get(key);
      if (rival && editsBetween(rival.block, definition.block).length > 0) definition.hides = rival;
    }
    return new Map([...included, ...own]);
  }

  private blocksIn(source: Source, data: Mapping, kind: string): [Origin, unknown] {
    const typed = data[kind];
    const shape = childOf(shapeOf(this.ruleset), kind);
    if (typeof typed !== 'string' || !shape?.sheet) return [source, typed];
    delete data[kind];
    const file = this.files.beside(source.file, typed);
    this.asked.add(file);
    const sheet = this.attempt(source, [kind], () =>
      readSheet(this.files, file, kind, shape.additionalProperties as Shape, () => this.abilityIds()),
    );
    if (!sheet) {
      this.unread.add(kind);
      return [source, {}];
    }
    for (const error of sheet.errors) this.errors.push(error);
    for (const warning of sheet.warnings) this.warnings.push(warning);
    return [sheet, this.tidy(sheet, sheet.data, shape, [kind])];
  }

  /** A sheet may have a column for an ability of any file, even one that is still to be read. */
  private abilityIds(): string[] {
    const all = (): Definitions => new Includes(this.files, this.ruleset, this.root, ['abilities']).definitions;
    this.abilities ??= [...all().values()].map(({ id }) => id);
    return this.abilities;
  }

  /** Reads another file. What is wrong with it as a whole is put where it is named. */
  private attempt<T>(source: Source, path: Path, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.errors.push(...(error instanceof Unreadable ? error.remarks : [source.remark(path, error.message)]));
      return undefined;
    }
  }

  private include(file: string, chain: readonly string[]): Definitions {
    this.asked.add(file);
    if (SHEET_ENDING.test(file))
      throw new InputError('a sheet is not included, but named for what it holds, as in "vehicles: vehicles.csv"');
    const source = readSource(this.files, file);
    const identity = this.files.identity(file);
    if (chain.some((earlier) => this.files.identity(earlier) === identity)) {
      throw new InputError(`these files include each other in a cycle: ${[...chain, file].join(' → ')}`);
    }
    const known = this.gathered.get(identity);
    if (known) return known;

    const stated = statedRuleset(source);
    if (stated && !this.isRuleset(stated, file))
      throw new InputError(`${file} is for the ruleset "${stated}", not "${this.ruleset.id}"`);
    const data = this.tidied(source);
    const definitions = this.gather(source, data, chain);
    for (const kind of this.kinds.filter((key) => !isMapping(data[key] ?? {}))) {
      this.errors.push(source.remark([kind], `${kind}: expected ids, each with its keys and values`));
    }
    // A scenario that has house rules of its own has chosen among them.
    if (itemsIn(data['house-rules']).length > 0 && !this.data['house-rules'])
      this.warnings.push(source.remark(['house-rules'], UNTAKEN_RULES, true));
    this.gathered.set(identity, definitions);
    return definitions;
  }

  /** An include's path starts from its own folder. Its ruleset file is never run. */
  private isRuleset(stated: string, file: string): boolean {
    const { id, code } = this.ruleset;
    if (!code) return fold(stated) === id;
    const identity = this.files.identity(this.files.beside(file, stated));
    return identity !== undefined && identity === this.files.identity(code.modules[0].file);
  }
}

export function remarkOn(origin: Origin, problem: Problem): Remark {
  return { ...origin.remark(problem.path, problemText(problem), problem.atKey), path: problem.path };
}

export function statedRuleset(source: Source): string | undefined {
  const stated = entriesIn(source.data).find(([key]) => fold(key) === 'ruleset')?.[1];
  return stated ? String(stated).trim() : undefined;
}
