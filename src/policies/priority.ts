import { compileCondition } from '../engine/condition.js';
import { type Decision, noLegalAction, type Option } from '../engine/decisions.js';
import { conditionNames, type Reader, type Scene } from '../engine/names.js';
import { type Player, perDecision, type Seat } from '../engine/player.js';
import type { PriorityEntry } from '../engine/scenario.js';
import type { Table } from '../engine/table.js';

type Condition = Reader<boolean>;

/** One option that an entry could mean at one decision. A chain of them is all that the list could mean. */
interface Link {
  readonly option: Option;
  readonly condition: Condition | null;
  /** Where to go if the option is not legal, and if the condition fails: that is tested on the first legal one alone. */
  readonly next: Link | null;
  readonly nextEntry: Link | null;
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
  private readonly table: Table;
  private readonly scene: Scene;
  private readonly chains: (Link | null)[];

  constructor(seat: Seat, entries: readonly PriorityEntry[]) {
    const { table, clock } = seat;
    const names = conditionNames(table.ruleset, table.scenario);
    const conditions = entries.map((entry) => (entry.if ? compileCondition(entry.if, names).read : null));
    this.table = table;
    this.scene = {
      table,
      amount: 0,
      get round() {
        return clock.round;
      },
    };
    this.chains = perDecision(seat, ({ options }) => {
      // The last links are reached only when the fallback is forbidden.
      const fallback = options.filter((option) => option.rule.fallback);
      let chain = chainOf([...fallback, ...options], null, null);
      for (let place = entries.length - 1; place >= 0; place--) {
        const meant = options.filter((option) => matches(entries[place], option));
        chain = chainOf(meant, conditions[place], chain);
      }
      return chain;
    });
  }

  choose(decision: Decision): Option {
    const { table } = this;
    for (let link = this.chains[decision.index]; link !== null; ) {
      const { option, condition } = link;
      if (!table.allows(option)) link = link.next;
      else if (condition === null || condition(option.unit, table.subject(option), this.scene)) return option;
      else link = link.nextEntry;
    }
    throw noLegalAction(decision);
  }
}

function chainOf(options: readonly Option[], condition: Condition | null, nextEntry: Link | null): Link | null {
  return options.reduceRight<Link | null>((next, option) => ({ option, condition, next, nextEntry }), nextEntry);
}
