import { rulesets } from '../rulesets/index.js';
import { type Path, type Shape, shapeOf } from './shape.js';
import { findWord } from './spelling.js';

/** What to say of a key that has no place here. If another ruleset has it there, it was probably copied from one. */
export function unknownKey(typed: string, path: Path): string {
  const owner = Object.values(rulesets).find((ruleset) => {
    const shape = path.reduce<Shape>(
      (outer, key) => outer.additionalProperties || (outer.properties?.[key] ?? {}),
      shapeOf(ruleset),
    );
    return findWord(typed, Object.keys(shape.properties ?? {})) !== undefined;
  });
  return `unknown key "${typed}"${owner ? `: it belongs to ${owner.title}, not to this ruleset` : ''}`;
}
