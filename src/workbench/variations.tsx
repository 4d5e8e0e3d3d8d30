// Pinned variations side by side, each against the first on the same dice.

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Setup } from '../engine/scenario.js';
import { messageOf } from '../errors.js';
import { Report } from '../report/components.js';
import { fileStem } from '../report/live/code.js';
import type { Workers } from '../report/live/workers.js';
import { Odds } from '../report/odds.js';
import { oddsOf } from '../report/run.js';
import { changeRange, changeText } from '../report/studies/labels.js';
import { Names } from '../report/studies/names.js';
import type { RunResult } from '../results/result.js';
import { isMapping, valueAt } from '../scenario/mapping.js';
import type { Comparison } from '../studies/compare.js';
import { capitalised, decimal, plural } from '../words.js';
import { ask } from './ask/asker.js';
import { Fights, USUAL_FIGHTS, withFights } from './ask/options.js';
import type { Answer, Question } from './ask/questions.js';
import { forWorkbench } from './ask/reply.js';
import { Tool } from './forms/parts.js';
import { read, setupIn, withFight } from './reading.js';
import { Saves } from './saves.js';
import type { Session } from './session.js';
import { isSameBundle, type Pin, type Work } from './work.js';

const NOW = 'As it is now';
const MOST_CHANGES = 5;
/** While the scenario is being typed in, its column waits. */
const PAUSE_MILLIS = 300;

interface Column {
  name: string;
  pin?: Pin;
  setup?: Setup;
  question?: Question;
  /** The same for questions that have the same answer. */
  key: string;
}

interface Props {
  session: Session;
  work: Work;
  /** It is missing while the scenario has a mistake. */
  setup?: Setup;
  workers: Workers;
}

export function Variations({ session, work, setup, workers }: Props): JSX.Element {
  const { pins } = work;
  const [fights, setFights] = useState(USUAL_FIGHTS);
  const [detailed, setDetailed] = useState<string>();
  const pinned = useMemo(
    () => pins.map((pin) => ({ name: pin.name, pin, setup: withFight(setupIn(read(pin, session.kit.games))) })),
    [pins],
  );
  const isPinned = pins.some((pin) => isSameBundle(pin, work));
  const base = pinned[0]?.setup && withFights(pinned[0].setup, fights);
  const columns = [...pinned, ...(isPinned || !base ? [] : [{ name: NOW, setup }])].map((column): Column => {
    const rival = column.setup;
    const options = { side: Object.keys(base?.scenario.sides ?? {})[0], rivalName: `“${column.name}”` };
    const question: Question | undefined = base && rival && { study: 'compare', setup: base, rival, options };
    return { ...column, question, key: JSON.stringify([base?.scenario, rival?.scenario, column.name]) };
  });
  // The first is played in every other's comparison, and needs one of its own only while it is alone.
  const [answers, progress, stop] = useAnswers(workers, columns.length > 1 ? columns.slice(1) : columns);
  const answerOf = ({ key }: Column): Answer | undefined => valueAt(answers.get(key), ['answer']) as Answer | undefined;
  const baseline = (columns.map(answerOf).find(Boolean)?.json as Comparison | undefined)?.baseline;
  const detail = columns.slice(1).find(({ name }) => name === detailed);
  const detailAnswer = detail && answerOf(detail);

  if (pins.length === 0)
    return (
      <div class="empty">
        <h2>Keep what you try</h2>
        <p>
          Press <b>Pin this variation</b> above, change something, and pin that too. They stand here side by side,
          played on the same dice, so that even a small difference shows.
        </p>
      </div>
    );
  const setPins = (next: Pin[]): void => session.edit((now) => ({ ...now, pins: next }));
  const load = ({ name, main, files }: Pin): void => {
    session.edit((now) => ({ ...now, main, files }));
    if (!isPinned)
      session.sayOfChange(`“${name}” has taken the place of changes that were not pinned. Undo brings them back.`);
  };
  return (
    <>
      <div class="variations holder" tabIndex={-1} data-state={progress === undefined ? 'done' : 'playing'}>
        <div class="options">
          {pinned[0].setup && <Fights setup={pinned[0].setup} fights={fights} onPick={setFights} />}
          {progress !== undefined && (
            <div class="progress">
              <progress value={progress} aria-label="Progress of the comparison" />
              <button type="button" onClick={stop}>
                Stop
              </button>
            </div>
          )}
        </div>
        <div class="columns">
          {columns.map((column, place) => {
            const { name, pin } = column;
            const study = answerOf(column)?.json as Comparison | undefined;
            const result = place === 0 ? baseline : study?.changes[0].result;
            const failure = column.setup
              ? answers.get(column.key)?.failure
              : 'It has a mistake, or no sides, so it cannot be played.';
            return (
              <article key={place} aria-label={name}>
                <h3>
                  {name} {pin && isSameBundle(pin, work) && <span class="chip">as it is now</span>}
                </h3>
                {result && base ? (
                  <Figures result={result as RunResult} base={base}>
                    {place > 0 && study ? (
                      <Difference study={study} base={base} />
                    ) : (
                      <p class="note">
                        {columns.length > 1
                          ? 'The others are measured against this one.'
                          : 'Now change something, and it will stand beside this.'}
                      </p>
                    )}
                  </Figures>
                ) : (
                  <p class="note">{capitalised(failure ?? (progress === undefined ? 'Not played.' : 'Playing…'))}</p>
                )}
                <div class="tools">
                  {place > 0 && study && (
                    <Tool
                      label={`Details of ${name}`}
                      onClick={() => setDetailed(name === detailed ? undefined : name)}
                    >
                      Details
                    </Tool>
                  )}
                  {pin && (
                    <>
                      <Tool label={`Edit ${name}`} disabled={isSameBundle(pin, work)} onClick={() => load(pin)}>
                        Edit
                      </Tool>
                      {place > 0 && (
                        <Tool label={`Put first: ${name}`} onClick={() => setPins([pin, ...pins.toSpliced(place, 1)])}>
                          Put first
                        </Tool>
                      )}
                      <Tool label={`Unpin ${name}`} onClick={() => setPins(pins.toSpliced(place, 1))}>
                        Unpin
                      </Tool>
                    </>
                  )}
                </div>
              </article>
            );
          })}
        </div>
      </div>
      {detailAnswer && (
        <Report page={forWorkbench(detailAnswer.page)}>
          <Saves kit={session.kit} stem={`${fileStem(detail.name)}-compare`} answer={detailAnswer} />
        </Report>
      )}
    </>
  );
}

