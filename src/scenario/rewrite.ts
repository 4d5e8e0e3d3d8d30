// Edits the text of a scenario. Only the characters of the value change, so comments and layout stay as they were typed.

import {
  type Alias,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  stringify,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { fold } from '../spelling.js';
import { isMapping, type Path, valueAt, withValue } from './mapping.js';
import type { Overrides } from './overrides.js';

/** Every scalar is text, as `Source` reads it. */
const AS_TEXT = { schema: 'failsafe', customTags: ['null' as const], merge: true, uniqueKeys: false };
/** A list or mapping of plain values goes on one line if it is no longer than this. */
const LONGEST_LINE = 60;

type Holder = YAMLMap | YAMLSeq;
type Item = Pair | Node;

/**
 * The text with a value set, or removed if it is undefined. The place after a list's last item adds to it. `data` is
 * what the text means, with its includes: a stat block that it only includes is copied in, and changed there.
 */
export function rewritten(text: string, path: Path, value: unknown, data: unknown): string {
  return keepingLineEnds(text, (plain) => {
    const yaml = new Text(plain).unshared(path);
    const { holder, item, depth } = yaml.find(path);
    const [key, ...rest] = path.slice(depth);
    const had = valueAt(data, path.slice(0, depth + 1));
    if (value === undefined && rest.length === 0) {
      // A merge key would bring the value back.
      const isMerged = isMap(holder) && holder.items.some((pair) => keyOf(pair) === '<<');
      if (holder && isMerged && had !== undefined)
        return item ? yaml.replace(holder, item, null) : yaml.add(holder, key, null);
      if (!holder || !item) return plain;
      const isLast = holder.items.length === 1 && depth > 0;
      return isLast ? rewritten(plain, path.slice(0, -1), isMap(holder) ? {} : [], data) : yaml.remove(holder, item);
    }
    if (value === undefined && valueAt(data, path) === undefined) return plain;
    // Of all the blocks that are included, only the one that changes is copied.
    const isIncluded = depth === 0 && rest.length > 0 && isMapping(had) && (!item || isEmpty(nodeOf(item)));
    const base = isIncluded ? withValue({}, [rest[0]], valueAt(had, [rest[0]])) : had;
    const whole = withValue(base, rest, value);
    if (!holder) return `${plain.trimEnd()}\n${blockText({ [key]: whole }, 0)}\n`.trimStart();
    return item ? yaml.replace(holder, item, whole) : yaml.add(holder, key, whole);
  });
}

/** The text with edits by full path, as a study gives them. Null removes a key. */
export function withEdits(text: string, set: Overrides, data: unknown): string {
  return Object.entries(set).reduce(
    (so, [path, value]) => rewritten(so, path.split('.'), value ?? undefined, data),
    text,
  );
}

/** The text with the item at `path` and the one after it exchanged. A comment goes with its line. */
export function swapped(text: string, path: Path, data: unknown): string {
  const [list, place] = [path.slice(0, -1), path.at(-1) as number];
  return keepingLineEnds(text, (plain) => {
    const yaml = new Text(plain).unshared(list);
    const { holder, item, depth } = yaml.find(path);
    if (isSeq(holder) && item && depth === list.length) return yaml.swap(holder, place);
    const items = valueAt(data, list) as unknown[];
    return rewritten(plain, list, items.toSpliced(place, 2, items[place + 1], items[place]), data);
  });
}

function keepingLineEnds(text: string, edit: (plain: string) => string): string {
  const edited = edit(text.replace(/\r\n?/g, '\n'));
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

const keyOf = ({ key }: Pair): string => (isScalar(key) ? String(key.source ?? key.value) : '');
const nodeOf = (item: Item): unknown => (isPair(item) ? item.value : item);
const isEmpty = (node: unknown): boolean =>
  isCollection(node) ? node.items.length === 0 : !isAlias(node) && !(isScalar(node) && node.value);
const startOf = (item: Item): number => ((isPair(item) ? item.key : item) as Node).range?.[0] ?? 0;

/** A YAML text and where each of its parts lies. Each edit returns a new text. */
class Text {
  private readonly document: Document;

  constructor(private readonly text: string) {
    this.document = parseDocument(text.replaceAll('\u00A0', ' '), AS_TEXT);
  }

  /** The last collection on the path that the text has, and in it the item for `path[depth]`, if there is one. */
  find(path: Path): { holder?: Holder; item?: Item; depth: number; passed: unknown[] } {
    const { contents } = this.document;
    if (!isMap(contents)) return { depth: 0, passed: [] };
    const passed: unknown[] = [];
    for (let holder: Holder = contents, depth = 0; ; depth++) {
      const key = path[depth];
      const item = isMap(holder)
        ? holder.items.findLast((pair) => fold(keyOf(pair)) === fold(String(key)))
        : (holder.items[key as number] as Node | undefined);
      const node: unknown = item && nodeOf(item);
      const fits = typeof path[depth + 1] === 'number' ? isSeq(node) : isMap(node);
      if (depth === path.length - 1 || !fits || isEmpty(node)) return { holder, item, depth, passed };
      passed.push(node);
      holder = node as Holder;
    }
  }

  /** An edit is of one place, so whatever shares that place through an anchor is first given its own copy. */
  unshared(path: Path): Text {
    const { item, passed } = this.find(path);
    const touched = new Set(passed);
    const last = item && nodeOf(item);
    if (isNode(last)) visit(last, (_, node) => void touched.add(node));
    let sharer: Alias | undefined;
    visit(this.document, {
      Alias: (_, alias) => {
        if (touched.has(alias.resolve(this.document))) sharer = alias;
      },
    });
    if (!sharer) return this;
    const copy = lineText(sharer.resolve(this.document)?.toJS(this.document));
    return new Text(this.spliced(startOf(sharer), this.endOf(sharer), copy)).unshared(path);
  }

  replace(holder: Holder, item: Item, value: unknown): string {
    const node = nodeOf(item);
    const wasFlow = isCollection(node) && node.flow && node.items.length > 0;
    const wasBlock = isCollection(node) && !node.flow;
    const onOneLine = holder.flow || !isFilled(value) || (!wasBlock && isShort(value)) || (wasFlow && isFlat(value));
    const [start, end] = [startOf(item), this.endOf(item)];
    if (!isPair(item))
      return this.spliced(
        start,
        end,
        onOneLine ? lineText(value, holder.flow) : blockText(value, this.columnOf(start)).trimStart(),
      );

    const afterKey = this.endOf(item.key as Node);
    if (onOneLine && !wasBlock && isNode(node) && startOf(node) < end)
      return this.spliced(startOf(node), end, lineText(value, holder.flow));
    // The comment on the key's own line stays there.
    const comment = holder.flow ? '' : this.commentAt(wasBlock ? this.text.indexOf(':', afterKey) + 1 : end);
    const written = onOneLine
      ? `: ${lineText(value, holder.flow)}${comment}`
      : `:${comment}\n${blockText(value, this.columnOf(start) + 2)}`;
    return this.spliced(afterKey, holder.flow ? end : this.lineEnd(end), written);
  }

  add(holder: Holder, key: Path[number], value: unknown): string {
    const entry = isMap(holder) ? { [key]: value } : [value];
    const last = holder.items.at(-1) as Item | undefined;
    const end = last ? this.endOf(last) : startOf(holder) + 1;
    if (holder.flow) return this.spliced(end, end, `${last ? ', ' : ''}${lineText(entry).slice(1, -1).trim()}`);
    const column = this.columnOf(isMap(holder) ? startOf(holder.items[0]) : startOf(holder));
    const gap = holder === this.document.contents && isFilled(value) ? '\n' : '';
    return this.spliced(this.lineEnd(end), this.lineEnd(end), `\n${gap}${blockText(entry, column)}`);
  }

  remove(holder: Holder, item: Item): string {
    const items = holder.items as Item[];
    const place = items.indexOf(item);
    const [before, after] = [items[place - 1], items[place + 1]];
    const [start, end] = [startOf(item), this.endOf(item)];
    const opening = isSeq(holder) && !holder.flow ? this.text.lastIndexOf('-', start - 1) : start;
    const lineStart = opening - this.columnOf(opening);
    if (!holder.flow && this.text.slice(lineStart, opening).trim() === '')
      return this.spliced(lineStart, this.lineEnd(end) + 1, '');
    return after ? this.spliced(start, startOf(after), '') : this.spliced(before ? this.endOf(before) : start, end, '');
  }

  swap(list: YAMLSeq, place: number): string {
    const [[a, b], [c, d]] = (list.items.slice(place, place + 2) as Node[]).map((item) => [
      startOf(item),
      list.flow ? this.endOf(item) : this.lineEnd(this.endOf(item)),
    ]);
    const { text } = this;
    return this.spliced(a, d, text.slice(c, d) + text.slice(b, c) + text.slice(a, b));
  }

  /** Just after its last character. YAML's own ranges take in the comments and blank lines that follow. */
  private endOf(item: Item): number {
    const node = (isPair(item) ? (item.value ?? item.key) : item) as Node;
    if (isCollection(node) && !node.flow) return this.endOf(node.items.at(-1) as Item);
    return this.text.slice(0, node.range?.[1]).trimEnd().length;
  }

  private columnOf(offset: number): number {
    return offset - (offset > 0 ? this.text.lastIndexOf('\n', offset - 1) : -1) - 1;
  }

  private lineEnd(offset: number): number {
    return `${this.text}\n`.indexOf('\n', offset);
  }

  private commentAt(offset: number): string {
    return /\s+#.*/.exec(this.text.slice(offset, this.lineEnd(offset)))?.[0] ?? '';
  }

  private spliced(from: number, to: number, written: string): string {
    return this.text.slice(0, from) + written + this.text.slice(to);
  }
}

const isFilled = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;
/** It holds no mapping. */
const isFlat = (value: object): boolean => !Object.values(value).flat().some(isMapping);
const isShort = (value: object): boolean => isFlat(value) && lineText(value).length <= LONGEST_LINE;

/** Inside brackets, more characters need quotes. */
function lineText(value: unknown, inBrackets = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => lineText(item ?? '', true)).join(', ')}]`;
  if (isMapping(value)) {
    const entries = Object.entries(value).map(([key, each]) => `${lineText(key, true)}: ${lineText(each, true)}`);
    return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
  }
  if (value === null || value === undefined) return 'null';
  const text = String(value);
  if (/[\n\r]/.test(text)) return JSON.stringify(text);
  const style = { ...AS_TEXT, lineWidth: 0, doubleQuotedAsJSON: true };
  return inBrackets
    ? stringify([text], { ...style, collectionStyle: 'flow' })
        .trim()
        .slice(2, -2)
    : stringify([text], style).trim().slice(2);
}

function blockText(value: unknown, column: number): string {
  const lines = Object.entries(value as object).map(([key, each]) => {
    const inner = isFilled(each) && !isShort(each) && blockText(each, column + 2);
    if (Array.isArray(value)) return `- ${inner ? inner.trimStart() : lineText(each)}`;
    return `${lineText(key)}:${inner ? `\n${inner}` : ` ${lineText(each)}`}`;
  });
  return lines.map((line) => ' '.repeat(column) + line).join('\n');
}
