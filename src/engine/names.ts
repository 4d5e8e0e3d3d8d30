// The closed list of names that a condition may use.

import { fold } from '../spelling.js';
import type { Unit, Weapon } from './pieces.js';
import type { ConditionName, Ruleset } from './ruleset.js';
import type { Table } from './table.js';

/** Where a condition is asked. */
export interface Scene {
  readonly table: Table;
  readonly round: number;
  readonly amount: number;
}

export type Reader<T = number | boolean> = (self: Unit, target: Unit, scene: Scene) => T;

export interface Name extends Omit<ConditionName, 'read'> {
  readonly read: Reader;
  readonly needsTarget?: boolean;
}

/** Names that end in an id, such as `self.has.ID`. Without `ids`, any is taken. */
export interface Family extends Omit<Name, 'read'> {
  readonly ids?: readonly string[];
  reader(id: string): Reader;
}

export type Names = Readonly<Record<string, Name | Family>>;

/** What a scenario adds. Once it has been checked, the ids may be left out. */
export interface Vocabulary {
  readonly variables?: Readonly<Record<string, number>>;
  readonly abilityIds?: readonly string[];
  readonly weaponIds?: readonly string[];
}

const number = (description: string, read: Reader<number>): Name => ({ description, type: 'number', read });

export const inPlay = (unit: Unit): boolean => unit.fate === 'running' && !unit.down;

function countInPlay(units: readonly Unit[], holds: (unit: Unit) => boolean): number {
  let count = 0;
  for (const unit of units) if (holds(unit) && inPlay(unit)) count++;
  return count;
}

const SHARED: Names = {
  round: number('The round being played, counting from 1.', (_self, _target, { round }) => round),
  'self.hp': { ...number('What the vehicle has left.', (self) => self.hp), hpOf: 'self' },
  'self.maxHp': number('What the vehicle started with.', (self) => self.maxHp),
  'target.hp': { ...number('What its target has left.', (_, target) => target.hp), hpOf: 'target' },
  'target.maxHp': number('What its target started with.', (_, target) => target.maxHp),
  'self.mustEscape': {
    description: 'Whether it has to get away for its side to win.',
    type: 'boolean',
    read: (self, _, { table }) => table.mustEscape(self),
  },
  enemies: number('How many enemies are in play.', (self, _, { table }) =>
    countInPlay(table.units, ({ side }) => side !== self.side),
  ),
  allies: number('How many other units of its side are in play.', (self, _, { table }) =>
    countInPlay(table.units, (unit) => unit.side === self.side && unit !== self),
  ),
  natural: number(
    'In an ability, the roll that is being made, before any bonus. Otherwise 0.',
    (_self, _target, { table }) => table.abilities?.natural ?? 0,
  ),
  amount: number(
    'In an ability, what the value starts from, or the damage that its moment is about. Otherwise 0.',
    (_self, _target, { amount }) => amount,
  ),
};

function has(whose: 'self' | 'target', ids?: readonly string[]): Family {
  return {
    description:
      whose === 'self' ? "Whether it has that ability now, weapons' traits aside." : 'The same, of the target.',
    type: 'boolean',
    ids,
    reader(id) {
      const folded = fold(id);
      return (self, target, { table }) => table.abilities?.has(whose === 'self' ? self : target, folded) ?? false;
    },
  };
}

function ammoReader(id: string): Reader {
  const known = new WeakMap<Unit, Weapon[]>();
  return (self) => {
    if (!known.has(self))
      known.set(
        self,
        self._weapons.filter((weapon) => fold(weapon.id) === fold(id)),
      );
    return (known.get(self) as Weapon[]).reduce((shots, { ammo }) => shots + ammo, 0);
  };
}

export function conditionNames(ruleset: Ruleset, { variables = {}, abilityIds, weaponIds }: Vocabulary = {}): Names {
  const during = ruleset.abilities.during.map((action): [string, Name] => [
    `during.${action.replaceAll('-', '_')}`,
    {
      description: `In an ability, whether anyone's ${action} is being played.`,
      type: 'boolean',
      read: (_self, _target, { table }) => table.abilities?.during === action,
    },
  ]);
  const own = Object.entries(ruleset.conditions).map(([id, name]): [string, Name] => [
    id,
    { ...name, needsTarget: name.read.length > 1 },
  ]);
  const ammo: Family = {
    description:
      'The shots left in that weapon: 0 if it has none such, and more than any number if they are unlimited.',
    type: 'number',
    ids: weaponIds,
    reader: ammoReader,
  };
  const given = Object.entries(variables).map(([id, value]): [string, Name] => [
    id.replace(/[\s-]/g, '_'),
    number('A variable of the scenario.', () => value),
  ]);
  return {
    ...SHARED,
    ...Object.fromEntries(during),
    'self.has.ID': has('self', abilityIds),
    'target.has.ID': has('target', abilityIds),
    ...(ruleset.game.weapon && { 'self.ammo.ID': ammo }),
    ...Object.fromEntries([...own, ...given]),
  };
}
