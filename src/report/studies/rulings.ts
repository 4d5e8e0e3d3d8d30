import type { Changes } from '../../studies/changes.js';
import type { Rereading } from '../../studies/rulings.js';
import { isStuck } from '../../studies/weights.js';
import { capitalised, percent } from '../../words.js';
import { wordsOf } from '../keys.js';
import type { Block, Page } from '../page.js';
import { changesBlocks, effectText, PAIRED, runnerUpText, sizeText, termsOf, wordingIn, workText } from './changes.js';
import { type Context, copySection, partialNotice, soFar, studyPage } from './frame.js';
import { changeText, Labels } from './labels.js';

/** A reading answers a question, and says little without its subject. */
const label = ({ ruling, meaning }: Rereading): string => `${wordsOf(ruling)}: ${meaning}`;
const setting = ({ ruling, set }: Rereading): string => `${ruling}=${set[`rulings.${ruling}`]}`;

export function rulingsPage(study: Changes<Rereading>, context: Context): Page {
  const { baseline, changes, side, partial } = study;
  const { hp } = context.ruleset.terms;
  const words = wordingIn(study);
  const felt = changes.filter(({ identical }) => !identical);
  const idle = changes.filter(({ identical }) => identical);
  const title = `What each other reading is worth to ${baseline.sides[side].name}`;
  const top = changes.find(({ clear }) => clear);
  const columns = {
    [capitalised(words.margin(hp))]: ({ margin }: Rereading) => (margin.clear ? changeText(margin.difference) : ''),
  };
  const unfelt: Block = {
    type: 'list',
    brief: true,
    title: `Readings that changed no ${words.trial}`,
    items: idle.map(
      (each) => `${label(each)} (${setting(each)}): ${each.unused ?? 'the case never came up, or made no difference'}.`,
    ),
  };
  const meanings: Block = {
    type: 'table',
    table: {
      columns: ['Reading', 'Question', 'What it says'],
      rows: changes.map((each) => [setting(each), each.question, each.meaning]),
      wordColumns: 3,
    },
  };
  return studyPage(context, {
    work: workText(study, 'reading'),
    notice: partialNotice(partial, changes.length),
    verdict:
      changes.length > 0 || partial
        ? soFar(partial, verdictOf(study))
        : `${context.ruleset.title} has no ruling with another reading to try.`,
    remarks: [
      top && sizeText(top, words),
      top && runnerUpText(changes, top, 'winRate', (next) => `The question "${next.question}"`),
      ...termsOf(study),
    ],
    method: PAIRED,
    sections: [
      {
        title: 'Which readings matter',
        blocks: [
          ...(felt.length > 0 ? changesBlocks({ ...study, changes: felt }, { title, label, columns }) : []),
          ...(idle.length > 0 ? [unfelt] : []),
        ],
      },
      copySection('To play that reading', top ? [new Labels(context).options(top.set)] : []),
      { title: 'What the readings say', blocks: changes.length > 0 ? [meanings] : [] },
    ],
  });
}

function verdictOf(study: Changes<Rereading>): string {
  const { winRate } = study.baseline.sides[study.side];
  const top = study.changes.find(({ clear }) => clear);
  if (top)
    return `The question that matters most is "${top.question}" If the answer is "${top.meaning}", ${effectText(study, top)}.`;
  const advice = isStuck({ winRate }) ? ' A scenario that could go either way would show more.' : '';
  return `No other reading moves the ${wordingIn(study).ownRate} from ${percent(winRate)} by more than noise.${advice}`;
}
