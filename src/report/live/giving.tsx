// The two ways out of a page: a file and the clipboard.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

/** A button that copies a text. Where the browser will not, it shows the text, to be copied by hand. */
export function Copy({ text, children }: { text?: string; children: string }): JSX.Element {
  const [last, setLast] = useState<{ text?: string; worked: boolean }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text ?? '');
      setLast({ text, worked: true });
    } catch {
      setLast({ text, worked: false });
    }
  };
  const worked = text && last?.text === text ? last.worked : undefined;
  return (
    <>
      <button type="button" disabled={!text} onClick={copy}>
        {children}
      </button>
      <span class="note copied" aria-live="polite">
        {worked !== undefined && (worked ? 'Copied.' : 'This browser would not copy. Select this text instead:')}
      </span>
      {worked === false && (
        <textarea readOnly aria-label={children} value={text} onFocus={({ currentTarget }) => currentTarget.select()} />
      )}
    </>
  );
}
