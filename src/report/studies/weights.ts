import { effectOf, largestFirst, type Measure } from '../../studies/changes.js';
import { isStuck, type Weight, type Weights } from '../../studies/weights.js';
import { percent, signed } from '../../words.js';
import type { Block, Page } from '../page.js';
import { changesBlocks, effectText, PAIRED, runnerUpText, sizeText, termsOf, wordingIn, workText } from './changes.js';
import { type Context, copySection, partialNotice, type StudyPage, soFar, studyPage, trialsText } from './frame.js';
import { changeRange, changeText, Labels } from './labels.js';
import { Names } from './names.js';
import { changeRows } from './rows.js';

const pathOf = ({ set }: Weight): string => Object.keys(set)[0];

export function weightsPage(study: Weights, context: Context): Page {
  const { baseline, changes, rankedBy, partial, side } = study;
  const { hp } = context.ruleset.terms;
  const { name } = baseline.sides[side];
  const [names, words] = [new Names(context), wordingIn(study)];
  const felt = changes.filter(({ identical }) => !identical);
  const idle = changes.filter((step) => !felt.some((other) => pathOf(other) === pathOf(step)));
  const top = changes.find((step) => effectOf(step, rankedBy).clear);
  const hasEquivalents = felt.some(({ hpEquivalent }) => hpEquivalent);

  const ranked = (steps: readonly Weight[], by: Measure, title: string): Block[] => {
    const columns = {
      ...(hasEquivalents && by === rankedBy && { [`As ${hp}`]: equivalentText }),
      ...(by === 'winRate' && {
        [words.isCampaign ? 'Encounters' : 'Margin']: ({ margin }: Weight) =>
          margin.clear ? changeText(margin.difference) : '',
      }),
    };
    const label = ({ set }: Weight): string => names.step(set);
    return steps.length > 0
      ? changesBlocks({ ...study, changes: largestFirst(steps, by) }, { title, label, by, hp, columns })
      : [];
  };
  // Near 0% or 100% few steps move the win rate, and the margin tells the rest apart.
  const moving = isStuck(baseline.sides[side]) ? felt.filter(({ clear }) => clear) : felt;
  const key = [
    hasEquivalents
      ? `"As ${hp}" is the change in the same vehicle's ${hp} that does as much.`
      : `No step is priced in ${hp}: that takes a vehicle whose ${hp} can be set, with a clear effect.`,
    words.isCampaign
      ? '"Encounters" is the change in the mean number that the party wins.'
      : `The margin is the ${hp} left in the vehicles of ${name} at the end, less that of their enemies.`,
    'A blank is within the noise, or has no such figure.',
  ];
  const blocks: Block[] = [
    ...ranked(moving, 'winRate', `What one step is worth to ${name}`),
    ...ranked(
      felt.filter((step) => !moving.includes(step)),
      'margin',
      `Steps that do not clearly move the ${words.rate}, by the ${words.margin(hp)} for ${name}`,
    ),
    { type: 'text', brief: true, text: key.join(' ') },
  ];
  const unfelt: Block = {
    type: 'list',
    brief: true,
    title: `Stats where a step changed none of ${trialsText(
      idle.map(({ trials }) => trials),
      words.trial,
    )}`,
    items: byOwner(idle, names),
  };
  const { verdict, remarks = [] } = answerOf(study, top, names, hp);
  const isApart = changes.some(({ shared }) => shared);
  return studyPage(context, {
    work: workText(study, 'step'),
    notice: partialNotice(partial, changes.length),
    verdict: soFar(partial, verdict),
    remarks: [
      ...remarks,
      isApart && `A stat block that ${name} and an enemy both use is changed for ${name} alone.`,
      ...termsOf(study),
    ],
    sections: [
      { title: 'What matters', blocks: felt.length > 0 ? blocks : [] },
      copySection('To make that step', top ? [new Labels(context).options(top.set)] : []),
      { title: `What changed no ${words.trial}`, blocks: idle.length > 0 ? [unfelt] : [] },
    ],
    method: [
      'Each stat is moved one step up and one down, alone. Two steps together may be worth more than their sum, or less.',
      ...PAIRED,
      hasEquivalents &&
        `"As ${hp}" is read off between nine other values of the vehicle's ${hp}, and has no interval of its own.`,
    ],
  });
}

function answerOf(
  study: Weights,
  top: Weight | undefined,
  names: Names,
  hp: string,
): Pick<StudyPage, 'verdict' | 'remarks'> {
  const { baseline, side, changes, rankedBy } = study;
  const { name, winRate } = baseline.sides[side];
  const words = wordingIn(study);
  const still = changes.every(({ changed }) => changed === 0)
    ? `The ${words.ownRate} is stuck at ${percent(winRate)}: no one step moves it.`
    : `No one step moves the ${words.ownRate} from ${percent(winRate)} by more than noise.`;
  if (!top) return { verdict: still };
  const runnerUp = runnerUpText(changes, top, rankedBy, ({ set }) => names.step(set));
  if (rankedBy === 'winRate') {
    const verdict = `The step that matters most is to ${names.order(top.set)}. With it, ${effectText(study, top)}.`;
    return { verdict, remarks: [sizeText(top, words), runnerUp] };
  }
  const { difference, interval } = top.margin;
  return {
    verdict: `${still} What most changes the ${words.margin(hp)} is to ${names.order(top.set)}.`,
    remarks: [
      `That is ${changeText(difference)} ${words.isCampaign ? 'encounters' : hp} for ${name} (95% interval ${changeRange(interval, 1)}).`,
      runnerUp,
    ],
  };
}

/** Such as "Max: DEF, Mental, Social". */
function byOwner(steps: readonly Weight[], names: Names): string[] {
  const stats = steps.flatMap(({ set }) => names.stats(set));
  return [...new Set(stats.map(({ owner }) => owner))].map((owner) => {
    const own = new Set(stats.filter((stat) => stat.owner === owner).map(({ what, where = '' }) => what + where));
    return `${owner ?? 'Others'}: ${[...own].join(', ')}`;
  });
}

function equivalentText({ hpEquivalent: match }: Weight): string {
  if (!match) return '';
  return match.beyond ? `past ${signed(match.hp)}` : signed(match.hp, Math.abs(match.hp) < 10 ? 1 : 0);
}

export function weightRows(study: Weights): Record<string, unknown>[] {
  return changeRows(study, ({ from, hpEquivalent }) => ({
    from,
    hpEquivalent: hpEquivalent?.hp,
    hpOf: hpEquivalent?.vehicle,
    hpBeyond: hpEquivalent?.beyond,
  }));
}
