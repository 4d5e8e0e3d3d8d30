import { EnumeratedDice } from '../dice/enumerated.js';
import type { Option } from '../engine/decisions.js';
import type { Clock, Player } from '../engine/player.js';
import { sidesOf } from '../engine/roster.js';
import { policiesOf, policiesText, type Scenario, SEARCH } from '../engine/scenario.js';
import { InputError } from '../errors.js';
import type { Plugins } from '../policies/plugin.js';
import { playerFor } from '../policies/seating.js';
import { type Graph, START } from './graph.js';

/** A policy whose choices do not follow from the state of the fight alone. */
export class Unsolvable extends InputError {}

/** What the sides' own policies do in each state. */
export class OwnPolicies implements Clock {
  readonly trial = 0;
  /** Whether the last move depended on the round, so that it may be another next time. */
  watchedClock = false;
  private now = 1;
  private drewFraction = false;
  private readonly dice = new EnumeratedDice();
  /** By side, its player, or why it has none. */
  private readonly players: (Player | string)[];

  /** `erratic` names the plugins that are known not to repeat themselves. */
  constructor(
    private readonly scenario: Scenario,
    private readonly graph: Graph,
    plugins: Plugins,
    erratic: readonly unknown[],
  ) {
    const dice = {
      roll: this.dice.roll.bind(this.dice),
      fraction: (): number => {
        this.drewFraction = true;
        return 0;
      },
    };
    const seat = { table: graph.table, clock: this, dice };
    graph.restore(START);
    this.players = sidesOf(scenario).map((each, side) => {
      const policies = policiesOf(each);
      if (policies.includes(SEARCH)) return 'searches with dice of its own';
      return policies.some((policy) => erratic.includes(policy))
        ? 'is not repeatable'
        : playerFor({ ...seat, side }, plugins);
    });
  }

  get round(): number {
    this.watchedClock = true;
    return this.now;
  }

  move(state: number, round: number): number {
    const { graph } = this;
    const decision = graph.decisions[state];
    this.watchedClock = false;
    if (decision === null) return graph.move(state, null);

    const { side } = decision.unit;
    const player = this.players[side];
    if (typeof player === 'string') throw this.refusal(side, player);
    const choices: [Option, number][] = [];
    this.now = round;
    this.drewFraction = false;
    graph.restore(state);
    do choices.push([player.choose(decision), this.dice.chance]);
    while (this.dice.next());
    if (this.drewFraction) throw this.refusal(side, 'calls random()');
    if (player.remembers?.()) throw this.refusal(side, 'uses memory');
    return graph.blend(choices.map(([option, chance]) => [graph.move(state, option), chance]));
  }

  refusal(side: number, reason: string): Unsolvable {
    const owner = sidesOf(this.scenario)[side];
    return new Unsolvable(
      `The policy of ${owner.name} (${policiesText(owner)}) ${reason}, so its odds cannot be worked out exactly. "run" can sample them.`,
    );
  }
}
