import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  stringify,
  visit,
  type YAMLError,
} from 'yaml';
import { InputError, messageOf } from '../errors.js';
import { fold } from '../spelling.js';
import type { Path } from './mapping.js';

/** Something wrong, or worth a warning, at a place in a file. */
export interface Remark {
  file: string;
  line: number;
  column: number;
  message: string;
  /** The key that it is about, where that is known. */
  path?: Path;
}

export const remarkText = ({ file, line, column, message }: Remark): string => `${file}:${line}:${column}: ${message}`;

export function inFileOrder(remarks: readonly Remark[]): Remark[] {
  const sorted = remarks.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column);
  return [...new Map(sorted.map((remark) => [remarkText(remark), remark])).values()];
}

/** Errors after which a file is read no further. */
export class Unreadable extends InputError {
  constructor(readonly remarks: readonly Remark[]) {
    super(inFileOrder(remarks).map(remarkText).join('\n'));
  }
}

/** Where stat blocks were typed: a YAML text or a sheet. */
export interface Origin {
  readonly file: string;
  remark(path: Path, message: string, atKey?: boolean): Remark;
}

const keyText = ({ key }: Pair): string => (isScalar(key) ? String(key.source ?? key.value) : '');
const isMerge = (pair: Pair): boolean => keyText(pair) === '<<';

/** A YAML text, which can say where each of its keys was typed. */
export class Source implements Origin {
  /** Every scalar is text or null: what it should be depends on its key, and `name: 007` is not a number. */
  readonly data: unknown;
  readonly errors: Remark[] = [];
  /** False if the text is too broken for its data to mean anything. */
  readonly readable: boolean;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  /** Each mapping's own entries by folded key, so that thousands of errors are placed quickly. */
  private readonly pairs = new Map<Node, Map<string, Pair>>();

  constructor(
    readonly file: string,
    typed: string,
  ) {
    // Text copied from a web page has no-break spaces, which look like spaces but not to YAML.
    const text = typed.replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' ');
    this.document = parseDocument(text, {
      schema: 'failsafe',
      customTags: ['null'],
      merge: true,
      uniqueKeys: false,
      prettyErrors: false,
      lineCounter: this.lines,
      logLevel: 'error',
    });
    // One slip in the layout sets off more errors after it, which would only mislead.
    const [slip] = this.document.errors;
    const slips = this.document.errors.filter((error) => error === slip || error.code === 'TAB_AS_INDENT');
    this.errors.push(...slips.map((error) => this.at(error.pos[0], syntaxAdvice(error, text))));
    try {
      this.data = slip ? undefined : this.read();
    } catch (error) {
      if (this.errors.length === 0)
        this.errors.push(this.at(0, `its anchors and merge keys cannot be followed: ${messageOf(error)}`));
    }
    this.readable = this.data !== undefined;
  }

  private at(offset: number, message: string): Remark {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.file, line: Math.max(line, 1), column: Math.max(col, 1), message };
  }

  /** Places a message at a path, or as far along it as the text goes. */
  remark(path: Path, message: string, atKey = false): Remark {
    let node: unknown = this.document.contents;
    let mark = node;
    for (const [depth, key] of path.entries()) {
      const holder = isAlias(node) ? node.resolve(this.document) : node;
      if (typeof key === 'number') {
        // A list of one may be typed without its brackets.
        node = isSeq(holder) ? holder.items[key] : holder;
        mark = node ?? mark;
        continue;
      }
      const pair = this.pairIn(holder, fold(key));
      if (!pair) {
        // A list of ids may stand for a mapping of them.
        const items = isSeq(holder) ? holder.items : [holder];
        mark = items.find((item) => isScalar(item) && fold(String(item.value)) === fold(key)) ?? mark;
        break;
      }
      node = pair.value;
      mark = isScalar(node) && node.source && !(atKey && depth === path.length - 1) ? node : pair.key;
    }
    return this.at(isNode(mark) ? (mark.range?.[0] ?? 0) : 0, message);
  }

  private read(): unknown {
    visit(this.document, {
      Map: (_, map) => {
        const seen = new Map<string, Pair>();
        this.pairs.set(map, seen);
        for (const pair of map.items.filter((item) => !isMerge(item))) {
          const key = keyText(pair);
          const earlier = seen.get(fold(key));
          const first = earlier && keyText(earlier);
          const message = `the key "${key}" is repeated${first === key ? '' : ` (it is the same as "${first}")`}`;
          if (first !== undefined) this.errors.push(this.at((pair.key as Node | null)?.range?.[0] ?? 0, message));
          seen.set(fold(key), pair);
        }
        // Merged keys go first, so that a mapping's own keys replace them however either is spelt.
        map.items.sort((a, b) => Number(isMerge(b)) - Number(isMerge(a)));
      },
      Scalar: (_, { tag, range }) => {
        // YAML would drop it without a word, and turn `if: ! self.hp < 10` into its opposite.
        const message = 'a value cannot start with "!". In a condition write "not", and put other text in quotes';
        if (tag?.startsWith('!')) this.errors.push(this.at(range?.[0] ?? 0, message));
      },
      Alias: (_, alias) => {
        const message = `"*${alias.source}" refers to no anchor: "&${alias.source}" must come before it`;
        if (!alias.resolve(this.document)) this.errors.push(this.at(alias.range?.[0] ?? 0, message));
      },
    });
    return this.document.toJS({ maxAliasCount: 1000 });
  }

  private pairIn(node: unknown, key: string): Pair | undefined {
    if (isAlias(node)) return this.pairIn(node.resolve(this.document), key);
    if (isSeq(node)) return node.items.map((item) => this.pairIn(item, key)).find(Boolean);
    if (!isMap(node)) return undefined;
    const own = this.pairs.get(node)?.get(key);
    return (
      own ??
      node.items
        .filter(isMerge)
        .map((pair) => this.pairIn(pair.value, key))
        .find(Boolean)
    );
  }
}

function syntaxAdvice({ code, message, pos }: YAMLError, text: string): string {
  if (text.startsWith('```', pos[0])) return 'lines of ``` are not part of a scenario. Remove them';
  if (text.startsWith('//', pos[0])) return 'a comment starts with #, not //';
  if (code === 'TAB_AS_INDENT') return 'this line is indented with a tab. YAML allows only spaces';
  if (code === 'MULTIPLE_DOCS') return 'a second document starts here. A file holds one scenario';
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return 'this is not valid YAML. Check the indentation here and on the next line, and put quotes round text that contains ": "';
  return `this is not valid YAML: ${message}`;
}

/** Reads a value typed on the command line. */
export function parseValue(text: string): unknown {
  const { data, errors } = new Source('', text);
  if (errors.length > 0) throw new InputError(`cannot read "${text}": ${errors[0].message}`);
  return data;
}

/** Writes a value on one line, as `parseValue` reads it. */
export function valueText(value: unknown): string {
  const flow = stringify([value], {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
    doubleQuotedAsJSON: true,
  });
  return flow.includes('\n ') ? JSON.stringify(value) : flow.trim().slice(1, -1);
}
