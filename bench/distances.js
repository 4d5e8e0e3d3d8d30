// How well the built-in policies play. It takes about a quarter of an hour.

import { builtInPolicies } from '../dist/policies/built-in.js';
import { load } from '../dist/scenario/load.js';
import { jsonOf, points, SMALL_DUEL, yamlIn } from './tools.js';

/** A win is 1, and a draw or a timeout ½. The reach is that of a 95% interval. */
async function sampled(file, side, policy, trials) {
  const run = await jsonOf('run', file, '--set', `sides.${side}.policy=${policy}`, '--trials', String(trials));
  const [wins, undecided] = [run.sides[side].winRate, (run.draws + run.timeouts) / trials];
  const score = wins + undecided / 2;
  return { score, reach: 1.96 * Math.sqrt((wins + undecided / 4 - score ** 2) / trials) };
}

const quickPolicies = (file) => Object.keys(builtInPolicies(load(file).ruleset)).filter((id) => id !== 'mcts');

export async function* distances() {
  for (const file of [SMALL_DUEL, ...yamlIn('bench/duels')]) {
    const { sides, scenario } = await jsonOf('solve', file, '--best');
    for (const [side, { bestReplyScore }] of Object.entries(sides)) {
      const gaps = [];
      for (const policy of quickPolicies(file))
        gaps.push(`${policy} ${points(bestReplyScore - (await sampled(file, side, policy, 200_000)).score)}`);
      const { score, reach } = await sampled(file, side, 'mcts', 4000);
      gaps.push(`mcts ${points(bestReplyScore - score)} ±${points(reach)}`);
      yield [`${scenario.name}, ${side}: points short of ${points(bestReplyScore)}%`, gaps.join(', ')];
    }
  }
  for (const file of yamlIn('scenarios')) {
    const { scenario } = load(file);
    for (const side of Object.keys(scenario.sides)) {
      const others = [];
      for (const policy of quickPolicies(file)) others.push({ policy, ...(await sampled(file, side, policy, 20_000)) });
      const [best] = others.sort((a, b) => b.score - a.score);
      const { score, reach } = await sampled(file, side, 'mcts', 200);
      yield [
        `${scenario.name}, ${side}`,
        `mcts ${points(score)}% ±${points(reach)}, ${best.policy} ${points(best.score)}%`,
      ];
    }
  }
}
