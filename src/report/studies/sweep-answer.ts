// What a sweep comes to: the closest fight, and where the lead changes.

import { signTest } from '../../results/rates.js';
import type { RunStats } from '../../results/result.js';
import { shareRangeText } from '../../scenario/ranges.js';
import { bandTest, isMet, missOf, type Standing } from '../../studies/aims.js';
import type { Sweep } from '../../studies/sweep.js';
import { capitalised, listed, percent, plural, spelt, whole } from '../../words.js';
import { type Said, SCORE } from './frame.js';
import type { Names } from './names.js';
import { aimText, figureWords, hasUnwon, isByScore, isPlain, missesOf, unwonText } from './standings.js';
import type { Wording } from './wording.js';

export type Cell = Sweep['variants'][number] & { standing: Standing };

export const cellsOf = ({ variants, standings }: Sweep): Cell[] =>
  variants.map((variant, place) => ({ ...variant, standing: standings[place] }));

export interface SweepAnswer {
  verdict: string;
  remarks: Said[];
  /** The variant that the verdict is about. */
  best?: Cell;
}

export function sweepAnswer(study: Sweep, names: Names): SweepAnswer {
  const { standings, side, ranking, axes } = study;
  const [cells, words] = [cellsOf(study), names.wording(side)];
  const decided = cells.filter(({ standing }) => !standing.undecided);
  const undecided = cells.filter(({ standing }) => standing.undecided);
  const notes = [
    undecided.length > 0 &&
      decided.length > 0 &&
      `${undecided.length === 1 ? `With ${names.state(undecided[0].set)}, it is` : `${capitalised(spelt(undecided.length))} variants are`} undecided: ${words.undecided}.`,
    aimText(study, words, standings),
    (isByScore(study, standings) || (ranking && hasUnwon(standings))) && SCORE,
  ];
  if (decided.length === 0)
    return {
      verdict: `Every variant is undecided: ${words.undecided}. A higher max-rounds may let them end.`,
      remarks: [],
    };

  const [best, ...others] = nearestFirst(study, decided);
  const count = countText(study, best);
  if (ranking && isPlain(study, standings)) {
    const [top, last] = [ranking[0], ranking[ranking.length - 1]];
    const [word] = figureWords(study, words, standings);
    const named = ({ vehicle, score }: typeof top): string =>
      `${names.value(axes[0].path, vehicle)}, with a mean ${word} of ${percent(score)}`;
    const doubt = ranking[1].scoreInterval[1] >= top.scoreInterval[0] && 'The first two are too close to tell apart.';
    return {
      verdict: `The best vehicle against the others is ${named(top)}. The worst is ${named(last)}.`,
      remarks: [doubt, ...notes],
    };
  }
  if (cells.length > 1 && cells.every(({ result }) => winsText(result) === winsText(best.result))) {
    const verdict = `Every variant gives the same result: ${winsText(best.result)}${unwonText(best.standing)}.`;
    if (standings.every(({ meets }) => meets === best.standing.meets)) return { verdict, remarks: [count, ...notes] };
  }

  const outcome = `${names.state(best.set)}: ${winsText(best.result)}${unwonText(best.standing)}.`;
  const opening = isPlain(study, standings)
    ? `The fight is closest${names.fair(side) === 'fair' ? '' : ` to ${names.fair(side)}`} with ${outcome}`
    : best.standing.meets
      ? `It is on target with ${outcome}`
      : `No variant is on target, and the nearest is with ${outcome}`;
  const lead = words.isCampaign ? undefined : leadText(study, cells, best, names);
  const gapsOf = ({ standing }: Cell): number[] =>
    bandTest(standing, study).interval.map((end) => end - middleOf(study));
  const reach = Math.max(...gapsOf(best).map(Math.abs));
  const level = others.filter((cell) => gapsOf(cell)[0] <= reach && gapsOf(cell)[1] >= -reach);
  const misses = missesIn(study, best, words);
  return {
    verdict: [opening, lead ?? count].filter(Boolean).join(' '),
    remarks: [
      misses && `What it misses: ${misses}.`,
      lead && count,
      isPlain(study, standings) &&
        level.length > 0 &&
        `It may be as close ${level.length === 1 ? `with ${names.state(level[0].set)}` : `in ${spelt(level.length)} other variants`}.`,
      standings.some(({ borderline }) => borderline) &&
        !standings.some(({ meets, borderline }) => meets && !borderline) &&
        'An interval lies across the edge of a range, so more --trials may change that.',
      ...notes,
    ],
    best,
  };
}

