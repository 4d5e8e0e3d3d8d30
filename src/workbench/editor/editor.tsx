import type { EditorView } from '@codemirror/view';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Ruleset } from '../../engine/ruleset.js';
import { rulesets } from '../../scenario/rulesets.js';
import { SHEET_ENDING } from '../../scenario/sheets/index.js';
import type { Remark } from '../../scenario/source.js';
import { Choices } from '../choices.js';
import type { Outcome } from '../reading.js';
import type { Session } from '../session.js';
import { type Work, withFile } from '../work.js';
import { completionsAt } from './completion.js';
import { follow, goTo, mark, viewOf } from './view.js';

/** A line that is half typed is not yet a mistake. */
const PAUSE_MILLIS = 500;

interface Props {
  session: Session;
  work: Work;
  outcome: Outcome;
  /** Of the latest text that could be read. */
  known?: { ruleset: Ruleset; choices: Choices };
  /** A mistake that the user has asked to be shown. */
  wanted?: Remark;
}

/** The text of the scenario, or of another of its files. */
export function Editor({ session, work, outcome, known, wanted }: Props): JSX.Element {
  const [picked, setPicked] = useState(work.main);
  const names = Object.keys(work.files).filter((name) => typeof work.files[name] === 'string');
  const file = names.includes(picked) ? picked : work.main;
  const text = work.files[file] as string;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined as unknown as EditorView);
  const latest = useRef(known);
  latest.current = known;

  useLayoutEffect(() => {
    view.current = viewOf(parent.current as HTMLElement, file, text, {
      onType: (typed) => session.edit((now) => withFile(now, file, typed), file),
      complete(before, after) {
        const [usual] = Object.values(rulesets);
        const { ruleset, choices } = latest.current ?? { ruleset: usual, choices: new Choices(usual, {}) };
        return SHEET_ENDING.test(file) ? [] : completionsAt(before, after, ruleset, choices);
      },
    });
    return () => view.current.destroy();
  }, [file]);
  useLayoutEffect(() => follow(view.current, text), [text]);
  useEffect(() => {
    const [errors, warnings] = [outcome.errors, outcome.warnings].map((all) =>
      all.filter((each) => each.file === file),
    );
    const timer = setTimeout(
      mark,
      errors.length > 0 && view.current.hasFocus ? PAUSE_MILLIS : 0,
      view.current,
      errors,
      warnings,
    );
    return () => clearTimeout(timer);
  }, [outcome, file]);
  useLayoutEffect(() => wanted && setPicked(wanted.file), [wanted]);
  useEffect(() => {
    if (wanted?.file === file) goTo(view.current, wanted);
  }, [wanted, file]);

  return (
    <>
      <div class="file-tabs">
        {names.length > 1 &&
          names.map((name) => (
            <button key={name} type="button" class="quiet" aria-pressed={name === file} onClick={() => setPicked(name)}>
              {name}
              {outcome.errors.some((error) => error.file === name) && <span class="problem"> (needs correcting)</span>}
            </button>
          ))}
        <span class="note">Ctrl+Space shows what can go here</span>
      </div>
      <div class="editor" ref={parent} />
    </>
  );
}
