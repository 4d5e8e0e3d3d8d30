import type { Ruleset } from '../../engine/ruleset.js';
import { type Mapping, type Path, valueAt } from '../../scenario/mapping.js';
import { declaredStats } from '../../scenario/printed.js';
import { rewritten } from '../../scenario/rewrite.js';
import { shapeOf } from '../../scenario/shape.js';
import { Source } from '../../scenario/source.js';
import { tidy } from '../../scenario/tidy.js';
import { isUnder } from './form.js';

/** A printed stat such as 16D(AV) fills several boxes. Before one of them is changed, each is given a key of its own. */
export function speltOut(text: string, block: Path, data: Mapping, ruleset: Ruleset): string {
  const printable = declaredStats(data, ruleset).filter(
    ({ path, stat }) => stat.printed && path.length === block.length + 1 && isUnder(path, block),
  );
  if (printable.length === 0) return text;
  const typed = tidy(new Source('', text).data, shapeOf(ruleset), [], []);
  const keys = printable.flatMap(({ path, key, stat: { printed } }) => {
    const parts = printed?.pattern.exec(String(valueAt(typed, path)));
    const others = Object.keys((parts && printed?.read(parts).also) ?? {});
    return others.length > 0 ? [key, ...others] : [];
  });
  return keys.reduce((so, key) => rewritten(so, [...block, key], valueAt(data, [...block, key]), data), text);
}
