// What every part of the forms is given. The forms hold no values: they show the text's, and edit the text.

import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Mapping, Path, Problem } from '../../scenario/mapping.js';
import type { Overrides } from '../../scenario/overrides.js';
import type { Shape } from '../../scenario/shape.js';
import type { Choices } from '../choices.js';

export interface Form {
  ruleset: Ruleset;
  /** It may be wrong in any way. */
  data: Mapping;
  choices: Choices;
  problems: Problem[];
  /** The file that a stat block or ability comes from, unless that is the scenario's own. */
  originOf(path: Path): string | undefined;
  /** The file that defines it otherwise, to no effect. */
  hiddenAt(path: Path): string | undefined;
  /** A stat block or ability that no side has or names. */
  isUnused(path: Path): boolean;
  /** It comes from another file, and plays no part in this fight. */
  isSpare(path: Path): boolean;
  /** Undefined removes it. Values that are typed in one box, one after another, are undone together. */
  set(path: Path, value: unknown, isTyping?: boolean): void;
  setAll(set: Overrides): void;
  /** Exchanges an item with the next. */
  swap(path: Path): void;
}

export const FormContext = createContext(undefined as unknown as Form);
export const useForm = (): Form => useContext(FormContext);

/** A key of the scenario, or an item of a list. */
export interface Part {
  path: Path;
  shape: Shape;
  label: string;
  /** The scenario needs it, or has a default for it. */
  isFixed?: boolean;
  /** It was asked for just now, so it takes the focus. */
  isNew?: boolean;
  onRemove?(): void;
}

export const isUnder = (path: Path, parent: Path): boolean => parent.every((key, depth) => key === path[depth]);

export const problemsUnder = ({ problems }: Form, parent: Path): Problem[] =>
  problems.filter(({ path }) => isUnder(path, parent));

export const isPolicy = (shape: Shape): boolean => shape.anyOf?.some(({ format }) => format === 'policy') ?? false;
