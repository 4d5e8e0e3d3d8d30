import { byPolicy, type Player, type Seat } from '../engine/player.js';
import { entriesOf, isPlugin, type PolicyChoice } from '../engine/scenario.js';
import { builtInPolicies } from './built-in.js';
import { PluginPlayer, type Plugins } from './plugin.js';
import { PriorityPlayer } from './priority.js';

/** Seats the policies that the scenario gives a side and its units. */
export function playerFor(seat: Seat, plugins: Plugins): Player {
  return byPolicy(seat, (policy) => seated(policy, seat, plugins));
}

export function seated(policy: PolicyChoice, seat: Seat, plugins: Plugins): Player {
  if (typeof policy !== 'string') return new PriorityPlayer(seat, entriesOf(policy));
  return isPlugin(policy)
    ? new PluginPlayer(seat, policy, plugins)
    : builtInPolicies(seat.table.ruleset)[policy].seat(seat);
}
