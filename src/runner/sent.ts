// A ruleset cannot cross to a thread or a page's worker. A built-in is found there by name, and a file's code is sent.

import type { GameCode, Ruleset } from '../engine/ruleset.js';
import type { Setup } from '../engine/scenario.js';
import { type Host, rulesetFromCode } from '../scenario/game-file/evaluate.js';
import { rulesets } from '../scenario/rulesets.js';

export type SentSetup = Omit<Setup, 'ruleset'> & { code?: GameCode };

/** Any task's request. */
export interface Setups<S> {
  setup: S;
}

export function sent(request: Setups<Setup>): Setups<SentSetup> {
  const { ruleset, ...rest } = request.setup;
  return { ...request, setup: { ...rest, code: ruleset.code } };
}

export function received(request: Setups<SentSetup>, host: Host): Setups<Setup> {
  const { code, ...rest } = request.setup;
  return { ...request, setup: { ...rest, ruleset: rulesetSent(rest.scenario.ruleset, code, host) } };
}

/** A game is run once, so that it stays quick from batch to batch. */
const known = new Map<string, Ruleset>();

export function rulesetSent(id: string, code: GameCode | undefined, host: Host): Ruleset {
  if (!code) return rulesets[id];
  const key = JSON.stringify([id, code]);
  const ruleset = known.get(key) ?? rulesetFromCode(id, code, host);
  known.set(key, ruleset);
  return ruleset;
}
