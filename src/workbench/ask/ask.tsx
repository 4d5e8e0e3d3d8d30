import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { sidesOf } from '../../engine/roster.js';
import type { Setup } from '../../engine/scenario.js';
import { hasSides } from '../../scenario/catalogue.js';
import type { Session } from '../session.js';
import type { Work } from '../work.js';
import type { Asker } from './asking.js';
import { Fights, USUAL_FIGHTS, type Variable, Vary, variablesOf, withFights } from './options.js';
import type { Question } from './questions.js';
import { Reply } from './reply.js';

interface Wording {
  study: Question['study'];
  title: string;
  about: string;
  /** On the button. */
  go: string;
  /** A menu for each stat that it may vary, and what it means to pick none there. It then takes a target too. */
  axes?: [label: string, none?: string][];
}

const QUESTIONS: Wording[] = [
  {
    study: 'balance',
    title: 'Make it fair',
    about: 'Looks for the smallest changes that even the odds, or that reach a target of your own.',
    go: 'Find fixes',
    axes: [['By changing', 'whatever is smallest']],
  },
  {
    study: 'weights',
    title: 'What is each stat worth?',
    about: 'Steps each stat up and down, and ranks them by the wins that they move.',
    go: 'Weigh the stats',
  },
  {
    study: 'sweep',
    title: 'Sweep a stat',
    about: 'Plays a stat through a range of values, or two stats against each other.',
    go: 'Sweep it',
    axes: [['Take'], ['Against', 'nothing else']],
  },
  {
    study: 'coach',
    title: 'Coach a side',
    about: 'Searches for a priority list that plays the side better than it is played now.',
    go: 'Coach it',
  },
  {
    study: 'bans',
    title: 'What can it do without?',
    about: 'Takes away each action, weapon and ability in turn, to see which the side depends on.',
    go: 'Ban each in turn',
  },
  {
    study: 'price',
    title: 'Price the catalogue',
    about: 'Works out what each vehicle, weapon and mod should cost. It takes a few minutes.',
    go: 'Price it',
  },
];

/** Listing the stats would slow every key, so it waits for a pause. */
const PAUSE_MILLIS = 400;

interface Props {
  session: Session;
  work: Work;
  /** The latest that was valid. */
  setup: Setup;
  /** That is the scenario as it is now. */
  isValid: boolean;
  asker: Asker;
  /** While it is not, it only remembers what was picked. */
  isShown: boolean;
}

export function Ask({ session, work, setup, isValid, asker, isShown }: Props): JSX.Element | null {
  const { scenario } = setup;
  const [study, setStudy] = useState<Question['study']>(hasSides(scenario) ? 'balance' : 'price');
  const [pickedSide, setSide] = useState('');
  const [target, setTarget] = useState('');
  const [budget, setBudget] = useState('');
  const [fights, setFights] = useState(USUAL_FIGHTS);
  const [picks, setPicks] = useState<Record<string, Variable | undefined>>({});
  const [edits, setEdits] = useState(0);
  useEffect(() => {
    const timer = setTimeout(setEdits, PAUSE_MILLIS, edits + 1);
    return () => clearTimeout(timer);
  }, [setup]);
  const variables = useMemo(
    () => (isShown && hasSides(scenario) ? variablesOf(setup, study === 'balance') : []),
    [isShown, edits, study],
  );
  if (!isShown) return null;

  const { asking } = asker;
  const wording = QUESTIONS.find((each) => each.study === study) ?? QUESTIONS[0];
  const isOfFights = study !== 'price';
  const lack = isOfFights
    ? !hasSides(scenario) && 'This needs a fight. Add two sides in the forms.'
    : !scenario.catalogue && 'This needs parts to price. List them under Catalogue, at the end of the forms.';
  const sides = sidesOf(scenario);
  const side = sides.find(({ id }) => id === pickedSide)?.id ?? sides[0]?.id;
  const axes = (wording.axes ?? []).map(([label, none]) => {
    const picked = variables.some(({ path }) => path === picks[label]?.path) ? picks[label] : undefined;
    return { label, none, picked: picked ?? (none ? undefined : variables[0]) };
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    const vary = axes.flatMap(({ picked }): [string, string][] => (picked ? [[picked.path, picked.values]] : []));
    const options = { side, vary, target: target.trim() || undefined, budget: Number(budget) || undefined };
    if (isValid)
      asker.start({ question: { study, setup: isOfFights ? withFights(setup, fights) : setup, options }, work });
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
              {each.title}
            </label>
          ))}
        </fieldset>
        <p class="about note">{wording.about}</p>
        {lack && <p class="notice">{lack}</p>}
        <div class="options" hidden={Boolean(lack)}>
          {axes.map((axis) => (
            <Vary
              key={axis.label}
              {...axis}
              variables={variables}
              onPick={(picked) => setPicks({ ...picks, [axis.label]: picked })}
            />
          ))}
          {isOfFights && sides.length > 1 && (
            <label>
              For
              <select name="side" value={side} onChange={({ currentTarget }) => setSide(currentTarget.value)}>
                {sides.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          )}
          {wording.axes && (
            <label title="A range of win rates, such as 60%..70%, or: at least 80%">
              Target win rate
              <input
                type="text"
                name="target"
                autocomplete="off"
                placeholder="e.g. 60%..70%"
                value={target}
                onInput={({ currentTarget }) => setTarget(currentTarget.value)}
              />
            </label>
          )}
          {isOfFights ? (
            <Fights setup={setup} fights={fights} onPick={setFights} />
          ) : (
            <label>
              Also find the strongest forces for
              <input
                type="number"
                name="budget"
                min={0.01}
                step="any"
                placeholder="points"
                value={budget}
                onInput={({ currentTarget }) => setBudget(currentTarget.value)}
              />
            </label>
          )}
          <button type="submit" class="primary" disabled={!isValid}>
            {wording.go}
          </button>
        </div>
      </form>
      <div class="reply" data-state={asking?.state}>
        {asking && (
          <Reply
            title={QUESTIONS.find((each) => each.study === asking.question.study)?.title}
            session={session}
            work={work}
            asking={asking}
            onStop={asker.stop}
          />
        )}
      </div>
    </>
  );
}
