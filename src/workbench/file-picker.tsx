import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Session } from './session.js';

/** For a keyboard or a phone, which cannot drop a file. */
export function FilePicker({ session, children }: { session: Session; children: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    session.drop([...(currentTarget.files ?? [])]);
    // Or the same file could not be picked again once it has been changed.
    currentTarget.value = '';
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input type="file" multiple hidden ref={input} onChange={take} />
    </>
  );
}
