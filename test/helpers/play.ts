import { NO_PLUGINS } from '../../src/policies/plugin.js';
import { statsOf } from '../../src/results/stats.js';
import { Runner } from '../../src/runner/runner.js';
import { perform } from '../../src/runner/tasks.js';

/** An executor with no threads and no plugins, which makes tests quick. */
export const inProcess = {
  slots: 1,
  run: (task, request) => perform(task, request, async () => NO_PLUGINS),
  close: async () => {},
};

export const setupOf = (scenario) => ({ scenario, folder: '.' });
export const quickRunner = (options = {}) => new Runner(inProcess, options);

export async function totalsOf(scenario, from, to) {
  return (await inProcess.run('batch', { setup: setupOf(scenario), from, to })).totals;
}

export async function play(scenario, trials) {
  return statsOf(scenario, await totalsOf(scenario, 0, trials));
}

export const replayOf = (scenario, trial) => inProcess.run('replay', { setup: setupOf(scenario), trial });
