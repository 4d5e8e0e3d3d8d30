import { policiesText, policyText } from '../../engine/scenario.js';
import { type Ban, type Bans, isShared, type Mark } from '../../studies/bans.js';
import { largestFirst } from '../../studies/changes.js';
import { amount, capitalised, listed, percent, plural } from '../../words.js';
import type { Block, Page } from '../page.js';
import { changesBlocks } from '../studies/changes.js';
import { type Context, partialNotice, soFar, studyPage } from '../studies/frame.js';
import { changeRows } from '../studies/rows.js';

const MEANINGS: Record<Mark, string> = {
  essential: 'without it, the side loses half of its wins or more.',
  useful: 'without it, the side does clearly worse.',
  harmful:
    'without it, the side does clearly better: it is a drawback, or this policy uses it badly or is led astray by having it.',
  neutral: 'it was used, but these fights show no clear difference without it.',
  unused: 'it was never chosen, or never applied. With another policy it might be.',
};

const SHARED =
  'A house rule or a status is taken out of the game for every side, and its uses are those of all sides. Anything else is taken from this side alone.';

const usesText = (uses: number): string => (uses === 0 ? 'never' : amount(uses, 2));

export function bansPage(study: Bans, context: Context): Page {
  const { baseline, side, changes, needed, partial } = study;
  const { name, winRate } = baseline.sides[side];
  const { hp } = context.ruleset.terms;
  const nameOf = ({ kind, id }: Ban): string => {
    if (kind === 'action') return id;
    if (kind === 'weapon' || kind === 'mod') return `the ${kind} ${id}`;
    const own = baseline.abilities?.[id].name ?? id;
    return kind === 'ability' ? own : `the ${kind.replace('-', ' ')} ${own}`;
  };
  const marks = (Object.keys(MEANINGS) as Mark[]).filter((mark) => changes.some((ban) => ban.mark === mark));
  const shown = { label: (ban: Ban) => `Without ${nameOf(ban)}`, hp };
  const columns = { 'Uses a fight': ({ uses }: Ban) => usesText(uses), Mark: ({ mark }: Ban) => mark };
  const blockOf = (by: Ban['by'], title: string): Block[] => {
    const own = largestFirst(
      changes.filter((ban) => ban.by === by),
      by,
    );
    return own.length > 0 ? changesBlocks({ ...study, changes: own }, { ...shown, title, by, columns }) : [];
  };
  const named = (ban: Ban): string =>
    ban.by === 'margin' && ban.mark !== 'unused' ? `${nameOf(ban)} (only for the lead in ${hp})` : nameOf(ban);
  const summary = marks
    .filter((mark) => mark !== 'neutral')
    .map((mark) => `${capitalised(mark)}: ${listed(changes.filter((ban) => ban.mark === mark).map(named))}.`);
  const exempt =
    needed.length > 0 ? [`Not tried: ${listed(needed)}, without which a unit could have nothing to do.`] : [];
  return studyPage(context, {
    work: `${plural(changes.length, 'ban')} of ${plural(baseline.trials, 'fight')}`,
    notice: partialNotice(partial, changes.length),
    verdict: soFar(
      partial,
      [
        `With nothing banned, the win rate for ${name} is ${percent(winRate)}, playing ${policiesText(context.scenario.sides[side])}.`,
        ...(summary.length > 0 ? summary : ['No ban makes a clear difference.']),
      ].join(' '),
    ),
    sections: [
      {
        title: 'What each ban costs',
        blocks: [
          ...blockOf('winRate', `Change in the win rate for ${name}`),
          ...blockOf('margin', `Bans that leave it at ${percent(winRate)}, by the change in its lead in ${hp} left`),
        ],
      },
      {
        title: 'How to read it',
        blocks: [
          {
            type: 'list',
            items: [
              ...marks.map((mark) => `${capitalised(mark)}: ${MEANINGS[mark]}`),
              ...exempt,
              ...(changes.some(({ kind }) => isShared(kind)) ? [SHARED] : []),
              'Each ban is tried alone, so two things that can stand in for each other may both look needless.',
              'The marks are for this policy against these opponents. The policy mcts shows what a strong player would miss.',
            ],
          },
        ],
      },
    ],
  });
}

export const bansRows = (study: Bans): Record<string, unknown>[] =>
  changeRows(study, ({ kind, id, uses, mark, by }) => ({ kind, id, uses, mark, by, policy: policyText(study.policy) }));
