// What became of each vehicle and character, and how long it took.

import { timelineSteps } from '../engine/scoreboard.js';
import { isOfCampaign } from '../results/campaign/result.js';
import { shareText } from '../results/rates.js';
import type { GameInfo, HpSpread, RunStats } from '../results/result.js';
import { amount, capitalised, decimal, whole } from '../words.js';
import { bandChart, barChart, foremost } from './charts.js';
import { colourOf, GREY } from './colours.js';
import { histogramBlock } from './histogram.js';
import type { Block } from './page.js';

const MOST_TIMELINE_ROWS = 40;

export const withCount = ({ name, count }: RunStats['units'][string]): string =>
  count > 1 ? `${name} (each of ${count})` : name;

export function vehicles(stats: RunStats, hp: string): Block {
  const { trials, units } = stats;
  const all = Object.values(units);
  const seen = Object.keys(all[0].fates).filter((fate) => all.some((unit) => unit.fates[fate] > 0));
  const rows = all.map((unit) => [
    withCount(unit),
    `${decimal(unit.hp.mean)} of ${whole(unit.hp.max)}`,
    ...seen.map((fate) =>
      unit.fates[fate] === 0 ? 'not seen' : shareText(unit.fates[fate], trials * unit.count, trials),
    ),
  ]);
  return {
    type: 'table',
    brief: true,
    title: 'How the vehicles ended',
    table: {
      columns: ['Vehicle', `Mean ${hp} left`, ...seen.map((fate) => capitalised(fate.replaceAll('-', ' ')))],
      rows,
      colours: all.map(({ side }) => colourOf(stats, side)),
    },
  };
}

export function crewRisk(stats: RunStats, original?: RunStats): Block[] {
  const bars = Object.entries(stats.units).flatMap(([id, unit]) =>
    Object.entries(unit.crew).map(([seat, { name, down, hp }]) => ({
      label: `${name} in ${unit.name}`,
      value: down / (stats.trials * unit.count),
      was: original?.units[id] && original.units[id].crew[seat].down / (original.trials * original.units[id].count),
      text: shareText(down, stats.trials * unit.count, stats.trials),
      colour: colourOf(stats, unit.side),
      trial: hp.firstTrials[0],
      left: `${decimal(hp.mean)} of ${whole(hp.max)}`,
    })),
  );
  if (bars.length === 0) return [];
  const { charted, cut } = foremost(bars, 'most at risk');
  const chart: Block = {
    type: 'chart',
    title: 'Chance of going down',
    note: original ? `${cut}A diamond marks the original.` : cut,
    spec: barChart(charted, {
      axis: `Chance per ${isOfCampaign(stats) ? 'run' : 'fight'}`,
      format: '%',
      domain: [0, 1],
    }),
    table: {
      columns: ['Character', 'Down', 'Mean left'],
      rows: bars.map(({ label, text, left }) => [label, text, left]),
      colours: bars.map(({ colour }) => colour),
      trials: bars.map(({ trial }) => trial),
    },
  };
  return [chart];
}

function everyoneIn(stats: RunStats): { id: string; name: string; hp: HpSpread; side: string }[] {
  const units = Object.entries(stats.units);
  return [
    ...units.map(([id, unit]) => ({ id, name: withCount(unit), hp: unit.hp, side: unit.side })),
    ...units.flatMap(([id, unit]) =>
      Object.entries(unit.crew).map(([seat, { name, hp }]) => ({
        id: `${id}.${seat}`,
        name: `${name} in ${unit.name}`,
        hp,
        side: unit.side,
      })),
    ),
  ];
}

export function endHp(stats: RunStats, { terms }: GameInfo, original?: RunStats): Block[] {
  const before = original ? everyoneIn(original) : [];
  return everyoneIn(stats).map(({ id, name, hp, side }) => {
    const was = before.find((each) => each.id === id)?.hp;
    const word = Object.hasOwn(stats.units, id) ? terms.hp : terms.crewHp;
    const labels = { title: `${name}: ${word} at the end`, axis: `${capitalised(word)} left` };
    const top = Math.max(hp.max, was?.max ?? 0);
    return histogramBlock(hp, { ...labels, colour: colourOf(stats, side), range: [0, top] }, was);
  });
}

export function fightLength({ rounds }: RunStats, word: string, original?: RunStats): Block {
  const longest = Number(Object.keys({ ...rounds.histogram, ...original?.rounds.histogram }).at(-1));
  const labels = { title: `Fight length in ${word}s`, axis: `${capitalised(word)}s`, colour: GREY };
  return { ...histogramBlock(rounds, { ...labels, range: [1, longest] }, original?.rounds), half: false };
}

export function timelines(stats: RunStats, { terms }: GameInfo): Block[] {
  const [round, hp] = [capitalised(terms.round), capitalised(terms.hp)];
  return Object.values(stats.units).map((unit) => {
    const { size } = timelineSteps(unit.hp.max);
    const points = unit.timeline.map(({ round: x, low, median, high }) => ({
      x,
      low,
      middle: median,
      high,
      tip: `${round} ${x}: median ${whole(median)}, ${whole(low)} to ${whole(high)} in the middle 80% of fights`,
    }));
    const step = Math.ceil(points.length / MOST_TIMELINE_ROWS);
    const listed = points.filter(({ x }) => x % step === 0 || x === points.length - 1);
    return {
      type: 'chart',
      half: true,
      title: `${withCount(unit)}: ${terms.hp} by ${terms.round}`,
      note: `The median, and a band for the middle 80% of fights${size > 1 ? `, rounded up to steps of ${size}` : ''}. A finished fight keeps its last value.`,
      spec: bandChart(points, { axes: [round, hp], colour: colourOf(stats, unit.side), top: unit.hp.max }),
      table: {
        columns: [round, '10th percentile', 'Median', '90th percentile'],
        rows: listed.map(({ x, low, middle, high }) => [x, low, middle, high].map(whole)),
      },
    };
  });
}

export function actionsTaken(stats: RunStats): Block[] {
  return Object.values(stats.units).map((unit) => {
    const title = `${withCount(unit)}: actions per fight`;
    const bars = Object.entries(unit.actions)
      .sort(([, a], [, b]) => b - a)
      .map(([action, count]) => {
        const value = count / (stats.trials * unit.count);
        return {
          label: stats.abilities?.[action]?.name ?? action,
          count,
          value,
          text: amount(value, 2),
          colour: colourOf(stats, unit.side),
        };
      });
    if (bars.length === 0) return { type: 'text', half: true, title, text: 'It never got to act.' };
    return {
      type: 'chart',
      half: true,
      title,
      spec: barChart(bars, { axis: 'Times per fight' }),
      table: {
        columns: ['Action', 'Times in all', 'Per fight'],
        rows: bars.map(({ label, count, text }) => [label, whole(count), text]),
      },
    };
  });
}
