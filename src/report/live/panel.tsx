import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { sidesOf } from '../../engine/roster.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { isPlugin, type Scenario } from '../../engine/scenario.js';
import type { RunResult } from '../../results/result.js';
import { isReplayable } from '../../results/signature.js';
import type { Problem } from '../../scenario/mapping.js';
import { Odds } from '../odds.js';
import type { Outcome, Run } from '../page.js';
import { type Control, controlsOf } from './controls.js';
import type { Typed } from './draft.js';
import { Field } from './field.js';
import { Takeaway } from './takeaway.js';

export interface Status {
  state: 'original' | 'typing' | 'playing' | 'done' | 'invalid' | 'plugin' | 'failed';
  text: string;
  progress?: number;
}

interface Props {
  ruleset: Ruleset;
  run: Run;
  /** The last valid edit. */
  scenario: Scenario;
  typed: Typed;
  problems: Problem[];
  outcomes: Outcome[];
  result: RunResult;
  status: Status;
  /** A value that is still being typed is not yet meant. */
  onEdit(typed: Typed, isMeant?: boolean): void;
  onCheck(): void;
  onClose(): void;
}

/** The controls, under odds that stay in view wherever the report has been scrolled to. */
export function Panel(props: Props): JSX.Element {
  const { ruleset, run, scenario, typed, problems, outcomes, result, status, onEdit, onCheck, onClose } = props;
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    panel.current?.focus();
    // On a phone the panel is a sheet over the lower half, so the answer moves into the upper one.
    const answer = document.querySelector('.answer');
    if (panel.current?.offsetTop && answer && answer.getBoundingClientRect().bottom > 0) answer.scrollIntoView();
  }, []);

  const controls = useMemo(() => controlsOf(ruleset, run.result.scenario, scenario), [scenario]);
  // A problem that shows up somewhere else, such as too many units in all, is the latest change's doing.
  const blamed = ({ path }: Problem): string | undefined =>
    path.join('.') in typed ? path.join('.') : Object.keys(typed).at(-1);
  const problemOf = (control: Control): string | undefined =>
    problems.find((problem) => blamed(problem) === control.path)?.message;
  const culprit = controls.find(problemOf);

  const fields = useMemo(() => {
    const change = ({ path, original: was }: Control, value: string, isMeant: boolean): void => {
      const { [path]: _, ...others } = typed;
      onEdit(value === was && path !== 'trials' ? others : { ...others, [path]: value }, isMeant);
    };
    return [...new Set(controls.map(({ section }) => section))].map((section, place) => {
      const own = controls.filter((control) => control.section === section);
      return (
        <Group
          key={section}
          title={own[0].group}
          open={place < 4}
          changed={own.some(({ path }) => path in typed)}
          wrong={own.some(problemOf)}
        >
          {own.map((control) => (
            <Field
              key={control.path}
              control={control}
              value={typed[control.path] ?? (control.path === 'trials' ? String(scenario.trials) : control.original)}
              problem={problemOf(control)}
              onChange={(value, isMeant) => change(control, value, isMeant)}
            />
          ))}
        </Group>
      );
    });
  }, [typed, problems]);

  return (
    <aside
      class="what-if"
      aria-label="What if"
      data-state={status.state}
      tabIndex={-1}
      ref={panel}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <header>
        <h2>What if…</h2>
        <button type="button" onClick={() => onEdit({})}>
          Reset
        </button>
        <button type="button" onClick={onClose}>
          Close
        </button>
        <Odds outcomes={outcomes} />
        <progress value={status.progress ?? 0} aria-label="Fights played" />
        <p class="status note" role="status" aria-busy={status.state === 'playing'}>
          {status.text}
          {status.state === 'invalid' &&
            (culprit ? ` ${culprit.group}, ${culprit.label}: ${problemOf(culprit)}` : ` ${problems[0].message}`)}
        </p>
      </header>
      <div class="controls">
        {sidesOf(scenario)
          .filter(({ policy }) => isPlugin(policy))
          .map(({ id, name, policy }) => (
            <p key={id} class="notice">
              The plugin {policy} plays {name}, and plugins run only on the command line. Give that side a built-in
              policy to try changes here.
            </p>
          ))}
        {fields}
        {status.state === 'original' && (
          <button type="button" class="link" onClick={onCheck}>
            {isReplayable(result) ? 'Check the original by playing it again here' : 'Play the original again here'}
          </button>
        )}
        <Takeaway
          run={run}
          scenario={problems.length === 0 ? scenario : undefined}
          result={status.state === 'done' || status.state === 'original' ? result : undefined}
        />
      </div>
    </aside>
  );
}

interface GroupProps {
  title: string;
  open: boolean;
  changed: boolean;
  /** One of its values is invalid. */
  wrong: boolean;
  children: JSX.Element[];
}

/** Its fields are rendered only while it is open: thirty units have a thousand. */
function Group({ title, open: first, changed, wrong, children }: GroupProps): JSX.Element {
  const [open, setOpen] = useState(first);
  useLayoutEffect(() => setOpen(open || wrong), [wrong]);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title}{' '}
        {changed && <span class={wrong ? 'chip problem' : 'chip'}>{wrong ? 'needs correcting' : 'changed'}</span>}
      </summary>
      {open && children}
    </details>
  );
}
