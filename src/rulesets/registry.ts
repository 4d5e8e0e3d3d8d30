// One line registers a ruleset, under the name that scenarios call it by.

export { lara } from './lara/index.js';
export { shadowrun } from './shadowrun/index.js';
