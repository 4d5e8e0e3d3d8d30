// The part of a scenario that its fight uses.

import { type Ability, resultsOf } from '../engine/abilities/written.js';
import { isCampaign } from '../engine/campaign/encounters.js';
import { allSides, entriesOf, fieldedBy, type Scenario } from '../engine/scenario.js';
import { findWord } from '../spelling.js';
import { hasSides, withShowroom } from './catalogue.js';
import { entriesIn, itemsIn } from './mapping.js';
import { INCLUDED, weaponIds } from './vocabulary.js';

/** As `inPlay`, and without what only units with a `count` of 0 use. It may no longer check. */
export function onField<S extends Scenario>(scenario: S): S {
  const sides = Object.entries(scenario.sides).map(([id, side]) => [
    id,
    { ...side, units: Object.fromEntries(fieldedBy(side)) },
  ]);
  return { ...inPlay({ ...scenario, sides: Object.fromEntries(sides) }), sides: scenario.sides };
}

/**
 * The scenario without the rest of its garage and shelf: only the stat blocks and included abilities that its sides use
 * or mention. Its own abilities all stay, so that a report can say that nobody has one. A catalogue stays, with its parts,
 * only where there are no sides.
 */
export function inPlay<S extends Scenario>(scenario: S): S {
  const { shelf = [], ...rest } = scenario;
  const own = Object.keys(scenario.abilities ?? {}).filter((id) => !shelf.includes(id));
  if (hasSides(scenario)) delete rest.catalogue;
  const used = new Usage(withShowroom(rest), own);
  const kept = { ...rest } as S;
  for (const kind of INCLUDED) {
    const entries = entriesIn(scenario[kind]).filter(([id]) => used[kind].has(id));
    if (entries.length > 0 || kind === 'vehicles' || kind === 'characters')
      kept[kind] = Object.fromEntries(entries) as never;
    else delete kept[kind];
  }
  return kept;
}

/** The ids of all that a scenario's sides refer to, and so on down. */
class Usage {
  readonly vehicles = new Set<string>();
  readonly characters = new Set<string>();
  readonly weapons = new Set<string>();
  readonly abilities = new Set<string>();
  /** Weapons that are named by a list or condition, and those that the blocks so far carry. */
  private readonly mentioned = new Set<string>();
  private readonly carried = new Set<string>();

  constructor(
    private readonly scenario: Scenario,
    abilities: readonly string[],
  ) {
    // The party's own policy is kept, even if every encounter replaces it.
    const sides = [...Object.values(scenario.sides), ...(isCampaign(scenario) ? allSides(scenario) : [])];
    const units = sides.flatMap((side) => Object.values(side.units));
    for (const unit of units) {
      this.addBlocks('vehicles', [unit.vehicle]);
      this.addBlocks('characters', unit.crew);
      this.addAbilities(unit.with);
      this.addWithin({ weapons: unit.weapons });
      this.addWithin(unit.stats);
    }
    for (const entry of [...sides, ...units].flatMap(({ policy }) => entriesOf(policy ?? ''))) {
      this.addAbilities([entry.do]);
      this.addBlocks('characters', [entry.victim]);
      this.addCondition(entry.if);
      if (entry.weapon) this.mentioned.add(entry.weapon);
    }
    for (const { forbid = {} } of sides) {
      for (const ids of [forbid.actions, forbid.mods, forbid.abilities]) this.addAbilities(ids);
      for (const id of forbid.weapons ?? []) this.mentioned.add(id);
    }
    this.addBlocks('characters', Object.keys(scenario.expect?.down ?? {}));
    this.addAbilities([...abilities, ...(scenario['house-rules'] ?? [])]);

    // A weapon that nobody here carries may be named. Its owner stays, or the scenario would no longer check.
    for (const weapon of this.mentioned) {
      if (findWord(weapon, [...this.carried])) continue;
      const shared = findWord(weapon, Object.keys(scenario.weapons ?? {}));
      if (shared) this.addBlocks('weapons', [shared]);
      for (const kind of shared ? [] : (['vehicles', 'characters'] as const)) {
        const owners = Object.entries(scenario[kind]).filter(([, block]) => findWord(weapon, weaponIds(block)));
        this.addBlocks(kind, Object.keys(Object.fromEntries(owners)));
      }
    }
  }

  private addBlocks(kind: 'vehicles' | 'characters' | 'weapons', ids: readonly unknown[]): void {
    const blocks = this.scenario[kind] ?? {};
    for (const id of ids as string[]) {
      if (!Object.hasOwn(blocks, id) || this[kind].has(id)) continue;
      this[kind].add(id);
      for (const weapon of weaponIds(blocks[id])) this.carried.add(weapon);
      this.addWithin(blocks[id]);
    }
  }

  private addWithin(block: unknown): void {
    for (const [key, value] of entriesIn(block)) {
      // An ability that is switched off is still named.
      if (key === 'mods' || key === 'skills') this.addAbilities(Object.keys(value ?? {}));
      if (key === 'traits') this.addAbilities(itemsIn(value));
      if (key.endsWith('weapons')) this.addBlocks('weapons', itemsIn(value));
      this.addWithin(value);
    }
  }

  private addAbilities(ids: readonly unknown[] = []): void {
    const abilities: Record<string, Ability> = this.scenario.abilities ?? {};
    for (const id of ids as string[]) {
      if (!Object.hasOwn(abilities, id) || this.abilities.has(id)) continue;
      this.abilities.add(id);
      const ability = abilities[id];
      const statuses = resultsOf(ability).flatMap(({ give, remove }) => [give, remove]);
      for (const others of [ability.with, ability.forbid, statuses]) this.addAbilities(others);
      for (const text of [ability.if, ability.per]) this.addCondition(text);
    }
  }

  private addCondition(text = ''): void {
    for (const [, family, id] of text.matchAll(/(has|ammo)\s*\.\s*([\w$\P{ASCII}]+)/giu)) {
      if (family.toLowerCase() === 'ammo') this.mentioned.add(id);
      else this.addAbilities([findWord(id, Object.keys(this.scenario.abilities ?? {}))]);
    }
  }
}
