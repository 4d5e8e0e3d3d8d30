// One piece of work: its forms, its odds, and a tab for each other view of it.

import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Reading, Report } from '../report/components.js';
import { type Playing, usePlaying } from '../report/live/playing.js';
import { Reader } from '../report/live/reader.js';
import type { Workers } from '../report/live/workers.js';
import type { FightPick } from '../report/page.js';
import { runPage } from '../report/run.js';
import { runRows } from '../report/run-rows.js';
import type { Remark } from '../scenario/source.js';
import { inPlay } from '../scenario/used.js';
import { capitalised } from '../words.js';
import { Ask } from './ask/ask.js';
import { useAsker } from './ask/asking.js';
import { Choices } from './choices.js';
import { Editor } from './editor/editor.js';
import { FilePicker } from './file-picker.js';
import { Forms } from './forms/forms.js';
import { type History, redone, undone } from './history.js';
import { read, setupIn, withFight } from './reading.js';
import { Scoreboard, type State } from './scoreboard.js';
import type { Session } from './session.js';
import { Share, saveWork } from './share.js';
import { Tabs, useWide } from './tabs.js';
import { Variations } from './variations.js';

export interface Tools {
  odds: Workers;
  studies: Workers;
}

interface Props {
  session: Session;
  id?: string;
  history: History;
  tools: Tools;
}

/** The last value that there was, as while the text is broken. */
function useLatest<T>(value: T | undefined): T | undefined {
  const latest = useRef(value);
  latest.current = value ?? latest.current;
  return latest.current;
}

function stateOf(playing?: Playing): State {
  if (!playing) return 'idle';
  if (playing.failure) return 'failed';
  return playing.isCurrent && playing.shown?.isFinal ? 'done' : 'playing';
}

