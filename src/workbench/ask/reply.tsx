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
import type { Answer, Offer } from './questions.js';

const FIRST_OFFERS = 4;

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

const REWORDED: [option: string, here: string][] = [
  [', which --target sets,', ''],
  [', or a wider --margin,', ''],
  ['--trials', 'fights'],
  ['name fewer stats with --vary', 'pick one stat under “By changing”'],
];
const reworded = (text: string): string => REWORDED.reduce((so, [option, here]) => so.replaceAll(option, here), text);

/** Options for the command line are of no use here. */
export function forWorkbench(page: Page): Page {
  const sections = page.sections.map((section) => ({
    ...section,
    blocks: section.blocks
      .filter((block) => block.type !== 'code' || !block.text.startsWith('--'))
      .map((block) => ({
        ...block,
        note: block.note && reworded(block.note),
        ...(block.type === 'text' && { text: reworded(block.text) }),
      })),
  }));
  return {
    ...page,
    verdict: reworded(page.verdict),
    remarks: page.remarks?.map(reworded),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

function Answered({ session, work, asking, answer }: ReplyProps & { answer: Answer }): JSX.Element {
  const { work: asked, question, warnings, outcomes } = asking;
  const { offers = [] } = answer;
  const applied = offers.find((offer) => outcomes.has(offer) && isSameBundle(outcomes.get(offer) as Work, work));
  const isCurrent = applied !== undefined || isSameBundle(asked, work);
  // Each is a change to the scenario as it was asked about, so one takes the place of another.
  const press = (offer: Offer): void => {
    const text = textWith(filesIn(asked, session.kit.games), asked.main, offer.set);
    outcomes.set(offer, withFile(asked, asked.main, text));
    const { files } = (offer !== applied && outcomes.get(offer)) || asked;
    session.edit((now) => ({ ...now, files }));
  };
  const list = (some: readonly Offer[]): JSX.Element => (
    <ul class="offers">
      {some.map((offer) => {
        const verb = offer === applied ? 'Take back' : 'Apply';
        return (
          <li key={offer.text}>
            <button
              type="button"
              class={offer === (applied ?? offers[0]) ? 'primary' : undefined}
              disabled={!isCurrent}
              aria-label={`${verb}: ${offer.text}`}
              onClick={() => press(offer)}
            >
              {verb}
            </button>
            {offer.text}
          </li>
        );
      })}
    </ul>
  );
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
          {list(offers.slice(0, FIRST_OFFERS))}
          {offers.length > FIRST_OFFERS && (
            <details class="other-offers">
              <summary>{offers.length - FIRST_OFFERS} more</summary>
              {list(offers.slice(FIRST_OFFERS))}
            </details>
          )}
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
