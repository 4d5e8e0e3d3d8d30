// Things by id: vehicles, weapons, sides, units and the rest. Each is a card that unfolds.

import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { entriesIn, idsIn, valueAt } from '../../scenario/mapping.js';
import type { Shape } from '../../scenario/shape.js';
import { capitalised, listed } from '../../words.js';
import { asCampaign, blankOf, copyOf, freeId } from './blanks.js';
import { type Part, problemsUnder, useForm } from './form.js';
import { Namer, Picker, Tool } from './parts.js';
import { isPlain, Keys, Strays, Value } from './value.js';
import { gistOf, nameOf, oneOf } from './wording.js';

/** How each kind of thing comes to be played. */
const HOW_TO_USE: Record<string, string> = {
  vehicles: 'Choose it as the vehicle of a unit, under Sides.',
  characters: 'Add it to the crew of a unit, under Sides.',
  weapons: 'Add it to the weapons of a vehicle or unit.',
  abilities: 'Add it to the mods of a vehicle, to a unit, or to the house rules.',
};

export function Entries({ path, shape, label, isFixed }: Part): JSX.Element {
  const form = useForm();
  const [asked, setAsked] = useState<string[]>([]);
  const [showsSpares, setShowsSpares] = useState(false);
  const each = shape.additionalProperties as Shape;
  const held = idsIn(valueAt(form.data, path));
  const ids = isPlain(each) ? [...new Set([...held, ...asked])] : held;
  const spares = ids.filter((id) => form.isSpare([...path, id]));
  const shown = [...ids.filter((id) => !spares.includes(id)), ...(showsSpares ? spares : [])];
  const choices = form.choices.keys(path);
  const what = oneOf(label);

  const put = (id: string, value: unknown): void => {
    setAsked([...asked, id]);
    if (value !== undefined) form.set([...path, id], value);
  };
  const add = (id: string, name?: string): void => {
    const campaign = path.join() === 'encounters' && held.length === 0 && asCampaign(form, id, name);
    if (campaign) return void form.setAll(campaign);
    const blank = isPlain(each) ? undefined : blankOf(form, [...path, id], each);
    put(id, name && each.properties?.name ? { name, ...(blank as object) } : blank);
  };
  const remove = (id: string): void => {
    setAsked(asked.filter((other) => other !== id));
    if (held.includes(id)) form.set(held.length > 1 || isFixed ? [...path, id] : path, undefined);
  };
  const partOf = (id: string): Part => ({
    path: [...path, id],
    shape: each,
    label: nameOf(valueAt(form.data, [...path, id]), choices?.find(({ value }) => value === id)?.text ?? id),
    isNew: asked.includes(id),
    onRemove: () => remove(id),
  });
  return (
    <div class={isPlain(each) ? 'keys' : 'cards'}>
      {shown.map((id, place) =>
        isPlain(each) ? (
          <Value key={id} {...partOf(id)} />
        ) : (
          <Card
            key={id}
            {...partOf(id)}
            startsOpen={(path.at(-1) === 'units' && ids.length === 1) || (path.join() === 'vehicles' && place === 0)}
            onCopy={choices ? undefined : () => put(freeId(form, path, id), copyOf(form, [...path, id]))}
          />
        ),
      )}
      <Strays path={path} shown={shown} />
      <div class="adders">
        {choices ? (
          <Picker about={label} choices={choices.filter(({ value }) => !ids.includes(value))} onPick={add}>
            + Add
          </Picker>
        ) : (
          <Namer what={what} onName={(name) => add(freeId(form, path, name), name)}>
            {`+ Add ${what}`}
          </Namer>
        )}
        {!choices && path.length === 3 && String(path[2]).endsWith('weapons') && (
          <SharedWeapons path={path} label={label} />
        )}
        {spares.length > 0 && (
          <button
            type="button"
            class="adder spares"
            title={`From ${listed([...new Set(spares.map((id) => form.originOf([...path, id]) ?? ''))])}`}
            aria-expanded={showsSpares}
            onClick={() => setShowsSpares(!showsSpares)}
          >
            {showsSpares ? 'Hide' : 'Show'} {spares.length} unused
          </button>
        )}
      </div>
    </div>
  );
}

/** A stat block either lists weapons from the top of the scenario or has its own, so one that has its own gets a copy. */
function SharedWeapons({ path, label }: Pick<Part, 'path' | 'label'>): JSX.Element {
  const { data, set } = useForm();
  const held = idsIn(valueAt(data, path));
  const choices = entriesIn(data.weapons)
    .filter(([id]) => !held.includes(id))
    .map(([id, weapon]) => ({ value: id, text: nameOf(weapon, id) }));
  const isCopy = held.length > 0;
  const take = (id: string): void => (isCopy ? set([...path, id], valueAt(data.weapons, [id])) : set(path, [id]));
  return (
    <Picker about={label} choices={choices} onPick={take}>
      {isCopy ? '+ Copy a shared one' : '+ Use a shared one'}
    </Picker>
  );
}

interface CardProps extends Part {
  startsOpen: boolean;
  onCopy?(): void;
}

/** Its fields are rendered only while it is open: thirty units have a thousand. */
function Card({ startsOpen, onCopy, ...part }: CardProps): JSX.Element {
  const form = useForm();
  const { path, shape, label, isNew, onRemove } = part;
  const isWrong = problemsUnder(form, path).length > 0;
  const [open, setOpen] = useState(Boolean(startsOpen || isNew));
  const card = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => setOpen(open || isWrong), [isWrong]);
  useLayoutEffect(() => {
    if (isNew) card.current?.querySelector('summary')?.focus();
  }, [isNew]);
  const [origin, hidden, isUnused] = [form.originOf(path), form.hiddenAt(path), form.isUnused(path)];
  const gist = [isUnused && 'Unused', gistOf(valueAt(form.data, path), shape, form.data)].filter(Boolean).join(' · ');
  return (
    <details
      class="card"
      ref={card}
      open={open}
      data-path={path.join('.')}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <b>{capitalised(label)}</b>
        {isWrong ? <span class="problem">needs correcting</span> : <span class="note">{gist}</span>}
      </summary>
      {open && (
        <fieldset class="holder" tabIndex={-1} aria-label={label}>
          <Keys {...part}>
            {onCopy && (
              <Tool label={`Copy ${label}`} onClick={onCopy}>
                Copy
              </Tool>
            )}
            {onRemove && !origin && (
              <Tool label={`Remove ${label}`} onClick={onRemove}>
                Remove
              </Tool>
            )}
          </Keys>
          {origin && <p class="note origin">From {origin}. A change here makes it this scenario's own.</p>}
          {hidden && !origin && onRemove && (
            <p class="note origin">
              This is played in place of the one in {hidden}.{' '}
              <Tool label={`Use that one: ${label} of ${hidden}`} onClick={onRemove}>
                Use that one
              </Tool>
            </p>
          )}
          {isUnused && <p class="note origin">Nothing in the fight uses this. {HOW_TO_USE[path[0]]}</p>}
        </fieldset>
      )}
    </details>
  );
}
