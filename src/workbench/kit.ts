// What the command packs into a workbench's file.

import type { GameCode } from '../engine/ruleset.js';
import type { Bundle } from '../report/live/code.js';

export interface Example {
  name: string;
  description: string;
  bundle: Bundle;
}

export interface Game {
  title: string;
  /** A built-in game has none. This is the only code that the page runs besides its own. */
  code?: GameCode;
  /** The least that a scenario of it can be. */
  starter: Bundle;
  examples: Example[];
  /** Shipped stat blocks and abilities, by the path that includes them. */
  garage: Record<string, string>;
}

export interface Kit {
  games: Game[];
  /** The scenario that the command was given. */
  given?: Bundle;
  /** What a saved report holds that this page does not, by the name of its file in `dist/browser`. */
  assets: Record<string, string>;
}

/** All that can be opened without being stored. */
export const startsOf = ({ given, games }: Kit): Bundle[] => [
  ...(given ? [given] : []),
  ...games.flatMap(({ starter, examples }) => [starter, ...examples.map(({ bundle }) => bundle)]),
];
