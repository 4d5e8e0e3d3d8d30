import type { Decision, Fight, Option } from '../engine/fight.js';
import { type Clock, type Player, perDecision, type Seat } from '../engine/player.js';
import type { PriorityEntry } from '../scenario/scenario.js';
import { type Condition, compileCondition } from './condition.js';

/** One option that an entry could mean at one decision. The rungs of a ladder are all that the list could mean. */
interface Rung {
  readonly option: Option;
  readonly condition: Condition | null;
  /** Where to go if the option is not legal, and if the condition fails: that is tested on the first legal one alone. */
  readonly next: Rung | null;
  readonly nextEntry: Rung | null;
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
  private readonly ladders: (Rung | null)[];

  constructor(seat: Seat, entries: readonly PriorityEntry[]) {
    const { actions, facts } = seat.ruleset;
    const conditions = entries.map((entry) => (entry.if ? compileCondition(entry.if, facts) : null));
    this.fight = seat.fight;
    this.clock = seat.clock;
    this.ladders = perDecision(seat, ({ options }) => {
      // The last rungs are reached only when the fallback is forbidden.
      const fallback = options.filter((option) => actions[option.action].fallback);
      let ladder = rungsOf([...fallback, ...options], null, null);
      for (let place = entries.length - 1; place >= 0; place--) {
        const meant = options.filter((option) => matches(entries[place], option));
        ladder = rungsOf(meant, conditions[place], ladder);
      }
      return ladder;
    });
  }

  choose(decision: Decision): Option {
    const { fight } = this;
    for (let rung = this.ladders[decision.index]; rung !== null; ) {
      const { option, condition } = rung;
      if (!fight.allows(option)) rung = rung.next;
      else if (condition === null || condition(option.unit, fight.subject(option), this.clock)) return option;
      else rung = rung.nextEntry;
    }
    throw new Error(`The rules left ${decision.unit.name} with no legal option`);
  }
}

function rungsOf(options: readonly Option[], condition: Condition | null, nextEntry: Rung | null): Rung | null {
  return options.reduceRight<Rung | null>((next, option) => ({ option, condition, next, nextEntry }), nextEntry);
}
