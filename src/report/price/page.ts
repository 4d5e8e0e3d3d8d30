import { policyText } from '../../engine/scenario.js';
import { forceRange, PART_KINDS } from '../../scenario/catalogue.js';
import { MOST_TIMEOUTS } from '../../studies/aims.js';
import type { Finalist } from '../../studies/price/budget.js';
import type { Prices } from '../../studies/price/index.js';
import { CLOSE, EQUAL_POINTS, type Miss, WALKOVER } from '../../studies/price/miss.js';
import { capitalised, decimal, listed, percent, percentRange, plural, spelt, whole } from '../../words.js';
import { barChart, foremost } from '../charts.js';
import { PALETTE } from '../colours.js';
import type { Block, Page, Section } from '../page.js';
import { type Context, type Said, SCORE, studyPage } from '../studies/frame.js';
import { costChart } from './chart.js';
import { type Entry, Parts, points, pointsRange } from './parts.js';

const WORST = 3;
/** How many parts that are never worth taking get a line each. */
const EXPLAINED = 8;
const colourOf = ({ kind }: Entry): string => PALETTE[PART_KINDS.indexOf(kind)];
const kindOf = ({ kind }: Entry): string => kind.slice(0, -1);
const share = (value: number): string => percent(value, 0);
const favourite = ({ miss }: Miss): string => share(0.5 + miss);

/** How far its cost is from its price, or 0 if the fights leave room for that cost. */
function gapOf({ cost, price, interval: [low, high] }: Entry): number {
  return cost === null || (low <= cost && cost <= high) ? 0 : price - cost;
}

export function pricePage(study: Prices, context: Context): Page {
  const parts = new Parts(study);
  const { partial, fit, sample, policy } = study;
  const [least, most] = forceRange(study.scenario.catalogue?.force ?? '');
  const sizes = `${least < most ? `${spelt(least)} to ` : ''}${spelt(most)} ${most > 1 ? 'vehicles' : 'vehicle'}`;
  const tactics = typeof policy === 'string' ? `the policy ${policy}` : `a priority ${policyText(policy)}`;
  return studyPage(
    { ...context, scenario: study.scenario },
    {
      work: `${plural(parts.all.length, 'part')} priced · ${plural(study.fights, 'fight')}`,
      notice: partial
        ? `Partial result: play was interrupted. The prices rest on the ${plural(fit.pairs, 'pair')} of forces that had fought, and what had not been measured is left out.`
        : undefined,
      verdict: verdictOf(study, parts),
      remarks: [
        ...evennessWords(study),
        ...scaleWords(study, parts),
        `The prices assume forces of ${sizes}, and ${tactics}${typeof policy === 'string' ? '' : ','} for both.`,
      ],
      sections: [
        { title: 'The price list', blocks: [listBlock(study, parts)] },
        { title: 'What a price list cannot say', blocks: findingBlocks(study, parts) },
        budgetSection(study, parts),
        evennessSection(study),
      ],
      method: [
        `The prices are fitted to ${plural(fit.pairs, 'pair')} of forces drawn from the catalogue, at ${plural(fit.fights, 'fight')} a pair. A force's odds are taken to follow from how many times its enemy's points it has.`,
        fit.harmless > 0 && `${plural(fit.harmless, 'more pair')} could not hurt each other, and are left out.`,
        'A price is what a part is worth on average, over all that it can be built into and sent against.',
        `The lists are tested on other fights, ${whole(sample.fights)} a pair, between forces within ${share(EQUAL_POINTS)} of each other in points. The miss is the mean distance of a score from a half: 0 is always even, and 0.5 always a walkover.`,
        SCORE,
      ],
    },
  );
}

function verdictOf({ yardstick }: Prices, parts: Parts): string {
  if (yardstick) {
    const others = parts.all.filter((part) => part !== parts.find(yardstick)).sort((a, b) => b.price - a.price);
    if (others.length === 0) return `${capitalised(parts.the(yardstick))} is the only part, and is put at 100.`;
    const ends = [...new Set([others[0], others[others.length - 1]])];
    const worths = ends.map((part) => `${parts.the(part)} is worth about ${points(part.price)}`);
    return `With ${parts.the(yardstick)} at 100, ${worths.join(', and ')}.`;
  }
  const wrong = parts.all.filter(gapOf).sort((a, b) => Math.abs(gapOf(b)) - Math.abs(gapOf(a)));
  if (wrong.length === 0) return 'No cost is clearly wrong: each lies within the interval of its price.';
  const worth = ({ worth, price }: Entry): string =>
    worth < 0.5 && price > 0 ? 'next to nothing' : `about ${points(price)}`;
  const sentences = wrong
    .slice(0, WORST)
    .map((part) => `${capitalised(parts.the(part))} costs ${points(part.cost ?? 0)} and is worth ${worth(part)}.`);
  const more = wrong.length - WORST;
  if (more > 0) sentences.push(`${capitalised(spelt(more))} more ${more > 1 ? 'costs are' : 'cost is'} clearly off.`);
  return sentences.join(' ');
}

