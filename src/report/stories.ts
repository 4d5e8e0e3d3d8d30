// Replays as blocks of a page.

import { isOfCampaign } from '../results/campaign/result.js';
import type { Replay, RunResult } from '../results/result.js';
import { isReplayable } from '../results/signature.js';
import { capitalised } from '../words.js';
import type { Block } from './page.js';

/** What comes before the first round is told as round 0. */
export const roundTitle = (word: string, round: number): string =>
  round === 0 ? 'Before the fight' : `${capitalised(word)} ${round}`;

/** One for a fight, and one for each encounter of a campaign's run. */
export function storyBlocks(title: string, { events, encounters }: Replay, roundWord: string): Block[] {
  const fights = encounters?.map(({ id, name }) => ({
    title: `${title} · ${name}`,
    events: events.filter(({ encounter }) => encounter === id),
  })) ?? [{ title, events }];
  return fights.map((fight) => ({ type: 'story', ...fight, note: fight.events.at(-1)?.text, roundWord }));
}

/** How a trial came out, in a sentence. */
export function replayVerdict({ events, encounters, winner }: Replay, party: string): string {
  const last = events[events.length - 1].text;
  if (!encounters) return last;
  const { name } = encounters[encounters.length - 1];
  return winner === party ? `The party gets through. At ${name}: ${last}` : `The run ends at ${name}. ${last}`;
}

export function stories(result: RunResult, roundWord: string): Block[] {
  const { typical, upset } = result.stories;
  return [typical, upset].flatMap((replay) => {
    if (!replay) return [];
    const kind = kindOf(result, replay);
    return storyBlocks(isReplayable(result) ? `${kind}: trial ${replay.trial}` : kind, replay, roundWord);
  });
}

function kindOf(result: RunResult, replay: Replay): string {
  const { sides, stories } = result;
  if (isOfCampaign(result))
    return replay.winner === Object.keys(sides)[0] ? 'A run that gets through' : 'A run that fails';
  if (replay === stories.typical) return 'A typical fight';
  const underdog = replay.winner ? sides[replay.winner] : undefined;
  const best = Math.max(...Object.values(sides).map(({ wins }) => wins));
  // In a close match, neither side's win is a surprise.
  return underdog && underdog.wins > best / 2 ? `A win for ${underdog.name}` : 'An upset';
}
