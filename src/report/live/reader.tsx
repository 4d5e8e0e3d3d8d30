import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { copiesOf } from '../../engine/roster.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { pluginsOf, type Scenario, trialsOf } from '../../engine/scenario.js';
import { messageOf } from '../../errors.js';
import type { Replay } from '../../results/result.js';
import type { Executor } from '../../runner/executor.js';
import { capitalised, listed, whole } from '../../words.js';
import { Grid, Rounds } from '../components.js';
import type { FightPick, Table } from '../page.js';
import { replayVerdict } from '../stories.js';

const MOST_EVENTS = 3000;

interface Props {
  executor: Executor;
  ruleset: Ruleset;
  scenario: Scenario;
  pick: FightPick;
  onPick(pick: FightPick): void;
  onClose(): void;
  onWhatIf?(): void;
}

/** One fight, played again and told. */
export function Reader({ executor, ruleset, scenario: opened, pick, onPick, onClose, onWhatIf }: Props): JSX.Element {
  // An estimate that arrives later must not swap the scenario under the fight.
  const [scenario] = useState(opened);
  const [told, setTold] = useState<Replay | string>('');
  const dialog = useRef<HTMLDialogElement>(null);
  const { trial, about } = pick;
  const plugins = pluginsOf(scenario);
  const last = trialsOf(scenario) - 1;

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    if (plugins.length > 0) return undefined;
    const stop = new AbortController();
    setTold('Playing…');
    executor
      .run('replay', { setup: { ruleset, scenario, folder: '' }, trial, mostEvents: MOST_EVENTS }, stop.signal)
      .then(setTold, (error) => stop.signal.aborted || setTold(`It could not be played: ${messageOf(error)}`));
    return () => stop.abort();
  }, [trial]);

  const ask = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    onPick({ trial: Number(new FormData(event.currentTarget).get('trial')) });
  };
  const close = (): void => dialog.current?.close();
  const offerBuiltIns = (): void => {
    close();
    onWhatIf?.();
  };
  return (
    <dialog class="reader" ref={dialog} aria-labelledby="reader-title" closedby="any" onClose={onClose}>
      <header>
        <h2 id="reader-title">Trial {trial}</h2>
        <button type="button" onClick={close}>
          Close
        </button>
      </header>
      {about && <p class="note">An example of: {about}</p>}
      <form onSubmit={ask}>
        <label>
          Trial <input name="trial" type="number" required min={0} max={last} defaultValue={String(trial)} />
        </label>
        <button type="submit">Read it</button>
        <span class="note">0 to {whole(last)}</span>
      </form>
      {plugins.length > 0 ? (
        <p class="notice">
          This page cannot replay a side played by a plugin ({listed(plugins)}). Read the fight with{' '}
          <code>chaselab replay --trial {trial}</code> and this report's scenario and seed, or{' '}
          <button type="button" class="link" onClick={offerBuiltIns}>
            try a built-in policy
          </button>
          .
        </p>
      ) : typeof told === 'string' ? (
        <p role="status">{told}</p>
      ) : (
        <article data-trial={told.trial}>
          <p class="verdict">{replayVerdict(told, Object.keys(scenario.sides)[0])}</p>
          <Grid table={aftermath(ruleset, scenario, told)} />
          {(told.encounters ?? [{ id: undefined, name: '' }]).map(({ id, name }) => (
            <section key={id}>
              {name && <h3>{name}</h3>}
              <Rounds events={told.events.filter(({ encounter }) => encounter === id)} word={ruleset.terms.round} />
            </section>
          ))}
        </article>
      )}
    </dialog>
  );
}

function aftermath(ruleset: Ruleset, scenario: Scenario, { units }: Replay): Table {
  const { hp, crewHp } = ruleset.terms;
  const ifCrews = (cell: string): string[] => (ruleset.game.character ? [cell] : []);
  const words = ['Vehicle', 'Fate', ...ifCrews(`Crew's ${crewHp}`)];
  return {
    columns: [...words, `${capitalised(hp)} left`],
    wordColumns: words.length,
    rows: copiesOf(scenario).map(({ id, name, crew }) => [
      name,
      units[id].fate,
      ...ifCrews(crew.map((character) => `${character.name} ${whole(units[id].crew[character.id].hp)}`).join(', ')),
      whole(units[id].hp),
    ]),
  };
}
