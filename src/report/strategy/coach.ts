// The page of one side's best list.

import { Document, visit } from 'yaml';
import { encountersOf } from '../../engine/campaign/encounters.js';
import { allPolicies, type PolicyChoice, type PriorityList, SEARCH } from '../../engine/scenario.js';
import { isOfCampaign } from '../../results/campaign/result.js';
import type { RunStats } from '../../results/result.js';
import { setOptions } from '../../scenario/set-options.js';
import { valueText } from '../../scenario/source.js';
import type { Coaching } from '../../studies/coach/coach.js';
import { favouriteOf } from '../../studies/coach/turns.js';
import type { Difference } from '../../studies/differences.js';
import { capitalised, decimal, listed, percent, percentRange, plural, rangeText } from '../../words.js';
import { barChart } from '../charts.js';
import { colourOf, GREY } from '../colours.js';
import type { Block, Page } from '../page.js';
import { ownPoliciesNote } from '../setup.js';
import { type Context, type Said, SCORE, studyPage } from '../studies/frame.js';
import { wordingOf } from '../studies/wording.js';

type Coached = Omit<Coaching, 'format'>;

/** A list that times out this much more often is playing for time. */
const STALLING = 0.02;

export const points = (share: number, digits = 1): string => decimal(100 * share, digits);
const pointsWithin = ({ difference, interval }: Difference): string =>
  `${points(difference)} points (95% interval ${rangeText(interval, [0], points, 1)})`;
export const pathOf = (side: string): string => `sides.${side}.policy`;

/** What the side played, what is measured, and on what. */
interface Terms {
  own: string;
  figure: string;
  trial: string;
}

function termsOf({ side, ownPolicy }: Coaching, { scenario }: Context): Terms {
  const { isCampaign, rate, trial } = wordingOf(scenario, side);
  const own = typeof ownPolicy === 'string' ? `the policy ${ownPolicy}` : 'the list in the scenario';
  // The default goes by each encounter's goal.
  const varies = isCampaign && !scenario.sides[side].policy;
  return { own: varies ? 'the default policy' : own, figure: isCampaign ? rate : 'score', trial };
}

export function coachPage(study: Coaching, context: Context): Page {
  const { side, policy, baseline, result, partial } = study;
  const terms = termsOf(study, context);
  const fights = plural(baseline.trials, terms.trial);
  const kept = encountersOf(context.scenario).filter((encounter) => encounter.policy);
  return studyPage(context, {
    work: `a search for tactics, checked on ${fights}`,
    notice: partial
      ? `Partial result: play was interrupted. This is the best list so far, tried on only ${fights}. It may have entries that do nothing.`
      : undefined,
    verdict: verdictOf(study, terms),
    remarks: [
      `The difference is ${pointsWithin(study.gain)}, over ${fights} that the search never saw.`,
      ...(isOfCampaign(baseline) ? [] : [turnedVerdict(study), stalling(baseline, result), SCORE]),
      kept.length > 0 &&
        `The list is not played in ${listed(
          kept.map(({ name }) => name),
          'or',
        )}, where the party has a policy of its own.`,
      ownPoliciesNote(context.scenario, [side]),
      standIn(context, side),
    ],
    varied: [pathOf(side)],
    sections: [
      { title: 'The list', blocks: [...listBlocks(study), setBlock('Or add this to any command', { [side]: policy })] },
      {
        title: 'What it changes',
        blocks: [scoresChart(study, terms), isOfCampaign(baseline) ? encounters(study) : outcomes(study)],
      },
    ],
    method: METHOD,
  });
}

export const METHOD = [
  'The search starts from simple lists, and keeps each change of an entry, order, target, weapon or condition that scores better on the same dice. It is not exhaustive, so a better list may exist.',
  "An entry stays only if the list scores less without it. Its worth is that loss, measured on fights of its own and given where it is clear. The entries' worths do not add up to the gain.",
  'A list is fitted to these opponents and these stats. Against others it may do worse.',
];

function verdictOf({ side, own, coached, gain, baseline, policy, ownPolicy }: Coaching, terms: Terms): string {
  const { name } = baseline.sides[side];
  const [before, after] = [percent(own.score), percent(coached.score)];
  if (gain.clear && gain.difference > 0)
    return `The list below raises the ${terms.figure} for ${name} from ${before}, with ${terms.own}, to ${after}.`;
  if (valueText(policy) === valueText(ownPolicy))
    return `No gain for ${name}: the best list found is the one in the scenario, with a ${terms.figure} of ${before}.`;
  const figures = `the ${terms.figure} is ${after} with the best list found, and ${before} with ${terms.own}`;
  return `No ${gain.clear ? '' : 'clear '}gain for ${name}: ${figures}.`;
}

function turnedVerdict({ gain, baseline, result }: Coaching): Said {
  const [before, after] = [favouriteOf(baseline), favouriteOf(result)];
  if (!gain.clear || gain.difference < 0 || before === after || !before || !after) return undefined;
  return `That turns the verdict: the most wins go to ${result.sides[after].name}, and no longer to ${result.sides[before].name}.`;
}

