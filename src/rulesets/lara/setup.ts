import { copiesOf } from '../../engine/roster.js';
import { Story } from '../../engine/story.js';
import type { Tally } from '../../engine/tally.js';
import { LaraFight } from './fight.js';
import { Narrator } from './narrator.js';
import type { LaraScenario } from './schema.js';
import { Scorekeeper } from './scorekeeper.js';
import { Vehicle } from './state.js';

export function setUp(scenario: LaraScenario, witness: Tally | Story): LaraFight {
  const units = copiesOf(scenario).map((copy) => new Vehicle(copy, scenario.rulings));
  const log = witness instanceof Story ? new Narrator(scenario.rulings, witness) : new Scorekeeper(units, witness);
  return new LaraFight(scenario, units, log);
}
