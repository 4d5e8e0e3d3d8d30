import { findWord } from '../spelling.js';
import type { Path } from './mapping.js';
import { rulesets } from './rulesets.js';
import { childOf, type Shape, shapeOf } from './shape.js';

/** A key that another ruleset has in this place was probably copied from there. This says so, or is empty. */
export function foreignNote(typed: string, path: Path): string {
  const owner = Object.values(rulesets).find((ruleset) => {
    const shape = path.reduce<Shape | undefined>(childOf, shapeOf(ruleset));
    return findWord(typed, Object.keys(shape?.properties ?? {})) !== undefined;
  });
  return owner ? `: it belongs to ${owner.title}, not to this ruleset` : '';
}

/** A vehicle has "mods", so people try that on a unit. */
const withNote = (typed: string, path: Path): string =>
  path.at(-2) === 'units' && findWord(typed, ['mods', 'abilities']) ? `: a unit's own go under "with"` : '';

export const unknownKey = (typed: string, path: Path, what = 'key'): string =>
  `unknown ${what} "${typed}"${withNote(typed, path) || foreignNote(typed, path)}`;