function Figures({
  result,
  base,
  children,
}: {
  result: RunResult;
  base: Setup;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <>
      <div>
        <Odds outcomes={oddsOf(result)} />
        <p class="note">
          {decimal(result.rounds.mean)} {base.ruleset.terms.round}s on average, over{' '}
          {plural(result.trials, result.scenario.encounters ? 'run' : 'fight')}
        </p>
      </div>
      {children}
    </>
  );
}

function Difference({ study: { side, changes }, base }: { study: Comparison; base: Setup }): JSX.Element {
  const [{ set, difference, interval, clear, identical }] = changes;
  const names = new Names(base);
  const edits = Object.entries(set);
  const told = edits.slice(0, MOST_CHANGES).map(([path, to]) => {
    const from = valueAt(base.scenario, path.split('.'));
    const isLarge = [from, to].some((value) => [value].flat().some(isMapping));
    if (!isLarge) return names.step({ [path]: to });
    return `${names.stat(path)}: ${to === null ? 'removed' : from === undefined && !path.endsWith('.policy') ? 'added' : 'changed'}`;
  });
  return (
    <div class="difference">
      <p>
        <b>{identical ? 'No difference' : `${changeText(100 * difference)} points of win rate`}</b> for{' '}
        {names.side(side)}
      </p>
      {!identical && (
        <p class="note">
          95% interval {changeRange(interval, 100)}
          {!clear && ', within noise'}
        </p>
      )}
      <ul>
        {told.map((text) => (
          <li key={text}>{text}</li>
        ))}
        {edits.length > told.length && <li>{plural(edits.length - told.length, 'other change')}</li>}
      </ul>
    </div>
  );
}

type Answers = Map<string, { answer?: Answer; failure?: string }>;

/** Asks each column's question in turn. The progress is missing once there is nothing more to wait for. */
function useAnswers(workers: Workers, columns: readonly Column[]): [Answers, number | undefined, () => void] {
  const [answers] = useState<Answers>(() => new Map());
  const [progress, setProgress] = useState<{ share?: number }>({ share: 0 });
  const latest = useRef<AbortController>(undefined);
  const keys = columns.map(({ key }) => key);

  async function play({ signal }: AbortController): Promise<void> {
    for (const [place, { key, question }] of columns.entries()) {
      if (!question || answers.has(key)) continue;
      const onProgress = (share: number): void => {
        if (!signal.aborted) setProgress({ share: (place + share) / columns.length });
      };
      const reply = await ask(workers, question, { signal, onProgress }).then(
        (answer) => ({ answer: answer ?? undefined }),
        (error) => ({ failure: messageOf(error) }),
      );
      if (signal.aborted) return;
      answers.set(key, reply);
    }
    setProgress({});
  }
  useEffect(() => {
    const own = new AbortController();
    latest.current = own;
    for (const key of answers.keys()) if (!keys.includes(key)) answers.delete(key);
    setProgress({ share: 0 });
    const timer = setTimeout(play, PAUSE_MILLIS, own);
    own.signal.addEventListener('abort', () => clearTimeout(timer));
    return () => own.abort();
  }, [keys.join()]);

  const stop = (): void => {
    latest.current?.abort();
    setProgress({});
  };
  return [answers, progress.share, stop];
}
