// Each encounter of a campaign played alone, with the party at full strength.

import { fightsOf, PARTY, withFreshParty } from '../engine/campaign/encounters.js';
import { guarded } from '../engine/faults.js';
import { Match } from '../engine/match.js';
import type { Setup } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { Tally, type Totals } from '../engine/tally.js';
import type { Plugins } from '../policies/plugin.js';
import { playerFor } from '../policies/seating.js';

/** The party's wins, by encounter. */
export const FRESH_WINS = 'fresh';

export function playFresh({ ruleset, scenario }: Setup, [from, to]: readonly number[], plugins: Plugins): Totals {
  const tally = new Tally();
  const fights = fightsOf(withFreshParty(scenario));
  const wins = tally.row(FRESH_WINS, fights.length);
  for (const [place, fight] of fights.entries()) {
    const match = new Match(new Table(ruleset, fight), (seat) => playerFor(seat, plugins));
    const playAll = (): void => {
      for (let trial = from; trial < to; trial++) {
        match.play(trial);
        if (match.outcome === PARTY) wins[place]++;
      }
    };
    guarded(ruleset, playAll, () => `in trial ${match.trial} of ${fight.name} with a fresh party`);
  }
  return tally.totals(to - from);
}
