// The parts of a report that only a campaign has.

import type { CampaignResult, EncounterStats, PartyStats } from '../results/campaign/result.js';
import { endedAt } from '../results/campaign/verdict.js';
import { shareText, wilson } from '../results/rates.js';
import type { GameInfo, Interval } from '../results/result.js';
import { amount, capitalised, decimal, percent, percentRange, signed, whole } from '../words.js';
import { barChart } from './charts.js';
import { GREY, PALETTE } from './colours.js';
import type { Block, Outcome, Section } from './page.js';
import { shareOrDash } from './tension.js';

const [PARTY_COLOUR, ...END_COLOURS] = PALETTE;
/** The strip at the top names this many encounters. */
const MOST_ENDS = 4;

/** Getting through, and then the encounters at which the most runs end, in their order. */
export function campaignOutcomes({ trials, through, encounters, sides }: CampaignResult): Outcome[] {
  const ends = Object.values(encounters).filter((encounter) => endedAt(encounter) > 0);
  const worst = ends.toSorted((a, b) => endedAt(b) - endedAt(a)).slice(0, MOST_ENDS);
  const named = ends
    .filter((encounter) => worst.includes(encounter))
    .map((each, place) => ({
      label: `Ends at ${each.name}`,
      count: endedAt(each),
      colour: END_COLOURS[place],
      trial: each.firstEnd,
    }));
  const others = named.reduce((left, { count }) => left - count, trials - through.wins);
  return [
    { label: 'Through', count: through.wins, colour: PARTY_COLOUR, trial: Object.values(sides)[0].firstTrial },
    ...named,
    ...(others > 0 ? [{ label: 'Ends elsewhere', count: others, colour: GREY, trial: null }] : []),
  ].map((outcome) => ({ ...outcome, share: outcome.count / trials, interval: wilson(outcome.count, trials) }));
}

export function campaignSections(result: CampaignResult, game: GameInfo): Section[] {
  const findings: Block[] = result.findings.length > 0 ? [{ type: 'list', brief: true, items: result.findings }] : [];
  return [
    { title: 'How far the party gets', blocks: [reach(result), ends(result)] },
    { title: 'The cost of wear', blocks: [...findings, ...odds(result)] },
    { title: 'The party on the way', blocks: onTheWay(result, game) },
  ];
}

function reach({ trials, through, encounters }: CampaignResult): Block {
  const counts = [
    ...Object.values(encounters).map(({ name, reached }) => ({ label: name, count: reached })),
    { label: 'Through', count: through.wins },
  ];
  const bars = counts.map(({ label, count }) => ({
    label,
    count,
    value: count / trials,
    text: shareText(count, trials),
    colour: PARTY_COLOUR,
  }));
  return {
    type: 'chart',
    half: true,
    title: 'Runs that reach each encounter',
    spec: barChart(bars, { axis: 'Share of runs', format: '%', domain: [0, 1] }),
    table: {
      columns: ['Encounter', 'Runs', 'Share'],
      rows: bars.map(({ label, count, value }) => [label, whole(count), percent(value)]),
    },
  };
}

function ends({ trials, encounters }: CampaignResult): Block {
  const all = Object.values(encounters);
  const ways = (['lost', 'draws', 'timeouts'] as const).filter(
    (way) => way === 'lost' || all.some((each) => each[way] > 0),
  );
  const titles = { lost: 'By a loss', draws: 'By a draw', timeouts: 'By a timeout' };
  return {
    type: 'table',
    brief: true,
    half: true,
    title: 'Where runs end',
    note: 'As shares of all runs. A run goes on only if the party wins.',
    table: {
      columns: ['Encounter', 'Reached', ...ways.map((way) => titles[way])],
      rows: all.map((each) => [
        each.name,
        ...[each.reached, ...ways.map((way) => each[way])].map((count) => percent(count / trials)),
      ]),
      trials: all.map(({ firstEnd }) => firstEnd),
    },
  };
}

function odds({ encounters }: CampaignResult): Block[] {
  const all = Object.values(encounters);
  const hasFresh = all.some(({ fresh }) => fresh);
  const bars = all.map(({ name, won, reached, winRate, interval, fresh }) => ({
    label: name,
    value: winRate ?? 0,
    text: `${reached === 0 ? 'not reached' : shareText(won, reached)}${fresh ? `, fresh ${percent(fresh.winRate)}` : ''}`,
    colour: PARTY_COLOUR,
    interval: interval ?? undefined,
    was: fresh?.winRate,
  }));
  const block: Block = {
    type: 'chart',
    brief: true,
    title: "The party's chance in each encounter",
    note: `A bar is for the party as it really arrives, with its 95% interval.${hasFresh ? ' A diamond is for a fresh party: every vehicle and character, at full strength.' : ''}`,
    spec: barChart(bars, { axis: 'Share of its fights won', format: '%', domain: [0, 1] }),
    table: {
      columns: [
        'Encounter',
        'As it arrives',
        ...(hasFresh ? ['Fresh', 'Difference in points'] : []),
        '95% interval as it arrives',
      ],
      rows: all.map((each) => [
        each.name,
        each.winRate === null ? 'not reached' : percent(each.winRate),
        ...(each.fresh ? [percent(each.fresh.winRate), costOfWear(each)] : []),
        each.interval ? percentRange(each.interval) : '–',
      ]),
    },
  };
  return [block];
}

