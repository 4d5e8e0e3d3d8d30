// How long `coach` takes, and how good its lists are. It takes about a quarter of an hour.

import { fightsOf } from '../dist/engine/campaign/encounters.js';
import { load } from '../dist/scenario/load.js';
import { repertoireOf } from '../dist/studies/coach/repertoire.js';
import { decimal } from '../dist/words.js';
import { jsonOf, points, SMALL_DUEL, timed, yamlIn } from './tools.js';

const TRIALS = ['--trials', '20000'];

async function coached(file, side) {
  const { seconds, stdout } = await timed(['coach', file, '--side', side, '--json', '--no-report']);
  const { policy, coached } = JSON.parse(stdout);
  return { seconds, policy, score: coached.score };
}

/** For each enemy and each action that is aimed: that action and what prepares it, at that enemy and then at any. */
function oneIdeaLists(loaded, side) {
  const { moves } = repertoireOf(loaded, side);
  const aimed = (action) => loaded.ruleset.actions[action]?.picks;
  const enemies = fightsOf(loaded.scenario)
    .flatMap(({ sides }) => Object.entries(sides))
    .flatMap(([id, { units }]) => (id === side ? [] : Object.keys(units)));
  return [...new Set(enemies)].flatMap((target) =>
    moves
      .filter(({ action }) => aimed(action))
      .map(({ action, after }) => [action, ...after])
      .map((actions) => ({ priority: [...actions.filter(aimed).map((each) => ({ do: each, target })), ...actions] })),
  );
}

async function scoreWith(file, side, policy, trials) {
  const set = `sides.${side}.policy=${JSON.stringify(policy)}`;
  return (await jsonOf('run', file, '--set', set, ...trials)).sides[side].score;
}

export async function* coach() {
  for (const file of [SMALL_DUEL, ...yamlIn('bench/duels')]) {
    const { sides, scenario } = await jsonOf('solve', file, '--best');
    for (const [side, { bestReplyScore }] of Object.entries(sides)) {
      const score = await scoreWith(file, side, (await coached(file, side)).policy, ['--trials', '200000']);
      yield [`${scenario.name}, ${side}: points short of the best reply`, points(bestReplyScore - score)];
    }
  }
  for (const file of yamlIn('scenarios')) {
    const loaded = load(file);
    for (const side of Object.keys(loaded.scenario.sides ?? {})) {
      const { seconds, policy } = await coached(file, side);
      const ideas = [];
      for (const list of oneIdeaLists(loaded, side))
        ideas.push({ list, score: await scoreWith(file, side, list, ['--trials', '2000', '--seed', '2']) });
      const [best] = ideas.sort((a, b) => b.score - a.score);
      const score = await scoreWith(file, side, policy, TRIALS);
      // An empty value brings back the default.
      const [idea, usual] = [await scoreWith(file, side, best.list, TRIALS), await scoreWith(file, side, null, TRIALS)];
      yield [
        `${loaded.scenario.name}, ${side}`,
        `${decimal(seconds)} s, ${points(score)}%; one idea ${points(idea)}%, the default ${points(usual)}%`,
      ];
    }
  }
}
