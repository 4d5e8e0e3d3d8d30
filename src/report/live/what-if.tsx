// A run's report, rebuilt in the browser, with the means to change its scenario and to read its fights.

import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Ruleset } from '../../engine/ruleset.js';
import { type PolicyChoice, pluginsOf, policyText, type Scenario, trialsOf } from '../../engine/scenario.js';
import type { RunResult } from '../../results/result.js';
import { isReplayable } from '../../results/signature.js';
import type { Executor } from '../../runner/executor.js';
import type { Edit } from '../../scenario/edits.js';
import { plural, whole } from '../../words.js';
import { Reading, Report } from '../components.js';
import type { FightPick, Page, Run } from '../page.js';
import { runPage } from '../run.js';
import { unsetText } from '../studies/labels.js';
import { controlsOf } from './controls.js';
import { changesTo, commandOf, draftOf, isSame, type Typed } from './draft.js';
import { Panel, type Status } from './panel.js';
import { type Playing, usePlaying, warmUp } from './playing.js';
import { Reader } from './reader.js';

const NOT_COMPARED =
  'That was played by another version, whose dice and built-in policies may differ, so not all of the difference comes from your changes. To compare, press Reset and play the original again.';

/** On the way to 120, 1 and 12 are not meant. A value is played on Enter, on leaving its box, or after this pause. */
const PAUSE_MILLIS = 900;
const TYPING: Status = { state: 'typing', text: 'Press Enter, or pause, to play it.' };

interface Props {
  ruleset: Ruleset;
  run: Run;
  executor: Executor;
}

export function WhatIf({ ruleset, run, executor }: Props): JSX.Element {
  const original = run.result;
  const [open, setOpen] = useState(false);
  const [pick, setPick] = useState<FightPick | null>(null);
  const [typed, setTyped] = useState<Typed>({});
  const [meant, setMeant] = useState(typed);
  const [checking, setChecking] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    const timer = setTimeout(setMeant, PAUSE_MILLIS, typed);
    return () => clearTimeout(timer);
  }, [typed]);
  const draft = useMemo(() => draftOf(ruleset, original.scenario, meant), [meant]);
  // While a value is invalid, the page stays with the last scenario that was not.
  const valid = useRef(original.scenario);
  const scenario = draft.scenario ?? valid.current;
  valid.current = scenario;
  const playable = pluginsOf(scenario).length === 0;
  const wanted = playable && (checking || !isSame(scenario, original.scenario)) ? scenario : undefined;
  const playing = usePlaying(executor, wanted && { ruleset, scenario: wanted, folder: '' });
  const { shown } = playing;
  const result = shown?.result ?? original;

  const [page, report] = useMemo(() => {
    const changes = shown ? changesTo(original.scenario, shown.scenario) : [];
    const built = pageOf(ruleset, run, shown, changes);
    const view = (
      <Report page={built}>
        {changes.length > 0 && (
          <Comparison ruleset={ruleset} original={original} scenario={result.scenario} changes={changes} />
        )}
        {isReplayable(result) && (
          <p class="invitation note">
            {result.scenario.encounters
              ? 'You can'
              : `Charts of wins, casualties, final ${ruleset.terms.hp} and length each lead to a fight that ended that way. Or`}{' '}
            <button type="button" class="link" onClick={() => setPick({ trial: 0 })}>
              read any trial
            </button>
            .
          </p>
        )}
      </Report>
    );
    return [built, view] as const;
  }, [shown]);

  const show = (): void => {
    setOpen(true);
    if (playable && !wanted) warmUp(executor, { ruleset, scenario, folder: '' });
  };
  const hide = (): void => {
    setOpen(false);
    requestAnimationFrame(() => opener.current?.focus());
  };
  const edit = (next: Typed, isMeant = true): void => {
    setTyped(next);
    if (isMeant) setMeant(next);
    setChecking(false);
  };

  return (
    <Reading.Provider value={setPick}>
      <button type="button" class="opener" ref={opener} hidden={open} onClick={show}>
        What if…
      </button>
      {open && (
        <Panel
          ruleset={ruleset}
          run={run}
          scenario={scenario}
          typed={typed}
          problems={draft.problems}
          outcomes={page.outcomes ?? []}
          result={result}
          status={typed !== meant ? TYPING : statusOf(original, wanted, playing, draft.scenario ? playable : undefined)}
          onEdit={edit}
          onCheck={() => setChecking(true)}
          onClose={hide}
        />
      )}
      {report}
      {pick && (
        <Reader
          executor={executor}
          ruleset={ruleset}
          scenario={shown?.scenario ?? original.scenario}
          pick={pick}
          onPick={setPick}
          onClose={() => setPick(null)}
          onWhatIf={show}
        />
      )}
    </Reading.Provider>
  );
}

