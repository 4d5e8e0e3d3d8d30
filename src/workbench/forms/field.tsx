// One value: a box, a menu or a switch.

import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { valueAt } from '../../scenario/mapping.js';
import { numberIn } from '../../scenario/numbers.js';
import { formOf, type Shape } from '../../scenario/shape.js';
import { capitalised } from '../../words.js';
import type { Choice } from '../choices.js';
import { type Part, problemsUnder, useForm } from './form.js';
import { Problems, Tool } from './parts.js';

const SHORT_FORMATS = ['roll', 'amount', 'code', 'chance', 'multiplier'];
const EXAMPLE_CONDITIONS = ['self.hp < 50%', 'target.hp < 50%', 'round > 2'];

const textOf = (value: unknown): string =>
  Array.isArray(value) ? value.join(', ') : typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
const isNumber = ({ type }: Shape): boolean => type === 'integer' || type === 'number';

interface Props extends Part {
  /** In place of those that its shape gives. */
  menu?: { choices: Choice[]; value: string; unset: string; onPick(value: string): void };
}

export function Field({ path, shape: whole, label, isFixed, isNew, onRemove, menu }: Props): JSX.Element {
  const form = useForm();
  const id = useId();
  const shape = { ...formOf(whole, ''), ...whole };
  const value = valueAt(form.data, path);
  const choices = menu?.choices ?? form.choices.values(path, shape);
  const problems = problemsUnder(form, path).filter((problem) => !menu || problem.path.length === path.length);
  useLayoutEffect(() => {
    if (isNew) document.getElementById(id)?.focus();
  }, []);

  const current = menu?.value ?? textOf(value ?? shape.default);
  const chosen = choices?.find((choice) => choice.value === current);
  const [question] = shape.description?.split('\n') ?? [];
  const isSwitch = shape.type === 'boolean' && !choices;
  const shared = {
    id,
    name: path.join('.'),
    'aria-invalid': problems.length > 0,
    'aria-describedby': `${id}-problems form-help`,
  };
  const size = isSwitch
    ? 'switch'
    : choices
      ? 'menu'
      : isNumber(shape) || SHORT_FORMATS.includes(shape.format ?? '')
        ? 'short'
        : 'long';
  return (
    <>
      <div
        class={`box ${size}`}
        data-help={
          [question, chosen?.help && `${capitalised(chosen.text)}: ${chosen.help}`].filter(Boolean).join(' ') ||
          undefined
        }
      >
        <label for={id}>{label}</label>
        {isSwitch ? (
          <input
            {...shared}
            type="checkbox"
            checked={current === 'true'}
            onChange={({ currentTarget }) => form.set(path, currentTarget.checked)}
          />
        ) : choices ? (
          <select
            {...shared}
            value={current}
            onChange={({ currentTarget }) =>
              (menu?.onPick ?? ((picked: string) => form.set(path, picked || undefined)))(currentTarget.value)
            }
          >
            {(!isFixed || current === '') && <option value="">{menu?.unset ?? '—'}</option>}
            {current !== '' && !chosen && <option value={current}>{current}</option>}
            {choices.map((choice) => (
              <option key={choice.value} value={choice.value}>
                {choice.text}
              </option>
            ))}
          </select>
        ) : (
          <TextBox path={path} shape={shape} label={label} shared={shared} />
        )}
        {onRemove && (
          <Tool label={`Remove ${label}`} onClick={onRemove}>
            ×
          </Tool>
        )}
      </div>
      <Problems id={`${id}-problems`} problems={problems.map((problem) => ({ ...problem, atKey: false }))} />
    </>
  );
}

function TextBox({ path, shape, label, shared }: Part & { shared: { id: string } }): JSX.Element {
  const form = useForm();
  const value = valueAt(form.data, path);
  // What is being typed stays as it is typed, until the text is changed from somewhere else, as by undo.
  const [typed, setTyped] = useState<string>();
  const isOwnChange = useRef(false);
  useLayoutEffect(() => {
    if (!isOwnChange.current) setTyped(undefined);
    isOwnChange.current = false;
  }, [form.data]);

  const type = (text: string): void => {
    setTyped(text);
    // An empty box is on its way to another value, and removing the key now would lose its place and comment.
    if (text.trim() === '') return;
    isOwnChange.current = true;
    const isList = shape.anyOf?.some(({ items }) => items) && text.includes(',');
    form.set(path, isList ? text.split(',').flatMap((item) => item.trim() || []) : text.trim(), true);
  };
  const finish = (): void => {
    if (typed?.trim() === '' && value !== undefined) form.set(path, undefined);
    setTyped(undefined);
  };
  const figure = numberIn(textOf(value ?? shape.default));
  const step = (by: number): void => {
    const { minimum = Number.NEGATIVE_INFINITY, maximum = Number.POSITIVE_INFINITY } = shape;
    const size = shape.format === 'multiplier' || !Number.isInteger(figure ?? 0) ? 0.1 : 1;
    form.set(path, Math.min(maximum, Math.max(minimum, Number(((figure ?? 0) + by * size).toFixed(6)))), true);
  };
  const canStep = figure !== undefined || value === undefined;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') finish();
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || !isNumber(shape) || !canStep) return;
    event.preventDefault();
    step(event.shiftKey ? 10 * by : by);
  };
  const stepper = (by: number): JSX.Element | false =>
    isNumber(shape) && (
      <button
        type="button"
        tabIndex={-1}
        aria-label={`${by > 0 ? 'Raise' : 'Lower'} ${label}`}
        disabled={!canStep}
        onClick={() => step(by)}
      >
        {by > 0 ? '+' : '−'}
      </button>
    );
  const isCondition = shape.format === 'condition';
  return (
    <span class="stepped">
      {stepper(-1)}
      {/* Not a number input, which would swallow a mistake that the validator can explain. */}
      <input
        {...shared}
        type="text"
        autocomplete="off"
        spellcheck={false}
        list={isCondition ? `${shared.id}-words` : undefined}
        placeholder={shape.absent ? '∞' : textOf(shape.default)}
        value={typed ?? textOf(value)}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={finish}
        onKeyDown={onKeyDown}
      />
      {stepper(1)}
      {isCondition && (
        <datalist id={`${shared.id}-words`}>
          {[...EXAMPLE_CONDITIONS.map((text) => ({ text, help: undefined })), ...form.choices.conditionWords()].map(
            ({ text, help }) => (
              <option key={text} value={text} label={help} />
            ),
          )}
        </datalist>
      )}
    </span>
  );
}