export function stalling(before: RunStats, after: RunStats): Said {
  const [was, is] = [before, after].map(({ timeouts, trials }) => timeouts / trials);
  return is > was + STALLING && `Fights that time out go up from ${percent(was)} to ${percent(is)}.`;
}

/** The policy that the search left out of account, if any but `side` plays it. */
export function standIn({ scenario }: Context, side?: string): Said {
  const sides = Object.entries(scenario.sides).map(([id, own]) => [
    id,
    id === side ? { ...own, policy: undefined } : own,
  ]);
  return (
    allPolicies({ ...scenario, sides: Object.fromEntries(sides) }).includes(SEARCH) &&
    `The default policy stood in for ${SEARCH} during the search, which would otherwise take days. The scores are against ${SEARCH} itself.`
  );
}

/** In words, and to paste. */
export function listBlocks({ side, policy, entries, otherwise, baseline }: Coached): Block[] {
  const worthOf = (worth?: Difference): string => {
    if (!worth?.clear || worth.difference < 0) return '';
    const rounded = Math.round(100 * worth.difference);
    return rounded < 1 ? ' Worth under a point.' : ` Worth about ${plural(rounded, 'point')}.`;
  };
  return [
    {
      type: 'list',
      brief: true,
      numbered: true,
      title: `For ${baseline.sides[side].name}: at each choice, take the first that can be done`,
      items: entries.map(({ words, worth }) => words + worthOf(worth)),
    },
    { type: 'text', brief: true, text: otherwise },
    { type: 'code', brief: true, title: `To paste under ${side}, in place of its policy`, text: yamlOf(policy) },
  ];
}

export function setBlock(title: string, policies: Record<string, PolicyChoice>): Block {
  const set = Object.fromEntries(Object.entries(policies).map(([side, policy]) => [pathOf(side), policy]));
  return { type: 'code', title, text: setOptions(set) };
}

/** An entry to a line. */
function yamlOf(policy: PriorityList): string {
  const document = new Document({ policy });
  visit(document, {
    Map(_, node) {
      node.flow = node.has('do');
    },
  });
  return document.toString({ lineWidth: 0 }).trimEnd();
}

function scoresChart({ side, own, coached, baseline }: Coaching, terms: Terms): Block {
  const bars = [
    { label: `With ${terms.own}`, colour: GREY, ...own },
    { label: 'With the list found', colour: colourOf(baseline, side), ...coached },
  ].map((bar) => ({ ...bar, value: bar.score, text: percent(bar.score) }));
  return {
    type: 'chart',
    half: true,
    title: `The ${terms.figure} for ${baseline.sides[side].name}`,
    note: 'Lines are 95% intervals.',
    spec: barChart(bars, { axis: capitalised(terms.figure), format: '%', domain: [0, 1] }),
    table: {
      columns: ['Tactics', capitalised(terms.figure), '95% interval'],
      rows: bars.map(({ label, text, interval }) => [label, text, percentRange(interval)]),
    },
  };
}

function outcomes({ baseline, result }: Coaching): Block {
  const row = (label: string, count: (stats: RunStats) => number): string[] => [
    label,
    ...[baseline, result].map((stats) => percent(count(stats) / stats.trials)),
  ];
  const rows = [
    ...Object.entries(baseline.sides).map(([id, { name }]) => row(name, ({ sides }) => sides[id].wins)),
    row('Draw', ({ draws }) => draws),
    row('Timeout', ({ timeouts }) => timeouts),
  ];
  return {
    type: 'table',
    half: true,
    title: 'Who wins',
    table: { columns: ['Winner', 'Before', 'With the list'], rows },
  };
}

function encounters({ baseline, result }: Coaching): Block {
  const both = [baseline, result].filter(isOfCampaign);
  const rows = Object.entries(both[0].encounters).map(([id, { name }]) => [
    name,
    ...both.map(({ encounters, trials }) => percent(encounters[id].won / trials)),
  ]);
  const table = { columns: ['Encounter', 'Before', 'With the list'], rows };
  return { type: 'table', half: true, title: 'Runs that get past each encounter', table };
}

/** A row for each figure: the two scores, the gain, and each entry's worth. */
export function coachRows(study: Coached): Record<string, unknown>[] {
  const { side, own, coached, gain, entries, policy, baseline, partial } = study;
  const row = (figure: string, value?: number, [low, high]: readonly number[] = []): Record<string, unknown> => ({
    side,
    figure,
    value,
    low,
    high,
    seed: baseline.seed,
    partial,
  });
  const { trials } = baseline;
  return [
    { ...row('own.score', own.score, own.interval), trials },
    { ...row('coached.score', coached.score, coached.interval), trials },
    { ...row('gain', gain.difference, gain.interval), trials },
    ...entries.map(({ words, worth }, place) => ({
      ...row(`entries.${place}.worth`, worth?.difference, worth?.interval),
      entry: valueText(policy.priority[place]),
      words,
    })),
  ];
}
