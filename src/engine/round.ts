// The parts of a round that come before and after the game's own.

import type { Abilities } from './abilities/abilities.js';
import type { Part } from './agenda.js';
import type { Unit } from './pieces.js';
import type { Table } from './table.js';

/** Every round starts with this. */
export function firstPart(table: Table): void {
  const { abilities, upkeep } = table;
  if (upkeep !== null) upkeep(table);
  if (abilities === null) {
    table.gameRound(table);
    return;
  }
  abilities.startRound();
  if (forEveryone(table, 'round-start')) table.next(middle);
  else table.gameRound(table);
  table.next(ending);
}

function middle(table: Table): void {
  if (!table.settle()) table.gameRound(table);
}

function ending(table: Table): void {
  if (table.settle()) return;
  (table.abilities as Abilities).endActions();
  if (forEveryone(table, 'round-end')) table.next(lastPart);
  else lastPart(table);
}

function lastPart(table: Table): void {
  if (!table.settle()) (table.abilities as Abilities).endRound();
}

/**
 * Each unit's moment is a part of its own, or the solver would have to try all their dice together. It says whether
 * there are any.
 */
function forEveryone(table: Table, name: string): boolean {
  const { settle } = table.ruleset.abilities;
  let any = false;
  for (const holder of (table.abilities as Abilities).holders) {
    // An earlier unit may yet give it one.
    if (!(any ? holder.moments.get(name) : holder.hasFor(name))) continue;
    table.next(moment as Part, name, holder.unit);
    any = true;
  }
  if (any && settle) table.next(settle);
  return any;
}

function moment(table: Table, name: string, unit: Unit): void {
  table.moment(name, unit);
}
