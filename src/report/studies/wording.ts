// The words that differ between a study of a fight and one of a campaign, whose only side is the party.

import { MOST_TIMEOUTS } from '../../studies/aims.js';
import { percent } from '../../words.js';

export interface Wording {
  isCampaign: boolean;
  /** The side in question. */
  name: string;
  /** What is studied, and one trial of it. */
  whole: string;
  trial: string;
  /** Without its side, and with it. */
  rate: string;
  ownRate: string;
  /** The heading of that figure. */
  wins: string;
  /** What a point is. */
  points: string;
  /** What makes a variant undecided. */
  undecided: string;
  /** The name of the margin, from what the game calls HP. */
  margin(hp: string): string;
}

const overLimit = (trial: string): string => `over ${percent(MOST_TIMEOUTS, 0)} of ${trial}s time out`;

export const FIGHT = {
  isCampaign: false,
  whole: 'the fight',
  trial: 'fight',
  rate: 'win rate',
  points: 'A point of win rate is one more win in every 100 fights.',
  undecided: overLimit('fight'),
  margin: (hp: string): string => `margin in ${hp}`,
};

const CAMPAIGN: Omit<Wording, 'name'> = {
  isCampaign: true,
  whole: 'the campaign',
  trial: 'run',
  rate: 'chance of getting through',
  ownRate: 'chance of getting through',
  wins: 'Getting through',
  points: 'A point is one more run in every 100 that gets through.',
  undecided: overLimit('run'),
  margin: () => 'number of encounters won',
};

/** It takes a scenario or a result. */
export function wordingOf({ sides }: { sides: object }, name: string): Wording {
  return Object.keys(sides).length === 1
    ? { ...CAMPAIGN, name }
    : { ...FIGHT, name, ownRate: `win rate for ${name}`, wins: `Wins for ${name}` };
}

/** "the fight is undecided: 40% of fights time out". */
export const stalledText = ({ whole, trial }: Wording, timeouts: number, verb = 'is'): string =>
  `${whole} ${verb} undecided: ${percent(timeouts)} of ${trial}s time out`;
