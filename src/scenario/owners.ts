// Where a scenario keeps its sides, units and policies, in a campaign's encounters too. The data may be wrong in any way.

import { idsIn, type Path, valueAt } from './mapping.js';

const under = (data: unknown, path: readonly string[]): string[][] =>
  idsIn(valueAt(data, path)).map((id) => [...path, id]);

export const encounterPaths = (data: unknown): string[][] => under(data, ['encounters']);

export const sidePaths = (data: unknown): string[][] =>
  [[], ...encounterPaths(data)].flatMap((owner) => under(data, [...owner, 'sides']));

export const unitPaths = (data: unknown, sides = sidePaths(data)): string[][] =>
  sides.flatMap((side) => under(data, [...side, 'units']));

/** Every place where a policy may be given. */
export const policyPaths = (data: unknown): string[][] =>
  [...sidePaths(data), ...unitPaths(data), ...encounterPaths(data), ['catalogue']].map((owner) => [...owner, 'policy']);

/** The place, among `fightsOf`, of the first fight that has what is at this path. */
export const fightOf = (data: unknown, [key, id]: Path): number =>
  key === 'encounters' ? idsIn(valueAt(data, [key])).indexOf(String(id)) : 0;

/** The part of a path that leads to its unit. */
export const unitPathOf = (path: Path): Path => path.slice(0, path[0] === 'encounters' ? 6 : 4);
