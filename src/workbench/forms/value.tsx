// The form for any part of a scenario, from its shape alone. A new key or game needs nothing here.

import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { builtInPolicies } from '../../policies/built-in.js';
import { isMapping, type Path, valueAt } from '../../scenario/mapping.js';
import { childOf, formOf, type Shape } from '../../scenario/shape.js';
import { blankOf } from './blanks.js';
import { Entries } from './entries.js';
import { Field } from './field.js';
import { isPolicy, type Part, problemsUnder, useForm } from './form.js';
import { Chips, IdList, List } from './lists.js';
import { Group, Picker, Problems } from './parts.js';
import { keyLabel } from './wording.js';

const A_LIST = 'a priority list…';

/** It fits in one box. So does a stat that may be a list of numbers. */
export function isPlain(whole: Shape): boolean {
  return isPolicy(whole) || !['object', 'array'].includes((whole.anyOf?.[0] ?? whole).type ?? '');
}

export function Value(part: Part): JSX.Element {
  if (isPolicy(part.shape)) return <Policy {...part} />;
  if (isPlain(part.shape)) return <Field {...part} />;
  return (
    <Group part={part}>
      <Contents {...part} />
    </Group>
  );
}

/** What is inside a mapping or a list, without its label. */
export function Contents(part: Part): JSX.Element {
  const { data } = useForm();
  const shape = formOf(part.shape, valueAt(data, part.path));
  if (shape.takes === 'abilities') return <Flags {...part} shape={shape} />;
  if (shape.items)
    return shape.items.type === 'string' ? <IdList {...part} shape={shape} /> : <List {...part} shape={shape} />;
  return shape.additionalProperties ? <Entries {...part} shape={shape} /> : <Keys {...part} shape={shape} />;
}

interface KeysProps extends Part {
  /** The keys that have a place of their own. */
  elsewhere?: readonly string[];
  /** Buttons for the mapping as a whole. */
  children?: ComponentChildren;
}

/** The keys that a mapping has or needs. The others are on offer. */
export function Keys({ path, shape, label, elsewhere = [], children }: KeysProps): JSX.Element {
  const form = useForm();
  const [asked, setAsked] = useState<string[]>([]);
  const { properties = {}, required = [] } = shape;
  const has = (key: string): boolean => valueAt(form.data, [...path, key]) !== undefined;
  const isFixed = (key: string): boolean => required.includes(key) || properties[key].default !== undefined;
  const isUsual = (key: string): boolean =>
    isFixed(key) || (path.at(-1) !== 'stats' && USUAL.some((holds) => holds(key, properties[key], shape)));
  const keys = Object.keys(properties).filter((key) => !elsewhere.includes(key) && properties[key].maxItems !== 0);
  const shown = keys.filter((key) => isUsual(key) || has(key) || asked.includes(key));
  // A priority list belongs under its policy, and so after the other boxes.
  const rank = (key: string): number => (isPolicy(properties[key]) ? 1 : isPlain(properties[key]) ? 0 : 2);
  const remove = (key: string): void => {
    setAsked(asked.filter((other) => other !== key));
    if (has(key)) form.set([...path, key], undefined);
  };
  return (
    <div class="keys">
      {shown
        .sort((a, b) => rank(a) - rank(b))
        .map((key) => (
          <Value
            key={key}
            path={[...path, key]}
            shape={properties[key]}
            label={keyLabel(key, properties[key])}
            isFixed={isFixed(key)}
            isNew={asked.includes(key)}
            onRemove={isUsual(key) ? undefined : () => remove(key)}
          />
        ))}
      <Strays path={path} shown={[...shown, ...elsewhere]} />
      <div class="adders">
        <Picker
          about={label}
          choices={keys
            .filter((key) => !shown.includes(key))
            .map((key) => ({ value: key, text: keyLabel(key, properties[key]), help: properties[key].description }))}
          onPick={(key) => setAsked([...asked, key])}
        >
          {shown.length > 0 ? 'More…' : 'Choose…'}
        </Picker>
        {children && <span class="tools">{children}</span>}
      </div>
    </div>
  );
}

/** Optional keys that people look for, and so are shown even while they are empty. */
const USUAL: ((key: string, own: Shape, parent: Shape) => boolean)[] = [
  (key) => ['name', 'description', 'trials', 'mods', 'skills'].includes(key),
  (key, { anyOf }) => key.endsWith('weapons') && anyOf !== undefined,
  (key, { absent }) => key === 'ammo' && absent !== undefined,
  (_, own, { properties = {} }) => isPolicy(own) && 'goal' in properties,
];

/** The problems of a mapping itself, and of any keys in it that have no box. */
export function Strays({ path, shown }: { path: Path; shown: readonly (string | number)[] }): JSX.Element {
  const problems = problemsUnder(useForm(), path).filter((problem) => !shown.includes(problem.path[path.length]));
  return <Problems problems={problems} />;
}

function Policy(part: Part): JSX.Element {
  const form = useForm();
  const { path, shape } = part;
  const value = valueAt(form.data, path);
  const list = childOf(shape, 'priority') as Shape;
  const builtIns = Object.entries(builtInPolicies(form.ruleset)).map(([id, { description }]) => ({
    value: id,
    text: id,
    help: description,
  }));
  const start = (): unknown => ({ priority: [blankOf(form, [...path, 'priority', 0], formOf(list.items ?? {}, {}))] });
  const menu = {
    choices: [...builtIns, { value: A_LIST, text: A_LIST, help: list.description }],
    value: isMapping(value) ? A_LIST : String(value ?? ''),
    unset: 'the usual one',
    onPick: (picked: string) => form.set(path, picked === A_LIST ? start() : picked || undefined),
  };
  return (
    <>
      <Field {...part} menu={menu} />
      {isMapping(value) && (
        <Value path={[...path, 'priority']} shape={list} label={keyLabel('priority', list)} isFixed />
      )}
    </>
  );
}

/** `mods` or `skills`: those with a number have a box, and the others are had or not. */
function Flags(part: Part): JSX.Element {
  const form = useForm();
  const { path, shape } = part;
  const { properties = {} } = shape;
  const value = valueAt(form.data, path);
  const figures = Object.keys(properties).filter((key) => properties[key].type !== 'boolean');
  const isOn = (id: string): boolean => (valueAt(value, [id]) ?? properties[id]?.default) === true;
  const all = (form.choices.keys(path) ?? [])
    .filter(({ value: id }) => !figures.includes(id))
    .map((choice) => {
      const own = valueAt(properties, [choice.value]) as Shape | undefined;
      return own ? { ...choice, text: keyLabel(choice.value, own), help: own.description } : choice;
    });
  return (
    <div class="keys">
      {figures.map((key) => (
        <Value key={key} path={[...path, key]} shape={properties[key]} label={keyLabel(key, properties[key])} isFixed />
      ))}
      <Chips
        label={part.label}
        chips={all.filter(({ value: id }) => isOn(id))}
        choices={all.filter(({ value: id }) => !isOn(id))}
        onAdd={(id) => form.set([...path, id], true)}
        onRemove={({ value: id }) => form.set([...path, id], properties[id]?.default ? false : undefined)}
      />
      <Strays path={path} shown={figures} />
    </div>
  );
}
