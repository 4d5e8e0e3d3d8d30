import type { BuiltInPolicy } from '../engine/player.js';
import type { Ruleset } from '../engine/ruleset.js';
import { random } from './random.js';
import { mcts } from './search/mcts.js';

/** The ruleset's own policies, then those that can play any game. */
export function builtInPolicies(ruleset: Ruleset): Record<string, BuiltInPolicy> {
  return { ...ruleset.policies, random, mcts };
}
