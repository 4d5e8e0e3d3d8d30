import type { Ruleset } from '../engine/ruleset.js';
import { timelineSteps } from '../engine/scoreboard.js';
import { noTotals } from '../engine/tally.js';
import { InputError } from '../errors.js';
import { type CampaignResult, isOfCampaign } from '../results/campaign/result.js';
import { ownTables } from '../results/own.js';
import { shareText, wilson } from '../results/rates.js';
import type { GameInfo, HpSpread, RunResult, RunStats } from '../results/result.js';
import { isReplayable, withoutTrials } from '../results/signature.js';
import { forPage } from '../scenario/game-file/evaluate.js';
import { amount, capitalised, decimal, plural, whole } from '../words.js';
import { abilitiesSection, campaignAbilities } from './abilities.js';
import { campaignOutcomes, campaignRows, campaignSections, tensionByEncounter } from './campaign.js';
import { bandChart, barChart, foremost } from './charts.js';
import { colourOf, GREY } from './colours.js';
import { escapesBlock } from './escapes.js';
import { histogramBlock } from './histogram.js';
import { endings, outcomesOf, winRates } from './outcomes.js';
import { ownSections } from './own-tables.js';
import type { Block, Outcome, Page, Section } from './page.js';
import { heading, setupSection } from './setup.js';
import { stories } from './stories.js';
import { tacticsRemarks } from './tactics.js';
import { tensionSection } from './tension.js';

/** A section with more blocks than this shows only the first few until it is asked. */
const MOST_BLOCKS = 12;
const FIRST_BLOCKS = 6;
const MOST_TIMELINE_ROWS = 40;

const OTHER_DICE =
  'This result is from another version of chaselab. Its figures and its stories are shown as they were saved, but its trial numbers belong to the dice of that version, and are left out: here they would tell other fights.';

/**
 * The report of a run. It reads nothing but the result, and the `original` if that result is of a reader's changes.
 * `command` lacks `--trials` and `--seed`, which the result gives. With no ruleset, the page cannot play.
 */
export function runPage(ruleset: Ruleset | null, saved: RunResult, command?: string, original?: RunResult): Page {
  const result = isReplayable(saved) ? saved : withoutTrials(saved);
  const { scenario, trials, seed } = result;
  const game = gameOf(result, ruleset);
  const isCampaign = isOfCampaign(result);
  const played = plural(trials, isCampaign ? 'run' : 'fight');
  const sections = [
    ...(isCampaign ? runSections(result, game) : fightSections(ruleset, result, game, original)),
    setupSection(game, scenario, command && `${command} --trials ${trials} --seed ${seed}`, isReplayable(result)),
  ];
  const code = ruleset?.code && forPage(ruleset.code);
  const isLive = ruleset && (code || !ruleset.code);
  const notices = [
    result.partial && `Partial result: play was interrupted after ${played}.`,
    !isReplayable(result) && OTHER_DICE,
    !ruleset &&
      `This page was made from a saved result, which does not hold the game's code (${scenario.ruleset}). So it cannot try changes or tell other fights: for that, run the scenario with "chaselab run".`,
    ruleset &&
      !isLive &&
      `The game (${scenario.ruleset}) ${ruleset.code?.needsNode ? 'needs Node or an installed package' : 'is more than one file'}, so the report's page does not carry it, and cannot try changes or tell other fights: for that, use --set and "chaselab replay".`,
  ];
  return {
    ...heading(game, scenario, `${played} · seed ${seed}`),
    notice: notices.filter(Boolean).join(' ') || undefined,
    verdict: result.verdict,
    outcomes: oddsOf(result, original),
    remarks: tacticsRemarks(result),
    sections: joined(sections.filter(({ blocks }) => blocks.length > 0)).map(shortened),
    run: isLive ? { result: saved, command, code } : undefined,
  };
}

export const oddsOf = (result: RunResult, original?: RunResult): Outcome[] =>
  isOfCampaign(result) ? campaignOutcomes(result) : outcomesOf(result, original);

/** A result does not describe a built-in game. */
function gameOf({ game, scenario }: RunResult, ruleset: Ruleset | null): GameInfo {
  if (game ?? ruleset) return game ?? (ruleset as Ruleset);
  throw new InputError(`this result does not describe its game, and "${scenario.ruleset}" is not built in`);
}

function fightSections(ruleset: Ruleset | null, result: RunResult, game: GameInfo, original?: RunResult): Section[] {
  // A built-in game's tables go by the details alone.
  const tables = result.tables ?? (ruleset ? ownTables(ruleset, result.scenario, result, noTotals()) : []);
  const { hp, round } = game.terms;
  const findings: Block = { type: 'list', brief: true, items: result.findings };
  return [
    { title: 'Who wins', blocks: [winRates(result, original), endings(result)] },
    { title: 'Why', blocks: result.findings.length > 0 ? [findings] : [] },
    abilitiesSection(result, game),
    {
      title: 'At what cost',
      blocks: [vehicles(result, hp), ...crewRisk(result, original), ...endHp(result, game, original)],
    },
    { title: 'How long', blocks: [fightLength(result, round, original), ...timelines(result, game)] },
    tensionSection(result, game),
    { title: 'What they did', blocks: actionsTaken(result) },
    {
      title: 'Getting away',
      blocks: Object.values(result.units).flatMap((unit) => escapesBlock(unit, withCount(unit), result, round)),
    },
    ...ownSections(tables, result, game),
    { title: 'Fights to read', blocks: stories(result, round) },
  ];
}

