// What stat blocks and loadouts refer to: abilities, shared weapons, and a unit's own crew and weapons.

import { crewIds, DRIVER, MOUNTED } from '../engine/roster.js';
import { type Ruleset, statsOf } from '../engine/ruleset.js';
import { findWord, fold, suggestion } from '../spelling.js';
import { unknownKey } from './foreign.js';
import { idsIn, itemsIn, type Mapping, type Path, valueAt } from './mapping.js';
import { unitPathOf } from './owners.js';
import { type References, unknown } from './references.js';
import { LIMITS } from './values.js';
import { abilityIds, builtInMods, groupIn, idsOrItems, unknownAbility, weaponIds } from './vocabulary.js';

type Kind = 'vehicle' | 'character';

export function linkBlocks(references: References, units: readonly Path[], ruleset: Ruleset): void {
  const { data } = references;
  const { game } = ruleset;
  const abilities = abilityIds(data, ruleset);
  const shared = idsIn(data.weapons);
  const unknownShared = (typed: string): string =>
    shared.length > 0
      ? unknown('weapon')(typed, shared)
      : `unknown weapon "${typed}". A list names weapons that are defined under "weapons" at the top of a file, and there are none`;
  const hasTraits = !findWord('traits', Object.keys(game.weapon ?? {}));
  const weaponKeys = (kind: Kind): string[] =>
    statsOf(game[kind]).flatMap(([key, { type }]) => (type === 'weapons' ? key : []));

  const linkWeapons = (path: Path): void => {
    for (const weapon of hasTraits ? references.entries(path) : [])
      references.list([...weapon, 'traits'], abilities, unknownAbility(ruleset));
  };
  const linkBlock = (path: Path, kind: Kind): void => {
    const key = kind === 'vehicle' ? 'mods' : 'skills';
    const group = groupIn(game[kind], key);
    if (group)
      references.keys([...path, key], [...Object.keys(group), ...abilities], (typed, ids) =>
        ids.length > 0
          ? `${unknownKey(typed, [`${kind}s`, '', key])}. ${suggestion(typed, ids)}`
          : unknownAbility(ruleset)(typed, ids),
      );
    for (const weapons of weaponKeys(kind)) linkWeapons([...path, weapons]);
  };
  /** A unit's changes to one block, which reach only the weapons that it has. */
  const linkChanges = (path: Path, kind: Kind): void => {
    for (const key of weaponKeys(kind)) {
      const carried = changeableIds(data, [...path, key]);
      if (carried)
        references.keys([...path, key], carried, (typed, ids) =>
          ids.length > 0
            ? `this unit has no weapon "${typed}" there. ${suggestion(typed, ids)}`
            : `this unit has no weapon "${typed}" there. "stats" changes only the weapons that it has`,
        );
    }
    linkBlock(path, kind);
  };

  linkWeapons(['weapons']);
  for (const kind of ['vehicle', 'character'] as const) {
    for (const path of references.entries([`${kind}s`])) {
      for (const key of weaponKeys(kind)) references.list([...path, key], shared, unknownShared);
      linkBlock(path, kind);
      const ids = weaponIds(references.at(path));
      const twice = ids.find((id, index) => ids.map(fold).indexOf(fold(id)) < index);
      if (twice) references.refuse(path, `two of its weapons have the id "${twice}"`);
    }
  }
  for (const unit of units) {
    references.list([...unit, 'with'], [...builtInMods(ruleset), ...abilities], unknown('mod or ability'));
    references.list([...unit, 'weapons'], shared, unknownShared);
    const carried = weaponIds(references.at(['vehicles', String(references.at([...unit, 'vehicle']))]));
    for (const item of references.items([...unit, 'weapons'])) {
      const id = String(references.at(item));
      if (findWord(id, carried))
        references.refuse(item, `this unit already has a weapon "${id}". Define a second one under another id`);
      carried.push(id);
    }
    for (const [key, what] of Object.entries({ crew: 'character', ammo: 'weapon' })) {
      const path = [...unit, 'start', key];
      const ids = changeableIds(data, path);
      if (ids) references.keys(path, ids, (typed) => `this unit has no ${what} "${typed}". ${suggestion(typed, ids)}`);
    }
    const crew = [...unit, 'stats', 'crew'];
    linkChanges([...unit, 'stats'], 'vehicle');
    references.keys(
      crew,
      changeableIds(data, crew) ?? [],
      (typed, ids) => `"${typed}" is not in this unit's crew. ${suggestion(typed, ids)}`,
    );
    for (const member of references.entries(crew)) linkChanges(member, 'character');
  }
}

/** The ids that may stand at this path under a unit's `stats` or `start`: of crew, or of weapons. Null if its block is unknown. */
export function changeableIds(data: unknown, path: Path): string[] | null {
  const unit = (valueAt(data, unitPathOf(path)) ?? {}) as Mapping;
  const [part, key, member, memberKey] = path.slice(unitPathOf(path).length) as string[];
  const blockOf = (kind: string, id: unknown): unknown => {
    const blocks = valueAt(data, [kind]);
    return valueAt(blocks, [findWord(String(id), idsIn(blocks)) ?? '']);
  };
  const vehicle = blockOf('vehicles', unit.vehicle);
  const crew = itemsIn(unit.crew).slice(0, LIMITS.crew).map(String);
  const ids = crewIds(crew);
  if (part === 'start' && key === 'ammo') {
    const blocks = [vehicle, unit, ...crew.map((id) => blockOf('characters', id))];
    return blocks.every(Boolean) ? [...new Set(blocks.flatMap(weaponIds))] : null;
  }
  if (key !== 'crew') {
    const mounted = key === MOUNTED ? idsOrItems(unit.weapons) : [];
    return vehicle ? [...idsOrItems(valueAt(vehicle, [key])), ...mounted] : null;
  }
  if (member === undefined) return findWord(DRIVER, ids) ? ids : [...ids, DRIVER];
  const character = blockOf('characters', crew[Math.max(0, ids.indexOf(findWord(member, ids) ?? ''))]);
  return character ? idsOrItems(valueAt(character, [memberKey])) : null;
}
