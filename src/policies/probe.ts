import { playOf } from '../engine/campaign/campaign.js';
import { byPolicy, type Player, type Seat } from '../engine/player.js';
import { isPlugin, type PolicyChoice, type Setup } from '../engine/scenario.js';
import type { PluginLoader } from './plugin.js';
import { seated } from './seating.js';

const MOST_TRIALS = 200;
const MOST_MILLIS = 300;

/** Plays the first few trials twice, and returns the plugins that chose differently or called Math.random. */
export async function probe(
  { setup, trials }: { setup: Setup; trials: number },
  load: PluginLoader,
): Promise<string[]> {
  const { ruleset, scenario } = setup;
  const plugins = await load(setup);
  const suspects = new Set<PolicyChoice>();
  let choices: { policy: PolicyChoice; place: number }[] = [];
  let choosing: PolicyChoice = '';

  const watched = (policy: PolicyChoice, seat: Seat): Player => {
    const player = seated(policy, seat, plugins);
    return {
      rollsDice: player.rollsDice,
      forget: () => player.forget?.(),
      choose(decision) {
        choosing = policy;
        const option = player.choose(decision);
        choices.push({ policy, place: decision.options.indexOf(option) });
        return option;
      },
    };
  };
  const play = playOf(ruleset, scenario, (seat) => byPolicy(seat, (policy) => watched(policy, seat)));
  const choicesIn = (trial: number): typeof choices => {
    choices = [];
    play.play(trial);
    return choices;
  };

  const { random } = Math;
  Math.random = () => {
    suspects.add(choosing);
    return random();
  };
  try {
    const deadline = performance.now() + MOST_MILLIS;
    const first = [choicesIn(0)];
    while (first.length < Math.min(trials, MOST_TRIALS) && performance.now() < deadline)
      first.push(choicesIn(first.length));
    // Backwards, so that a plugin which carries something over from the fight before is found out too.
    for (let trial = first.length - 1; trial >= 0; trial--) {
      const changed = choicesIn(trial).find((choice, index) => choice.place !== first[trial][index]?.place);
      if (changed) suspects.add(changed.policy);
    }
  } finally {
    Math.random = random;
  }
  return [...suspects].filter(isPlugin);
}
