// How many sides and units a fight or a campaign has, and that their ids differ. The data may be wrong in any way.

import { fold } from '../spelling.js';
import { idsIn, isMapping, type Mapping, type Problem, valueAt } from './mapping.js';
import { encounterPaths, sidePaths, unitPaths } from './owners.js';
import { LIMITS } from './values.js';

type Paths = readonly string[][];

export function lineUpFaults(data: Mapping): Problem[] {
  const sides = sidePaths(data);
  const own = sides.filter(([key]) => key === 'sides');
  const empty = sides.flatMap((side) => emptySide(data, side));
  if (data.encounters !== undefined) return [...campaignFaults(data, own, sides), ...empty];
  const isAlone = isMapping(data.sides) && own.length < 2 && !(data.catalogue && own.length === 0);
  return [
    ...(isAlone
      ? [{ path: ['sides'], message: 'a fight needs at least 2 sides, or else "encounters" for a campaign' }]
      : []),
    ...empty,
    ...fightFaults(data, own),
  ];
}

function campaignFaults(data: Mapping, party: Paths, sides: Paths): Problem[] {
  const problems: Problem[] = [];
  const encounters = encounterPaths(data);
  if (isMapping(data.sides) && party.length !== 1)
    problems.push({
      path: party[1] ?? ['sides'],
      atKey: true,
      message: 'a campaign has one side here, the party. Its enemies go under the "sides" of each encounter',
    });
  if (isMapping(data.encounters) && encounters.length === 0)
    problems.push({ path: ['encounters'], message: 'a campaign needs at least one encounter' });
  if (encounters.length > LIMITS.encounters)
    problems.push({
      path: encounters[LIMITS.encounters],
      atKey: true,
      message: `too many encounters: the limit is ${LIMITS.encounters}`,
    });
  for (const encounter of encounters) {
    const enemies = sides.filter(([key, id]) => key === 'encounters' && id === encounter[1]);
    if (isMapping(valueAt(data, [...encounter, 'sides'])) && enemies.length === 0)
      problems.push({
        path: [...encounter, 'sides'],
        message: 'an encounter needs at least one side besides the party',
      });
    for (const path of enemies.filter((side) => party.length > 0 && fold(side[3]) === fold(party[0][1])))
      problems.push({ path, atKey: true, message: `"${path[3]}" is the party's id. An enemy side needs another` });
    problems.push(...fightFaults(data, [...party.slice(0, 1), ...enemies]));
  }
  return problems;
}

function emptySide(data: Mapping, side: readonly string[]): Problem[] {
  const units = valueAt(data, [...side, 'units']);
  if (isMapping(units) && idsIn(units).length === 0)
    return [{ path: [...side, 'units'], message: 'a side needs at least one unit' }];
  const counts = idsIn(units).map((id) => [...side, 'units', id, 'count']);
  return counts.every((count) => valueAt(data, count) === 0)
    ? counts.map((path) => ({ path, message: 'a side needs at least one unit whose count is not 0' }))
    : [];
}

function fightFaults(data: Mapping, sides: Paths): Problem[] {
  const problems: Problem[] = [];
  const isCampaign = data.encounters !== undefined;
  const counting = isCampaign ? ', with the party' : '';
  if (sides.length > LIMITS.sides)
    problems.push({
      path: sides[LIMITS.sides],
      atKey: true,
      message: `too many sides: the limit is ${LIMITS.sides}${counting}`,
    });
  const owners = new Map<string, string>();
  let total = 0;
  for (const path of unitPaths(data, [...sides])) {
    const [side, , id] = path.slice(-3);
    const owner = owners.get(fold(id));
    const rule = isCampaign ? 'among the party and the sides of one encounter' : 'in a file';
    if (owner)
      problems.push({
        path,
        atKey: true,
        message: `the side "${owner}" already has a unit "${id}". Unit ids are unique ${rule}`,
      });
    owners.set(fold(id), side);
    const count = Number(valueAt(data, [...path, 'count']) ?? 1) || 0;
    if (total <= LIMITS.units && total + count > LIMITS.units && count <= LIMITS.units)
      problems.push({
        path: [...path, 'count'],
        message: `too many units: the limit is ${LIMITS.units}, counting copies${counting}`,
      });
    total += count;
  }
  return problems;
}
