// The other files that a piece of work holds, and how each comes to be used.

import type { JSX } from 'preact';
import { stringify } from 'yaml';
import { itemsIn } from '../../scenario/mapping.js';
import type { Reading } from '../../scenario/read.js';
import { rewritten } from '../../scenario/rewrite.js';
import { shapeOf } from '../../scenario/shape.js';
import { SHEET_ENDING } from '../../scenario/sheets/index.js';
import { FilePicker } from '../file-picker.js';
import { fileMeant } from '../reading.js';
import type { Session } from '../session.js';
import { textOf, type Work, withFile } from '../work.js';
import { type Form, problemsUnder, useForm } from './form.js';
import { Problems, Tool } from './parts.js';

interface Props {
  session: Session;
  work: Work;
}

function including(work: Work, file: string, { data }: Form): Work {
  const included = itemsIn(data.include);
  if (included.some((typed) => fileMeant(work, String(typed)) === file)) return work;
  return withFile(work, work.main, rewritten(textOf(work), ['include', included.length], file, data));
}

function without(work: Work, file: string, { data }: Form): Work {
  const { [file]: _, ...files } = work.files;
  const included = itemsIn(data.include);
  const place = included.findIndex((typed) => fileMeant(work, String(typed)) === file);
  const path = included.length > 1 ? ['include', place] : ['include'];
  return withFile(
    { ...work, files },
    work.main,
    place < 0 ? textOf(work) : rewritten(textOf(work), path, undefined, data),
  );
}

/** A file that was dropped, and that the scenario does not name. */
export function Unused({ session, work, reading }: Props & { reading: Reading }): JSX.Element {
  const form = useForm();
  const { game } = form.ruleset;
  const kinds = Object.entries(shapeOf(form.ruleset).properties ?? {}).flatMap(([kind, { sheet }]) =>
    sheet && (kind !== 'characters' || game.character) ? kind : [],
  );
  // By way of an include, so that its rows are added to those that the scenario has.
  const addRows = (sheet: string, kind: string): void => {
    const file = `${sheet}-${kind}.yaml`;
    session.edit((now) => including(withFile(now, file, stringify({ [kind]: sheet })), file, form));
    session.warnOfHidden([sheet]);
  };
  const include = (file: string): void => {
    session.edit((now) => including(now, file, form));
    session.warnOfHidden([file]);
  };
  const hashes = form.ruleset.code?.modules.map(({ hash }) => hash) ?? [];
  const unused = Object.entries(work.files).filter(
    ([name, held]) =>
      !reading.files.includes(name) && !(typeof held === 'object' && 'hash' in held && hashes.includes(held.hash)),
  );
  return (
    <>
      {unused.map(([name, held]) => (
        <div key={name} class="notice offer">
          {typeof held === 'object' && 'hash' in held ? (
            <p>{name} is a program, and the workbench never runs one. Use it with the command line, “chaselab run”.</p>
          ) : SHEET_ENDING.test(name) ? (
            <>
              <p>The scenario does not use {name}. Add its rows as</p>
              {kinds.map((kind) => (
                <button key={kind} type="button" onClick={() => addRows(name, kind)}>
                  {kind}
                </button>
              ))}
            </>
          ) : (
            <>
              <p>The scenario does not use {name}.</p>
              <button type="button" onClick={() => include(name)}>
                Include it
              </button>
            </>
          )}
          <Tool label={`Remove ${name}`} onClick={() => session.edit((now) => without(now, name, form))}>
            Remove
          </Tool>
        </div>
      ))}
    </>
  );
}

export function FileList({ session, work }: Props): JSX.Element {
  const form = useForm();
  const garage = session.kit.games.find(({ title }) => title === form.ruleset.title)?.garage ?? {};
  const others = Object.keys(work.files).filter((name) => name !== work.main);
  return (
    <div class="cards">
      <div class="chips">
        {others.map((name) => (
          <span key={name} class="token">
            {name}
            <Tool label={`Remove ${name}`} onClick={() => session.edit((now) => without(now, name, form))}>
              ×
            </Tool>
          </span>
        ))}
      </div>
      <Problems problems={['ruleset', 'include'].flatMap((key) => problemsUnder(form, [key]))} />
      <div class="chips">
        <FilePicker session={session}>Add files…</FilePicker>
        {Object.entries(garage)
          .filter(([name]) => !fileMeant(work, name))
          .map(([name, text]) => (
            <button
              key={name}
              type="button"
              onClick={() => session.edit((now) => including(withFile(now, name, text), name, form))}
            >
              Use chaselab's {name}
            </button>
          ))}
      </div>
    </div>
  );
}
