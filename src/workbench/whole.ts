// A scenario as one file, for someone who has none of its includes or sheets.

import { idsIn, itemsIn, valueAt } from '../scenario/mapping.js';
import type { Reading } from '../scenario/read.js';
import { rewritten } from '../scenario/rewrite.js';
import { INCLUDED } from '../scenario/vocabulary.js';
import { textOf, type Work } from './work.js';

/** Its own text, comments and all, with what the other files define copied in. */
export function wholeText(work: Work, { data, definitions }: Reading): string {
  const copies = INCLUDED.flatMap((kind) => {
    const foreign = [...definitions.values()].filter((each) => each.kind === kind && each.source.file !== work.main);
    // Adding to the end would change the order, in which abilities apply and a catalogue's parts are drawn.
    const isWhole = kind === 'abilities' || data.catalogue || foreign.length === idsIn(data[kind]).length;
    return foreign.length > 0 && isWhole ? [[kind]] : foreign.map(({ id }) => [kind, id]);
  });
  // Without a name of its own, it would take that of the new file.
  const paths = [['name'], ...copies, ...(itemsIn(data.shelf).length > 0 ? [['shelf']] : [])];
  const text = paths.reduce((so, path) => rewritten(so, path, valueAt(data, path), data), textOf(work));
  return rewritten(text, ['include'], undefined, data);
}