/** Only where the intervals are apart. */
function costOfWear({ winRate, interval, fresh }: EncounterStats): string {
  if (winRate === null || !interval || !fresh) return '–';
  if (winRate === fresh.winRate) return 'none seen';
  const isApart = interval[1] < fresh.interval[0] || interval[0] > fresh.interval[1];
  return isApart ? signed(100 * (winRate - fresh.winRate), 1) : 'unclear';
}

function onTheWay(result: CampaignResult, { terms }: GameInfo): Block[] {
  const { encounters, finish, full } = result;
  const stops = [...Object.values(encounters), { name: 'After the last fight', party: finish }].flatMap(
    ({ name, party }) => (party ? [{ name, party }] : []),
  );
  const chart = (title: string, key: 'hp' | 'ammo' | 'down' | 'vehicles', most: number, note: string): Block[] => {
    if (most === 0) return [];
    const bars = stops.map(({ name, party }) => ({
      label: name,
      value: party[key],
      text: `${amount(party[key])} of ${whole(most)}`,
      colour: PARTY_COLOUR,
      interval: key === 'hp' ? party.hpBand : undefined,
    }));
    const rows = bars.map(({ label, text, interval }) => [
      label,
      text,
      ...(interval ? [interval.map(whole).join(' to ')] : []),
    ]);
    const block: Block = {
      type: 'chart',
      half: true,
      title,
      note,
      spec: barChart(bars, { axis: title, domain: [0, most] }),
      table: { columns: ['At', 'Mean', ...(key === 'hp' ? ['Middle 80% of runs'] : [])], rows },
    };
    return [block];
  };
  const intro: Block = {
    type: 'text',
    text: 'These are means as each encounter starts, after any rest, over the runs that reach it. Runs that went badly have ended by then, so a later figure can look better than an earlier one.',
  };
  return [
    intro,
    ...chart(
      capitalised(terms.hp),
      'hp',
      full.hp,
      'Of all the vehicles still in the party. A line spans the middle 80% of runs.',
    ),
    ...chart('Vehicles', 'vehicles', full.vehicles, 'Those that have not been left behind.'),
    ...chart('Shots', 'ammo', full.ammo, 'In all the weapons that can run out.'),
    ...chart('Characters down', 'down', full.characters, 'Whoever is down stays down.'),
    ...whoIsThere(result, stops),
  ];
}

function whoIsThere({ units }: CampaignResult, stops: readonly { name: string; party: PartyStats }[]): Block[] {
  const rows = stops.flatMap(({ name, party }) =>
    Object.entries(party.units)
      .filter(([, { present, worn }]) => present < 1 || worn > 0)
      .map(([id, { present, worn }]) => [name, units[id].name, percent(1 - present), percent(worn)]),
  );
  const isWorn = stops.some(({ party }) => Object.values(party.units).some(({ worn }) => worn > 0));
  const kept = (cells: string[]): string[] => (isWorn ? cells : cells.slice(0, -1));
  const block: Block = {
    type: 'table',
    title: isWorn ? 'Vehicles missing, or damaged for good' : 'Vehicles missing',
    note: "As shares of a unit's copies, in the runs that get there. After the last fight, a wreck counts as missing.",
    table: { columns: kept(['At', 'Vehicle', 'Missing', 'Damaged for good']), rows: rows.map(kept), wordColumns: 2 },
  };
  return rows.length > 0 ? [block] : [];
}

export function tensionByEncounter({ encounters }: CampaignResult, { terms }: GameInfo): Block {
  return {
    type: 'table',
    title: 'Each encounter',
    table: {
      columns: ['Encounter', `Mean ${terms.round}s`, 'Comebacks', 'Close finishes'],
      rows: Object.values(encounters).map(({ name, rounds, tension }) => [
        name,
        rounds === null ? '–' : decimal(rounds),
        shareOrDash(tension.comebacks),
        shareOrDash(tension.closeFinishes),
      ]),
    },
  };
}

/** For a sheet: each figure's path, value and interval. Counts are shares of all the runs. */
export function campaignRows({ trials, through, encounters }: CampaignResult): [string, number, Interval][] {
  return [
    ['through.winRate', through.winRate, through.interval],
    ...Object.entries(encounters).flatMap(([id, { reached, won, winRate, interval, fresh }]) =>
      [
        [`encounters.${id}.reached`, reached / trials, wilson(reached, trials)],
        [`encounters.${id}.won`, won / trials, wilson(won, trials)],
        [`encounters.${id}.winRate`, winRate, interval],
        [`encounters.${id}.fresh.winRate`, fresh?.winRate, fresh?.interval],
      ].filter((figure): figure is [string, number, Interval] => typeof figure[1] === 'number'),
    ),
  ];
}
