// What a replay says of abilities. Each time that one applies there is a line of the type `ability`, and its results
// follow in lines of their own.

import type { Story } from '../../game/rules.js';
import { listed, plural, signed } from '../../words.js';
import type { Actor, Unit } from '../pieces.js';
import type { Table } from '../table.js';
import type { Holding } from './holding.js';

export type Teller = Pick<Story, 'tell'>;

function tellApplied(story: Teller, { ability, unit, usesLeft }: Holding, text: string, details: object): void {
  const left = usesLeft === Number.POSITIVE_INFINITY ? '' : `, with ${plural(usesLeft, 'use')} left`;
  story.tell('ability', `${ability.name} (${unit.name})${text}${left}.`, {
    unit: unit.id,
    ability: ability.id,
    ...details,
  });
}

export function tellRoll(story: Teller, holding: Holding, value: string): void {
  const roll = holding.ability.written.roll?.[value];
  tellApplied(story, holding, `: the roll for ${value} is ${roll}`, { value, roll });
}

export function tellChange(story: Teller, holding: Holding, value: string, change: number, by?: number): void {
  const text = by === undefined ? `${signed(change)} to ${value}` : `${value} × ${by}, which is ${signed(change)}`;
  tellApplied(story, holding, `: ${text}`, { value, change });
}

export function tellMoment(story: Teller, holding: Holding): void {
  tellApplied(story, holding, ' takes effect', { when: holding.ability.written.when });
}

export function tellForbidden(story: Teller, holding: Holding, actions: readonly string[]): void {
  tellApplied(story, holding, ` forbids ${listed(actions)}`, { forbid: actions });
}

/** A game with no narrator has had its choice told already. */
export function tellChosen(table: Table, { ability, unit }: Holding, target: Unit | null): void {
  if (table.narrator === null) return;
  const details = { unit: unit.id, action: ability.id, ...(target && { target: target.id }) };
  table.story?.tell('action', `${unit.name} uses ${ability.name}${target ? ` on ${target.name}` : ''}.`, details);
}

export function tellFailed(story: Teller, holding: Holding): void {
  tellResult(story, 'failure', holding, holding.unit, `${holding.ability.name} fails: its chance does not come up.`);
}

export function tellResult(story: Teller, result: string, by: Holding, to: Unit, text: string, details = {}): void {
  story.tell('result', text, { unit: by.unit.id, ability: by.ability.id, result, target: to.id, ...details });
}

export function tellHp(
  table: Table,
  by: Holding,
  unit: Unit,
  actor: Actor,
  change: { lost?: number; healed?: number },
): void {
  const { terms } = table.ruleset;
  const isCrew = actor !== unit;
  const [name, term] = isCrew ? [`${actor.name} in ${unit.name}`, terms.crewHp] : [unit.name, terms.hp];
  const { lost, healed } = change;
  const deed = lost === undefined ? `regains ${healed || 'no'}` : `loses ${lost}`;
  const text = `${name} ${deed} ${term} and has ${actor.hp} left.`;
  const result = lost === undefined ? (isCrew ? 'treat' : 'heal') : isCrew ? 'wound' : 'damage';
  tellResult(table.story as Teller, result, by, unit, text, {
    ...change,
    ...(isCrew && { victim: actor.id }),
    hp: actor.hp,
  });
}

export function tellGiven(
  table: Table,
  by: Holding,
  { unit, ability }: Holding,
  rounds: number | undefined,
  isEarly: boolean,
): void {
  const { round } = table.ruleset.terms;
  const next = (count: number): string => `the next ${count === 1 ? round : plural(count, round)}`;
  const lasting = `from ${isEarly ? 'now' : next(1)} on`;
  const timed = (count: number): string =>
    isEarly ? `this ${round}${count > 1 ? ` and ${next(count - 1)}` : ''}` : next(count);
  const text = `${unit.name} has ${ability.name} ${rounds === undefined ? lasting : `for ${timed(rounds)}`}.`;
  tellResult(table.story as Teller, 'give', by, unit, text, { status: ability.id, ...(rounds && { rounds }) });
}

/** With nobody to end it, it has run out. */
export function tellEnded(story: Teller, by: Holding | null, { unit, ability }: Holding): void {
  const text = `${unit.name} no longer has ${ability.name}.`;
  if (by) tellResult(story, 'remove', by, unit, text, { status: ability.id });
  else story.tell('expiry', text, { unit: unit.id, status: ability.id });
}
