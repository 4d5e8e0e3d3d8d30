import type { Ruleset } from '../engine/ruleset.js';
import { noTotals } from '../engine/tally.js';
import { InputError } from '../errors.js';
import { type CampaignResult, isOfCampaign } from '../results/campaign/result.js';
import { ownTables } from '../results/own.js';
import type { GameInfo, RunResult } from '../results/result.js';
import { isReplayable, withoutTrials } from '../results/signature.js';
import { forPage } from '../scenario/game-file/evaluate.js';
import { plural } from '../words.js';
import { abilitiesSection, campaignAbilities } from './abilities.js';
import { campaignOutcomes, campaignSections, tensionByEncounter } from './campaign.js';
import { escapesBlock } from './escapes.js';
import { endings, outcomesOf, winRates } from './outcomes.js';
import { ownSections } from './own-tables.js';
import type { Block, Outcome, Page, Section } from './page.js';
import { heading, setupSection } from './setup.js';
import { stories } from './stories.js';
import { tacticsRemarks } from './tactics.js';
import { tensionSection } from './tension.js';
import { actionsTaken, crewRisk, endHp, fightLength, timelines, vehicles, withCount } from './units.js';

/** A section with more blocks than this shows only the first few until it is asked. */
const MOST_BLOCKS = 12;
const FIRST_BLOCKS = 6;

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
