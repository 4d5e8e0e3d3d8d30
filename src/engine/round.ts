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
  forEveryone(table, 'round-start');
  table.next(middle);
  table.next(ending);
}

function middle(table: Table): void {
  if (!table.settle()) table.gameRound(table);
}

function ending(table: Table): void {
  if (table.settle()) return;
  (table.abilities as Abilities).endActions();
  forEveryone(table, 'round-end');
  table.next(lastPart);
}

function lastPart(table: Table): void {
  if (!table.settle()) (table.abilities as Abilities).endRound();
}

/** Each unit's moment is a part of its own, or the solver would have to try all their dice together. */
function forEveryone(table: Table, name: string): void {
  const { settle } = table.ruleset.abilities;
  const waiting = table.agenda.size;
  for (const { unit, moments } of (table.abilities as Abilities).holders)
    if (moments.has(name)) table.next(moment as Part, name, unit);
  if (settle && table.agenda.size > waiting) table.next(settle);
}

function moment(table: Table, name: string, unit: Unit): void {
  table.moment(name, unit);
}
