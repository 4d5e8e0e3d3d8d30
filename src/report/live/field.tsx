import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { numberIn } from '../../scenario/numbers.js';
import { capitalised } from '../../words.js';
import { unsetText } from '../studies/labels.js';
import type { Control } from './controls.js';

interface Props {
  control: Control;
  value: string;
  problem?: string;
  onChange(value: string, isMeant: boolean): void;
}

export function Field({ control, value, problem, onChange }: Props): JSX.Element {
  const { path, group, label, help, original, kind, choices = [], slider, step } = control;
  const id = useId();
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    onChange(currentTarget.value, true);
  const shared = {
    id,
    name: path,
    'aria-label': `${group}: ${label}`,
    'aria-invalid': Boolean(problem),
    'aria-describedby': problem && `${id}-problem`,
  };
  const chosen = choices.find((choice) => choice.value === value);
  const explanation = chosen?.note ?? (value !== original && chosen?.help);
  return (
    <div class={`field ${kind}${value === original ? '' : ' changed'}`} title={chosen?.help ?? help}>
      <label for={id}>
        {capitalised(label)}
        {kind === 'text' && value !== original && original && <span class="note"> was {original}</span>}
      </label>
      {slider && (
        <input
          type="range"
          aria-label={`${group}: ${label} slider`}
          min={slider[0]}
          max={slider[1]}
          step={step}
          value={numberIn(value) ?? original}
          onInput={onInput}
        />
      )}
      {/* Not a number input, which would swallow a mistake that the validator can explain. */}
      {kind === 'text' && (
        <input
          {...shared}
          type="text"
          autocomplete="off"
          placeholder={unsetText(path.split('.').at(-1))}
          value={value}
          onInput={({ currentTarget }) => onChange(currentTarget.value, false)}
          onChange={onInput}
        />
      )}
      {kind === 'switch' && (
        <input
          {...shared}
          type="checkbox"
          checked={value === 'true'}
          onChange={({ currentTarget }) => onChange(String(currentTarget.checked), true)}
        />
      )}
      {kind === 'menu' && (
        <select {...shared} value={value} onChange={onInput}>
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.text}
            </option>
          ))}
        </select>
      )}
      {explanation && <p class="note">{explanation}</p>}
      {problem && (
        <p class="problem" id={`${id}-problem`} role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
