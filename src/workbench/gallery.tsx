// The first screen: the user's own work, the examples, and the ways in for a file or a code.

import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { listed, plural } from '../words.js';
import { FilePicker } from './file-picker.js';
import type { Session } from './session.js';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Gallery({ session }: { session: Session }): JSX.Element {
  const { kit, store, waiting } = session;
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = 'chaselab workbench';
    heading.current?.focus();
  }, []);
  const own = store.list();
  const paste = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    session.openCode(String(new FormData(event.currentTarget).get('code')));
  };
  return (
    <main class="gallery">
      <p class="subtitle">chaselab workbench</p>
      <h1 tabIndex={-1} ref={heading}>
        Is your fight fair?
      </h1>
      <p class="description">
        Set up a vehicle fight, and this page plays it thousands of times as you change it. Nothing leaves your
        computer.
      </p>
      <div class="ways-in">
        <FilePicker session={session}>Open files…</FilePicker>
        <span class="note">or drop them here: scenarios, spreadsheets, saved results</span>
        <form onSubmit={paste}>
          <input
            type="text"
            name="code"
            required
            autocomplete="off"
            aria-label="A link or code"
            placeholder="Paste a link or code"
          />
          <button type="submit">Open</button>
        </form>
      </div>
      {Object.keys(waiting).length > 0 && (
        <p class="notice" role="status">
          Now drop the scenario that uses {listed(Object.keys(waiting))}, or pick one below to go with{' '}
          {Object.keys(waiting).length > 1 ? 'them' : 'it'}.
        </p>
      )}
      {(own.length > 0 || kit.given) && (
        <section>
          <h2>Your work</h2>
          <ul class="tiles">
            {own.map(([id, kept]) => (
              <Tile
                key={id}
                title={kept.title}
                onOpen={() => session.resume(id)}
                onDelete={() => session.forget(id, kept)}
              >
                {[
                  store.isStored(id) ? WHEN.format(kept.changed) : 'Not stored: it goes when this page does',
                  kept.work.pins.length > 0 && plural(kept.work.pins.length, 'variation'),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </Tile>
            ))}
            {kit.given && (
              <Tile title={kit.given.main} onOpen={() => kit.given && session.begin(kit.given)}>
                As it was when this workbench was made.
              </Tile>
            )}
          </ul>
        </section>
      )}
      {kit.games.map(({ title, examples, starter }, place) => (
        <section key={place}>
          <h2>{title}</h2>
          <ul class="tiles">
            {examples.map(({ name, description, bundle }) => (
              <Tile key={bundle.main} title={name} onOpen={() => session.begin(bundle)}>
                {description}
              </Tile>
            ))}
            <Tile title="+ Start your own" isNew onOpen={() => session.begin(starter)}>
              Two sides with stand-in stats, for {title}.
            </Tile>
          </ul>
        </section>
      ))}
    </main>
  );
}

interface TileProps {
  title: string;
  isNew?: boolean;
  children?: string | string[];
  onOpen(): void;
  onDelete?(): void;
}

function Tile({ title, isNew, children, onOpen, onDelete }: TileProps): JSX.Element {
  return (
    <li>
      <button type="button" class={isNew ? 'tile new' : 'tile'} onClick={onOpen}>
        <b>{title}</b> <span class="note">{children}</span>
      </button>
      {onDelete && (
        <button type="button" class="quiet" aria-label={`Delete ${title}`} title="Delete" onClick={onDelete}>
          ×
        </button>
      )}
    </li>
  );
}