function pageOf(ruleset: Ruleset, run: Run, shown: Playing['shown'], changes: Edit[]): Page {
  const { result: original, command } = run;
  if (!shown) return runPage(ruleset, original, command);
  const page = runPage(
    ruleset,
    shown.result,
    commandOf(run, shown.scenario),
    changes.length > 0 && isReplayable(original) ? original : undefined,
  );
  const trials = trialsOf(shown.scenario);
  return shown.result.trials < trials
    ? { ...page, subtitle: `${page.subtitle} · an estimate, on the way to ${whole(trials)}` }
    : page;
}

/** `playable` is unknown while a value is invalid. */
function statusOf(
  original: RunResult,
  wanted: Scenario | undefined,
  { shown, isCurrent, failure }: Playing,
  playable: boolean | undefined,
): Status {
  if (playable === undefined) return { state: 'invalid', text: 'Not played:' };
  if (!playable) return { state: 'plugin', text: 'Showing the original. A plugin cannot be played in this page.' };
  if (failure) return { state: 'failed', text: `The fights could not be played: ${failure}` };
  if (!wanted) return { state: 'original', text: 'Change anything below, and the report follows.' };
  const trials = trialsOf(wanted);
  const all = plural(trials, wanted.encounters ? 'run' : 'fight');
  if (!shown || !isCurrent) return { state: 'playing', text: 'Playing…', progress: 0 };
  const played = shown.result.trials;
  if (!shown.isFinal)
    return {
      state: 'playing',
      text: `An estimate from ${whole(played)} of ${all}…`,
      progress: played / trials,
    };
  if (!isSame(wanted, original.scenario)) return { state: 'done', text: `Played ${all}.` };
  if (!isReplayable(original)) return { state: 'done', text: `Played ${all} afresh, on this version's dice.` };
  const agrees = isSame({ ...shown.result, partial: original.partial }, original);
  return {
    state: 'done',
    text: `Played ${all} again here: ${agrees ? 'every number is the same' : 'the result is not the same as the original'}.`,
  };
}

interface ComparisonProps {
  ruleset: Ruleset;
  original: RunResult;
  scenario: Scenario;
  changes: Edit[];
}

function Comparison({ ruleset, original, scenario, changes }: ComparisonProps): JSX.Element {
  const controls = controlsOf(ruleset, original.scenario, scenario);
  const text = (value: unknown, path: Edit['path']): string => {
    if (typeof value === 'number') return value < 0 ? `−${whole(-value)}` : whole(value);
    if (typeof value === 'boolean') return value ? 'yes' : 'no';
    return value === undefined ? unsetText(path.at(-1)) : policyText(value as PolicyChoice);
  };
  return (
    <dl class="comparison">
      <dt>What if</dt>
      <dd>
        {changes.map(({ path, from, to }) => {
          const control = controls.find((each) => each.path === path.join('.'));
          return (
            <span key={path.join('.')} class="chip">
              {control ? `${control.group} · ${control.label}` : path.join('.')}: {text(from, path)} →{' '}
              <b>{text(to, path)}</b>
            </span>
          );
        })}
      </dd>
      <dt>Original</dt>
      <dd>
        {original.verdict}
        {!isReplayable(original) && ` ${NOT_COMPARED}`}
      </dd>
    </dl>
  );
}