function runSections(result: CampaignResult, game: GameInfo): Section[] {
  return [
    ...campaignSections(result, game),
    { title: 'At what cost', blocks: [vehicles(result, game.terms.hp), ...crewRisk(result)] },
    campaignAbilities(result, game),
    tensionSection(result, game, [tensionByEncounter(result, game)]),
    { title: 'Runs to read', blocks: stories(result, game.terms.round) },
  ];
}

/** A game's table may go under a heading that others have too. */
function joined(sections: readonly Section[]): Section[] {
  return [...new Set(sections.map(({ title }) => title))].map((title) => ({
    title,
    blocks: sections.flatMap((section) => (section.title === title ? section.blocks : [])),
  }));
}

function shortened(section: Section): Section {
  if (section.blocks.length <= MOST_BLOCKS) return section;
  // The charts that pair up should leave no gap in the last row.
  const wide = section.blocks.slice(0, FIRST_BLOCKS).filter(({ half }) => !half).length;
  return { ...section, unfolded: FIRST_BLOCKS + (wide % 2) };
}

const withCount = ({ name, count }: RunStats['units'][string]): string =>
  count > 1 ? `${name} (each of ${count})` : name;

function vehicles(stats: RunStats, hp: string): Block {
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

function crewRisk(stats: RunStats, original?: RunStats): Block[] {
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

function endHp(stats: RunStats, { terms }: GameInfo, original?: RunStats): Block[] {
  const before = original ? everyoneIn(original) : [];
  return everyoneIn(stats).map(({ id, name, hp, side }) => {
    const was = before.find((each) => each.id === id)?.hp;
    const word = Object.hasOwn(stats.units, id) ? terms.hp : terms.crewHp;
    const labels = { title: `${name}: ${word} at the end`, axis: `${capitalised(word)} left` };
    const top = Math.max(hp.max, was?.max ?? 0);
    return histogramBlock(hp, { ...labels, colour: colourOf(stats, side), range: [0, top] }, was);
  });
}

function fightLength({ rounds }: RunStats, word: string, original?: RunStats): Block {
  const longest = Number(Object.keys({ ...rounds.histogram, ...original?.rounds.histogram }).at(-1));
  const labels = { title: `Fight length in ${word}s`, axis: `${capitalised(word)}s`, colour: GREY };
  return { ...histogramBlock(rounds, { ...labels, range: [1, longest] }, original?.rounds), half: false };
}

function timelines(stats: RunStats, { terms }: GameInfo): Block[] {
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

function actionsTaken(stats: RunStats): Block[] {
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

/** One row per figure, so that runs with different units fit one sheet. */
export function runRows(result: RunResult): Record<string, unknown>[] {
  const { scenario, trials, sides, units, tension } = result;
  const row = (figure: string, value: number, interval: readonly number[] = []): Record<string, unknown> => ({
    scenario: scenario.name,
    figure,
    value,
    low: interval[0],
    high: interval[1],
    trials,
    seed: result.seed,
    partial: result.partial,
  });
  return [
    ...Object.entries(sides).map(([id, side]) => row(`sides.${id}.winRate`, side.winRate, side.interval)),
    ...(isOfCampaign(result) ? campaignRows(result).map((figure) => row(...figure)) : []),
    row('draws', result.draws / trials, wilson(result.draws, trials)),
    row('timeouts', result.timeouts / trials, wilson(result.timeouts, trials)),
    row('rounds.mean', result.rounds.mean, result.rounds.interval),
    ...Object.entries(units).flatMap(([id, { count, hp, fates, crew }]) => [
      row(`units.${id}.hp.mean`, hp.mean, hp.interval),
      ...Object.entries(fates).map(([fate, times]) => row(`units.${id}.fates.${fate}`, times / (trials * count))),
      ...Object.entries(crew).flatMap(([seat, character]) => [
        row(`units.${id}.crew.${seat}.down`, character.down / (trials * count)),
        row(`units.${id}.crew.${seat}.hp.mean`, character.hp.mean, character.hp.interval),
      ]),
    ]),
    ...(['comebacks', 'closeFinishes'] as const).flatMap((key) => {
      const share = tension?.[key] ?? null;
      return share === null ? [] : [row(`tension.${key}`, share)];
    }),
    ...Object.entries(tension?.units ?? {}).flatMap(([id, pace]) =>
      Object.entries(pace).map(([key, value]) => row(`tension.units.${id}.${key}`, value)),
    ),
  ];
}