/** "At least 70%" asks what it takes to get there, so an open band is aimed at by its one edge. */
const middleOf = ({ target: [low, high] }: Sweep): number =>
  low > 0 && high === 1 ? low : low === 0 && high < 1 ? high : (low + high) / 2;

/** By how far they miss all that was asked for, and then by how near they are to the middle of the band. */
function nearestFirst(study: Sweep, cells: readonly Cell[]): Cell[] {
  const offOf = ({ standing }: Cell): number => Math.abs(bandTest(standing, study).value - middleOf(study));
  const missIn = ({ standing }: Cell): number =>
    standing.measures.length === 0
      ? Number(!standing.meets)
      : [bandTest(standing, study), ...standing.measures].reduce((miss, test) => miss + missOf(test), 0);
  return cells.toSorted((a, b) => missIn(a) - missIn(b) || offOf(a) - offOf(b));
}

/** The band is named too, or the measures would read as all that is wrong. Alone, the verdict has said it. */
function missesIn(study: Sweep, { standing }: Cell, words: Wording): Said {
  if (standing.measures.length === 0) return undefined;
  const band = bandTest(standing, study);
  const own = `the ${figureWords(study, words, study.standings)[1]} at ${percent(band.value)} (wanted: ${shareRangeText(band.range)})`;
  return [!isMet(band) && own, missesOf(standing)].filter(Boolean).join('; ');
}

function countText(study: Sweep, best: Cell): Said {
  const { standings } = study;
  const met = standings.filter(({ meets }) => meets).length;
  const plain = isPlain(study, standings);
  const all = plural(standings.length, 'variant');
  if (met === 0) {
    if (plain) return 'No variant is fair.';
    return study.judgedBy === 'score' && isMet(bandTest(best.standing, study)) && 'That is a fair fight.';
  }
  if (met === 1) return plain ? 'That is the only fair variant.' : 'No other variant is on target.';
  return `${whole(met)} of the ${all} are ${plain ? 'fair' : 'on target'}.`;
}

/** "65.1% of wins" would leave out the draws, so these are shares of all fights. */
function winsText({ sides }: RunStats): string {
  const [first, ...rest] = Object.values(sides);
  if (rest.length === 0) return `${percent(first.winRate)} of runs get through`;
  const others = listed(rest.map(({ name, winRate }) => `${percent(winRate)} to ${name}`));
  return `${percent(first.winRate)} of fights go to ${first.name}${rest.length > 1 ? ',' : ' and'} ${others}`;
}

/** The side that clearly wins most, if there is one. */
function leaderOf({ result, standing }: Cell): string | undefined {
  const [first, second] = Object.values(result.sides).sort((a, b) => b.wins - a.wins);
  return !standing.undecided && signTest(first.wins + second.wins, first.wins - second.wins) < 0.05
    ? first.name
    : undefined;
}

/** Only along one numeric axis do variants have neighbours. */
function leadText({ axes }: Sweep, cells: readonly Cell[], best: Cell, names: Names): string | undefined {
  const [{ path, values }] = axes;
  if (axes.length > 1 || cells.length < 2 || values.some((value) => typeof value !== 'number')) return undefined;
  const at = (cell: Cell): number => Number(cell.set[path]);
  const isCount = /^sides\.[^.]+\.units\.[^.]+\.count$/.test(path);
  const where = (cell: Cell): string =>
    isCount ? `with ${at(cell) ? spelt(at(cell)) : 'none'}` : `at ${names.value(path, at(cell))}`;
  const leader = leaderOf(best);
  const rivals = cells.filter((cell) => ![undefined, leader].includes(leaderOf(cell))).sort((a, b) => at(a) - at(b));
  const turns = [rivals.findLast((cell) => at(cell) < at(best)), rivals.find((cell) => at(cell) > at(best))].filter(
    (cell) => cell !== undefined,
  );
  if (turns.length === 0) {
    if (cells.every((cell) => leaderOf(cell) === leader && leader)) return `The lead stays with ${leader} throughout.`;
    return leader ? `The lead goes to no side but ${leader}.` : 'No side has a clear lead in any variant.';
  }
  const [first, second] = turns;
  const then = second ? `, and ${where(second)} to ${leaderOf(second)}` : '';
  return `${capitalised(where(first))}, the lead ${leader ? 'passes' : 'goes'} to ${leaderOf(first)}${then}.`;
}
