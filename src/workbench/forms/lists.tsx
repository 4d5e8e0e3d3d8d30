// Lists: of ids, and of the entries of a priority list.

import type { JSX } from 'preact';
import { itemsIn, valueAt } from '../../scenario/mapping.js';
import { formOf } from '../../scenario/shape.js';
import type { Choice } from '../choices.js';
import { blankOf } from './blanks.js';
import { type Part, useForm } from './form.js';
import { Namer, Picker, Tool } from './parts.js';
import { Keys, Strays } from './value.js';

interface ChipsProps {
  label: string;
  chips: readonly Choice[];
  /** Without them, any word can be added. */
  choices?: readonly Choice[];
  onAdd(value: string): void;
  onRemove(chip: Choice, place: number): void;
  /** Where the order matters. */
  onAdvance?(place: number): void;
}

export function Chips({ label, chips, choices, onAdd, onRemove, onAdvance }: ChipsProps): JSX.Element {
  return (
    <div class="chips">
      {chips.map((chip, place) => (
        <span key={place} class="token" data-help={chip.help}>
          {onAdvance && place > 0 && (
            <Tool label={`Put ${chip.text} earlier`} onClick={() => onAdvance(place)}>
              ‹
            </Tool>
          )}
          {chip.text}
          <Tool label={`Remove ${chip.text}`} onClick={() => onRemove(chip, place)}>
            ×
          </Tool>
        </span>
      ))}
      {choices ? (
        <Picker about={label} choices={choices} onPick={onAdd}>
          + Add
        </Picker>
      ) : (
        <Namer what="entry" onName={(name) => name && onAdd(name)}>
          + Add
        </Namer>
      )}
      {chips.length === 0 && choices?.length === 0 && (
        <span class="note">None is defined yet. Add one further down, and it will be on offer here.</span>
      )}
    </div>
  );
}

export function IdList({ path, shape, label, isFixed }: Part): JSX.Element {
  const form = useForm();
  const ids = itemsIn(valueAt(form.data, path)).map(String);
  const choices = form.choices.values([...path, ids.length], shape.items ?? {});
  // The first drives, and two may be alike.
  const isCrew = path.at(-1) === 'crew';
  return (
    <>
      <Chips
        label={label}
        chips={ids.map((value) => choices?.find((choice) => choice.value === value) ?? { value, text: value })}
        choices={choices?.filter(({ value }) => isCrew || !ids.includes(value))}
        onAdd={(id) => form.set([...path, ids.length], id)}
        onRemove={(_, place) => form.set(ids.length > 1 || isFixed ? [...path, place] : path, undefined)}
        onAdvance={isCrew ? (place) => form.swap([...path, place - 1]) : undefined}
      />
      <Strays path={path} shown={[]} />
    </>
  );
}

export function List({ path, shape }: Part): JSX.Element {
  const form = useForm();
  const items = itemsIn(valueAt(form.data, path));
  const each = formOf(shape.items ?? {}, {});
  const next = [...path, items.length];
  /** The focus goes with the entry, so that a key can be pressed again. */
  const move = (place: number, by: number): void => {
    const button = document.activeElement;
    const [list, label] = [button?.closest('ol'), button?.ariaLabel?.replace(/\d+/, String(place + by + 1))];
    form.swap([...path, Math.min(place, place + by)]);
    setTimeout(() => list?.querySelector<HTMLElement>(`[aria-label="${label}"]:enabled`)?.focus());
  };
  return (
    <>
      <ol class="entries-list">
        {items.map((item, place) => (
          <li key={place}>
            <Keys path={[...path, place]} shape={each} label={`entry ${place + 1}`}>
              <Tool label={`Move entry ${place + 1} up`} disabled={place === 0} onClick={() => move(place, -1)}>
                ↑
              </Tool>
              <Tool
                label={`Move entry ${place + 1} down`}
                disabled={place === items.length - 1}
                onClick={() => move(place, 1)}
              >
                ↓
              </Tool>
              <Tool label={`Copy entry ${place + 1}`} onClick={() => form.set(next, item)}>
                Copy
              </Tool>
              <Tool label={`Remove entry ${place + 1}`} onClick={() => form.set([...path, place], undefined)}>
                ×
              </Tool>
            </Keys>
          </li>
        ))}
      </ol>
      <Strays path={path} shown={[...items.keys()]} />
      <button type="button" class="adder" onClick={() => form.set(next, blankOf(form, next, each))}>
        + Add entry
      </button>
    </>
  );
}
