// How much playing a change on the baseline's dice is worth.

import { geometricMean } from 'simple-statistics';
import { endedAs } from '../dist/results/stats.js';
import { playPaired } from '../dist/runner/paired.js';
import { pairsOf } from '../dist/runner/pairs.js';
import { load } from '../dist/scenario/load.js';
import { sideOf, variantOf } from '../dist/studies/variants.js';
import { decimal } from '../dist/words.js';
import { DUEL, GETAWAY, inProcess, SMALL_DUEL } from './tools.js';

const FIVE = { 'buggy.count': 5 };
const CHANGES = [
  ["Five buggies: the Rig's DEF +1", DUEL, FIVE, 'vehicles.war-rig.def'],
  ["Five buggies: the buggies' Move +1", DUEL, FIVE, 'vehicles.nux-buggy.move'],
  ["The getaway: the officer's Reaction +1", GETAWAY, {}, 'characters.officer.reaction'],
  ["The small duel: the pickup's DEF +1", SMALL_DUEL, {}, 'vehicles.pickup.def'],
];

/** For each change, how many times smaller the variance of the difference in win rate is than on separate dice. */
export async function* pairing(trials = 40_000) {
  const gains = [];
  for (const [name, file, set, path] of CHANGES) {
    const base = load(file, set);
    const side = sideOf(base.scenario);
    const { setup } = variantOf(base, { [path]: path.split('.').reduce((data, key) => data[key], base.scenario) + 1 });
    const both = await playPaired(inProcess(), base, [setup], { from: 0, to: trials });
    const [before, after] = both.map((totals) => endedAs(totals, `sides.${side}`) / trials);
    const { sum, squares } = pairsOf(both[1], `sides.${side}.winRate`);
    gains.push((before * (1 - before) + after * (1 - after)) / (squares / trials - (sum / trials) ** 2));
    yield [name, `${decimal(gains.at(-1), 2)} times smaller`];
  }
  yield ['Their geometric mean', `${decimal(geometricMean(gains), 2)} times smaller`];
}
