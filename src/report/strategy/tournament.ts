import { ratesOf } from '../../studies/aims.js';
import type { PolicyRank } from '../../studies/policy-ranks.js';
import type { Tournament } from '../../studies/tournament.js';
import { listed, percent, percentRange, plural } from '../../words.js';
import { barChart } from '../charts.js';
import { colourOf } from '../colours.js';
import type { Block, Page } from '../page.js';
import { ownPoliciesNote } from '../setup.js';
import { cellText, heatMap } from '../studies/charts.js';
import {
  type Context,
  partialNotice,
  SCORE,
  type StudyPage,
  studyPage,
  trialsText,
  UNDECIDED,
} from '../studies/frame.js';

/** With more fights than this that neither side wins, their two win rates need explaining. */
const MANY_UNWON = 0.1;

export function tournamentPage(study: Tournament, context: Context): Page {
  const { variants, partial, side, against } = study;
  const { verdict, remarks = [] } = answerOf(study);
  const undecided = [...variants.keys()].filter((place) => ratesOf(variants[place].result, side).undecided);
  const which =
    undecided.length === 1
      ? `The matchup ${policiesAt(study, undecided[0]).join(' against ')} is`
      : `${plural(undecided.length, 'matchup')} are`;
  return studyPage(context, {
    work: `${plural(variants.length, 'matchup')} of ${trialsText(variants.map(({ result }) => result.trials))}`,
    notice: partialNotice(partial, variants.length),
    verdict,
    remarks: [
      ...remarks,
      undecided.length > 0 && `${which} undecided: ${UNDECIDED}.`,
      ownPoliciesNote(context.scenario, [side, against]),
    ],
    varied: [side, against].map((id) => `sides.${id}.policy`),
    method: [
      "The best policies are an equilibrium: neither side clearly gains on the other by choosing otherwise. Each chooses for its wins less the other's, not for the most wins.",
      `A cell is coloured by score. ${SCORE}`,
    ],
    sections: [
      { title: 'Policy against policy', blocks: [grid(study), ...cycles(study)] },
      { title: 'The rankings', blocks: [side, against].flatMap((id) => ranking(study, id)) },
    ],
  });
}

const nameOf = ({ variants }: Tournament, side: string): string => variants[0].result.sides[side].name;

function policiesAt({ policies, side, against }: Tournament, place: number): [row: string, column: string] {
  const columns = policies[against];
  return [policies[side][Math.floor(place / columns.length)], columns[place % columns.length]];
}

function answerOf(study: Tournament): Pick<StudyPage, 'verdict' | 'remarks'> {
  const { equilibrium, side, against } = study;
  if (!equilibrium) return { verdict: 'The rankings and the equilibrium need every matchup.' };
  const [ours, theirs] = [side, against].map((id) => {
    const mix = Object.entries(equilibrium[id].mix).sort(([, a], [, b]) => b - a);
    const played =
      mix.length === 1
        ? mix[0][0]
        : `a mix of ${listed(mix.map(([policy, share]) => `${percent(share, 0)} ${policy}`))}`;
    return `${played} for ${nameOf(study, id)}`;
  });
  const { winRate, interval } = equilibrium[side];
  const rest = 1 - winRate - equilibrium[against].winRate;
  const others = Object.keys(study.variants[0].result.sides).length > 2 ? 'wins for other sides, draws' : 'draws';
  return {
    verdict:
      `Of these policies, the best are ${ours}, and ${theirs}. ` +
      `Then ${percent(winRate)} of fights go to ${nameOf(study, side)} and ${percent(equilibrium[against].winRate)} to ${nameOf(study, against)}.`,
    remarks: [
      `The 95% interval for ${nameOf(study, side)} is ${percentRange(interval)}.`,
      rest > MANY_UNWON &&
        `The other ${percent(rest)} are ${others} or timeouts. Each side chooses for its lead over the other, not for the most wins.`,
    ],
  };
}

