import { oneOf } from '../dice/distribution.js';
import type { PolicyDice } from '../dice/roller.js';
import { compileCondition } from '../engine/condition.js';
import { type Decision, noLegalAction, type Option } from '../engine/decisions.js';
import { conditionNames, type Reader, type Scene } from '../engine/names.js';
import type { Unit } from '../engine/pieces.js';
import { type Player, perDecision, type Seat } from '../engine/player.js';
import type { PriorityEntry, Scenario } from '../engine/scenario.js';
import type { Table } from '../engine/table.js';

type Condition = Reader<boolean>;

/** What an entry's `target` may be besides a unit. */
export const TARGET_WORDS = ['weakest', 'strongest', 'random'] as const;
type TargetWord = (typeof TARGET_WORDS)[number];

/** What all the links of one entry share. */
interface Terms {
  readonly condition: Condition | null;
  readonly word: TargetWord | null;
}

const PLAIN: Terms = { condition: null, word: null };

/** One option that an entry could mean at one decision. A chain of them is all that the list could mean. */
interface Link extends Terms {
  readonly option: Option;
  /** Where to go if the option is not legal, and if the condition fails: that is tested on the first legal one alone. */
  readonly next: Link | null;
  readonly nextEntry: Link | null;
}

/** A unit with such an id takes precedence. */
export function targetWordOf({ target }: PriorityEntry, { sides }: Scenario): TargetWord | null {
  const word = TARGET_WORDS.find((each) => each === target);
  return word && !Object.values(sides).some(({ units }) => Object.hasOwn(units, word)) ? word : null;
}

/** Without the table, a target is taken for a unit's id. */
export function matches(entry: PriorityEntry, option: Option, table?: Table): boolean {
  const isAimed = (target: Unit): boolean =>
    entry.target === target.group || (table !== undefined && targetWordOf(entry, table.scenario) !== null);
  return (
    entry.do === option.action &&
    (!entry.weapon || entry.weapon === option.weapon?.id) &&
    (!entry.target || (option.target !== null && isAimed(option.target))) &&
    (!entry.victim || entry.victim === option.victim?.id)
  );
}

/** Takes the first entry that is legal and whose condition holds. */
export class PriorityPlayer implements Player {
  readonly rollsDice: boolean;
  private readonly table: Table;
  private readonly dice: PolicyDice;
  private readonly scene: Scene;
  private readonly chains: (Link | null)[];

  constructor(seat: Seat, entries: readonly PriorityEntry[]) {
    const { table, clock } = seat;
    const names = conditionNames(table.ruleset, table.scenario);
    const terms = entries.map((entry) => ({
      condition: entry.if ? compileCondition(entry.if, names).read : null,
      word: targetWordOf(entry, table.scenario),
    }));
    this.rollsDice = terms.some(({ word }) => word === 'random');
    this.table = table;
    this.dice = seat.dice;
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
      let chain = chainOf([...fallback, ...options], PLAIN, null);
      for (let place = entries.length - 1; place >= 0; place--) {
        const meant = options.filter((option) => matches(entries[place], option, table));
        chain = chainOf(meant, terms[place], chain);
      }
      return chain;
    });
  }

  choose(decision: Decision): Option {
    const { table } = this;
    for (let link = this.chains[decision.index]; link !== null; ) {
      if (!table.allows(link.option)) {
        link = link.next;
        continue;
      }
      const { condition, word } = link;
      const option = word === null ? link.option : this.aimed(link);
      if (condition === null || condition(option.unit, table.subject(option), this.scene)) return option;
      link = link.nextEntry;
    }
    throw noLegalAction(decision);
  }

  /** Chooses the target by the entry's word, from its first legal link on. */
  private aimed(first: Link): Option {
    const legal = [first.option];
    for (let link = first.next; link !== null && link !== first.nextEntry; link = link.next)
      if (link.option.target !== legal[legal.length - 1].target && this.table.allows(link.option))
        legal.push(link.option);
    if (legal.length === 1) return first.option;
    if (first.word === 'random') return legal[this.dice.roll(oneOf(legal.length))];
    const sign = first.word === 'weakest' ? -1 : 1;
    const rank = ({ target }: Option): number => sign * (target as Unit).hp;
    return legal.reduce((best, option) => (rank(option) > rank(best) ? option : best));
  }
}

function chainOf(options: readonly Option[], { condition, word }: Terms, nextEntry: Link | null): Link | null {
  return options.reduceRight<Link | null>((next, option) => ({ option, condition, word, next, nextEntry }), nextEntry);
}
