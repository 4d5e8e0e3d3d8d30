// How often the studies' intervals hold the exact solver's answer, and how often --decide names the wrong winner.

import { mean } from 'simple-statistics';
import { runStatsOf } from '../dist/results/stats.js';
import { load } from '../dist/scenario/load.js';
import { compare } from '../dist/studies/compare.js';
import { playEach, variantOf } from '../dist/studies/variants.js';
import { decimal, percent, whole } from '../dist/words.js';
import { inProcess, inProject } from './tools.js';

const SEEDS = Number(process.env.SEEDS ?? 1000);
const FILE = inProject('bench/even-duel.yaml');
const RED = { side: 'red' };
const runner = inProcess();
const base = load(FILE);

/** By the path of each in a run's result. */
async function exactly(set) {
  const { sides, draw, timeout, rounds, units } = await runner.executor.run('solve', {
    setup: variantOf(base, set).setup,
    maxStates: 2_000_000,
  });
  return {
    'sides.red.winRate': sides.red.winProbability,
    'sides.red.score': sides.red.winProbability + (draw + timeout) / 2,
    'rounds.mean': rounds.mean,
    'units.van.hp.mean': units.van.hp.mean,
    margin: units.van.hp.mean - units.car.hp.mean,
  };
}

async function changeIn(set) {
  const [before, after] = [await exactly({}), await exactly(set)];
  return Object.fromEntries(Object.keys(before).map((figure) => [figure, after[figure] - before[figure]]));
}

async function overSeeds(trials, play) {
  const all = [];
  for (let seed = 1; seed <= SEEDS; seed++)
    all.push(await play({ ...base, scenario: { ...base.scenario, seed, trials } }));
  return all;
}

/** `samples` has for each seed the intervals, by figure. */
const covered = (samples, truth, names) =>
  Object.entries(names)
    .map(([figure, name]) => {
      const holds = samples.map(({ [figure]: [low, high] }) => Number(low <= truth[figure] && truth[figure] <= high));
      return `${name} ${percent(mean(holds))}`;
    })
    .join(', ');

const OF_RUNS = {
  'sides.red.winRate': 'win rate',
  'sides.red.score': 'score',
  'rounds.mean': 'rounds',
  'units.van.hp.mean': 'HP',
};
const OF_CHANGES = { ...OF_RUNS, margin: 'margin' };

async function runIntervals(setup, precision) {
  const summary = ({ ruleset, scenario }, totals) => runStatsOf(ruleset, scenario, totals);
  const [{ sides, rounds, units }] = (await playEach(runner, [setup], precision, summary)).results;
  return {
    'sides.red.winRate': sides.red.interval,
    'sides.red.score': sides.red.scoreInterval,
    'rounds.mean': rounds.interval,
    'units.van.hp.mean': units.van.hp.interval,
  };
}

const compared = (setup, set, options) => compare(runner, setup, variantOf(setup, set), { ...RED, ...options });
const changeIntervals = ({ changes: [{ figures, scoreChange, margin }] }) => ({
  ...Object.fromEntries(figures.map(({ figure, interval }) => [figure, interval])),
  'sides.red.score': scoreChange.interval,
  margin: margin.interval,
});

const SMALL = { 'van.hp': 11 };
const LARGE = { 'van.hp': 20 };

export async function* coverage() {
  for (const [name, set, trials, precision] of [
    ['An even fight, 200 trials', {}, 200],
    ['An even fight, to ±2.5 points', {}, undefined, { points: 2.5 }],
    ['A one-sided fight, 200 trials', { 'van.hp': 25 }, 200],
  ]) {
    const samples = await overSeeds(trials, (setup) => runIntervals(variantOf(setup, set).setup, precision));
    yield [name, covered(samples, await exactly(set), OF_RUNS)];
  }
  for (const [name, set, trials, precision] of [
    ['A small change, 200 pairs', SMALL, 200],
    ['A large change, 200 pairs', LARGE, 200],
    ['A large change, to ±2.5 points', LARGE, undefined, { points: 2.5 }],
  ]) {
    const samples = await overSeeds(trials, async (setup) =>
      changeIntervals(await compared(setup, set, { precision })),
    );
    yield [name, covered(samples, await changeIn(set), OF_CHANGES)];
  }
}

/** Naming either is wrong where the two are exactly even, which is the rule's worst case. */
export async function* deciding() {
  for (const [name, set, points] of [
    ['Both sides change alike', { 'van.hp': 11, 'car.hp': 11 }, 3],
    ['A change near the margin', { 'van.hp': 12, 'car.hp': 11 }, 5],
    ['A large change', LARGE, 1],
  ]) {
    const truth = await changeIn(set);
    const gain = Math.round(1e7 * truth['sides.red.score']) / 1e7;
    const isRight = { variant: gain > 0, baseline: gain < 0, neither: 100 * Math.abs(gain) <= points };
    const studies = await overSeeds(undefined, (setup) => compared(setup, set, { decide: { points } }));
    const wrong = percent(mean(studies.map(({ decision }) => Number(!isRight[decision.better]))));
    const pairs = whole(Math.round(mean(studies.map(({ baseline }) => baseline.trials))));
    yield [
      `${name}: ${decimal(100 * gain)} points, margin ${points}`,
      `${wrong} wrong, after ${pairs} pairs; covered: ${covered(studies.map(changeIntervals), truth, OF_CHANGES)}`,
    ];
  }
}
