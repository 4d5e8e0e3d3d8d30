import type { Decision, Fight, Option } from '../engine/fight.js';
import { type Clock, type Player, perDecision, type Seat } from '../engine/player.js';
import type { PriorityEntry } from '../scenario/scenario.js';
import { type Condition, compileCondition } from './condition.js';

/** An entry as it applies to one decision: the options that it could mean, best first. */
interface Rung {
  readonly options: readonly Option[];
  readonly condition: Condition | null;
}

export function matches(entry: PriorityEntry, option: Option): boolean {
  return (
    entry.do === option.action &&
    (!entry.weapon || entry.weapon === option.weapon?.id) &&
    (!entry.target || entry.target === option.target?.group) &&
    (!entry.victim || entry.victim === option.victim?.id)
  );
}

/** Takes the first entry that is legal and whose condition holds. */
export class PriorityPlayer implements Player {
  private readonly fight: Fight;
  private readonly clock: Clock;
  private readonly ladders: Rung[][];

  constructor(seat: Seat, entries: readonly PriorityEntry[]) {
    const { actions, facts } = seat.ruleset;
    const conditions = entries.map((entry) => (entry.if ? compileCondition(entry.if, facts) : null));
    this.fight = seat.fight;
    this.clock = seat.clock;
    this.ladders = perDecision(seat, ({ options }) =>
      [
        ...entries.map((entry, place) => ({
          options: options.filter((option) => matches(entry, option)),
          condition: conditions[place],
        })),
        { options: options.filter((option) => actions[option.action].fallback), condition: null },
        // Reached only when the fallback is forbidden.
        { options, condition: null },
      ].filter((rung) => rung.options.length > 0),
    );
  }

  choose(decision: Decision): Option {
    const { fight } = this;
    const ladder = this.ladders[decision.index];
    for (let rung = 0; rung < ladder.length; rung++) {
      const { options, condition } = ladder[rung];
      for (let place = 0; place < options.length; place++) {
        const option = options[place];
        if (!fight.allows(option)) continue;
        if (condition === null || condition(decision.unit, fight.subject(option), this.clock)) return option;
        // The condition is tested on the first legal target alone.
        break;
      }
    }
    throw new Error(`The rules left ${decision.unit.name} with no legal option`);
  }
}
