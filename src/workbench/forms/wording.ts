// What the forms call things.

import { labelOf } from '../../report/keys.js';
import { entriesIn, isMapping, itemsIn, type Mapping, valueAt } from '../../scenario/mapping.js';
import type { Shape } from '../../scenario/shape.js';

/** The keys that would not read as labels. */
const LABELS: Record<string, string> = {
  with: 'Abilities',
  stats: 'Own stats',
  forbid: 'May not use',
  expect: 'Expectations',
  trials: 'Fights to play',
  add: 'Add to',
  roll: 'Replace the roll for',
  priority: 'Priority list',
};
const MOST_FIGURES = 4;

export const keyLabel = (key: string, shape: Shape): string =>
  (valueAt(LABELS, [key]) as string) ?? labelOf(key, shape);

/** "Personal weapons" holds a personal weapon. */
export const oneOf = (label: string): string => label.toLowerCase().replace(/ies$/, 'y').replace(/s$/, '');

export function nameOf(thing: unknown, id: unknown): string {
  const name = valueAt(thing, ['name']);
  return typeof name === 'string' ? name : String(id);
}

/** One line for a folded card. */
export function gistOf(thing: unknown, shape: Shape, data: Mapping): string {
  if (!isMapping(thing)) return '';
  const named = (kind: string, id: unknown): string => nameOf(valueAt(data, [kind, String(id)]), id);
  if (typeof thing.description === 'string') return thing.description;
  if (thing.vehicle) {
    const crew = itemsIn(thing.crew).map((id) => named('characters', id));
    const copies = (thing.count ?? 1) === 1 ? '' : `${thing.count} × `;
    return `${copies}${named('vehicles', thing.vehicle)}${crew.length > 0 ? ` (${crew.join(', ')})` : ''}`;
  }
  const members = entriesIn(thing.sides ?? thing.units);
  if (members.length > 0) return members.map(([, member]) => gistOf(member, {}, data)).join(' · ');
  return Object.entries(shape.properties ?? {})
    .filter(([key]) => key !== 'name' && ['number', 'string'].includes(typeof thing[key]))
    .slice(0, MOST_FIGURES)
    .map(([key, each]) => `${keyLabel(key, each)} ${thing[key]}`)
    .join(' · ');
}