export function Desk({ session, id, history, tools }: Props): JSX.Element {
  const { work } = history;
  const [wanted, setWanted] = useState<Remark>();
  const [isSharing, setSharing] = useState(false);
  const [pick, setPick] = useState<FightPick | null>(null);
  const asker = useAsker(tools.studies);

  const outcome = useMemo(() => read(work, session.kit.games), [work.files]);
  const { errors, warnings } = outcome;
  const reading = useLatest(outcome.reading);
  // Finding them takes a while, and no number changes them.
  const words = useMemo(
    () => JSON.stringify(reading?.data, (_, value) => (typeof value === 'number' ? 0 : value)),
    [reading],
  );
  const choices = useMemo(() => reading && new Choices(reading.ruleset, reading.data), [words, reading?.ruleset]);
  const valid = useMemo(() => setupIn(outcome), [outcome]);
  const setup = useLatest(valid);
  const played = useMemo(() => setup && withFight({ ...setup, scenario: inPlay(setup.scenario) }), [setup]);
  const playing = usePlaying(tools.odds, played);
  const { shown, isCurrent, failure } = playing;
  const state = valid ? stateOf(played && playing) : 'invalid';

  const isWide = useWide();
  const [wantedTab, setTab] = useState(state === 'idle' ? 'Ask' : 'Forms');
  // Where there is room, the forms are always in view, and are no tab.
  const tab = isWide && wantedTab === 'Forms' ? 'Report' : wantedTab;
  const page = useMemo(
    () => (shown && (tab === 'Report' || isSharing) ? runPage(shown.ruleset, shown.result) : undefined),
    [shown, tab === 'Report' || isSharing],
  );
  const report = useMemo(() => page && <Report page={page} />, [page]);
  // While it is hidden it keeps its place, and is not kept up to date.
  const editor = useLatest(
    tab === 'YAML' ? (
      <Editor
        session={session}
        work={work}
        outcome={outcome}
        known={reading && choices && { ruleset: reading.ruleset, choices }}
        wanted={wanted}
      />
    ) : undefined,
  );
  const title = String(reading?.data.name ?? work.main);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  useEffect(() => {
    document.title = `${title} · chaselab workbench`;
  }, [title]);

  const show = (remark: Remark): void => {
    setTab('YAML');
    setWanted({ ...remark });
  };
  const pin = (typed: string): void => {
    const stem = typed || `Variation ${work.pins.length + 1}`;
    let name = stem;
    for (let copy = 2; work.pins.some((other) => other.name === name); copy++) name = `${stem} (${copy})`;
    session.edit((now) => ({ ...now, pins: [...now.pins, { name, main: now.main, files: now.files }] }));
    setTab('Variations');
  };
  const unreadable = <p class="empty">There will be something here once the scenario has no mistakes.</p>;
  const isAsking = asker.asking && asker.asking.state !== 'done';
  const tabs = [
    ...(isWide ? [] : [{ name: 'Forms' }]),
    { name: 'Report' },
    { name: 'YAML' },
    { name: 'Ask', note: isAsking ? `${Math.floor(100 * (asker.asking?.progress ?? 0))}%` : undefined },
    { name: 'Variations', note: work.pins.length > 0 ? String(work.pins.length) : undefined },
  ];
  return (
    <div class="desk" data-state={state}>
      <header>
        <button type="button" class="quiet" aria-label="All scenarios" onClick={() => session.close()}>
          ‹ <span class="roomy">All scenarios</span>
        </button>
        <h1 tabIndex={-1} ref={heading}>
          {title}
        </h1>
        <span class="note roomy">{id && session.store.isStored(id) && 'Kept in this browser'}</span>
        <button type="button" class="quiet" disabled={history.past.length === 0} onClick={() => session.travel(undone)}>
          Undo
        </button>
        <button
          type="button"
          class="quiet"
          disabled={history.future.length === 0}
          onClick={() => session.travel(redone)}
        >
          Redo
        </button>
        <button type="button" class="primary" aria-label="Share and save" onClick={() => setSharing(true)}>
          Share <span class="roomy">and save</span>
        </button>
        {id && !session.store.isStored(id) && (
          <p class="notice unstored" role="alert">
            This browser will not store your work, so it goes when the page does.{' '}
            <button type="button" class="link" onClick={() => saveWork(work)}>
              Save it as a file
            </button>
          </p>
        )}
      </header>
      <Scoreboard
        state={state}
        shown={shown}
        isCurrent={isCurrent}
        errors={errors}
        failure={failure}
        onShow={show}
        onPin={pin}
      />
      {!isWide && <Tabs tabs={tabs} current={tab} onPick={setTab} />}
      <section class="forms" id="Forms" aria-label="Forms" hidden={!isWide && tab !== 'Forms'}>
        {isWide && (
          <button
            type="button"
            class="skip"
            onClick={() => document.querySelector<HTMLElement>('[aria-selected=true]')?.focus()}
          >
            Skip the forms
          </button>
        )}
        {reading && choices ? (
          <Forms
            session={session}
            work={work}
            reading={reading}
            choices={choices}
            errors={errors}
            isStale={!outcome.reading}
          />
        ) : (
          <div class="empty">
            <p>The forms will be here once the scenario can be read.</p>
            <FilePicker session={session}>Add files…</FilePicker>
          </div>
        )}
      </section>
      {isWide && <Tabs tabs={tabs} current={tab} onPick={setTab} />}
      <div class="pane" id="Report" role="tabpanel" aria-label="Report" hidden={tab !== 'Report'}>
        {tab === 'Report' && (
          <Reading.Provider value={setPick}>
            {warnings.map(({ file, line, message }) => (
              <p key={`${file}${line}${message}`} class="notice">
                {file === work.main ? capitalised(message) : `${file}: ${message}`}
              </p>
            ))}
            {report}
            {!setup && unreadable}
            {state === 'idle' && <p class="empty">A report needs a fight. To price the catalogue, go to Ask.</p>}
          </Reading.Provider>
        )}
      </div>
      <div class="pane" id="YAML" role="tabpanel" aria-label="YAML" hidden={tab !== 'YAML'}>
        {editor}
      </div>
      <div class="pane" id="Ask" role="tabpanel" aria-label="Ask" hidden={tab !== 'Ask'}>
        {setup ? (
          <Ask
            session={session}
            work={work}
            setup={setup}
            isValid={Boolean(valid)}
            asker={asker}
            isShown={tab === 'Ask'}
          />
        ) : (
          unreadable
        )}
      </div>
      <div class="pane" id="Variations" role="tabpanel" aria-label="Variations" hidden={tab !== 'Variations'}>
        {tab === 'Variations' && (
          <Variations session={session} work={work} setup={withFight(valid)} workers={tools.studies} />
        )}
      </div>
      {isSharing && (
        <Share
          session={session}
          work={work}
          reading={outcome.reading}
          answer={
            state === 'done' && shown && page ? { json: shown.result, page, rows: runRows(shown.result) } : undefined
          }
          onClose={() => setSharing(false)}
        />
      )}
      {pick && shown && (
        <Reader
          executor={tools.odds}
          ruleset={shown.ruleset}
          scenario={shown.scenario}
          pick={pick}
          onPick={setPick}
          onClose={() => setPick(null)}
        />
      )}
    </div>
  );
}
