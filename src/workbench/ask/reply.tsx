// A question on its way, and then its answer.

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Report } from '../../report/components.js';
import { fileStem } from '../../report/live/code.js';
import type { Page } from '../../report/page.js';
import { textWith } from '../../scenario/save.js';
import { capitalised, percent } from '../../words.js';
import { filesIn } from '../reading.js';
import { Saves } from '../saves.js';
import type { Session } from '../session.js';
import { isSameBundle, type Work, withFile } from '../work.js';
import type { Asking } from './asking.js';
import type { Answer } from './questions.js';

interface ReplyProps {
  session: Session;
  work: Work;
  asking: Asking;
}

export function Reply({ title, onStop, ...props }: ReplyProps & { title?: string; onStop(): void }): JSX.Element {
  const { state, progress, answer, failure } = props.asking;
  // On a small screen it would be under the questions, out of sight.
  useLayoutEffect(() => {
    if (state === 'done') document.querySelector('.reply .answer')?.scrollIntoView({ block: 'nearest' });
  }, [state]);
  if (state !== 'done')
    return (
      <div class="progress">
        <span>{state === 'stopping' ? 'Stopping…' : `${title} · ${percent(Math.floor(100 * progress) / 100, 0)}`}</span>
        <progress value={progress} aria-label="Progress of the study" />
        <button type="button" onClick={onStop}>
          Stop
        </button>
      </div>
    );
  if (answer) return <Answered {...props} answer={answer} />;
  return (
    <p class="notice" role="alert">
      {failure ? capitalised(failure) : 'Stopped before there was anything to tell.'}
    </p>
  );
}

/** Options for the command line are of no use here. */
export function forWorkbench(page: Page): Page {
  const sections = page.sections.map((section) => ({
    ...section,
    blocks: section.blocks.filter((block) => block.type !== 'code' || !block.text.startsWith('--')),
  }));
  return { ...page, sections: sections.filter(({ blocks }) => blocks.length > 0) };
}

function Answered({ session, work, asking, answer }: ReplyProps & { answer: Answer }): JSX.Element {
  const { work: asked, question, warnings } = asking;
  const { offers = [] } = answer;
  // Each is a change to the scenario as it was asked about, so one takes the place of another.
  const outcomes = useMemo(
    () =>
      offers.map(({ set }) =>
        withFile(asked, asked.main, textWith(filesIn(asked, session.kit.games), asked.main, set)),
      ),
    [answer],
  );
  const applied = outcomes.findIndex((outcome) => isSameBundle(outcome, work));
  const isCurrent = applied >= 0 || isSameBundle(asked, work);
  const take = ({ files }: Work): void => session.edit((now) => ({ ...now, files }));
  return useMemo(
    () => (
      <>
        <p class="only-heard" role="status">
          {answer.page.verdict}
        </p>
        {!isCurrent && (
          <p class="notice">
            You have changed the scenario since you asked this. Ask again for an answer that fits it.
          </p>
        )}
        {warnings.map((warning) => (
          <p key={warning} class="notice">
            {warning}
          </p>
        ))}
        <Report page={forWorkbench(answer.page)}>
          <ul class="offers">
            {offers.map(({ text }, place) => (
              <li key={text}>
                <button
                  type="button"
                  class={place === applied ? undefined : 'primary'}
                  disabled={!isCurrent}
                  aria-label={`${place === applied ? 'Take back' : 'Apply'}: ${text}`}
                  onClick={() => take(place === applied ? asked : outcomes[place])}
                >
                  {place === applied ? 'Take back' : 'Apply'}
                </button>
                {text}
              </li>
            ))}
          </ul>
          <Saves
            kit={session.kit}
            stem={`${fileStem(question.setup.scenario.name)}-${question.study}`}
            answer={answer}
          />
        </Report>
      </>
    ),
    [answer, applied, isCurrent],
  );
}
