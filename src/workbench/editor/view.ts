// CodeMirror, set up for a scenario. It has no history of its own: undo is the workbench's.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { search, searchKeymap } from '@codemirror/search';
import { Annotation, type Range, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Remark } from '../../scenario/source.js';
import type { Completion } from './completion.js';

export interface Listener {
  onType(text: string): void;
  complete(before: string, after: string): Completion[];
}

const COLOURS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--accent)' },
  { tag: tags.comment, color: 'var(--soft)', fontStyle: 'italic' },
  { tag: [tags.separator, tags.punctuation, tags.bracket], color: 'var(--soft)' },
]);

const fromElsewhere = Annotation.define<boolean>();
const marked = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(marked))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function viewOf(parent: HTMLElement, file: string, doc: string, listener: Listener): EditorView {
  return new EditorView({
    parent,
    doc,
    extensions: [
      yaml(),
      syntaxHighlighting(COLOURS),
      lineNumbers(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      marks,
      search({ top: true }),
      autocompletion({ override: [(context) => completed(context, listener)], icons: false }),
      // Otherwise Tab leaves the editor, as a keyboard expects.
      keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': `The text of ${file}` }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromElsewhere)))
          listener.onType(String(state.doc));
      }),
    ],
  });
}

function completed(context: CompletionContext, listener: Listener): CompletionResult | null {
  const word = context.matchBefore(/[\p{L}\p{N}_.-]*/u);
  if (!word || (!/\p{L}/u.test(word.text) && !context.explicit)) return null;
  const { doc } = context.state;
  const options = listener
    .complete(doc.sliceString(0, word.from), doc.sliceString(word.to))
    .map(({ value, text, help, isKey }) => ({
      label: value,
      detail: text === value ? undefined : text,
      info: help,
      apply: isKey ? `${value}: ` : value,
    }));
  // A word that is already whole must not take the Enter that ends its line.
  return options.some(({ apply }) => apply === word.text) && !context.explicit ? null : { from: word.from, options };
}

/** Changes only what differs, and brings that into view. */
export function follow(view: EditorView, text: string): void {
  const old = String(view.state.doc);
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = view.state.changes({
    from: head,
    to: old.length - tail,
    insert: text.slice(head, text.length - tail),
  });
  const anchor = changes.mapPos(old.length - tail, 1);
  view.dispatch({
    changes,
    selection: { anchor },
    effects: EditorView.scrollIntoView(anchor, { yMargin: 120 }),
    annotations: fromElsewhere.of(true),
  });
}

function offsetOf(doc: Text, { line, column }: Remark): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(to, from + column - 1);
}

/** Underlines each, and writes its message under its line. */
export function mark(view: EditorView, errors: readonly Remark[], warnings: readonly Remark[]): void {
  const { doc } = view.state;
  const all: Range<Decoration>[] = [];
  const lines = new Map<number, Remark[]>();
  for (const remark of [...errors, ...warnings]) {
    const at = offsetOf(doc, remark);
    const line = doc.lineAt(at);
    const [word] = /^\s*[^\s,:\]}]*/.exec(doc.sliceString(at, line.to)) ?? [''];
    if (word) all.push(Decoration.mark({ class: 'faulty' }).range(at, at + word.length));
    lines.set(line.from, [...(lines.get(line.from) ?? []), remark]);
  }
  for (const [from, remarks] of lines) {
    const attributes = {
      'data-remark': remarks.map(({ message }) => message).join('\n'),
      class: errors.includes(remarks[0]) ? 'wrong' : 'warned',
    };
    all.push(Decoration.line({ attributes }).range(from));
  }
  view.dispatch({ effects: marked.of(Decoration.set(all, true)) });
}

export function goTo(view: EditorView, remark: Remark): void {
  const anchor = offsetOf(view.state.doc, remark);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  view.focus();
}
