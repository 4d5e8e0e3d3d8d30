import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { sidesOf } from '../../engine/roster.js';
import type { Setup } from '../../engine/scenario.js';
import { Report } from '../../report/components.js';
import { fileStem } from '../../report/live/code.js';
import type { Page } from '../../report/page.js';
import { TO_COPY } from '../../report/studies/frame.js';
import type { Mapping } from '../../scenario/mapping.js';
import { withEdits } from '../../scenario/rewrite.js';
import { capitalised, percent } from '../../words.js';
import { Saves } from '../saves.js';
import type { Session } from '../session.js';
import { isSameBundle, textOf, type Work, withFile } from '../work.js';
import type { Asker, Asking } from './asking.js';
import { Fights, USUAL_FIGHTS, type Variable, Vary, variablesOf, withFights } from './options.js';
import type { Answer, Question } from './questions.js';

interface Wording {
  study: Question['study'];
  title: string;
  about: string;
  side: string;
  go: string;
}

const QUESTIONS: Wording[] = [
  {
    study: 'balance',
    title: 'Make it fair',
    about: 'The smallest changes that even the odds.',
    side: 'Judged for',
    go: 'Find fixes',
  },
  {
    study: 'weights',
    title: 'What is each stat worth?',
    about: 'One step of each, in wins.',
    side: 'Judged for',
    go: 'Weigh the stats',
  },
  {
    study: 'sweep',
    title: 'Sweep a stat',
    about: 'The odds across a range of values.',
    side: 'Judged for',
    go: 'Sweep it',
  },
  { study: 'coach', title: 'Coach a side', about: 'A better priority list for it.', side: 'Side', go: 'Coach it' },
  {
    study: 'bans',
    title: 'What can it do without?',
    about: 'Bans each action, weapon and ability.',
    side: 'Side',
    go: 'Ban each in turn',
  },
];

interface Props {
  session: Session;
  work: Work;
  /** The latest that was valid. */
  setup: Setup;
  /** It is missing while the scenario has a mistake. */
  data?: Mapping;
  asker: Asker;
  /** While it is not, it only remembers what was picked. */
  isShown: boolean;
}

export function Ask({ session, work, setup, data, asker, isShown }: Props): JSX.Element | null {
  const [study, setStudy] = useState(QUESTIONS[0].study);
  const [pickedSide, setSide] = useState('');
  const [target, setTarget] = useState('');
  const [fights, setFights] = useState(USUAL_FIGHTS);
  const [picks, setPicks] = useState<Record<string, Variable | undefined>>({});
  const variables = useMemo(() => (isShown ? variablesOf(setup) : []), [isShown && setup]);
  if (!isShown) return null;

  const sides = sidesOf(setup.scenario);
  const side = sides.find(({ id }) => id === pickedSide)?.id ?? sides[0]?.id;
  const wording = QUESTIONS.find((each) => each.study === study) ?? QUESTIONS[0];
  const { asking } = asker;

  const menus: [label: string, none?: string][] =
    study === 'balance'
      ? [['By changing', "any vehicle's stats or numbers"]]
      : study === 'sweep'
        ? [['Take'], ['Against', 'nothing else']]
        : [];
  const axes = menus.map(([label, none]) => {
    const picked = variables.some(({ path }) => path === picks[label]?.path) ? picks[label] : undefined;
    return { label, none, picked: picked ?? (none ? undefined : variables[0]) };
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    const vary = axes.flatMap(({ picked }): [string, string][] => (picked ? [[picked.path, picked.values]] : []));
    const options = { side, vary, target: (menus.length > 0 && target.trim()) || undefined };
    if (data) asker.start({ question: { study, setup: withFights(setup, fights), options }, work, data });
  };
  return (
    <>
      <form class="ask" onSubmit={submit}>
        <fieldset class="questions" aria-label="Question">
          {QUESTIONS.map((each) => (
            <label key={each.study}>
              <input
                type="radio"
                name="question"
                value={each.study}
                checked={each === wording}
                onChange={() => setStudy(each.study)}
              />
              <b>{each.title}</b> <span class="note">{each.about}</span>
            </label>
          ))}
        </fieldset>
        <div class="options">
          {axes.map((axis) => (
            <Vary
              key={axis.label}
              {...axis}
              variables={variables}
              onPick={(picked) => setPicks({ ...picks, [axis.label]: picked })}
            />
          ))}
          {sides.length > 1 && (
            <label>
              {wording.side}
              <select name="side" value={side} onChange={({ currentTarget }) => setSide(currentTarget.value)}>
                {sides.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          )}
          {menus.length > 0 && (
            <label title="A range of win rates, such as 60%..70%, or: at least 80%">
              Should win
              <input
                type="text"
                name="target"
                autocomplete="off"
                placeholder="45%..55%"
                value={target}
                onInput={({ currentTarget }) => setTarget(currentTarget.value)}
              />
            </label>
          )}
          <Fights setup={setup} fights={fights} onPick={setFights} />
          <button type="submit" class="primary" disabled={!data}>
            {wording.go}
          </button>
        </div>
      </form>
      <div class="reply" data-state={asking?.state}>
        {asking && <Reply session={session} work={work} asking={asking} onStop={asker.stop} />}
      </div>
    </>
  );
}

interface ReplyProps {
  session: Session;
  work: Work;
  asking: Asking;
}

function Reply({ onStop, ...props }: ReplyProps & { onStop(): void }): JSX.Element {
  const { state, progress, answer, failure, question } = props.asking;
  const { title } = QUESTIONS.find(({ study }) => study === question.study) ?? {};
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
export const forWorkbench = (page: Page): Page => ({
  ...page,
  sections: page.sections.filter(({ title }) => title !== TO_COPY),
});

function Answered({ session, work, asking, answer }: ReplyProps & { answer: Answer }): JSX.Element {
  const { work: asked, data, question, warnings } = asking;
  const { offers = [] } = answer;
  // Each is a change to the scenario as it was asked about, so one takes the place of another.
  const outcomes = useMemo(
    () => offers.map(({ set }) => withFile(asked, asked.main, withEdits(textOf(asked), set, data))),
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
