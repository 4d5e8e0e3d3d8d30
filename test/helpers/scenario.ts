import { join } from 'node:path';
import { InputError } from '../../src/errors.js';
import { load } from '../../src/scenario/load.js';
import { folderWith } from './files.js';

/** A clean scenario that uses most of the format. Tests name its lines and columns. */
export const CLEAN = `ruleset: lara
name: Chase
max-rounds: 50
trials: 100000
vehicles:
  war-rig:
    def: 9
    hp: 65
    physical: 6
    move: 3
    weapons:
      harpoon: { damage: 3d6+1, ammo: 2 }
    mods: { nitrobooster: true }
  buggy: { def: 8, hp: 40, physical: 3 }
characters:
  max: { hp: 25, def: 7, skills: { ace-driver: true, sharpeyes: false } }
  nux: { hp: 12, def: 7 }
sides:
  runaways:
    goal: escape
    policy: evasive
    units:
      rig: { vehicle: war-rig, crew: [max] }
  war-boys:
    policy:
      priority: [ram, { do: boost-close, target: rig, if: self.hp < self.maxHp }]
    units:
      buggy: { vehicle: buggy, crew: [nux], count: 2 }
rulings: { close: until-broken, token-bonus: 2 }
`;

/** The clean scenario with one piece of text typed another way. */
export function typed(clean, other) {
  if (!CLEAN.includes(clean)) throw new Error(`the clean scenario has no "${clean}"`);
  return CLEAN.replace(clean, () => other);
}

/** Loads `s.yaml` from a folder of these files, or from this text alone. */
export function loaded(files, set) {
  const isOne = typeof files === 'string' || Buffer.isBuffer(files);
  return load(join(folderWith(isOne ? { 's.yaml': files } : files), 's.yaml'), set);
}

export const withoutFolder = (text) => text.replace(/\S*case-\w{6}[/\\]/g, '');

/** The lines of the refusal. It is an error if there is none, or if what is thrown is not meant for users. */
export function errorsOf(files, set) {
  try {
    loaded(files, set);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return withoutFolder(error.message).split('\n');
  }
  throw new Error('the scenario was accepted');
}