function grid(study: Tournament): Block {
  const { variants, policies, side, against, equilibrium } = study;
  const [rows, columns] = [policies[side], policies[against]];
  const [ours, theirs] = [nameOf(study, side), nameOf(study, against)];
  const cells = variants.map(({ result }, place) => {
    const { sides } = result;
    const [row, column] = policiesAt(study, place);
    const { winRate: value, interval, score, undecided, timeouts } = ratesOf(result, side);
    return {
      row,
      column,
      value,
      score,
      undecided,
      text: cellText(value),
      tip: `${row} against ${column}: ${percent(value)} for ${ours} (${percentRange(interval)}), ${percent(sides[against].winRate)} for ${theirs}, ${percent(timeouts)} timeouts`,
      marked: equilibrium && row in equilibrium[side].mix && column in equilibrium[against].mix,
    };
  });
  return {
    type: 'chart',
    brief: true,
    title: `Win rate for ${ours}, by its policy (down) and that of ${theirs} (across)`,
    note: `The outlined matchups are those of the best policies.${cells.some(({ undecided }) => undecided) ? ` In a grey one with a "?", ${UNDECIDED}.` : ''}`,
    spec: heatMap(cells, {
      rows: ours,
      columns: theirs,
      legend: `Score for ${ours}`,
      middle: 1 / Object.keys(variants[0].result.sides).length,
      colours: [colourOf(variants[0].result, against), colourOf(variants[0].result, side)],
    }),
    table: {
      columns: [ours, ...columns],
      rows: rows
        .slice(0, Math.ceil(cells.length / columns.length))
        .map((policy, row) => [
          policy,
          ...columns
            .map((_, column) => cells[row * columns.length + column])
            .map((cell) => (cell ? `${percent(cell.value)}${cell.undecided ? ' (undecided)' : ''}` : '')),
        ]),
    },
  };
}

function cycles(study: Tournament): Block[] {
  const { cycles: all, side, against } = study;
  if (!all) return [];
  if (all.length === 0)
    return [
      {
        type: 'text',
        text: 'No cycle stands out from the noise: sides that switch only to a clearly better answer settle.',
      },
    ];
  const items = all.map((cycle) => {
    const switches = cycle.map((step, place) => {
      const id = step[side] === cycle.at(place - 1)?.[side] ? against : side;
      return `${step[id]} for ${nameOf(study, id)}`;
    });
    return `${switches.join(' → ')} → and round again.`;
  });
  return [
    { type: 'list', brief: true, title: 'Cycles, in which each policy is the best answer to the one before', items },
  ];
}

function remarkOn({ dominatedBy, sameAs }: PolicyRank, ranked: readonly PolicyRank[]): string {
  const better = ranked.find(({ policy }) => dominatedBy.includes(policy));
  const remarks = [better && `dominated by ${better.policy}`, sameAs.length > 0 && `same results as ${listed(sameAs)}`];
  return remarks.filter(Boolean).join('; ');
}

function ranking(study: Tournament, side: string): Block[] {
  const standings = study.rankings?.[side];
  if (!standings) return [];
  const colour = colourOf(study.variants[0].result, side);
  const bars = standings.map(({ policy, winRate, interval, dominatedBy }) => ({
    label: dominatedBy.length > 0 ? `${policy} (dominated)` : policy,
    value: winRate,
    text: percent(winRate),
    colour,
    interval,
  }));
  return [
    {
      type: 'chart',
      brief: true,
      title: `Policies for ${nameOf(study, side)}, by mean win rate`,
      note: "The mean is over the other side's policies, good and bad. A policy is dominated if another is clearly better against one of them, and no more than one standard error behind against any, by wins less the other side's wins.",
      spec: barChart(bars, { axis: 'Share of fights', format: '%', domain: [0, 1] }),
      table: {
        columns: ['Policy', 'Remarks', 'Mean', 'Worst', 'In the mix'],
        wordColumns: 2,
        rows: standings.map((standing) => [
          standing.policy,
          remarkOn(standing, standings),
          percent(standing.winRate),
          percent(standing.worstWinRate),
          percent(standing.share, 0),
        ]),
      },
    },
  ];
}
