// The small parts that every kind of value uses.

import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../scenario/mapping.js';
import { capitalised } from '../../words.js';
import type { Choice } from '../choices.js';
import { type Part, useForm } from './form.js';

/** A key that is refused has no box of its own to be removed from. */
export function Problems({ problems, id }: { problems: readonly Problem[]; id?: string }): JSX.Element {
  const { set } = useForm();
  return (
    <div class="problems" id={id}>
      {problems.map(({ path, message, atKey }) => (
        <p key={message} class="problem">
          {capitalised(message)}{' '}
          {atKey && (
            <button type="button" class="link" onClick={() => set(path, undefined)}>
              Remove it
            </button>
          )}
        </p>
      ))}
    </div>
  );
}

interface ToolProps {
  label: string;
  children: string;
  disabled?: boolean;
  onClick(): void;
}

export function Tool({ label, children, disabled, onClick }: ToolProps): JSX.Element {
  const press = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    const holders = [...document.querySelectorAll<HTMLElement>('.holder')].filter((each) =>
      each.contains(currentTarget),
    );
    onClick();
    // If the button has gone with what it removed, a keyboard goes on from the nearest thing that is left.
    setTimeout(() => {
      if (!currentTarget.isConnected || currentTarget.matches(':disabled'))
        holders.findLast((each) => each.isConnected)?.focus({ preventScroll: true });
    });
  };
  return (
    <button type="button" class="quiet" aria-label={label} title={label} disabled={disabled} onClick={press}>
      {children}
    </button>
  );
}

/** Several values under one label. */
export function Group({ part, children }: { part: Part; children: ComponentChildren }): JSX.Element {
  const { path, label, shape, isNew, onRemove } = part;
  const group = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    if (isNew) group.current?.querySelector<HTMLElement>('input, select, .adder')?.focus();
  }, []);
  return (
    <fieldset class="group holder" tabIndex={-1} ref={group} data-path={path.join('.')} data-help={shape.description}>
      <legend>
        {label}
        {onRemove && (
          <Tool label={`Remove ${label}`} onClick={onRemove}>
            ×
          </Tool>
        )}
      </legend>
      {children}
    </fieldset>
  );
}

interface PickerProps {
  children: string;
  /** What it adds to, for a screen reader. */
  about: string;
  choices: readonly Choice[];
  onPick(value: string): void;
}

/** Not a select, where an arrow key would already pick. */
export function Picker({ children, about, choices, onPick }: PickerProps): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    button.current?.focus();
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === 'Escape') close();
  };
  if (choices.length === 0) return null;
  return (
    <>
      <button
        type="button"
        class="adder"
        ref={button}
        aria-label={`${children}: ${about}`}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        onKeyDown={onKeyDown}
      >
        {children}
      </button>
      {open && (
        <ul class="picker" onKeyDown={onKeyDown} ref={reveal}>
          {choices.map(({ value, text, help }) => (
            <li key={value}>
              <button
                type="button"
                data-value={value}
                onClick={() => {
                  close();
                  onPick(value);
                }}
              >
                <b>{text}</b> <span class="note">{help?.split('\n')[0]}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

const reveal = (element: HTMLElement | null): void => {
  if (element) requestAnimationFrame(() => element.scrollIntoView({ block: 'nearest' }));
};

const focus = (element: HTMLElement | null): void => {
  if (element) queueMicrotask(() => element.focus());
};

interface NamerProps {
  children: string;
  /** What is being named. */
  what: string;
  /** The word on the button that ends it. */
  verb?: string;
  disabled?: boolean;
  onName(name: string): void;
}

/** A button that asks for a name before it acts. */
export function Namer({ children, what, verb = 'Add', disabled, onName }: NamerProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    button.current?.focus();
  };
  const submit = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget).get('name')).trim();
    close();
    onName(name);
  };
  return (
    <>
      <button
        type="button"
        class="adder"
        ref={button}
        disabled={disabled}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {children}
      </button>
      {open && (
        <form class="namer" onSubmit={submit} onKeyDown={({ key }) => key === 'Escape' && close()}>
          <input
            type="text"
            name="name"
            autocomplete="off"
            aria-label={`Name of the ${what}`}
            placeholder={`Name of the ${what}`}
            ref={focus}
          />
          <button type="submit" class="primary">
            {verb}
          </button>
        </form>
      )}
    </>
  );
}
