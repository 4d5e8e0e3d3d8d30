// How well `price` does on catalogues of ten parts, and how its time grows with the parts.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SeededDice } from '../dist/dice/seeded.js';
import { decimal } from '../dist/words.js';
import { inProject, scratch, timed } from './tools.js';

const REFERENCE = inProject('test/fixtures/reference/lara-catalogue.yaml');

/** Six vehicles, three weapons and the Nitrobooster, or so many times the vehicles and weapons. Its stats are by lot. */
function catalogue(seed, times = 1) {
  const dice = new SeededDice(seed, 0);
  const between = (low, high) => low + Math.floor((high - low + 1) * dice.fraction());
  const many = (prefix, count, each) =>
    Object.fromEntries(Array.from({ length: count }, (_, place) => [`${prefix}-${place + 1}`, each()]));
  const vehicle = () => {
    const size = between(1, 6);
    const stats = { def: between(7, 10), hp: 9 * size + between(5, 15), physical: size, reduce: between(0, size - 1) };
    return { ...stats, combat: between(0, 1), move: between(-1, 2), cost: 40 + 20 * size };
  };
  const weapon = () => ({
    damage: `${between(2, 4)}d6`,
    ...(between(0, 2) === 0 && { ammo: between(2, 4) }),
    cost: 50,
  });
  const file = join(scratch, `catalogue-${seed}-${times}.json`);
  const scenario = {
    ruleset: 'lara',
    vehicles: many('car', 7 * times - 1, vehicle),
    weapons: many('gun', 3 * times, weapon),
    abilities: { nitrobooster: { cost: 15 } },
    characters: { driver: { hp: 14, def: 7, skills: { drive: 1, gunner: 1 } } },
    catalogue: { vehicles: 'all', weapons: 'all', mods: ['nitrobooster'], crew: ['driver'], force: '1..4' },
  };
  writeFileSync(file, JSON.stringify(scenario));
  return file;
}

async function priced(file) {
  const { seconds, stdout } = await timed(['price', file, '--json']);
  const { cost, price } = JSON.parse(stdout).miss;
  return {
    seconds,
    text: `${decimal(seconds, 0)} s, miss ${decimal(cost, 3)} by costs and ${decimal(price, 3)} by prices`,
  };
}

export async function* prices() {
  yield ['price, lara-catalogue.yaml', (await priced(REFERENCE)).text];
  for (const seed of [1, 2, 3])
    yield [`10 parts with stats by lot, seed ${seed}`, (await priced(catalogue(seed))).text];
}

export async function* catalogues() {
  const few = await priced(catalogue(1));
  yield ['price, 10 parts', few.text];
  const many = await priced(catalogue(1, 10));
  yield ['price, 100 parts', many.text];
  yield ['Times as long', decimal(many.seconds / few.seconds)];
}
