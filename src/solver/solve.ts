// The solver's two tasks. They run on a worker thread, where plugins are loaded and Ctrl-C can end them.

import { isCampaign } from '../engine/campaign/encounters.js';
import { pluginsOf, type Setup } from '../engine/scenario.js';
import { Table } from '../engine/table.js';
import { InputError } from '../errors.js';
import type { PluginLoader } from '../policies/plugin.js';
import { probe } from '../policies/probe.js';
import { bestPlay } from './best.js';
import { census } from './census.js';
import { Graph } from './graph.js';
import { odds } from './odds.js';
import { OwnPolicies } from './own-policies.js';
import type { BestPlay, Odds } from './result.js';

export interface SolveRequest {
  setup: Setup;
  maxStates: number;
}

async function graphFor({ setup, maxStates }: SolveRequest, load: PluginLoader): Promise<[Graph, OwnPolicies]> {
  const { ruleset, scenario } = setup;
  if (isCampaign(scenario))
    throw new InputError(
      'A campaign cannot be solved exactly: each way of arriving at an encounter is a fight of its own. ' +
        'Use "chaselab run", or solve one encounter as a scenario, with a "start" for each unit that arrives worn.',
    );
  const graph = new Graph(new Table(ruleset, scenario, true), maxStates);
  const erratic = pluginsOf(scenario).length > 0 ? await probe({ setup, trials: Number.POSITIVE_INFINITY }, load) : [];
  return [graph, new OwnPolicies(scenario, graph, await load(setup), erratic)];
}

export async function solve(request: SolveRequest, load: PluginLoader): Promise<Odds> {
  const { scenario } = request.setup;
  const [graph, policies] = await graphFor(request, load);
  census(scenario, graph);
  return odds(scenario, graph, policies);
}

export async function solveBest(request: SolveRequest, load: PluginLoader): Promise<BestPlay> {
  const sides = Object.keys(request.setup.scenario.sides).length;
  if (sides > 2) throw new InputError(`Best play is defined for two sides, and this fight has ${sides}.`);
  return bestPlay(request.setup.scenario, ...(await graphFor(request, load)));
}
