// Stats as books print them, in the forms that a game declares.

import { camel, type Ruleset, statsOf } from '../engine/ruleset.js';
import type { Scenario } from '../engine/scenario.js';
import type { FullStat, PrintedForm, Stats } from '../game/declared.js';
import { entriesIn, isMapping, type Mapping, type Path, type Problem, valueAt } from './mapping.js';
import { encounterPaths, unitPaths } from './owners.js';

/** `50(c)`: how it is loaded plays no part. */
export const PRINTED_AMMO: PrintedForm = {
  pattern: /^(\d+)\s*\(\s*[a-zA-Z][a-zA-Z .]*\)$/,
  read: ([, shots]) => ({ value: Number(shots) }),
};

/** A key that a stat block has, and what the game declares of it. */
export interface DeclaredStat {
  path: Path;
  stat: FullStat;
  block: Mapping;
  key: string;
}

/** The data may be wrong in any way. */
export function declaredStats(data: object, { game }: Ruleset): DeclaredStat[] {
  const weapon: Stats = { ...game.weapon, ammo: { type: 'number', printed: PRINTED_AMMO } };
  const inBlocks = (blocks: unknown, stats: Stats | undefined, path: Path): DeclaredStat[] =>
    entriesIn(blocks).flatMap(([id, block]) => inBlock(block, stats, [...path, id]));
  const inBlock = (block: unknown, stats: Stats | undefined, blockPath: Path): DeclaredStat[] =>
    statsOf(stats).flatMap(([key, stat]) => {
      if (!isMapping(block) || !Object.hasOwn(block, key)) return [];
      const path = [...blockPath, key];
      if (stat.type === 'group') return inBlock(block[key], stat.stats, path);
      return stat.type === 'weapons' ? inBlocks(block[key], weapon, path) : [{ path, stat, block, key }];
    });
  const { vehicles, characters, weapons } = data as Mapping;
  const changes = unitPaths(data).flatMap((unit) => {
    const [stats, path] = [valueAt(data, [...unit, 'stats']), [...unit, 'stats']];
    return [
      ...inBlock(stats, game.vehicle, path),
      ...inBlocks(valueAt(stats, ['crew']), game.character, [...path, 'crew']),
    ];
  });
  const settings = [[], ...encounterPaths(data)].map((owner) => [...owner, 'setting']);
  return [
    ...settings.flatMap((path) => inBlock(valueAt(data, path), game.setting, path)),
    ...inBlocks(vehicles, game.vehicle, ['vehicles']),
    ...inBlocks(characters, game.character, ['characters']),
    ...inBlocks(weapons, weapon, ['weapons']),
    ...changes,
  ];
}

/** Rewrites every printed stat in place, and returns the warnings. */
export function readPrinted(data: Mapping, ruleset: Ruleset): Problem[] {
  return declaredStats(data, ruleset).flatMap(({ path, stat: { printed }, block, key }) => {
    const typed = block[key];
    const parts = typeof typed === 'string' && printed?.pattern.exec(typed);
    if (!printed || !parts) return [];
    const { value, also, warning } = printed.read(parts);
    Object.assign(block, { [key]: value }, also);
    return warning ? [{ path, message: warning }] : [];
  });
}

/** Removes the keys that the rules have no use for, and returns where they were. */
export function dropUnused(data: Mapping, ruleset: Ruleset): Path[] {
  const unused = declaredStats(data, ruleset).filter(({ stat }) => stat.type === 'unused');
  for (const { block, key } of unused) delete block[key];
  return unused.map(({ path }) => path);
}

/** The scenario with one number for each stat that has a figure for each setting, such as a Handling of 4/8. */
export function withFiguresInSetting(scenario: Scenario, ruleset: Ruleset): Scenario {
  const copy = structuredClone(scenario);
  const setting = Object.fromEntries(entriesIn(copy.setting).map(([key, value]) => [camel(key), value]));
  for (const { stat, block, key } of declaredStats(copy, ruleset)) {
    const stored = block[key];
    if (stat.type === 'number' && typeof stored === 'string') block[key] = stat.inSetting?.(stored, setting as never);
  }
  return copy;
}
