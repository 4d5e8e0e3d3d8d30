import { price } from '../../src/studies/price/index.js';
import { Shop } from '../../src/studies/price/shop.js';
import { scenarioFrom } from '../helpers/files.js';
import { quickRunner, setupOf } from '../helpers/play.js';

/** A list plays it, since the default policy spends longer on getting ready than a test has. */
export const SMALL = {
  ruleset: 'lara',
  vehicles: {
    bike: { def: 8, hp: 14, physical: 1, cost: 50 },
    car: { def: 8, hp: 24, physical: 2, cost: 60 },
    truck: { def: 8, hp: 40, physical: 3, cost: 70 },
  },
  weapons: { mg: { damage: '2d6', cost: 20 }, cannon: { damage: '5d6', cost: 20 } },
  characters: { driver: { hp: 10, def: 7 } },
  catalogue: {
    vehicles: 'all',
    weapons: 'all',
    crew: 'driver',
    force: '1..3',
    policy: { priority: ['attack', 'ram', 'close'] },
  },
};

export const small = (set = {}) => scenarioFrom(SMALL, set);
export const shopOf = (set) => new Shop(setupOf(small(set)));
export const priced = (scenario, { runner = quickRunner(), ...options } = {}) =>
  price(runner, setupOf(scenario), { sample: { pairs: 40, fights: 20 }, ...options });
export const allIn = ({ prices }) => ({ ...prices.vehicles, ...prices.weapons, ...prices.mods });
