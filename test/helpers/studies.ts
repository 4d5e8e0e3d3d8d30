import { join } from 'node:path';
import { load } from '../../src/scenario/load.js';
import { axesOf } from '../../src/studies/axes.js';
import { reference, root } from './files.js';

export const DUEL = reference('lara-rig-vs-buggy.yaml');
export const SMALL_DUEL = reference('lara-small-duel.yaml');
export const GETAWAY = reference('shadowrun-getaway.yaml');
export const fixture = (name, set) => load(join(root, 'test/fixtures', `${name}.yaml`), set);
export const FAIR = [0.45, 0.55];

export const duel = (set) => load(DUEL, set);

/** Axes from what would follow each `--vary`. */
export const varying = (base, ...typed) =>
  axesOf(
    base,
    typed.map((each) => each.split('=')),
  );

export const changeTo = ({ changes }, ending, value) =>
  changes.find(({ set }) => Object.entries(set).some(([path, to]) => path.endsWith(ending) && to === value));