function evennessWords({ evenness: { cost, price }, partial }: Prices): Said[] {
  if (!price)
    return [
      !partial &&
        `The prices are untested: no two forces that can hurt each other were found within ${share(EQUAL_POINTS)} by them.`,
    ];
  const reach = ({ interval: [low, high] }: Miss): number => (high - low) / 2;
  const apart = cost && Math.abs(cost.miss - price.miss) > Math.hypot(reach(cost), reach(price));
  const timeouts = Math.max(price.timeouts, cost?.timeouts ?? 0);
  return [
    cost
      ? `Between forces of equal points, the favourite scores ${favourite(cost)} on average at your costs, and ${favourite(price)} at these prices${apart ? '' : ', a difference that is within the noise'}.`
      : `Between forces of equal points at these prices, the favourite scores ${favourite(price)} on average.`,
    price.walkovers >= 0.1 &&
      `Even by these prices, ${share(price.walkovers)} of such pairs are walkovers: much depends on what is built and whom it meets, which no list that adds up can know.`,
    timeouts > MOST_TIMEOUTS &&
      `Up to ${share(timeouts)} of those fights time out, which counts as even and flatters these figures.`,
  ];
}

function scaleWords({ yardstick }: Prices, parts: Parts): Said[] {
  const uncosted = parts.all.filter(({ cost }) => cost === null).length;
  const isMixed = uncosted > 0 && uncosted < parts.all.length;
  const raised = parts.all.filter(({ kind, worth }) => kind === 'vehicles' && worth < 0.5);
  const cheap = parts.all.filter(({ kind, price }) => kind === 'vehicles' && price < 10).length;
  return [
    yardstick
      ? uncosted < parts.all.length &&
        'The costs that are given are too few or too small to set a scale, so the prices are not on theirs.'
      : 'The prices have the same total as the costs.',
    isMixed &&
      `${capitalised(spelt(uncosted))} ${uncosted > 1 ? 'parts have' : 'part has'} no cost, and ${uncosted > 1 ? 'count' : 'counts'} as free at your costs.`,
    raised.length > 0 &&
      `A vehicle is priced at 1 at least, though the fit puts ${listed(raised.map((part) => parts.the(part)))} lower.`,
    !yardstick &&
      2 * cheap > parts.all.filter(({ kind }) => kind === 'vehicles').length &&
      'Whole numbers this small are coarse. With every cost ten times as high, the prices would be finer.',
  ];
}

function listBlock({ yardstick }: Prices, parts: Parts): Block {
  const ordered = parts.all.toSorted((a, b) =>
    yardstick ? b.price - a.price : Math.abs(gapOf(b)) - Math.abs(gapOf(a)),
  );
  const verdict = (part: Entry): string =>
    part.cost === null ? '' : gapOf(part) > 0 ? 'too low' : gapOf(part) < 0 ? 'too high' : 'may be right';
  const rows = ordered.map((part) => {
    const cost = part.cost === null ? 'none' : points(part.cost);
    const figures = [points(part.price), pointsRange(part.interval)];
    return [part.name, ...(yardstick ? figures : [cost, ...figures, verdict(part)])];
  });
  const columns = ['Part', ...(yardstick ? ['Price', '95% interval'] : ['Cost', 'Price', '95% interval', 'Cost is'])];
  const block = { type: 'chart', brief: true, table: { columns, rows } } as const;
  if (yardstick) {
    const bars = ordered.map((part) => ({
      ...part,
      label: part.name,
      value: part.price,
      text: points(part.price),
      colour: colourOf(part),
    }));
    const { charted, cut } = foremost(bars, 'dearest');
    return {
      ...block,
      title: 'What each part is worth',
      note: cut || undefined,
      spec: barChart(charted, { axis: 'Points' }),
    };
  }
  const plotted = ordered.flatMap((part) => {
    const { name, cost, price, interval } = part;
    const tip = `${name}: costs ${points(cost ?? 0)}, worth ${points(price)} (${pointsRange(interval)})`;
    return cost === null ? [] : { name, cost, price, interval, tip, kind: kindOf(part), colour: colourOf(part) };
  });
  const note =
    'A part above the dashed line is too cheap, and one below it too dear. An upright line is a 95% interval.';
  return { ...block, title: 'Cost against worth', note, spec: costChart(plotted) };
}

