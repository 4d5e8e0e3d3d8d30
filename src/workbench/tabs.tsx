import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** As in desk.css. */
const WIDE = '(min-width: 56rem)';

/** Whether the forms and a tab fit side by side. */
export function useWide(): boolean {
  const [query] = useState(() => matchMedia(WIDE));
  const [isWide, setWide] = useState(query.matches);
  useEffect(() => {
    query.onchange = ({ matches }) => setWide(matches);
    return () => {
      query.onchange = null;
    };
  }, []);
  return isWide;
}

interface Props {
  /** Each name is also the id of its panel. */
  tabs: readonly { name: string; note?: string }[];
  current: string;
  onPick(name: string): void;
}

export function Tabs({ tabs, current, onPick }: Props): JSX.Element {
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by) return;
    const next = (tabs.findIndex(({ name }) => name === current) + by + tabs.length) % tabs.length;
    onPick(tabs[next].name);
    (currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
      {tabs.map(({ name, note }) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-controls={name}
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onPick(name)}
        >
          {name} {note && <span class="count">{note}</span>}
        </button>
      ))}
    </div>
  );
}
