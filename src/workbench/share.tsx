import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Scenario } from '../engine/scenario.js';
import { messageOf } from '../errors.js';
import { codeOf, fileStem } from '../report/live/code.js';
import { CLAIMS, isAnotherFight, isSame } from '../report/live/draft.js';
import { Copy, download } from '../report/live/giving.js';
import { fromBase64 } from '../report/live/packing.js';
import type { Reading } from '../scenario/read.js';
import { withEdits } from '../scenario/rewrite.js';
import { listed } from '../words.js';
import type { Answer } from './ask/questions.js';
import { startsOf } from './kit.js';
import { baseName, read } from './reading.js';
import { Saves } from './saves.js';
import { keptOf, type Session } from './session.js';
import { wholeText } from './whole.js';
import { keptText, textOf, type Work, withFile } from './work.js';

interface Props {
  session: Session;
  work: Work;
  /** It is missing while the text cannot be read. */
  reading?: Reading;
  /** The run, once all its fights are played. */
  answer?: Answer;
  onClose(): void;
}

export function saveWork(work: Work): void {
  const kept = keptOf(work);
  download(`${fileStem(kept.title)}.workbench.json`, keptText(kept));
}

export function Share({ session, work, reading, answer, onClose }: Props): JSX.Element {
  const scenario = reading?.scenario;
  const dialog = useRef<HTMLDialogElement>(null);
  const [code, setCode] = useState<string>();
  const [failure, setFailure] = useState<string>();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => void codeOf(work).then(setCode, (error) => setFailure(messageOf(error))), [work]);

  const stem = fileStem(scenario?.name ?? work.main);
  const files = Object.entries(work.files).flatMap(([name, held]) =>
    typeof held === 'string'
      ? [{ name, content: held as BlobPart }]
      : 'base64' in held
        ? [{ name, content: fromBase64(held.base64) }]
        : [],
  );
  const isAlone = files.length === 1;
  const saveYaml = (): void =>
    reading && !isAlone
      ? download(`${stem}-whole.yaml`, wholeText(work, reading))
      : download(baseName(work.main), textOf(work));
  return (
    <dialog class="reader share" ref={dialog} aria-labelledby="share-title" closedby="any" onClose={onClose}>
      <header>
        <h2 id="share-title">Share and save</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {scenario && <OldClaims session={session} work={work} scenario={scenario} />}
      <h3>Send it to someone</h3>
      <p class="note">
        Each holds the whole scenario, and gives the same numbers.{' '}
        {location.protocol === 'file:'
          ? 'This workbench is a file, so a link works only on this computer. Send others the code, to paste into any workbench.'
          : 'A code is for where a link cannot go: paste it into any workbench.'}
      </p>
      {failure && <p class="notice">{failure}</p>}
      <div class="saves">
        <Copy text={code && `${location.href.replace(/#.*/, '')}#${code}`}>Copy link</Copy>
        <Copy text={code}>Copy code</Copy>
      </div>

      <h3>The scenario</h3>
      <p class="note">
        The YAML is as you typed it{!isAlone && ', with the stat blocks of its other files copied in'}. “Save
        everything” adds your variations. Drop either on a workbench to go on.
        {reading?.ruleset.code && ` The YAML needs its ruleset file, ${reading.ruleset.id}, with it.`}
      </p>
      <div class="saves">
        <button type="button" disabled={!isAlone && !scenario} onClick={saveYaml}>
          Save YAML
        </button>
        <button type="button" onClick={() => saveWork(work)}>
          Save everything
        </button>
      </div>
      {!isAlone && (
        <p class="saves note">
          Or each file as it was typed:
          {files.map(({ name, content }) => (
            <button key={name} type="button" class="link" onClick={() => download(baseName(name), content)}>
              {name}
            </button>
          ))}
        </p>
      )}

      <h3>The results</h3>
      <p class="note">
        {answer
          ? 'The report is a page of its own, which works offline.'
          : 'They can be saved once all the fights are played.'}
      </p>
      <Saves kit={session.kit} stem={stem} answer={answer} />
    </dialog>
  );
}

/** What was written of an example need not be true of what has been made from it. */
function OldClaims({
  session,
  work,
  scenario,
}: Pick<Props, 'session' | 'work'> & { scenario: Scenario }): JSX.Element | null {
  const { games } = session.kit;
  const bundle = startsOf(session.kit).find(({ main }) => main === work.main);
  const original = bundle && read(bundle, games).reading?.scenario;
  if (!original || !isAnotherFight(original, scenario)) return null;
  const old = CLAIMS.filter((key) => scenario[key] && isSame(scenario[key], original[key]));
  if (old.length === 0) return null;
  const set = Object.fromEntries(old.map((key) => [key, null]));
  const remove = (): void => session.edit((now) => withFile(now, now.main, withEdits(textOf(now), set, scenario)));
  return (
    <p class="notice">
      It still has the original's {listed(old.map((key) => (key === 'expect' ? 'expectations' : key)))}, which may no
      longer be true.{' '}
      <button type="button" class="link" onClick={remove}>
        Remove {old.join() === 'description' ? 'it' : 'them'}
      </button>
    </p>
  );
}
