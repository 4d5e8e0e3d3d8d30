import { staged } from './lara.js';

/** A staged LARA duel, in which the van and the car have these abilities as mods. `set` may define more. */
export function fitted(van, car = {}, { abilities, ...set } = {}) {
  const mods = { 'vehicles.van.mods': Object.keys(van), 'vehicles.car.mods': Object.keys(car) };
  return staged({ abilities: { ...van, ...car, ...abilities }, ...mods, ...set });
}

/** The ids of the abilities that have applied, in order. */
export const applied = ({ story }) => story.events.flatMap(({ type, ability }) => (type === 'ability' ? ability : []));

/** The last round's events, with an ability's as "unit:value" or "unit:moment", and none for results. */
export const trace = ({ story }) =>
  story.events
    .filter(({ type, round }) => round === story.round && type !== 'result')
    .map(({ type, unit, value, when }) => (type === 'ability' ? `${unit}:${value ?? when}` : type))
    .join(' ');

// The van's actions. Unless they are told otherwise, they roll 8 to hit and 5 for damage, or 9 and 4 in a ram.
const or = (results, ...usual) => (results.length > 0 ? results : usual);
export const shoot = (fight, ...results) => fight.wins('van').take('attack', ...or(results, 8, 5));
export const snipe = (fight, ...results) => fight.closes('van', 'car').take('personal-weapon', ...or(results, 8, 5));
export const ram = (fight, ...results) => fight.closes('van', 'car').take('ram', ...or(results, 9, 4));
export const idle = (fight, ...results) => fight.wins('van').take('disengage', ...results);

/** The HP of the van and the car. */
export const hpOf = (fight) => [fight.see('van').hp, fight.see('car').hp];
