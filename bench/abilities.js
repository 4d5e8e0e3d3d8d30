// What abilities cost.

import { load } from '../dist/scenario/load.js';
import { decimal, whole } from '../dist/words.js';
import { inProject, medians, table } from './tools.js';

const FILE = inProject('test/fixtures/reference/lara-abilities.yaml');
const TAKEN_OUT = {
  'house-rules': null,
  'vehicles.torch.mods': null,
  'vehicles.brute.mods': null,
  'flamer.traits': null,
  'harpoon.traits': null,
  'mechanic.skills': { drive: 1, gunner: 1 },
  'burners.policy': { priority: ['attack'] },
  'wreckers.policy': { priority: ['ram', 'attack', 'close'] },
  abilities: null,
};

export async function* abilities() {
  const tables = [await table(load(FILE)), await table(load(FILE, TAKEN_OUT))];
  const rates = await medians(tables.map(({ rate }) => rate));
  await Promise.all(tables.map(({ close }) => close()));
  const [full, bare] = rates.map((rate, place) => 1e9 / rate / tables[place].stats.rounds.mean);
  yield [
    'A round with a dozen abilities',
    `${whole(full)} ns, ${decimal(full / bare, 2)} times the ${whole(bare)} without`,
  ];
}
