import { Match } from '../engine/match.js';
import { ONGOING } from '../engine/outcomes.js';
import { allPolicies, isSlow, type Scenario } from '../engine/scenario.js';
import { States } from '../engine/states.js';
import { Table } from '../engine/table.js';
import { NO_PLUGINS } from '../policies/plugin.js';
import { playerFor } from '../policies/seating.js';
import type { Graph } from './graph.js';

const LAP_ROUNDS = 20_000;
/** Counting stops once no more than this share of a lap's rounds end in a new state. */
const NOVELTY = 0.25;

/** Refuses a hopeless fight early, by counting the states met in sampled fights, which is far quicker than solving. */
export function census(scenario: Scenario, graph: Graph): void {
  // These may be too slow to sample, or be refused for a better reason.
  if (allPolicies(scenario).some(isSlow)) return;
  const table = new Table(graph.table.ruleset, scenario);
  const states = new States(table.cells.length);
  const counter = {
    roundEnded(round: number): void {
      if (table.outcome === ONGOING && round < scenario['max-rounds']) states.numberOf(table.cells);
    },
    fightEnded(): void {},
  };
  const match = new Match(table, (seat) => playerFor(seat, NO_PLUGINS), counter);
  let trial = 0;
  for (let before = Number.NEGATIVE_INFINITY; states.size - before > NOVELTY * LAP_ROUNDS; ) {
    before = states.size;
    for (let rounds = 0; rounds < LAP_ROUNDS; rounds += match.round) match.play(trial++);
    // Each state between rounds leads to another, at the start of the next.
    graph.needRoomFor(2 * states.size);
  }
}
