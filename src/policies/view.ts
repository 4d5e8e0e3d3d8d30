// Plugins see the fight through frozen objects with getters: nothing is copied per decision, and nothing can be written.
// A unit, character or weapon shows its stats as the scenario has them, its state, and what the game's `view` adds.

import { fieldsOf } from '../engine/cells.js';
import type { Decision, Option } from '../engine/decisions.js';
import type { Actor, Character, Unit, Weapon } from '../engine/pieces.js';
import type { Seat } from '../engine/player.js';
import { camel, statsOf } from '../engine/ruleset.js';
import type { Table } from '../engine/table.js';
import type { Stats } from '../game/declared.js';
import type { AbilityView, PolicyOption, UnitView, View } from '../game/plugin.js';

type Shown = Unit | Character | Weapon;
type Properties = Record<string, unknown>;

/** A deep copy of plain data that cannot be changed. */
function frozen<T>(data: T): T {
  return JSON.parse(JSON.stringify(data), (_, value) => Object.freeze(value));
}

class Views {
  private readonly weapons = new Map<unknown, object>();
  private readonly actors: Set<unknown>;

  constructor(private readonly table: Table) {
    this.actors = new Set(table.units.flatMap((unit) => [unit, ...unit.crew]));
    for (const weapon of table.units.flatMap((unit) => unit._weapons))
      this.weapons.set(weapon, this.view('weapon', weapon, {}, { ammo: () => weapon.ammo }));
  }

  unit(unit: Unit): UnitView {
    const crew = unit.crew.map((each) =>
      this.view('character', each, { maxHp: each.maxHp }, { hp: () => each.hp, down: () => each.down }),
    );
    const side = Object.keys(this.table.scenario.sides)[unit.side];
    const fixed = { unit: unit.group, side, maxHp: unit.maxHp, crew: Object.freeze(crew) };
    // A game may have given a stat that name.
    const isFree = !Object.hasOwn(this.table.ruleset.game.vehicle, 'abilities');
    const live = { hp: () => unit.hp, fate: () => unit.fate, ...(isFree && { abilities: () => this.abilities(unit) }) };
    return this.view('unit', unit, fixed, live) as UnitView;
  }

  private abilities(unit: Unit): readonly AbilityView[] {
    const holdings = [...(this.table.abilities?.holders[unit.index].holdings.values() ?? [])];
    const held = holdings.flatMap((holding) => {
      const { id, name } = holding.ability;
      const weapons = unit._weapons.filter(({ _place }) => holding.sources.weapons.includes(_place));
      const onlyWith = holding.isHeld(unit, false) ? null : Object.freeze(weapons.map((weapon) => weapon.id));
      return onlyWith?.length === 0 ? [] : [Object.freeze({ id, name, usesLeft: holding.usesLeft, onlyWith })];
    });
    return Object.freeze(held);
  }

  private view(kind: 'unit' | 'character' | 'weapon', piece: Shown, fixed: Properties, live: Properties): object {
    const { game } = this.table.ruleset;
    const own = piece as unknown as Properties;
    const stats = game[kind === 'unit' ? 'vehicle' : kind];
    const getters = { ...live } as Record<string, () => unknown>;
    for (const [key, { type }] of statsOf(stats)) if (type === 'hp') getters[camel(key)] = live.hp as () => number;
    for (const name of kind === 'unit' ? this.table.ruleset.wearing : []) getters[name] = () => own[name];
    for (const [name, { hidden }] of fieldsOf(game.state?.[kind]))
      if (!hidden) getters[name] = () => this.shown(own[name]);
    for (const [name, get] of Object.entries(game.view?.[kind] ?? {}))
      getters[name] = () => this.shown(get(piece, this.table));

    // Defined one by one, and never redefined, which keeps them quick to read.
    const view = {};
    const values = { id: piece.id, name: piece.name, ...this.stats(stats, own, piece._stats), ...fixed };
    for (const [name, value] of Object.entries(values))
      if (!Object.hasOwn(getters, name)) Object.defineProperty(view, name, { value, enumerable: true });
    for (const [name, get] of Object.entries(getters)) Object.defineProperty(view, name, { get, enumerable: true });
    return Object.freeze(view);
  }

  private stats(stats: Stats | undefined, values: Properties, stored: Properties): Properties {
    const shown = statsOf(stats).flatMap(([key, stat]) => {
      const name = camel(key);
      if (stat.type === 'unused' || stat.type === 'hp') return [];
      if (stat.type === 'group')
        return [[name, Object.freeze(this.stats(stat.stats, values[name] as Properties, stored[key] as Properties))]];
      return [[name, stat.type === 'dice' || stat.type === 'code' ? stored[key] : this.shown(values[name])]];
    });
    return Object.fromEntries(shown);
  }

  /** A unit or character is shown as its id. */
  private shown(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return Object.freeze(value.map((each) => this.shown(each)));
    return this.actors.has(value) ? (value as Actor).id : (this.weapons.get(value) ?? frozen(value));
  }
}

/** Returns a maker of the view for each of the seat's decisions. */
export function viewsFor({ table, side: place, clock }: Seat): (decision: Decision) => View {
  const { scenario } = table;
  const maker = new Views(table);
  const views = Object.freeze(table.units.map((unit) => maker.unit(unit)));
  const [side, { goal }] = Object.entries(scenario.sides)[place];
  const rulings = frozen(scenario.rulings);
  const shown = (units: readonly Unit[]): UnitView[] => units.map((unit) => views[unit.index]);

  return ({ kind, unit: self, character }) =>
    Object.freeze({
      ruleset: scenario.ruleset,
      decision: kind,
      side,
      goal: goal === 'escape-all' ? 'escape' : goal,
      allMustEscape: goal === 'escape-all',
      self: views[self.index],
      character: character?.id ?? null,
      units: views,
      rulings,
      get round() {
        return clock.round;
      },
      get allies() {
        return shown(table.running.filter((unit) => unit.side === self.side && unit !== self));
      },
      get enemies() {
        return shown(table.enemiesOf(self));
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
