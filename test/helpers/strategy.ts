import { scenarioFrom } from './files.js';
import { inProcess, setupOf } from './play.js';

const solver =
  (task) =>
  (scenario, maxStates = 2_000_000) =>
    inProcess.run(task, { setup: setupOf(scenario), maxStates });
export const solved = solver('solve');
export const bestOf = solver('solveBest');

/** A LARA duel that is solved in a moment, changed by `set` as by `--set`. */
export const tiny = (set = {}) =>
  scenarioFrom(
    {
      ruleset: 'lara',
      vehicles: {
        van: { def: 7, hp: 6, physical: 1, weapons: { gun: { damage: '1d4' } } },
        car: { def: 7, hp: 6, physical: 1, weapons: { bow: { damage: '1d4' } } },
      },
      characters: { ann: { hp: 1, def: 7 } },
      rulings: { 'token-bonus': 3 },
      sides: {
        red: { name: 'Red', units: { van: { vehicle: 'van', crew: 'ann' } } },
        blue: { name: 'Blue', units: { car: { vehicle: 'car', crew: 'ann' } } },
      },
    },
    set,
  );

/** A win is 1, and a draw or a timeout ½. */
export const scoreOf = ({ sides, draws, timeouts, trials }, side) =>
  (sides[side].wins + (draws + timeouts) / 2) / trials;
