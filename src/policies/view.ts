// Plugins see the fight through frozen objects with getters: nothing is copied per decision, and nothing can be written.

import type { Character, Decision, Option, Unit } from '../engine/fight.js';
import type { Seat } from '../engine/player.js';
import type { CharacterView, PolicyOption, UnitView, View } from './contract.js';

/** One frozen object with the properties of all the parts, getters staying getters. Later parts take precedence. */
export function joined<A extends object, B extends object>(first: A, second: B): Readonly<A & B> {
  const properties = { ...Object.getOwnPropertyDescriptors(first), ...Object.getOwnPropertyDescriptors(second) };
  return Object.freeze(Object.defineProperties({}, properties)) as A & B;
}

/** A deep copy of plain data that cannot be changed. */
export function frozen<T>(data: T): T {
  return JSON.parse(JSON.stringify(data), (_, value) => Object.freeze(value));
}

export function characterView(character: Character): CharacterView {
  return Object.freeze({
    id: character.id,
    name: character.name,
    maxHp: character.maxHp,
    get hp() {
      return character.hp;
    },
    get down() {
      return character.hp === 0;
    },
  });
}

function unitView(unit: Unit, { ruleset, scenario }: Seat): UnitView {
  const shared: UnitView = {
    id: unit.id,
    unit: unit.group,
    name: unit.name,
    side: Object.keys(scenario.sides)[unit.side],
    maxHp: unit.maxHp,
    crew: Object.freeze(unit.crew.map(characterView)),
    get hp() {
      return unit.hp;
    },
    get fate() {
      return unit.fate;
    },
  };
  return joined(shared, ruleset.view(unit));
}

/** Returns a maker of the view for each of the seat's decisions. */
export function viewsFor(seat: Seat): (decision: Decision) => View {
  const { scenario, fight, clock } = seat;
  const { units } = fight.field;
  const views = Object.freeze(units.map((unit) => unitView(unit, seat)));
  const [side, { goal }] = Object.entries(scenario.sides)[seat.side];
  const rulings = frozen(scenario.rulings);
  const running = (wanted: (unit: Unit) => boolean): UnitView[] =>
    units.filter((unit) => unit.fate === 'running' && wanted(unit)).map((unit) => views[unit.index]);

  return ({ kind, unit: self, character }) =>
    Object.freeze({
      ruleset: scenario.ruleset,
      decision: kind,
      side,
      goal,
      self: views[self.index],
      character: character?.id ?? null,
      units: views,
      rulings,
      get round() {
        return clock.round;
      },
      get allies() {
        return running((unit) => unit.side === self.side && unit !== self);
      },
      get enemies() {
        return running((unit) => unit.side !== self.side);
      },
    });
}

export function optionView({ action, target, weapon, victim }: Option): PolicyOption {
  return Object.freeze({
    action,
    ...(target && { target: target.id }),
    ...(weapon && { weapon: weapon.id }),
    ...(victim && { victim: victim.id }),
  });
}
