// The page of every side coached in turn.

import type { RunStats } from '../../results/result.js';
import { scoreOf } from '../../results/score.js';
import {
  favouriteOf,
  lastTurns,
  standingAfter,
  type Turn,
  type Turns,
  WORTH_CHANGING,
} from '../../studies/coach/turns.js';
import { listed, percent, plural, signed } from '../../words.js';
import type { Block, Page } from '../page.js';
import { ownPoliciesNote } from '../setup.js';
import { type Context, SCORE, studyPage } from '../studies/frame.js';
import { coachRows, listBlocks, METHOD, pathOf, points, setBlock, stalling, standIn } from './coach.js';

export function turnsPage(study: Turns, context: Context): Page {
  const { turns, partial, ending } = study;
  const [{ baseline }] = turns;
  const adopted = turns.filter((turn) => turn.adopted);
  const latest = adopted.filter((turn) => turn === adopted.findLast(({ side }) => side === turn.side));
  // Only one of a circle's lists for each side can be played at a time.
  const shown = ending === 'circle' ? lastTurns(study).filter((turn) => turn.adopted) : latest;
  const unfinished = turns.filter((turn) => turn.partial);
  const sections = [...shown, ...unfinished].map((turn) => ({
    title: `Turn ${turns.indexOf(turn) + 1}: the list${turn.partial ? ' so far' : ''} for ${baseline.sides[turn.side].name}`,
    blocks: listBlocks(turn),
  }));
  const lists = Object.fromEntries(latest.map(({ side, policy }) => [side, policy]));
  return studyPage(context, {
    work: `${plural(turns.length, 'turn')} of coaching, each checked on ${plural(baseline.trials, 'fight')}`,
    notice: partial ? 'Partial result: play was interrupted, so the sides may have had more to gain.' : undefined,
    verdict: verdictOf(study),
    remarks: [
      endingOf(study),
      stalling(baseline, standingAfter(turns[turns.length - 1])),
      SCORE,
      ownPoliciesNote(context.scenario, Object.keys(baseline.sides)),
      standIn(context),
    ],
    varied: turns.map(({ side }) => pathOf(side)),
    sections: [
      { title: 'Turn by turn', blocks: [turnsTable(study)] },
      ...sections,
      {
        title: 'To play where the turns ended',
        blocks: latest.length > 0 ? [setBlock('Add this to any command', lists)] : [],
      },
    ],
    method: [
      `Each side in turn gets the best list that can be found against what the others play by then. It takes it up only for a clear gain of ${points(WORTH_CHANGING, 0)} point or more.`,
      'The verdict is which side has clearly the most wins, if any has.',
      ...METHOD,
    ],
  });
}

function verdictOf(study: Turns): string {
  const { turns, ending, survives, partial } = study;
  const [{ baseline }] = turns;
  if (partial) return 'It is too soon to say whether the verdict survives coaching.';
  const standings = lastTurns(study).map(standingAfter);
  const [before, ...after] = [baseline, ...standings].map(favouriteOf);
  const nameOf = (side: string): string => baseline.sides[side].name;
  const rate = (side: string, all: readonly RunStats[]): string => {
    const rates = all.map(({ sides }) => sides[side].winRate);
    return [...new Set([Math.min(...rates), Math.max(...rates)].map((each) => percent(each)))].join(' to ');
  };
  const [now] = after;
  const opening =
    ending === 'circle' ? 'The sides go round in a circle, and the' : ending === 'open' ? 'So far, the' : 'The';
  if (survives && before) {
    const [was, is] = [rate(before, [baseline]), rate(before, standings)];
    return `${opening} verdict survives coaching: the most wins still go to ${nameOf(before)}, with ${is} ${is === was ? 'as before' : `where it was ${was}`}.`;
  }
  if (survives) return `${opening} verdict survives coaching: no side is clearly ahead, before it or after.`;
  const was = before
    ? `${nameOf(before)} had the most wins, with ${rate(before, [baseline])}`
    : 'No side had clearly the most wins';
  const named = [...new Set(after)].map((side) => (side ? nameOf(side) : 'nobody clearly'));
  const is =
    named.length > 1
      ? `it depends on who adapted last: ${listed(named, 'or')}`
      : now
        ? `the most go to ${nameOf(now)}, with ${rate(now, standings)}`
        : 'no side clearly has';
  return `${opening} verdict does not survive coaching. ${was}, and now ${is}.`;
}

function endingOf({ turns, ending, circleFrom = 0, partial }: Turns): string | undefined {
  const changes = turns.filter(({ adopted }) => adopted).length;
  if (ending === 'circle')
    return `After turn ${turns.length} they play what they did before turn ${circleFrom + 1}: each list there has an answer, as in rock, paper, scissors.`;
  if (ending === 'open')
    return partial ? undefined : `They were still changing their tactics after ${turns.length} turns.`;
  const nothing = `no list was found that clearly gains any side ${points(WORTH_CHANGING, 0)} point`;
  return changes === 0
    ? `Nobody changes tactics: ${nothing}.`
    : `The sides settle after ${plural(changes, 'change')} of tactics: then ${nothing} more.`;
}

function turnsTable({ turns }: Turns): Block {
  const [{ baseline }] = turns;
  const sides = Object.entries(baseline.sides);
  const scores = (stats: RunStats): string[] => sides.map(([id]) => percent(scoreOf(stats, id).score));
  const row = (turn: Turn, place: number): string[] => [
    `${place + 1}. ${baseline.sides[turn.side].name}: ${turn.adopted ? 'a new list' : turn.partial ? 'interrupted' : 'no change'}`,
    signed(100 * turn.gain.difference, 1),
    ...scores(standingAfter(turn)),
  ];
  return {
    type: 'table',
    brief: true,
    title: "Each side's score after each turn",
    note: 'The gain is what the best list found would add for the side whose turn it is, in points.',
    table: {
      columns: ['Turn', 'Gain', ...sides.map(([, { name }]) => name)],
      rows: [['As the scenario stands', '', ...scores(baseline)], ...turns.map(row)],
    },
  };
}

export const turnsRows = ({ turns, partial }: Turns): Record<string, unknown>[] =>
  turns.flatMap((turn, place) =>
    coachRows({ ...turn, partial }).map((row) => ({ turn: place + 1, adopted: turn.adopted, ...row })),
  );