function findingBlocks({ neverWorthTaking, betterTogether }: Prices, parts: Parts): Block[] {
  const duds = neverWorthTaking.slice(0, EXPLAINED).map(({ part, better }) => {
    const names = listed(better.slice(0, 3).map((other) => parts.the(other)));
    const reason =
      better.length > 0
        ? `${names} ${better.length > 1 ? 'cost no more and are' : 'costs no more and is'} worth more`
        : parts.find(part).interval[1] < 0
          ? 'it does more harm than good'
          : 'it makes next to no difference';
    return `${capitalised(parts.the(part))}: ${reason}.`;
  });
  const others = neverWorthTaking.slice(EXPLAINED).map(({ part }) => parts.find(part).name);
  if (others.length > 0) duds.push(`Also outdone, or of next to no use: ${listed(others)}.`);
  const pairs = betterTogether.map(
    ({ parts: [a, b], extra, interval }) =>
      `${capitalised(parts.the(a))} and ${parts.the(b)}: about ${points(Number(extra.toPrecision(2)))} points more than apart (${pointsRange(interval)}).`,
  );
  const lists: Block[] = [
    {
      type: 'list',
      brief: true,
      title: 'Never worth taking, at your costs',
      note: 'This goes by average worth. A part may still have its day against one particular enemy.',
      items: duds,
    },
    {
      type: 'list',
      brief: true,
      title: 'Worth much more together',
      note: 'On one vehicle, with 95% intervals. Such a build is a bargain at any one price for each part: consider a surcharge, or a ban.',
      items: pairs,
    },
  ];
  return lists.filter((block) => block.type === 'list' && block.items.length > 0);
}

function budgetSection({ budget, policy }: Prices, parts: Parts): Section {
  if (!budget?.forces) return { title: '', blocks: [] };
  const { forces } = budget;
  const [best, next] = forces;
  const scored = (each: Finalist['field']): string =>
    each ? `${percent(each.score)} (${percentRange(each.interval)})` : '';
  const isClear = !best.rivals || !next?.rivals || best.rivals.interval[0] > next.rivals.interval[1];
  const sentences = [
    `The strongest force found for ${points(budget.points)} points, at your costs, is ${parts.force(best.force)}.`,
    best.field &&
      `It scores ${share(best.field.score)} against forces of about that many points that are drawn by lot.`,
    !isClear && 'Its lead over the next may be only luck.',
    typeof policy !== 'string' &&
      new Set(best.force.map((build) => JSON.stringify(build))).size > 1 &&
      'Its vehicles were listed in that order. A priority list that names no target goes for the first, so another order may do better or worse.',
  ];
  const rows = forces.map(({ force, cost, rivals, field }) => [
    parts.force(force),
    points(cost),
    scored(rivals),
    scored(field),
  ]);
  return {
    title: `What ${points(budget.points)} points buy`,
    blocks: [
      { type: 'text', brief: true, text: sentences.filter(Boolean).join(' ') },
      {
        type: 'table',
        brief: true,
        title: 'The strongest forces',
        note: 'Scores with 95% intervals, from fresh fights that played no part in choosing these forces. A search may miss a stronger one.',
        table: { columns: ['Force', 'Cost', 'Against these others', 'Against forces by lot'], rows },
      },
    ],
  };
}

function evennessSection({ evenness }: Prices): Section {
  const lists = [
    ['Your costs', evenness.cost],
    ['These prices', evenness.price],
  ] as const;
  const rows = lists.flatMap(([name, miss]) => {
    if (!miss) return [];
    const range = miss.interval.map((end) => decimal(end, 2)).join(' to ');
    return [
      [
        name,
        `${decimal(miss.miss, 2)} (${range})`,
        favourite(miss),
        share(miss.close),
        share(miss.walkovers),
        whole(miss.pairs),
      ],
    ];
  });
  const block: Block = {
    type: 'table',
    brief: true,
    title: 'Fresh fights between forces of equal points',
    note: `A pair is close if its favourite scores ${share(CLOSE)} or less, and a walkover at ${share(WALKOVER)} or more.`,
    table: { columns: ['By', 'Miss', 'Favourite scores', 'Close', 'Walkovers', 'Pairs'], rows },
  };
  return { title: 'How even the fights are', blocks: rows.length > 0 ? [block] : [] };
}
