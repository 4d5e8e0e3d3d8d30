import type { JSX } from 'preact';
import { percent, percentRange } from '../words.js';
import type { Outcome } from './page.js';

/** The answer at a glance: one strip cut by who wins, over a thinner one for the original if there is one. */
export function Odds({ outcomes }: { outcomes: readonly Outcome[] }): JSX.Element {
  const strip = (kind: 'share' | 'was'): JSX.Element => (
    <div class={`strip ${kind}`} aria-hidden="true">
      {outcomes.map((outcome, index) => (
        <span key={index} style={{ width: `${100 * (outcome[kind] ?? 0)}%`, background: outcome.colour }} />
      ))}
    </div>
  );
  return (
    <div class="odds">
      {strip('share')}
      {outcomes[0].was !== undefined && strip('was')}
      <ul>
        {outcomes.map(({ label, colour, share, interval, was }, index) => (
          <li key={index} style={{ borderColor: colour }}>
            <span class="who">{label}</span> <b>{percent(share)}</b>{' '}
            {was !== undefined && <span class="note was">was {percent(was)} </span>}
            <span class="note interval">
              95% interval <span>{percentRange(interval)}</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
