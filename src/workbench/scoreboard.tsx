// The odds, which stay in view whatever else is shown.

import type { JSX } from 'preact';
import { trialsOf } from '../engine/scenario.js';
import type { Shown } from '../report/live/playing.js';
import { Odds } from '../report/odds.js';
import { oddsOf } from '../report/run.js';
import type { Remark } from '../scenario/source.js';
import { plural, whole } from '../words.js';
import { Namer } from './forms/parts.js';

export type State = 'playing' | 'done' | 'invalid' | 'failed' | 'idle';

interface Props {
  state: State;
  /** The latest odds, which are not yet those of the scenario unless `isCurrent`. */
  shown?: Shown;
  isCurrent: boolean;
  errors: readonly Remark[];
  failure?: string;
  onShow(remark: Remark): void;
  onPin(name: string): void;
}

export function Scoreboard({ state, shown, isCurrent, errors, failure, onShow, onPin }: Props): JSX.Element {
  const [error] = errors;
  const [played, trials] = shown && isCurrent ? [shown.result.trials, trialsOf(shown.scenario)] : [0, 1];
  const all = plural(trials, shown?.scenario.encounters ? 'run' : 'fight');
  const texts: Record<State, string> = {
    playing: played > 0 ? `So far, ${whole(played)} of ${all}…` : 'Playing…',
    done: `Played ${all}.`,
    invalid: `Not played: ${error?.message}${errors.length > 1 ? ` (and ${errors.length - 1} more)` : ''}`,
    idle: 'This is a catalogue with no sides, so there are no odds.',
    failed: `The fights could not be played: ${failure}`,
  };
  return (
    <section class="scoreboard" aria-label="The odds" data-current={isCurrent && state !== 'invalid'}>
      {shown ? <Odds outcomes={oddsOf(shown.result)} /> : state === 'playing' && <div class="odds" />}
      <div class="pin">
        <Namer what="variation" verb="Pin" disabled={state === 'invalid' || state === 'idle'} onName={onPin}>
          Pin this variation
        </Namer>
      </div>
      <p class="status note" role="status" aria-busy={state === 'playing'}>
        {texts[state]}{' '}
        {error && (
          <button type="button" class="link" onClick={() => onShow(error)}>
            Show {error.file}, line {error.line}
          </button>
        )}
      </p>
      <progress value={played / trials} aria-label="Fights played" />
    </section>
  );
}
