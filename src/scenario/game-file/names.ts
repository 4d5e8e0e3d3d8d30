// The checks that span a game's declarations, once each has the right form.

import { LEFT_BEHIND } from '../../engine/campaign/encounters.js';
import { fieldsOf } from '../../engine/cells.js';
import { type AnyGame, rulesetFrom, statsOf } from '../../engine/ruleset.js';
import type { Fields, Stats } from '../../game/declared.js';
import { builtInPolicies } from '../../policies/built-in.js';
import { fold, suggestion } from '../../spelling.js';

/** What the engine itself puts on each kind of piece, or shows plugins there. */
const EVERY_ACTOR = ['id', 'name', 'hp', 'maxHp', 'down', 'unit'];
const ENGINE_NAMES = {
  vehicle: [...EVERY_ACTOR, 'side', 'index', 'group', 'crew', 'fate', 'tally', 'towards'],
  character: EVERY_ACTOR,
  weapon: ['id', 'name', 'ammo', 'unit', 'owner', 'tally'],
};
const ENGINE_FATES = ['running', 'wrecked', 'escaped', 'getaway', LEFT_BEHIND];
const OBJECT_NAMES = [...Object.getOwnPropertyNames(Object.prototype), 'toJSON'];

type Named = [path: string, name: string];

export function nameFaults(game: AnyGame): string[] {
  const { state = {} } = game;
  const under = (path: string, things: object = {}): Named[] =>
    Object.keys(things).map((name) => [`${path}.${name}`, name]);
  const ofPiece = (kind: keyof typeof ENGINE_NAMES, owner: string, fields?: Fields): string[] => {
    const hpIsStat = statsOf(game[kind]).some(([key, { type }]) => key === 'hp' && type === 'hp');
    const taken = ENGINE_NAMES[kind].filter((name) => !(hpIsStat && name === 'hp'));
    return clashes([...under(kind, game[kind]), ...under(`state.${owner}`, fields)], taken);
  };
  // A tournament calls a side's own policy "own".
  const policies = [...Object.keys(builtInPolicies(rulesetFrom('', { ...game, policies: {} }))), 'own'];
  return [
    ...ofPiece('vehicle', 'unit', state.unit),
    ...ofPiece('character', 'character', state.character),
    ...ofPiece('weapon', 'weapon', state.weapon),
    ...clashes(under('setting', game.setting)),
    ...clashes(under('state.pair', state.pair)),
    ...clashes(under('state.fight', state.fight)),
    ...clashes(under('actions', game.actions)),
    ...clashes(under('rulings', game.rulings)),
    ...clashes(under('policies', game.policies), policies),
    ...clashes(
      (game.fates ?? []).map((fate) => [`the fate "${fate}"`, fate]),
      ENGINE_FATES,
    ),
    ...(['vehicle', 'character'] as const).flatMap((kind) => hpFaults(game, kind)),
    ...(['vehicle', 'character', 'weapon', 'setting'] as const).flatMap((kind) => statFaults(kind, game[kind])),
    ...referenceFaults(game),
  ];
}

/** Scenarios and conditions take a name in any spelling, so two that differ only in that are one. */
function clashes(names: readonly Named[], taken: readonly string[] = []): string[] {
  return names.flatMap(([path, name], place) => {
    const own = [...taken, ...OBJECT_NAMES].find((each) => fold(each) === fold(name));
    if (own) return `${path}: chaselab has its own "${own}" there. Give this another name`;
    const earlier = names.slice(0, place).find(([, other]) => fold(other) === fold(name));
    return earlier ? `${path} has the same name as ${earlier[0]}. Rename one` : [];
  });
}

function hpFaults(game: AnyGame, kind: 'vehicle' | 'character'): string[] {
  const count = statsOf(game[kind]).filter(([, { type }]) => type === 'hp').length;
  if (count > 1) return [`${kind}: only one stat may have the type "hp"`];
  return game[kind] && count === 0 && !game.maxHp
    ? [`${kind}: no stat is what damage comes off. Give one the type "hp", as in hull: 'hp'`]
    : [];
}

function statFaults(block: string, stats?: Stats): string[] {
  return statsOf(stats).flatMap(([key, stat]) => {
    const path = `${block}.${key}`;
    if ((stat.type === 'hp' || stat.type === 'weapons') && block !== 'vehicle' && block !== 'character')
      return `${path}: a stat of the type "${stat.type}" goes directly under "vehicle" or "character"`;
    if ((stat.type === 'weapons') !== key.endsWith('weapons'))
      return `${path}: a key ends in "weapons" if, and only if, its type is "weapons"`;
    if (stat.type === 'group')
      return [
        ...clashes(Object.keys(stat.stats).map((name) => [`${path}.${name}`, name])),
        ...statFaults(path, stat.stats),
      ];
    if (stat.type !== 'number' && stat.type !== 'hp') return [];
    if (stat.wears && block !== 'vehicle') return `${path}: only a stat directly under "vehicle" can wear`;
    const figures = [stat.min ?? (stat.type === 'hp' ? 1 : undefined), stat.default, stat.max].filter(
      (each) => each !== undefined,
    );
    return figures.some((figure, place) => figure < figures[place - 1])
      ? `${path}: its min, default and max are not in that order`
      : [];
  });
}

function referenceFaults(game: AnyGame): string[] {
  const actions = Object.keys(game.actions);
  const refer = (path: string, what: string, typed: readonly string[] = [], known = actions): string[] =>
    typed
      .filter((name) => !known.includes(name))
      .map((name) => `${path}: there is no ${what} "${name}". ${suggestion(name, known)}`);
  const mods = statsOf(game.vehicle).flatMap(([key, stat]) =>
    key === 'mods' && stat.type === 'group' ? Object.keys(stat.stats) : [],
  );
  const needCrews = [
    ...Object.entries(game.actions).flatMap(([id, { by, picks }]) => (by || picks === 'victim' ? `actions.${id}` : [])),
    ...(fieldsOf(game.state?.character).length > 0 ? ['state.character'] : []),
  ];
  return [
    ...Object.entries(game.actions).flatMap(([id, { after, mod }]) => [
      ...refer(`actions.${id}.after`, 'action', after),
      ...refer(`actions.${id}.mod`, 'flag under vehicle.mods called', mod ? [mod] : [], mods),
    ]),
    ...Object.entries(game.policies ?? {}).flatMap(([id, { prefers }]) =>
      refer(`policies.${id}.prefers`, 'action', prefers),
    ),
    ...Object.entries(game.rulings ?? {}).flatMap(([id, { concerns }]) =>
      refer(`rulings.${id}.concerns`, 'action', concerns),
    ),
    ...refer('harmless', 'action', game.harmless),
    ...refer('bestAtStart', 'action', game.bestAtStart),
    ...(game.character ? [] : needCrews.map((path) => `${path} needs crews, but the game declares no "character"`)),
  ];
}
