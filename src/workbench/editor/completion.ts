// What may be typed where the cursor is.

import { isMap, isPair, isScalar, isSeq, parseDocument, visit } from 'yaml';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Path } from '../../scenario/mapping.js';
import { rulesets } from '../../scenario/rulesets.js';
import { childOf, formOf, type Shape, shapeOf } from '../../scenario/shape.js';
import { findWord } from '../../spelling.js';
import type { Choice, Choices } from '../choices.js';

/** It stands in for the word that is being typed. */
const CURSOR = 'cursor0here';

export interface Completion extends Choice {
  /** A colon goes after it. */
  isKey?: boolean;
}

interface Spot {
  path: Path;
  /** The keys beside it, if it is a key. */
  siblings?: string[];
}

/** `before` and `after` are the text to each side of the word that is being typed. */
export function completionsAt(before: string, after: string, ruleset: Ruleset, choices: Choices): Completion[] {
  const spot = spotIn(before + CURSOR + after) ?? spotIn(`${before}${CURSOR}: ${after}`);
  if (!spot) return [];
  let shape: Shape | undefined = shapeOf(ruleset);
  const path = spot.path.map((typed) => {
    const keys = Object.keys(formOf(shape ?? {}, {}).properties ?? {});
    const key = typeof typed === 'string' ? (findWord(typed, keys) ?? typed) : typed;
    // A list of flags stands for a mapping of them.
    if (typeof key === 'string' || !shape?.takes) shape = childOf(shape, key);
    return key;
  });
  if (!shape) return [];
  const isOnOwnLine = /(^|\n)\s*$/.test(before);
  if (spot.siblings || isOnOwnLine) {
    const keys = keysOf(path, shape, choices).filter(({ value }) => !findWord(value, spot.siblings ?? []));
    return keys.map((key) => ({ ...key, isKey: !after.startsWith(':') }));
  }
  if (path.join() === 'ruleset') return Object.values(rulesets).map(({ id, title }) => ({ value: id, text: title }));
  if (shape.takes) return keysOf(typeof path.at(-1) === 'number' ? path.slice(0, -1) : path, shape, choices);
  if (shape.format === 'condition') return choices.conditionWords();
  if (shape.type === 'boolean') return ['true', 'false'].map((value) => ({ value, text: value }));
  // A list of one may be typed without its brackets.
  return (
    (shape.items ? choices.values([...path, 0], formOf(shape.items, '')) : choices.values(path, formOf(shape, ''))) ??
    []
  );
}

function keysOf(path: Path, shape: Shape, choices: Choices): Choice[] {
  const { properties = {}, additionalProperties } = formOf(shape, {});
  const own = Object.entries(properties).map(([value, { description }]) => ({ value, text: value, help: description }));
  const ids = (additionalProperties && choices.keys(path)) || [];
  return [...own, ...ids.filter(({ value }) => !Object.hasOwn(properties, value))];
}

/** Nothing comes back if the text does not make sense at the cursor. Mistakes further on do not matter. */
function spotIn(text: string): Spot | undefined {
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false });
  const at = text.indexOf(CURSOR);
  if (document.errors.some(({ pos: [from, to] }) => from <= at + CURSOR.length && to >= at)) return undefined;
  let spot: Spot | undefined;
  visit(document, {
    Scalar(role, node, parents) {
      const { value, range } = node;
      // A word on a line of its own would run on from the value above it.
      if (!String(value).includes(CURSOR) || text.slice(range?.[0], at).includes('\n')) return;
      const chain = [...parents, node];
      const steps = chain.flatMap((parent, depth): Path => {
        if (isSeq(parent)) return [parent.items.indexOf(chain[depth + 1])];
        return isPair(parent) && isScalar(parent.key) ? [String(parent.key.value)] : [];
      });
      const mapping = parents.at(-2);
      const siblings = isMap(mapping) ? mapping.items.map(({ key }) => String(key)) : [];
      spot = role === 'key' ? { path: steps.slice(0, -1), siblings } : { path: steps };
    },
  });
  return spot;
}
