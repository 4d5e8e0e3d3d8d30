import { policyText } from '../../engine/scenario.js';
import { type Ban, type Bans, isShared, type Mark } from '../../studies/bans.js';
import { largestFirst } from '../../studies/changes.js';
import { amount, capitalised, listed, percent } from '../../words.js';
import type { Block, Page } from '../page.js';
import {
  changesBlocks,
  effectText,
  PAIRED,
  runnerUpText,
  sizeText,
  termsOf,
  wordingIn,
  workText,
} from '../studies/changes.js';
import { type Context, copySection, partialNotice, soFar, studyPage } from '../studies/frame.js';
import { Labels } from '../studies/labels.js';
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

const nameOf = ({ kind, name }: Ban): string => (kind === 'ability' ? name : `the ${kind.replace('-', ' ')} ${name}`);

export function bansPage(study: Bans, context: Context): Page {
  const { baseline, side, changes, needed, partial } = study;
  const { name, winRate } = baseline.sides[side];
  const words = wordingIn(study);
  const { trial, ownRate } = words;
  const { hp } = context.ruleset.terms;
  const lead = words.isCampaign ? 'encounters won' : `the lead in ${hp}`;
  const marks = (Object.keys(MEANINGS) as Mark[]).filter((mark) => changes.some((ban) => ban.mark === mark));
  const shown = { label: (ban: Ban) => `Without ${nameOf(ban)}`, hp };
  const columns = { Mark: ({ mark }: Ban) => mark, [`Uses a ${trial}`]: ({ uses }: Ban) => usesText(uses) };
  const blockOf = (by: Ban['by'], title: string): Block[] => {
    const own = largestFirst(
      changes.filter((ban) => ban.by === by),
      by,
    );
    return own.length > 0 ? changesBlocks({ ...study, changes: own }, { ...shown, title, by, columns }) : [];
  };
  const named = (ban: Ban): string =>
    ban.by === 'margin' && ban.mark !== 'unused' ? `${nameOf(ban)} (only for ${lead})` : nameOf(ban);
  const summary = marks
    .filter((mark) => mark !== 'neutral')
    .map((mark) => `${capitalised(mark)}: ${listed(changes.filter((ban) => ban.mark === mark).map(named))}.`);
  const top = changes.find(({ clear }) => clear);
  return studyPage(context, {
    work: workText(study, 'ban'),
    notice: partialNotice(partial, changes.length),
    verdict: soFar(
      partial,
      top
        ? `What matters most to ${name} is ${nameOf(top)}. Without it, ${effectText(study, top)}.`
        : `No one ban moves the ${ownRate} from ${percent(winRate)} by more than noise.`,
    ),
    remarks: [
      top && sizeText(top, words),
      top && runnerUpText(changes, top, 'winRate', (next) => capitalised(nameOf(next))),
      ...summary,
      ...termsOf(study),
    ],
    sections: [
      {
        title: 'What each ban costs',
        blocks: [
          ...blockOf('winRate', `Change in the ${ownRate}`),
          ...blockOf('margin', `Bans that leave it at ${percent(winRate)}, by the change in ${lead}`),
        ],
      },
      copySection('To play without it', top ? [new Labels(context).options(top.set)] : []),
    ],
    method: [
      ...marks.map((mark) => `${capitalised(mark)}: ${MEANINGS[mark]}`),
      needed.length > 0 && `Not tried: ${listed(needed)}, without which a unit could have nothing to do.`,
      changes.some(({ kind }) => isShared(kind)) && SHARED,
      'Each ban is tried alone, so two things that can stand in for each other may both look needless.',
      'The marks are for this policy against these opponents. The policy mcts shows what a strong player would miss.',
      ...PAIRED,
    ],
  });
}

export const bansRows = (study: Bans): Record<string, unknown>[] =>
  changeRows(study, ({ kind, id, uses, mark, by }) => ({ kind, id, uses, mark, by, policy: policyText(study.policy) }));
