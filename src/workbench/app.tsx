import { type ComponentChildren, type JSX, render } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../errors.js';
import { unpacked } from '../report/live/packing.js';
import { Workers } from '../report/live/workers.js';
import { Desk, type Tools } from './desk.js';
import { Gallery } from './gallery.js';
import { redone, undone } from './history.js';
import type { Kit } from './kit.js';
import { Session } from './session.js';
import { saveWork } from './share.js';
import type { Work } from './work.js';

export async function start(script: string): Promise<void> {
  const kit: Kit = JSON.parse(await unpacked(document.getElementById('kit')?.textContent ?? ''));
  const root = document.getElementById('workbench') as HTMLElement;
  root.replaceChildren();
  // A study has workers of its own, so that the odds never wait behind it.
  const tools: Tools = { odds: new Workers(script), studies: new Workers(script) };
  let isDue = false;
  const draw = (): void => {
    isDue = false;
    render(<App session={session} tools={tools} />, root);
  };
  const session = new Session(kit, () => {
    if (!isDue) queueMicrotask(draw);
    isDue = true;
  });
  takeDrops(session);
  takeUndoKeys(session);
  await session.start();
}

function App({ session, tools }: { session: Session; tools: Tools }): JSX.Element {
  const { open, notices } = session;
  return (
    <>
      {open ? (
        <Rescue key={open.key} session={session} work={open.history.work}>
          <Desk session={session} id={open.id} history={open.history} tools={tools} />
        </Rescue>
      ) : (
        <Gallery session={session} />
      )}
      <div class="toasts" role="status">
        {notices.map((notice) => (
          <div key={notice.text}>
            <p>{notice.text}</p>
            {notice.offer && (
              <button
                type="button"
                onClick={() => {
                  notice.offer?.take();
                  session.dismiss(notice);
                }}
              >
                {notice.offer.text}
              </button>
            )}
            <button type="button" class="quiet" aria-label="Dismiss" onClick={() => session.dismiss(notice)}>
              ×
            </button>
          </div>
        ))}
      </div>
    </>
  );
}

/** A fault in the page, or in a game's code, must not cut anyone off from their work. */
function Rescue({
  session,
  work,
  children,
}: {
  session: Session;
  work: Work;
  children: ComponentChildren;
}): JSX.Element {
  const [error, retry] = useErrorBoundary((fault) => reportError(fault));
  if (!error) return <>{children}</>;
  const undo = (): void => {
    session.travel(undone);
    setTimeout(retry);
  };
  return (
    <main>
      <p class="notice" role="alert">
        The workbench could not show this. Your work is not lost. The fault was: {messageOf(error)}
      </p>
      <div class="saves">
        <button type="button" onClick={undo}>
          Undo, and try again
        </button>
        <button type="button" onClick={() => saveWork(work)}>
          Save everything
        </button>
        <button type="button" onClick={() => session.close()}>
          All scenarios
        </button>
      </div>
    </main>
  );
}

/** Anywhere on the page, and before the editor would paste a file's text. */
function takeDrops(session: Session): void {
  const on = (type: 'dragover' | 'dragleave' | 'drop', then?: (files: FileList) => void): void =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle('dropping', type === 'dragover');
        then?.(event.dataTransfer.files);
      },
      { capture: true },
    );
  on('dragover');
  on('dragleave');
  on('drop', (files) => session.drop([...files]));
}

/** A box that is no part of the scenario, such as the name of a variation, keeps the browser's own undo. */
function takeUndoKeys(session: Session): void {
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
    const letter = key?.toLowerCase();
    if (!(ctrlKey || metaKey) || altKey || (letter !== 'z' && letter !== 'y')) return;
    if ((target as Element).matches?.('form input, .cm-panels input, textarea')) return;
    event.preventDefault();
    session.travel(letter === 'y' || shiftKey ? redone : undone);
  });
}
